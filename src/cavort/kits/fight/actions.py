"""The actions of a `.fsm` fighter."""

from __future__ import annotations

from functools import lru_cache
from typing import Annotated, Literal

from cavort.base.diagnostics import not_one_of
from cavort.kits.fight import hit_resolution, hits
from cavort.kits.fight.fighter import PROJECTILE, Binding, Fighter
from cavort.kits.fight.fsm_fighter import MachineFighter, MultiHit
from cavort.kits.fight.hits import Hit, HitReaction
from cavort.model.declarations import CallingState
from cavort.model.maths import MachineError

Weight = Literal["light", "medium", "heavy"]
Tier = Literal["normal", "special", "super"]

_GUARDS = {
    "any": hits.STAND | hits.CROUCH | hits.AIR,
    "ground": hits.STAND | hits.CROUCH,
    "high": hits.STAND | hits.AIR,
    "low": hits.CROUCH,
    "none": 0,
}
# A counter hit's damage times, and its further ticks of stun.
_COUNTER = (1.25, 3)
# The shares of a hit's damage that go to the attacker's power, and to the victim's. A block gives half.
_GAIN, _GIFT = 0.7, 0.6
# Corner push dies away faster than a slide, so it starts faster to part the two as far.
_CORNER = 1.8
_AIR_LIFT = -3.5
# Longer than any round; a stun or a pause past it is a slip.
_MOST_TICKS = 36_000


def _ticks(name: str, value: float) -> int:
    if not 0 <= value <= _MOST_TICKS:
        raise MachineError(f"`{name}` must be from 0 to {_MOST_TICKS:,}")
    return int(value)


def _perform(fighter: MachineFighter, state: CallingState, animation: Annotated[str, "animation"]) -> None:
    """Play an animation from its start, without `ctrl`. That returns as it ends, if the state has lasted.

    A state's `when finished` arrow is tried before then, so a move can go on in another state.
    """
    fighter.context.play(fighter, animation)
    fighter.performing, fighter.v_ctrl = fighter.context.visit(fighter, state), False


def _hit(
    fighter: MachineFighter,
    state: CallingState,
    damage: float,
    stun: float = 12,
    block_stun: float = 10,
    pause: float = 8,
    push: float = 3,
    launch: float = 0,
    chip: float = 0,
    guard: Literal["any", "ground", "high", "low", "none"] = "any",
    aim: Literal["head", "body", "legs"] = "head",
    weight: Weight = "light",
    tier: Tier = "normal",
    priority: float = 4,
    juggle: float = 8,
    times: float = 1,
    gap: float = 4,
) -> None:
    """Arm this state's attack. It [lands](fighting.md#hits) when a `hit` box meets a `hurt` box."""
    form = "projectile" if fighter.role is PROJECTILE else "strike"
    counts = _ticks("stun", stun), _ticks("block_stun", block_stun), _ticks("pause", pause)
    made = _strike(form, tier, guard, aim, weight, damage, chip, push, launch, priority, *counts)
    _arm(fighter, state, made, juggle)
    fighter.multi_hit = MultiHit(max(_ticks("times", times) - 1, 0), max(_ticks("gap", gap), 1))


@lru_cache(maxsize=1024)
def _strike(
    form: str,
    tier: str,
    guard: str,
    aim: str,
    weight: str,
    damage: float,
    chip: float,
    push: float,
    launch: float,
    priority: float,
    stun: int,
    block_stun: int,
    pause: int,
) -> Hit:
    words = {"tier": (tier, hits.STRENGTHS), "guard": (guard, tuple(_GUARDS))}
    words |= {"aim": (aim, hits.AIMS[1:]), "weight": (weight, hits.WEIGHTS[:3])}
    for name, (word, choices) in words.items():
        if word not in choices:
            raise MachineError(not_one_of(name, word, choices))
    fells = launch > 0 or aim == "legs"
    lift = -launch or (_AIR_LIFT * 0.7 if fells else 0.0)
    gain = 0 if tier == "super" else int(damage * _GAIN)
    corner = push * _CORNER
    return Hit(
        kind=hits.CLASSES[tier, form] | hits.ANY_STANCE,
        guarded_in=_GUARDS[guard],
        damage=damage,
        chip=chip,
        priority=priority,
        pause=(pause, pause),
        guard_pause=(pause, pause),
        ground=HitReaction((push, lift), stun, 0.0 if fells else corner),
        air=HitReaction((push if fells else push * 0.6, lift or _AIR_LIFT), stun),
        guard=HitReaction((push, 0.0), block_stun, corner),
        air_guard=HitReaction((push * 0.6, _AIR_LIFT / 2), block_stun),
        slide=(stun, block_stun),
        guard_control=(block_stun, block_stun),
        weights=(weight, weight, "back"),
        aims=(aim, aim),
        fells=(fells, fells),
        fall=hits.Fall(recovers=False),
        stands_up=fells,
        gain=(gain, gain // 2),
        gift=(int(damage * _GIFT), int(damage * _GIFT) // 2),
        counter=_COUNTER,
    )


def _grab(
    fighter: MachineFighter, state: CallingState, machine: Annotated[str, "machine"], tier: Tier = "normal"
) -> None:
    """Arm a throw. Its victim does what `machine` does, until that calls `remove()`."""
    if "fight" not in fighter.machine.library.machines[machine].kits:
        raise MachineError(f"`{machine}` stands in for the victim, so it needs `uses fight`")
    if tier not in hits.STRENGTHS:
        raise MachineError(not_one_of("tier", tier, hits.STRENGTHS))
    kind = hits.CLASSES[tier, "throw"] | hits.ANY_STANCE
    throw = Hit(kind, hits.STAND | hits.CROUCH | hits.NOT_HURT, once=True, seizes=True, extra=machine)
    _arm(fighter, state, throw, 0.0)
    fighter.multi_hit = MultiHit()


def _arm(fighter: MachineFighter, state: int, hit: Hit, juggle: float) -> None:
    visit = fighter.context.visit(fighter, state)
    if visit != fighter.attacking:
        fighter.attacking, fighter.v_contact = visit, "none"
    fighter.hit, fighter.already_hit, fighter.juggle_cost = hit, (), juggle
    if fighter.v_mode != "hurt":
        fighter.v_ctrl = False


def _invulnerable(
    fighter: MachineFighter, ticks: float, to: Literal["all", "strike", "throw", "projectile"] = "all"
) -> None:
    """For this tick and those that follow, attacks of that form pass through."""
    if to != "all" and to not in hits.FORMS:
        raise MachineError(not_one_of("to", to, ("all", *hits.FORMS)))
    allowed = 0 if to == "all" else hits.ANY_STANCE | hits.ANY_CLASS & ~hits.OF_FORM[to]
    others = tuple(each for each in fighter.invulnerabilities if each[0] != allowed)
    fighter.invulnerabilities = (*others, (allowed, _ticks("ticks", ticks))) if ticks >= 1 else others


def _super_pause(fighter: MachineFighter, ticks: float) -> None:
    """From the next tick, all in the ring stand still for so long, and so does the round's clock."""
    ring = fighter.ring
    ring.next_pauses = (max(ring.next_pauses[0], _ticks("ticks", ticks)), ring.next_pauses[1])
    ring.darkens = True


def _bind(fighter: MachineFighter, ahead: float, down: float) -> None:
    """On this tick, stay at that place from the `owner`. A throw's victim stops at the side of the view."""
    if fighter.v_owner:
        fighter.binding = Binding(fighter.v_owner, ahead, down, 1, 0.0)
        fighter.v_vx = fighter.v_vy = 0.0


def _victim(fighter: MachineFighter, word: str) -> Fighter:
    if not (victim := fighter.original):
        raise MachineError(f"`{word}` is for a machine that `grab` has started")
    return victim


def _pose(fighter: MachineFighter, animation: Annotated[str, "victim's animation"]) -> None:
    """In a throw's states: the victim shows the first frame of its own animation of that name."""
    victim = _victim(fighter, "pose")
    victim.driver.pose(victim, animation)


def _wound(fighter: MachineFighter, damage: float) -> None:
    """In a throw's states: the victim takes damage, and both gain power as from a hit."""
    victim, owner = _victim(fighter, "wound"), fighter.root
    hit_resolution.add_life(victim, -hit_resolution.scaled_damage(damage, owner, victim))
    hit_resolution.add_power(owner, int(damage * _GAIN))
    hit_resolution.add_power(victim, int(damage * _GIFT))


ACTIONS = (_perform, _hit, _grab, _invulnerable, _super_pause, _bind, _pose, _wound)
