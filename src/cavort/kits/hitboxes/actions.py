"""The `hitboxes` kit's triggers and actions."""

from __future__ import annotations

from cavort.kits.hitboxes import rules
from cavort.kits.hitboxes.body import Combatant, Striker, shield
from cavort.kits.hitboxes.resolution import AskedStrikes
from cavort.runtime.actor import Actor

_BLINK_TICKS = 4.0


def strike(actor: Combatant, other: Actor | None) -> None:
    """Hit another for `damage` at the end of this tick, wherever it is. Teams and invulnerability count."""
    if isinstance(other, Striker) and rules.role_of(other).feels and not rules.are_allies(actor, other):
        actor.context.scenes[0].state(AskedStrikes).asked += ((actor, other, actor.v_damage),)


def make_invulnerable(actor: Combatant, ticks: float) -> None:
    """Be `invulnerable` for so many ticks from now. 0 ends it."""
    shield(actor, ticks)


def invulnerable(actor: Combatant) -> bool:
    """Whether hits pass through it because of `invulnerable_ticks` or `make_invulnerable`."""
    return actor.context.age(actor) < actor.hitbox_safe_until


def blinking(actor: Combatant) -> bool:
    """While it is `invulnerable`, this is false and true by turns, for 4 ticks each."""
    age = actor.context.age(actor)
    return invulnerable(actor) and (age - actor.hitbox_safe_since) // _BLINK_TICKS % 2.0 == 1.0
