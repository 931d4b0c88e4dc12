"""The events, and what is kept on each actor.

A kit that moves actors describes them by the optional `hitbox_` members of its actor class.
"""

from __future__ import annotations

from typing import NamedTuple

from cavort.model.declarations import event, var
from cavort.runtime.kit import KitActor

STRUCK = event(
    "struck",
    "A `hit` box of another's frame meets a `hurt` box of its own, or without one its body, at that point. "
    "It comes once for each [swing](hitboxes.md).",
    by=None,
    damage=1,
    at_x=0,
    at_y=0,
)
HIT_LANDED = event("hit_landed", "It has struck another.", victim=None, damage=1, at_x=0, at_y=0)


class Swing(NamedTuple):
    """One that has hit someone. Its times are ages of the attacker, which hitstop does not advance."""

    victims: tuple[int, ...]  # their ids
    animation: str
    began: float  # the animation
    seen: float  # when this was last brought up to date


class Striker(KitActor):
    hitbox_swing: Swing | None = None


class Combatant(Striker):
    v_team: str = var("", "Hits pass through those of the same team. Empty means no team.")
    v_damage: float = var(1, "What its `hit` boxes do. The victim gets it with `struck`.")
    v_contact_damage: float = var(
        0,
        "If above 0, its body hurts too: once until they part, or again after the victim's invulnerability.",
    )
    v_hitstop: float = var(
        0, "For how many ticks a hit freezes both. Of their two values, the greater holds."
    )
    v_invulnerable_ticks: float = var(0, "For how long it is `invulnerable` after a hit and its hitstop.")
    v_intangible: bool = var(False, "Hits pass through it, as during a dodge.")
    # The size of a body that no other kit describes.
    o_width: float
    o_height: float
    o_radius: float

    hitbox_touching: tuple[int, ...] = ()  # the ids of those that its body has hurt, and still touches
    # The ages between which it is invulnerable.
    hitbox_safe_since: float = 0.0
    hitbox_safe_until: float = -1.0


def shield(actor: Combatant, ticks: float) -> None:
    age = actor.context.age(actor)
    if age >= actor.hitbox_safe_until:
        actor.hitbox_safe_since = age
    actor.hitbox_safe_until = age + ticks if ticks > 0.0 else -1.0


def holder_of(actor: KitActor) -> KitActor:
    """Who wields it, if it is a weapon, and else itself."""
    return getattr(actor, "hitbox_holder", None) or actor


def is_topdown(actor: KitActor) -> bool:
    return "topdown" in actor.machine.kits


def number(actor: object, attribute: str) -> float:
    """A machine's own variable may be of any type. What is no number counts as 0."""
    value = getattr(actor, attribute, 0.0)
    return value if type(value) is float else 0.0
