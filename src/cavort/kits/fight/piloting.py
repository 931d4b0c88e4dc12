"""The `pilot` kit: machines that play a fighter by pressing its buttons."""

from __future__ import annotations

from functools import lru_cache
from typing import Annotated, Literal

from cavort.kits.fight import keys
from cavort.kits.fight.members import Fighter, Pilot, Ring
from cavort.kits.fight.recognition import Book, Reading
from cavort.machine import chance
from cavort.machine.commands import ANY_BUTTON, SIGNALS, Command, NotationError, read_command
from cavort.machine.maths import MachineError
from cavort.machine.vocabulary import Kit, Role, declare, sense
from cavort.world.actor import Actor

Notation = Annotated[str, "notation"]
# Ten seconds.
MAX_TAPE = 600
# About as fast as a practised hand.
_PACE = 2
_SPECIAL_STEPS, _SUPER_STEPS = 2, 6


def keys_of(ring: Ring, controller: float, facing: float) -> int:
    """The signals of the person with that controller."""
    pads = ring.sim.pads
    held = pads[controller].held
    return keys.signals_of(held | pads[2.0].held if ring.v_solo and controller == 1.0 else held, facing)


def next_signals(pilot: Pilot, fighter: Fighter) -> int:
    if pilot.copying:
        signals = keys_of(fighter.ring, pilot.copying, fighter.v_facing)
        if len(pilot.tape) < MAX_TAPE:
            pilot.tape += (signals,)
        return signals
    if not pilot.plan:
        return pilot.resting
    signals, pilot.plan = pilot.plan[0], pilot.plan[1:]
    return signals


@lru_cache(maxsize=1024)
def parse_notation(notation: str) -> Command:
    try:
        return read_command("", notation, None, 0)[0]
    except NotationError as error:
        raise MachineError(f'"{notation}" is no command: {error}') from None


@lru_cache(maxsize=64)
def repertoire(book: Book) -> dict[Command, tuple[int, ...]]:
    """The keys for each command that a player can give. Some are written so that only a program could."""
    found = {}
    for command in (each for each in book.commands if each.steps):
        alone = Book([command], forgiving=False)
        plans = (keys.performance(command, pace) for pace in (_PACE, 1))
        if plan := next((each for each in plans if _completes(alone, each)), None):
            found[command] = plan
    return found


def _completes(book: Book, plan: tuple[int, ...]) -> bool:
    reading = Reading()
    for tick, signals in enumerate(plan):
        reading, given = book.read(reading, signals, 1.0, tick)
        if given:
            return True
    return False


@lru_cache(maxsize=256)
def _attacks(book: Book, strength: str) -> list[tuple[int, ...]]:
    def strength_of(command: Command) -> str:
        steps = len(command.steps)
        return "super" if steps >= _SUPER_STEPS else "special" if steps >= _SPECIAL_STEPS else "normal"

    buttons = ANY_BUTTON & ~SIGNALS["s"]
    return [
        plan
        for command, plan in repertoire(book).items()
        if (command.steps[-1].press | command.steps[-1].release) & buttons
        and strength_of(command) == strength
    ]


def _pilot(actor: Actor) -> Pilot:
    return actor  # type: ignore[return-value]


def _hold(actor: Actor, keys_held: Notation = "") -> None:
    """Hold these keys, such as "DB", whenever nothing is being pressed. Without any, let go."""
    command = parse_notation(keys_held) if keys_held else None
    _pilot(actor).resting = keys.holding(command.held | sum(s.press for s in command.steps)) if command else 0


def _press(actor: Actor, command: Notation) -> None:
    """Give a command, such as "~D, DF, F, a", key by key from the next tick on."""
    _pilot(actor).plan = keys.performance(parse_notation(command), _PACE)


def _press_any(
    actor: Actor, strength: Literal["normal", "special", "super"], crouching: bool = False
) -> None:
    """Give one of the fighter's commands that ends in a button, by chance. Longer ones count as stronger."""
    pilot = _pilot(actor)
    if pilot.v_fighter and (plans := _attacks(pilot.v_fighter.style.book, strength)):
        plan = plans[int(chance.roll(actor.sim.key, actor.id, actor.sim.now, 0) * len(plans))]
        pilot.plan = tuple(keys.holding(each | keys.DOWN) for each in (0, 0, *plan)) if crouching else plan


def _pressing(actor: Actor) -> bool:
    """Whether keys of a command or of the recording are still to come."""
    return bool(_pilot(actor).plan)


def _record(actor: Actor, controller: float) -> None:
    """Pass that player's keys on to the fighter, and keep ten seconds of them. 0 stops."""
    pilot = _pilot(actor)
    pilot.copying = controller
    if controller:
        pilot.tape = pilot.plan = ()


def _replay(actor: Actor) -> None:
    """Press what was recorded, mirrored if the fighter faces the other way."""
    _pilot(actor).plan = _pilot(actor).tape


KIT = Kit(
    "pilot",
    "Plays a fighter in place of a person. A ring starts one for each player that it names a pilot for.",
    variables=(
        sense("fighter", None, "Whose buttons it presses."),
        sense("skill", 0.0, "The ring's `skill` when the pilot was started."),
    ),
    functions=(
        *(declare(each, Role.ACTION) for each in (_hold, _press, _press_any, _record, _replay)),
        declare(_pressing, Role.TRIGGER, bare=True),
    ),
    slots={"resting": 0, "plan": (), "tape": (), "copying": 0.0},
)
