"""Who can hit whom, wherever their boxes are."""

from __future__ import annotations

from typing import NamedTuple

from cavort.kits.hitboxes.body import HIT_LANDED, STRUCK, Combatant, Striker, Swing, holder_of, is_topdown
from cavort.runtime.kit import KitActor
from cavort.runtime.library import Library, Machine


class Role(NamedTuple):
    """What all actors of one machine have in common."""

    swings: bool  # it may show a `hit` box
    feels: bool
    combatant: bool


def role_of(actor: Striker) -> Role:
    machine = actor.machine
    role: Role | None = machine.cache.get(Role)
    if role is None:
        role = machine.cache[Role] = Role(
            _has_hitboxes(machine), feels(machine), isinstance(actor, Combatant)
        )
    return role


def feels(machine: Machine) -> bool:
    """A `topdown` machine gets `struck` even if it declares that event again."""
    return hears(machine, "struck") or ("topdown" in machine.kits and "struck" in machine.handled_events)


def hears(machine: Machine, event: str) -> bool:
    """Whether it has a rule for the kit's event, and not for one of its own that has the same name."""
    return event in machine.handled_events and any(machine.events[event] is e for e in (STRUCK, HIT_LANDED))


def _has_hitboxes(machine: Machine) -> bool:
    sheets, sprite = machine.library.sheets, machine.variables.get("sprite")
    if sprite:
        names = [name for name in sheets if sprite.kind != "const" or name == sprite.default]
    else:
        names = [name for name in machine.lineage if name in sheets][:1]
    animations = (each for name in names for each in sheets[name].animations.values())
    return any(frame.boxes.get("hit") for each in animations for frame in each.frames)


def hits_cross_kits(library: Library) -> bool:
    """Not in a game whose only word for hits is `topdown`'s `struck`. There, other kits' boxes do nothing."""
    return any(
        "hitboxes" in each.kits
        or hears(each, "hit_landed")
        or (hears(each, "struck") and "topdown" not in each.kits)
        for each in library.machines.values()
    )


def team_of(actor: Striker) -> str:
    """A weapon without one has its holder's."""
    if isinstance(actor, Combatant) and actor.v_team:
        return actor.v_team
    holder = holder_of(actor)
    return holder.v_team if isinstance(holder, Combatant) else ""


def is_intangible(victim: Striker) -> bool:
    return isinstance(victim, Combatant) and victim.v_intangible


def is_invulnerable(victim: Striker) -> bool:
    """At the end of a tick, when its age is already that of the next."""
    return isinstance(victim, Combatant) and victim.context.age(victim) <= victim.hitbox_safe_until


def are_allies(attacker: Striker, victim: Striker) -> bool:
    if holder_of(attacker) is holder_of(victim):
        return True
    team = team_of(attacker)
    return bool(team) and team == team_of(victim)


def crosses_kits(attacker: Striker, victim: Striker) -> bool:
    if is_topdown(attacker) or not is_topdown(victim):
        return True
    cache = victim.machine.cache
    if hits_cross_kits not in cache:
        cache[hits_cross_kits] = hits_cross_kits(victim.machine.library)
    return bool(cache[hits_cross_kits])


def reaches(attacker: Striker, victim: Striker) -> bool:
    """Whether boxes that overlap in the picture meet in the world."""
    ask = getattr(attacker, "hitbox_reaches", None)
    return crosses_kits(attacker, victim) and (not ask or bool(ask(victim)))


def parties(attacker: Striker, victim: Striker) -> tuple[KitActor, ...]:
    return attacker, victim, holder_of(attacker), holder_of(victim)


def is_at_once(attacker: Striker, victim: Striker) -> bool:
    """Whether they answer as the tick ends, so that both are in their poses before any hitstop."""
    return any(isinstance(each, Combatant) for each in parties(attacker, victim))


def swing_of(attacker: Striker) -> Swing:
    """The swing that its present `hit` boxes belong to."""
    age, last = attacker.context.age(attacker), attacker.hitbox_swing
    began = age - (attacker.now - attacker.animation_start)
    swing = Swing(last.victims if last else (), attacker.animation, began, age)
    # With `keep_frame`, an animation begins in the past, and so goes on with the same swing.
    is_new = last and swing[1:3] != last[1:3] and began >= last.seen
    # A `topdown` actor may change its animation only because it turns.
    if is_new and (isinstance(attacker, Combatant) or not is_topdown(attacker)):
        return swing._replace(victims=())
    return swing
