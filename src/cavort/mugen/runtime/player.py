"""What a character, a helper or a projectile keeps beside what every fighter does."""

from __future__ import annotations

from collections.abc import Mapping
from enum import IntFlag, auto
from typing import TYPE_CHECKING, NamedTuple, cast

from cavort.base.diagnostics import Diagnostic, Span
from cavort.kits.fight.fighter import Fighter, Ring
from cavort.model.command_notation import Command
from cavort.mugen.files.air import Action
from cavort.mugen.language.terms import VARIABLES
from cavort.mugen.runtime.palfx_afterimage import Look, PaletteEffect, Remaps, Trail
from cavort.runtime.simulation import Effect

if TYPE_CHECKING:
    from cavort.mugen.character import Character
    from cavort.mugen.language.compiler import StateCode
    from cavort.mugen.runtime.explods import Explod
    from cavort.mugen.runtime.projectiles import Shot

Pair = tuple[float, float]


class Flag(IntFlag):
    """What `AssertSpecial` asserts, and then what other controllers set for one tick."""

    INTRO = auto()
    ROUNDNOTOVER = auto()
    NOBARDISPLAY = auto()
    NOBG = auto()
    NOFG = auto()
    GLOBALNOSHADOW = auto()
    NOMUSIC = auto()
    TIMERFREEZE = auto()
    NOKOSND = auto()
    NOKO = auto()
    INVISIBLE = auto()
    NOSHADOW = auto()
    NOSTANDGUARD = auto()
    NOCROUCHGUARD = auto()
    NOAIRGUARD = auto()
    NOAUTOTURN = auto()
    NOJUGGLECHECK = auto()
    NOWALK = auto()
    UNGUARDABLE = auto()
    _POSFREEZE = auto()


# Plain integers, since an enum's operators are twenty times slower.
FLAGS = {name.lower(): each.value for name, each in Flag.__members__.items()}


class Override(NamedTuple):
    kind: int
    state: int
    ticks: int
    forces_air: bool


class Shared(NamedTuple):
    """What the characters of one ring have in common."""

    flags: int = 0
    still: int = 0  # ticks for which the stage has stood still
    stills_stage: bool = True  # in the present pause
    pausers: tuple[int, int] = (0, 0)  # the ids of the last to ask for a super pause and a plain one
    buffered: int = 0  # so many of its last ticks keep commands
    stage_tint: PaletteEffect | None = None
    all_tint: PaletteEffect | None = None
    wash: tuple[tuple[int, int, int], int, bool] | None = None  # a colour, its last tick, and whether under


_NOTHING_SHARED = Shared()


def shared_of(ring: Ring) -> Shared:
    return cast("Shared", ring.shared or _NOTHING_SHARED)


class Player(Fighter):
    root: Player
    character: Character
    state_character: Character  # whose states it runs: an attacker's, in a custom state
    constants: Mapping[str, float]
    name: str
    palno: int
    seed: int

    code: StateCode | None
    stateno: int
    prevstateno: int
    time: int
    pending: bool  # the statedef of its state has yet to be applied
    physics: str
    waits: Mapping[int, int]  # ticks until a `persistent` controller runs again, by its line; -1 for never
    flags: int

    anim: int
    action: Action | None
    action_character: Character
    anim_time: int
    shown: tuple[Action, int] | None

    commands: Mapping[str, float]  # those that are on, each until that reading of `heard`
    held: tuple[Command, ...]
    heard: int
    expires: float
    was_paused: bool
    keyctrl: bool
    air_jumps: int

    is_helper: bool
    player_like: bool  # it pushes, and the view keeps it in sight
    helper_id: int
    parent: Player | None
    widths: Pair
    turn_to: float
    last_bind: tuple[float, float, int]  # its side and turn, and the last tick on which they are kept
    destroyed: tuple[int, int]  # of a root: a tick, and how many helpers it lost on that

    contact_time: int
    hitcount: int
    uniqhitcount: int
    spared_juggle: float
    unbent: tuple[object, int] | None  # a hit that `unguardable` has changed, and how it was guarded
    hit_by: tuple[tuple[int, int], ...]  # the two slots of HitBy and NotHitBy
    unhittable: int
    overrides: Mapping[int, Override]
    diverted: Override | None  # the one that took the last hit
    defences: tuple[float, float, float]  # from DefenceMulSet, a super pause and falling
    shake: int
    falls: int
    fall_time: int
    lying: int  # ticks until it gets up
    nudge: Pair
    lift: float  # how far it is yet to be moved down, having been hit off the floor
    knocked_out: bool

    look: Look
    angle: float
    tint: PaletteEffect | None
    remaps: Remaps
    palette_of: Player  # itself, or the one whose palette effects it shares
    trail: Trail | None
    explods: tuple[Explod, ...]  # a root holds its helpers' too
    clipboard: tuple[tuple[str, tuple[float, ...]], ...]  # texts and their values

    shot: Shot | None
    last_shot: tuple[int, str, int]  # of a root's projectiles: its id, what it met, and ticks since


SLOTS: dict[str, object] = {
    **{slot: 0.0 if "f" in kind else 0 for kind, slots in VARIABLES.items() for slot in slots},
    **dict.fromkeys(
        ("character", "state_character", "constants", "code", "action", "action_character", "shown", "parent")
    ),
    **dict.fromkeys(("diverted", "tint", "palette_of", "trail", "shot", "unbent")),
    **dict.fromkeys(("stateno", "prevstateno", "time", "flags", "anim", "anim_time", "heard", "seed"), 0),
    **dict.fromkeys(("air_jumps", "helper_id", "contact_time", "hitcount", "uniqhitcount", "unhittable"), 0),
    **dict.fromkeys(("shake", "falls", "fall_time", "lying"), 0),
    **dict.fromkeys(("expires", "turn_to", "spared_juggle", "angle", "lift"), 0.0),
    **dict.fromkeys(("pending", "was_paused", "keyctrl", "is_helper", "player_like", "knocked_out"), False),
    **dict.fromkeys(("widths", "nudge"), (0.0, 0.0)),
    **dict.fromkeys(("held", "remaps", "explods", "clipboard"), ()),
    **{"waits": {}, "commands": {}, "overrides": {}},
    **{"name": "", "physics": "n", "palno": 1},
    "hit_by": ((0, 0), (0, 0)),
    "defences": (1.0, 1.0, 1.0),
    "look": Look(),
    "last_bind": (0.0, 0.0, -1),
    "destroyed": (-1, 0),
    "last_shot": (0, "", -1),
}


def warn(player: Player, span: Span | None, message: str) -> None:
    """Whoever runs the game shows each of these once."""
    diagnostic = Diagnostic(span or Span(str(player.character.definition.file)), "play", message, "warning")
    player.sim.effects.append(Effect("warning", player, (diagnostic,)))
