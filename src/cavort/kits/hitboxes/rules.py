"""Who can hit whom, wherever their boxes are."""

from __future__ import annotations

from typing import NamedTuple

from cavort.kits.hitboxes.body import HIT_LANDED, STRUCK, Combatant, Striker, Swing, holder_of, is_topdown
from cavort.runtime.library import Library, Machine


class Role(NamedTuple):
    """What all actors of one machine have in common."""

    swings: bool  # it may show a `hit` box, and something in the game could feel that
    feels: bool
    combatant: bool


def role_of(actor: Striker) -> Role:
    machine = actor.machine
    role: Role | None = machine.cache.get(Role)
    if role is None:
        felt = any(
            "struck" in each.handled_events for each in machine.library.machines.values() if _may_feel(each)
        )
        feels = hears(machine, "struck") or (is_topdown(actor) and "struck" in machine.handled_events)
        role = machine.cache[Role] = Role(
            felt and _has_hitboxes(machine), feels, isinstance(actor, Combatant)
        )
    return role


def hears(machine: Machine, event: str) -> bool:
    """Whether it has a rule for the kit's event, and not for one of its own that has the same name."""
    return event in machine.handled_events and any(machine.events[event] is e for e in (STRUCK, HIT_LANDED))


def _may_feel(machine: Machine) -> bool:
    return "topdown" in machine.kits or hears(machine, "struck")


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


def reaches(attacker: Striker, victim: Striker) -> bool:
    """Whether boxes that overlap in the picture meet in the world."""
    if is_topdown(victim) and not is_topdown(attacker):
        cache = victim.machine.cache
        if hits_cross_kits not in cache:
            cache[hits_cross_kits] = hits_cross_kits(victim.machine.library)
        if not cache[hits_cross_kits]:
            return False
    ask = getattr(attacker, "hitbox_reaches", None)
    return not ask or bool(ask(victim))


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
