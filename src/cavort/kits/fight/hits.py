"""What an attack does, and what its victim is left with. The model is M.U.G.E.N's, for every fighter.

Lengths are in the ring's pixels. A hit's speeds are away from the attacker, and down.
"""

from __future__ import annotations

from typing import Any, NamedTuple

# Stances. They tell who attacks, who can be hit and who can guard.
STAND, CROUCH, AIR, DOWN = 1, 2, 4, 8
STANCES = {"stand": STAND, "crouch": CROUCH, "air": AIR, "down": DOWN}
ANY_STANCE = STAND | CROUCH | AIR | DOWN
# Further conditions on the victim.
FALLING, ONLY_HURT, NOT_HURT, PROJECTILES = 16, 32, 64, 128

# An attack's class: one bit for each strength of each form.
STRENGTHS = ("normal", "special", "super")
FORMS = ("strike", "throw", "projectile")
CLASSES = {
    (strength, form): 16 << (3 * row + column)
    for row, form in enumerate(FORMS)
    for column, strength in enumerate(STRENGTHS)
}
OF_FORM = {form: sum(CLASSES[strength, form] for strength in STRENGTHS) for form in FORMS}
OF_STRENGTH = {strength: sum(CLASSES[strength, form] for form in FORMS) for strength in STRENGTHS}
ANY_CLASS = sum(CLASSES.values())

WEIGHTS = ("light", "medium", "heavy", "back", "up", "diagonal")
AIMS = ("none", "head", "body", "legs")

Speed = tuple[float, float]


class Fall(NamedTuple):
    """What follows a knock-down."""

    vx: float | None = None  # of the bounce; None keeps the victim's
    vy: float = -4.5
    recovers: bool = True
    recover_time: int = 4
    damage: int = 0
    kills: bool = True
    quake: tuple[float, ...] = (0, 60.0, -4.0, 0.0)  # ticks, frequency, height and phase


class HitReaction(NamedTuple):
    """One outcome of an attack: which it is depends on the victim's stance and guard."""

    speed: Speed = (0.0, 0.0)
    stun: int = 0
    corner_push: float = 0.0  # the attacker's speed backward, when the victim has no room to go


class Hit(NamedTuple):
    kind: int  # its class, and the stances that it counts as made in
    reaches: int = STAND | CROUCH | AIR | FALLING
    guarded_in: int = 0
    damage: float = 0
    chip: float = 0
    kills: bool = True
    chip_kills: bool = True
    priority: float = 4
    tie: str = "hit"  # against equal priority: "hit" trades, "miss" yields, "dodge" lets neither land
    pause: tuple[int, int] = (0, 0)  # of the attacker and of the victim
    guard_pause: tuple[int, int] = (0, 0)
    ground: HitReaction = HitReaction()
    air: HitReaction = HitReaction()
    down: HitReaction = HitReaction()
    guard: HitReaction = HitReaction()
    air_guard: HitReaction = HitReaction()
    slide: tuple[int, int] = (0, 0)  # ticks of sliding, when hit and when guarding
    guard_control: tuple[int, int] = (0, 0)  # ticks until control returns, on the ground and in the air
    weights: tuple[str, str, str] = ("light", "light", "back")  # on the ground, in the air and falling
    aims: tuple[str, str] = ("head", "head")  # on the ground and in the air; "none" leaves the victim be
    gravity: float = 0.35
    fells: tuple[bool, bool] = (False, False)  # on the ground and in the air
    ends_fall: bool = False
    fall: Fall = Fall()
    bounces_down: bool = False
    stands_up: bool = False
    gain: tuple[float, float] = (0, 0)  # the attacker's power, on a hit and on a block
    gift: tuple[float, float] = (0, 0)  # the victim's
    counter: tuple[float, int] = (1.0, 0)  # damage times, and more stun, against an attacking victim
    counts_as: int = 1  # hits toward the combo
    once: bool = False  # it hits one victim only
    seizes: bool = False  # it changes the attacker's state, or is a throw, so it cannot trade
    reverses: int = 0  # it meets attacks of this kind, not bodies
    team: int = 1  # it hits foes; -1 friends, 0 both
    threat: float | None = None  # how far ahead a victim may start to guard
    label: int = 0
    follows: int = -1  # it hits only after a hit of this label
    never_follows: tuple[int, ...] = ()
    extra: Any = None  # for the attacker's style alone


class Impact(NamedTuple):
    """The last hit that a fighter took."""

    hit: Hit = Hit(0)
    attacker: int = 0  # its id
    guarded: bool = False
    counter: bool = False
    vx: float = 0.0  # to the right
    vy: float = 0.0
    aim: str = "none"
    weight: str = "light"
    slide: int = 0
    control: int = 0
    number: int = 0  # in the combo
    fatal: bool = False
    from_behind: bool = False
    fall: Fall = Fall()


def covers(allowed: int, kind: int) -> bool:
    """Whether a set of stances and classes has a stance and a class in common with an attack's."""
    shared = allowed & kind
    return bool(shared & ANY_STANCE and shared & ANY_CLASS)
