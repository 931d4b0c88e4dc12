"""The actors of a fight, for the type checker, and what the kit asks of each kind of fighter."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from cavort.kits.fight.command_buffer import CommandBuffer, CommandList
from cavort.kits.fight.hits import Hit, Impact
from cavort.model.command_notation import Command
from cavort.runtime.actor import Actor

Box = tuple[float, float, float, float]  # back, top, front and bottom, from the feet of one who faces right
PHASES = ("fight", "intro", "ready", "over", "result")
PLAYER, HELPER, PROJECTILE, STAND_IN = "player", "helper", "projectile", "stand-in"


class HitBoxes(NamedTuple):
    hit: tuple[Box, ...] = ()
    hurt: tuple[Box, ...] = ()


class Binding(NamedTuple):
    """Being held at a place beside another. An offset of None leaves that axis free."""

    to: Fighter
    x: float | None
    y: float | None
    ticks: int  # below 0, without end
    side: float  # the direction in which `x` is measured; 0 follows the holder's facing
    turn: float = 0.0  # 1 faces as the holder does, -1 the other way


class Arena(NamedTuple):
    """Where fighters can go, and how the view follows them. Positions of the view are of its middle."""

    width: float
    left: float
    right: float
    floor: float  # from the top of the view
    high: float = -16.0  # so that the floor stays in sight
    tension: float = 70.0  # the view moves for one who is nearer to its side than this
    rise: tuple[float, float] = (0.3, 50.0)  # the share of a jump that the view follows, and from what height
    margins: tuple[float, float] = (22.0, 22.0)
    walls: tuple[float, float] = (-1e6, 1e6)
    starts: tuple[tuple[float, float, float], ...] = ((-70.0, 0.0, 1.0), (70.0, 0.0, -1.0))  # x, y, facing
    start: float = 0.0


class Contact(NamedTuple):
    attacker: Fighter
    victim: Fighter
    hit: Hit
    counter: bool
    x: float  # the middle of where the boxes meet
    y: float


class FighterDriver(ABC):
    """How one kind of fighter takes part: a `.fsm` machine, or a M.U.G.E.N character."""

    command_list: CommandList
    throws: frozenset[str] = frozenset()  # the commands that are known to be throws
    needs_hurt_to_push = False  # whether bodies push only while their hurt boxes meet, too

    def __repr__(self) -> str:
        return type(self).__name__

    @classmethod
    @abstractmethod
    def act(cls, ring: Ring) -> None:
        """Move the ring's members of this kind, and bring their boxes and guards up to date."""

    @abstractmethod
    def finish(self, fighter: Fighter) -> None:
        """The end of a tick, after its hits."""

    @abstractmethod
    def may_turn(self, fighter: Fighter) -> bool: ...

    def turned(self, fighter: Fighter) -> None:  # noqa: B027
        """It has turned to its opponent by itself."""

    @abstractmethod
    def hear(self, fighter: Fighter, given: Sequence[Command], held: Sequence[Command]) -> None:
        """This tick's commands."""

    def diverts(self, contact: Contact) -> bool | None:
        """Whether the victim meets the hit in a way of its own. None lets the hit pass through."""
        return False

    @abstractmethod
    def suffer(self, contact: Contact, damage: float, pause: int) -> None:
        """The victim has been hit or has guarded, as its `impact` tells."""

    @abstractmethod
    def connect(self, contact: Contact, guarded: bool) -> None:
        """The attacker's hit has met someone."""

    @abstractmethod
    def clash(self, projectile: Fighter, other: Fighter | None) -> None:
        """It has met another projectile or, with None, an attack that destroys it."""

    @abstractmethod
    def seized(self, victim: Fighter) -> None:
        """A stand-in has taken its place."""

    @abstractmethod
    def pose(self, victim: Fighter, name: str) -> None:
        """Show one of the animations that every fighter has, for a stand-in."""

    @abstractmethod
    def dropped(self, victim: Fighter) -> None:
        """Its stand-in has gone, and it falls."""

    @abstractmethod
    def enter_phase(self, player: Fighter, phase: str) -> None: ...

    @abstractmethod
    def is_busy(self, player: Fighter) -> bool:
        """Whether the ring should stay in its phase."""

    def inherit(self, player: Fighter, last_round: Fighter) -> None:
        player.v_power = last_round.v_power


class Fighter(Actor):
    v_x: float
    v_y: float
    v_vx: float
    v_vy: float
    v_z: float
    v_facing: float
    v_life: float
    v_max_life: float
    v_power: float
    v_max_power: float
    v_strength: float
    v_defence: float
    v_gravity: float
    v_friction: float
    v_juggle_points: float
    v_ctrl: bool
    v_solid: bool
    v_projectile: bool
    v_stance: str
    v_mode: str
    v_contact: str
    v_controller: float
    v_side: float
    v_costume: float
    v_skill: float
    v_owner: Fighter | None
    v_opponent: Fighter | None
    v_distance: float
    v_floor: bool
    v_up: bool
    v_down: bool
    v_forward: bool
    v_backward: bool
    v_threatened: bool
    v_stun: float
    v_falling: bool
    v_combo: float
    v_combo_damage: float

    ring: Ring
    driver: FighterDriver
    role: str
    root: Fighter  # the player that it belongs to
    pilot: Pilot | None
    command_buffer: CommandBuffer
    shape: HitBoxes
    body: Box | None  # what pushes
    edges: tuple[float, float]  # how much farther its front and back stay from the view's sides
    confined: bool  # to the view
    tracked: tuple[bool, bool]  # by the view, across and up
    threat: float  # how far ahead its attacks make others guard
    hit: Hit | None
    met: tuple[int, ...]  # the ids of those whom this hit has met
    juggle_cost: float
    targets: tuple[Fighter, ...]  # whom it has hit, for as long as they are hurt
    corner_push: float
    shields: tuple[tuple[int, int], ...]  # the kinds of attack that each lets through, and its ticks left
    guarding: bool
    impact: Impact
    wound: float  # damage that is still to be taken
    juggled: tuple[tuple[int, float], ...]  # the points that each attacker has left, by id
    struck_at: float
    pause: int  # ticks of hit pause left
    stopped: bool  # by the ring's pause, on this tick
    moves: tuple[int, int]  # ticks for which it may go on in a super pause, and in a plain one
    binding: Binding | None
    stand_in: Fighter | None
    original: Fighter | None  # of a stand-in
    sway: float


FIGHTER_SLOTS: dict[str, object] = {
    **dict.fromkeys(("ring", "driver", "root", "pilot", "body", "hit", "binding", "stand_in", "original")),
    **dict.fromkeys(("met", "targets", "shields", "juggled"), ()),
    **dict.fromkeys(("juggle_cost", "corner_push", "wound", "sway"), 0.0),
    **dict.fromkeys(("confined", "guarding", "stopped"), False),
    "role": HELPER,
    "command_buffer": CommandBuffer(),
    "shape": HitBoxes(),
    "edges": (0.0, 0.0),
    "tracked": (False, False),
    "threat": 160.0,
    "impact": Impact(),
    "struck_at": -1.0,
    "pause": 0,
    "moves": (0, 0),
}


class Pilot(Actor):
    v_fighter: Fighter | None
    v_skill: float
    resting: int  # the signals that it holds while it has no plan
    plan: tuple[int, ...]
    tape: tuple[int, ...]
    copying: float  # the controller whose keys it passes on and records


class Ring(Actor):
    v_fighter1: str
    v_fighter2: str
    v_pilot1: str
    v_pilot2: str
    v_skill: float
    v_solo: bool
    v_stage: str
    v_width: float
    v_floor_line: float
    v_phase: str
    v_round: float
    v_winner: float
    v_decided: bool
    v_p1: Fighter
    v_p2: Fighter
    v_busy: bool
    v_stopped: bool
    v_dark: bool
    v_bare: bool

    arena: Arena
    stage: Actor | None
    members: tuple[Fighter, ...]  # the players, then all else from the oldest
    drivers: tuple[type[FighterDriver], ...]
    told: str  # the phase that the players know of
    renewing: bool
    clock: int  # ticks that it has run
    round_start: int
    view: tuple[float, float]
    sides: tuple[float, float]  # between which the confined stay
    pauses: tuple[int, int]  # ticks left of the super pause, and of the plain one that waits for it
    asked: tuple[int, int]  # the same, from the next tick on
    darkens: bool  # whether the super pause does
    holds_clock: bool
    shared: object  # what the members of a style keep together


RING_SLOTS: dict[str, object] = {
    **dict.fromkeys(("arena", "stage", "shared")),
    **dict.fromkeys(("members", "drivers"), ()),
    **dict.fromkeys(("view", "sides"), (0.0, 0.0)),
    **dict.fromkeys(("pauses", "asked"), (0, 0)),
    "told": "",
    **dict.fromkeys(("renewing", "darkens", "holds_clock"), False),
    **dict.fromkeys(("clock", "round_start"), 0),
}
