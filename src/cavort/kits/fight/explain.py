"""For `cavort why`: how far a fighter's keys came toward a command that they did not give."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from cavort.devtools.explain.report import counted, listed
from cavort.kits.fight.command_buffer import HISTORY, Change, advance
from cavort.kits.fight.fighter import Fighter
from cavort.kits.fight.input_signals import bits, edges
from cavort.model.command_notation import SIGNALS, Command, Step

_WAYS = {"U": "up", "D": "down", "B": "back", "F": "forward"}
_WORDS = {
    signal: "-".join(_WAYS[way] for way in name.lstrip("$")) if name.isupper() else name
    for name, signal in SIGNALS.items()
} | {SIGNALS["s"]: "start"}


class _Try(NamedTuple):
    steps: int  # how many of them were made
    faults: tuple[str, ...]
    tick: int  # of the last that was made
    start: int


class _CommandHistory:
    def __init__(self) -> None:
        self._keys: dict[int, int] = {}  # the fighter's signals, by the ring's tick on which they changed

    def record(self, actor: Fighter) -> None:
        history = actor.command_buffer.history
        if not self._keys and len(history) < HISTORY:
            self._keys[-1] = 0  # nothing has been forgotten, so before these nothing was held
        self._keys.update(history)

    def why_not(self, actor: Fighter, command: str, memory: int) -> str:
        ways = [each for each in actor.machine.model.commands if each.name == command]
        return _how_far(ways, self._keys, actor.ring.clock, memory)


def command_history() -> _CommandHistory:
    return _CommandHistory()


def _how_far(ways: Sequence[Command], keys: Mapping[int, int], now: int, memory: int) -> str:
    """Of the best try in the last `memory` ticks; nothing if there was none.

    `keys` has the signals from each tick on which they changed.
    """
    changes = list(_changes(keys))
    tries = [
        found
        for way in ways
        if len(way.steps) > 1 or any(step.charge for step in way.steps)
        for start in range(len(changes))
        if (found := _follow(way, changes[start:])) and now - found.tick <= memory
    ]
    if best := max(
        tries, key=lambda each: (each.steps, -len(each.faults), each.tick, each.start), default=None
    ):
        return "; ".join(best.faults)
    return next(filter(None, (_charging(way, keys, now) for way in ways)), "")


def _changes(keys: Mapping[int, int]) -> Iterator[Change]:
    """All but the first, since it is not known what came before that."""
    since: dict[int, int] = {}
    for (earlier, before), (tick, signals) in pairwise(sorted(keys.items())):
        since = {bit: since.get(bit, earlier) for bit in bits(before)}
        yield Change(tick, signals, *edges(before, signals), since)


def _follow(way: Command, changes: Sequence[Change]) -> _Try | None:
    """The try that starts with the first change. It goes on past a short charge, and past its time."""
    lenient = way._replace(steps=tuple(step._replace(charge=0) for step in way.steps), held=0)
    at, last, start, faults = 0, changes[0], changes[0].tick, list[str]()
    for change in changes:
        if change.tick - last.tick > max(way.time, 10):
            break
        reached = advance(lenient, at, change)
        if reached <= 0 and not at:
            return None
        if reached < 0:
            stray = f"another key came between {_named(way.steps[at - 1])} and {_named(way.steps[at])}"
            return _Try(at, (*faults, stray), last.tick, start)
        if reached > at:
            faults += filter(None, (_short_charge(step, change) for step in way.steps[at:reached]))
            at, last = reached, change
        if at == len(way.steps):
            if (took := last.tick - start) > way.time:
                faults.append(f"it took {counted(took)}, and its time is {way.time}")
            if lacking := way.held & ~last.now:
                faults.append(f"{_keys(lacking)} was not held as it ended")
            return _Try(at, tuple(faults), last.tick, start)
    if at == 1 and way.steps[0].release & last.now:
        return None  # the stick has only moved within the side that it is to leave
    stopped = f"it got as far as {_named(way.steps[at - 1])}, and {_named(way.steps[at])} did not follow"
    return _Try(at, (*faults, stopped), last.tick, start)


def _short_charge(step: Step, change: Change) -> str:
    held = min((change.tick - change.since.get(bit, change.tick) for bit in bits(step.release)), default=0)
    if held >= step.charge:
        return ""
    return f"{_keys(step.release)} was held for {counted(held)}, and had to be {step.charge}"


def _charging(way: Command, keys: Mapping[int, int], now: int) -> str:
    if not (way.steps and (first := way.steps[0]).charge and keys):
        return ""
    start = None
    for tick, signals in sorted(keys.items()):
        start = None if first.release & ~signals else tick if start is None else start
    if start is None:
        return ""
    return f"{_keys(first.release)} was still held, for {now - start + 1} of {counted(first.charge)}"


def _named(step: Step) -> str:
    return _keys(step.press) if step.press else f"letting go of {_keys(step.release)}"


def _keys(signals: int) -> str:
    return listed([_WORDS[bit] for bit in bits(signals)])
