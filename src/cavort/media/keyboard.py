"""Turning key events into the set of inputs that are held on each tick."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping, Sequence

import pygame

from cavort.machine.findings import CavortError, did_you_mean
from cavort.media.keynames import KEY_NAMES, SCANCODES
from cavort.media.window import toggles_fullscreen

# Changes of one input that may wait for their tick. Only a stall gathers more than these four taps,
# and playing them all back would leave the game lagging behind the player.
MAX_WAITING_CHANGES = 8


class Keyboard:
    """`bindings` maps each input's name to the keys that hold it, named as in `KEY_NAMES`."""

    def __init__(self, bindings: Mapping[str, Sequence[str]]) -> None:
        for name, keys in bindings.items():
            for key in keys:
                if key not in KEY_NAMES:
                    raise CavortError(
                        f"`{name}` is bound to unknown key `{key}`{did_you_mean(key, KEY_NAMES)}"
                    )
        self._codes = {name: {c for key in keys for c in SCANCODES[key]} for name, keys in bindings.items()}
        self._down: set[int] = set()
        # For each input: whether it was held on the last tick, then each change since.
        self._states = {name: deque([False]) for name in bindings}

    def feed(self, event: pygame.Event) -> None:
        """Take note of an event; those that are not about the keyboard are ignored."""
        if event.type == pygame.KEYDOWN and not toggles_fullscreen(event):
            self._down.add(event.scancode)
        elif event.type == pygame.KEYUP:
            self._down.discard(event.scancode)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._down.clear()
            self._states = {name: deque([False]) for name in self._states}
        else:
            return
        for name, states in self._states.items():
            held = not self._down.isdisjoint(self._codes[name])
            if held == states[-1]:
                continue
            if len(states) > MAX_WAITING_CHANGES:
                states.pop()  # the change before this one is its opposite, so the two cancel
            else:
                states.append(held)

    def sample(self) -> frozenset[str]:
        """The inputs held on the next tick. Each changes at most once a tick, so that no press is lost."""
        for states in self._states.values():
            if len(states) > 1:
                states.popleft()
        return frozenset(name for name, states in self._states.items() if states[0])
