"""Where a stage's layers are at any time. What is remembered here only saves working it out again."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from heapq import heapify, heappop, heapreplace
from math import tau
from operator import itemgetter
from typing import NamedTuple

from cavort.model.portable_math import sin
from cavort.mugen.files.air import Action
from cavort.mugen.stage.controls import Control
from cavort.mugen.stage.layers import Layer, Sine
from cavort.mugen.stage.settings import Pair

# With more than this, every other one is dropped, and they are then made half as often.
MAX_CHECKPOINTS = 64
_FIRST_INTERVAL = 64


class Scroll(NamedTuple):
    """A layer as a controller last left it. Between controllers, all follows from the time."""

    action: Action | None
    velocity: Pair
    sines: tuple[Sine, Sine]
    since: int = 0
    age: int = 0  # ticks for which it had been enabled by then
    place: Pair = (0.0, 0.0)  # from its start
    action_from: int = 0  # an age
    visible: bool = True
    enabled: bool = True

    def age_at(self, time: int) -> int:
        return self.age + time - self.since if self.enabled else self.age

    def span_at(self, time: int) -> Pair:
        ticks = time - self.since if self.enabled else 0
        return self.place[0] + self.velocity[0] * ticks, self.place[1] + self.velocity[1] * ticks

    def swing_at(self, time: int) -> Pair:
        age, (across, down) = self.age_at(time), self.sines
        return _swing(across, age), _swing(down, age)


def _swing(sine: Sine, age: int) -> float:
    return sine.amplitude * sin(tau * (age + sine.lead) / sine.period) if sine.period > 0 else 0.0


class ScrollHistory:
    def __init__(self, layers: Sequence[Layer], controls: Sequence[Control]) -> None:
        self._controls = controls
        self._motions = [Scroll(each.action, each.velocity, each.sines) for each in layers]
        self.controlled = frozenset(index for each in controls for index in each.targets)
        self._interval = _FIRST_INTERVAL
        # Each is a time, and the controlled layers before that tick's controllers.
        self._checkpoints: list[tuple[int, dict[int, Scroll]]] = []
        self._keep(0)
        self._resume(0)

    def at(self, time: int) -> Sequence[Scroll]:
        """After the controllers of that tick. It holds until the next call."""
        if self._controls:
            nearest = max(bisect_right(self._checkpoints, time, key=itemgetter(0)) - 1, 0)
            if not self._checkpoints[nearest][0] <= self._next <= time + 1:
                self._resume(nearest)
            self._run(time)
        return self._motions

    def _resume(self, checkpoint: int) -> None:
        self._next, kept = self._checkpoints[checkpoint]
        for index, motion in kept.items():
            self._motions[index] = motion
        times = (each.next_from(self._next) for each in self._controls)
        self._due = [(time, index) for index, time in enumerate(times) if time is not None]
        heapify(self._due)

    def _run(self, until: int) -> None:
        due, motions = self._due, self._motions
        while due and due[0][0] <= until:
            time, index = due[0]
            if time >= self._next and time >= self._checkpoints[-1][0] + self._interval:
                self._keep(time)
            self._next, control = time + 1, self._controls[index]
            for target in control.targets:
                motions[target] = _obey(motions[target], control, time)
            if (again := control.next_from(time + 1)) is None:
                heappop(due)
            else:
                heapreplace(due, (again, index))
        self._next = max(self._next, until + 1)

    def _keep(self, time: int) -> None:
        self._checkpoints.append((time, {index: self._motions[index] for index in self.controlled}))
        if len(self._checkpoints) > MAX_CHECKPOINTS:
            del self._checkpoints[1::2]
            self._interval *= 2


def _obey(motion: Scroll, control: Control, time: int) -> Scroll:
    action, velocity, sines, _, _, _, action_from, visible, enabled = motion
    age, place = motion.age_at(time), motion.span_at(time)
    match control.kind:
        case "visible":
            visible = bool(int(control.values[0]))
        case "enabled":
            enabled = bool(int(control.values[0]))
        case "anim":
            action, action_from = control.action, age
        case "velset":
            velocity = _set(velocity, control)
        case "veladd":
            velocity = _add(velocity, control)
        case "posset":
            place = _set(place, control)
        case "posadd":
            place = _add(place, control)
        case _:
            # Unlike that of `sin.x`, this phase is in ticks.
            amplitude, period, lead = control.values
            sine = Sine(amplitude, int(period), int(lead) - age)
            sines = (sine, sines[1]) if control.kind == "sinx" else (sines[0], sine)
    return Scroll(action, velocity, sines, time, age, place, action_from, visible, enabled)


def _set(pair: Pair, control: Control) -> Pair:
    return pair[0] if control.x is None else control.x, pair[1] if control.y is None else control.y


def _add(pair: Pair, control: Control) -> Pair:
    return pair[0] + (control.x or 0.0), pair[1] + (control.y or 0.0)
