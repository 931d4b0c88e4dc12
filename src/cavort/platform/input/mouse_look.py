"""The axes `look_x` and `look_y`: how far the mouse, or a right stick, has moved during a tick."""

from __future__ import annotations

from collections.abc import Collection

from cavort.platform.input.gamepads import Gamepads
from cavort.project.key_names import LOOK_AXES, MAX_PADS

# A stick at its limit counts as a mouse that moves this many pixels a second.
STICK_SPEED = 900.0
# Taking the pointer moves it, and some systems report that a frame late.
_SETTLING_FRAMES = 2


class MouseLook:
    def __init__(self, pads: Gamepads) -> None:
        self.captured = False
        self.mouse_axes: list[str] = []
        self._pads = pads
        self._sticks: list[tuple[str, int, str]] = []
        self._moved = dict.fromkeys(LOOK_AXES, 0.0)
        self._ticks_left, self._rate, self._settling = 1, 60, 0

    def bind(self, axes: Collection[str], bound: Collection[str]) -> None:
        """An axis that the game has `bound` to controls is an ordinary one."""
        self.mouse_axes = [name for name in LOOK_AXES if name in axes and name not in bound]
        self._sticks = [
            (written, player, f"right_stick_{name[-1]}")
            for name in self.mouse_axes
            for player in range(1, MAX_PADS + 1)
            if (written := name if player == 1 else f"p{player}.{name}") not in bound
        ]

    def capture(self, wanted: bool) -> None:
        """The mouse counts only while it is captured."""
        if wanted != self.captured:
            self.captured, self._settling = wanted, _SETTLING_FRAMES
            self._moved = dict.fromkeys(LOOK_AXES, 0.0)

    def move(self, by: tuple[float, float]) -> None:
        if not self._settling:
            for name, distance in zip(LOOK_AXES, by, strict=True):
                self._moved[name] += distance

    def spread(self, ticks: int, ticks_per_second: int) -> None:
        """Call once a frame, after its events: what has gathered is shared among so many ticks."""
        self._ticks_left, self._rate = ticks, ticks_per_second
        self._settling = max(self._settling - 1, 0)

    def sample(self) -> dict[str, float]:
        """The axes that are not at rest on the next tick."""
        axes: dict[str, float] = {}
        for name in self.mouse_axes:
            axes[name] = float(round(self._moved[name] / max(self._ticks_left, 1)))
            self._moved[name] -= axes[name]
        self._ticks_left -= 1
        for name, player, stick in self._sticks:
            axes[name] = axes.get(name, 0.0) + self._pads.axis(player, stick) * STICK_SPEED / self._rate
        return {name: value for name, total in axes.items() if (value := round(total, 2))}
