"""Which player has which gamepad, and where its sticks are."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from cavort.platform import backend
from cavort.platform.input.events import (
    PadAdded,
    PadAxis,
    PadEvent,
    PadRemoved,
)
from cavort.project.key_names import MAX_PADS, PAD_AXES, PAD_DIRECTIONS

# A stick lets go of a direction nearer the middle than where it takes it, so that it cannot chatter.
_PRESS, _RELEASE = 0.4, 0.3
_STICKS = 4  # the first four axes come in pairs


@dataclass(slots=True)
class Gamepad:
    instance: int  # what its events carry; a new one each time that it is plugged in
    model: str
    close: Callable[[], object] = lambda: None
    down: set[str] = field(default_factory=set)
    raw: list[float] = field(default_factory=lambda: [0.0] * len(PAD_AXES))


Opener = Callable[[int], Gamepad | None]


class Gamepads:
    """`players` holds the pads that are plugged in, by player from 1."""

    def __init__(self, dead_zone: float, opener: Opener | None = None) -> None:
        self.players: dict[int, Gamepad] = {}
        self._dead_zone, self._open = dead_zone, opener or backend.gamepads.connect
        self._models: dict[int, str] = {}  # what each player had last
        self._waiting: list[Gamepad] = []  # for a seat, in the order in which they came

    def feed(self, event: PadEvent) -> bool:
        """Take note of an event. Gives whether it may have changed a player's inputs."""
        if isinstance(event, PadAdded):
            self._plug(event.device)
            return False
        if (pad := self._pad(event.instance)) is None:
            return False
        player = next((n for n, each in self.players.items() if each is pad), 0)
        if isinstance(event, PadRemoved):
            self._waiting = [each for each in self._waiting if each is not pad]
            self.players.pop(player, pad).close()
            self._seat()
        elif not player:
            return False
        elif isinstance(event, PadAxis):
            pad.raw[event.axis] = event.value
            self._read_directions(player)
        else:
            (pad.down.add if event.down else pad.down.discard)(event.name)
        return True

    def axis(self, player: int, name: str) -> float:
        """From -1 to 1. It starts from 0 at the dead zone's edge, and a stick keeps its direction."""
        if player not in self.players:
            return 0.0
        raw, index = self.players[player].raw, PAD_AXES.index(name)
        reach = math.hypot(raw[index], raw[index ^ 1] if index < _STICKS else 0.0)
        if reach <= self._dead_zone:
            return 0.0
        return raw[index] / reach * (min(reach, 1.0) - self._dead_zone) / (1.0 - self._dead_zone)

    def _read_directions(self, player: int) -> None:
        down = self.players[player].down
        for name, (axis, sign) in PAD_DIRECTIONS.items():
            if self.axis(player, axis) * sign > (_RELEASE if name in down else _PRESS):
                down.add(name)
            else:
                down.discard(name)

    def _plug(self, device: int) -> None:
        if (pad := self._open(device)) and not self._pad(pad.instance):
            self._waiting.append(pad)
            self._seat()

    def _pad(self, instance: int) -> Gamepad | None:
        return next(
            (each for each in (*self.players.values(), *self._waiting) if each.instance == instance), None
        )

    def _seat(self) -> None:
        vacant = [player for player in range(1, MAX_PADS + 1) if player not in self.players]
        if vacant and self._waiting:
            pad = self._waiting.pop(0)
            player = next((each for each in vacant if self._models.get(each) == pad.model), vacant[0])
            self.players[player], self._models[player] = pad, pad.model
