"""All that has come from outside in a run, kept small enough for hours of a moving mouse."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Mapping

from cavort.model.types import Value, type_of
from cavort.runtime.world import World
from cavort.session.script_player import TickInput
from cavort.session.session import Session

_Shape = tuple[frozenset[str], tuple[str, ...], tuple[tuple[str, Value], ...], str, int]


class History:
    """The inputs of a run so far, and the session that they have led to. A recording is written from it."""

    def __init__(self, session: Session) -> None:
        self.session = session  # a reload replaces it
        self.script_player = session.script_player  # the script as it was first bound
        self.log = InputLog()

    @property
    def world(self) -> World:
        return self.session.world

    @property
    def tick(self) -> int:
        return self.session.world.tick

    @property
    def end(self) -> int:
        """How many ticks' inputs are known, from play or from the script."""
        return max(self.log.length, self.script_player.length)

    def inputs_at(self, tick: int) -> tuple[TickInput, Mapping[str, Value] | None]:
        """With the `game.` values set from outside, less any that an edit has since renamed or retyped."""
        if values := self.log.values.get(tick):
            declared = self.session.game.library.program.game
            types = {name: each.type for name, each in declared.items() if each.kind == "var"}
            values = {
                name: value
                for name, value in values.items()
                if name in types and types[name].accepts(type_of(value))
            }
        return self.log.tick_input(tick), values


class InputLog:
    def __init__(self) -> None:
        self.length = 0
        self.values: dict[int, Mapping[str, Value]] = {}  # `game.` values that were set from outside
        # One entry for each change. A shape is all of an input but its axes' values, which are in `_numbers`.
        self._ticks, self._starts, self._numbers = array("I"), array("I"), array("d")
        self._shapes: list[_Shape] = []
        self._known: dict[_Shape, _Shape] = {}
        self._last: TickInput | None = None

    def add(self, tick_input: TickInput, values: Mapping[str, Value]) -> None:
        if tick_input != self._last:
            axes, senses = tuple(tick_input.axes), tuple(tick_input.senses.items())
            shape = tick_input.buttons, axes, senses, tick_input.typed, tick_input.scroll
            self._shapes.append(self._known.setdefault(shape, shape))
            self._ticks.append(self.length)
            self._starts.append(len(self._numbers))
            # Inputs that differ only in the sign of a zero are equal, so they must also play alike.
            self._numbers.extend(value + 0.0 for value in tick_input.axes.values())
            self._last = tick_input
        if values:
            self.values[self.length] = values
        self.length += 1

    def tick_input(self, tick: int) -> TickInput:
        entry = bisect_right(self._ticks, tick) - 1
        (buttons, axes, senses, typed, scroll), start = self._shapes[entry], self._starts[entry]
        values = dict(zip(axes, self._numbers[start : start + len(axes)], strict=True))
        return TickInput(buttons, values, dict(senses), typed, scroll)

    def cut(self, length: int) -> None:
        if (entry := bisect_left(self._ticks, length)) < len(self._ticks):
            del (
                self._numbers[self._starts[entry] :],
                self._ticks[entry:],
                self._starts[entry:],
                self._shapes[entry:],
            )
        self.values = {tick: each for tick, each in self.values.items() if tick < length}
        self.length, self._last = min(length, self.length), None
