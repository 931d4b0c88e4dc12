"""Keeping a run's `saved` values and the player's bindings in the store, without holding up a frame."""

from __future__ import annotations

import math
import re
import sys
import unicodedata
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

from cavort.app.store import SECTIONS, Store
from cavort.machine.limits import MAX_TEXT_LENGTH
from cavort.machine.values import Value, plain, type_of
from cavort.machine.vocabulary import Variable

# A value that changes on every tick is written no more often than this.
WRITE_SECONDS = 1.0


class Saver:
    """`values` and `bindings` are what was stored. Only what then changes is written."""

    def __init__(self, store: Store, game: Mapping[str, Variable]) -> None:
        document = store.load()
        saved = {name: each for name, each in game.items() if each.saved}
        read = {name: _usable(document["values"].get(name), each) for name, each in saved.items()}
        self.values: dict[str, Value] = {name: value for name, value in read.items() if value is not None}
        self.bindings: Mapping[str, object] = document["bindings"]
        self._store = store
        self._last: dict[str, object] = {n: self.values.get(n, each.default) for n, each in saved.items()}
        self._changes: dict[str, dict[str, object]] = {section: {} for section in SECTIONS}
        self._unwritten: dict[str, dict[str, object]] = {section: {} for section in SECTIONS}
        self._wait = 0.0
        self._writer = ThreadPoolExecutor(max_workers=1)

    def overlook(self, name: str, value: Value) -> None:
        """The run starts with this value, which is not to be taken for a change."""
        if name in self._last:
            self._last[name] = value

    def note_values(self, values: Mapping[str, object]) -> None:
        """Call after each whole tick, so that one that fails half way saves nothing."""
        for name, last in self._last.items():
            value = values[name]
            # JSON has no infinity, so the last finite value stays.
            if value != last and (not isinstance(value, float) or math.isfinite(value)):
                self._last[name], self._changes["values"][name] = value, plain(value)

    def note_bindings(self, changed: Mapping[str, object]) -> None:
        """Each call is a write of its own, so that a reset is not lost under a later choice."""
        self._changes["bindings"].update(changed)
        self._hand_over()

    def pass_time(self, seconds: float) -> None:
        self._wait -= seconds
        if self._wait <= 0 and any(self._changes.values()):
            self._hand_over()

    def close(self) -> None:
        self._hand_over()
        self._writer.shutdown()

    def _hand_over(self) -> None:
        changes, self._changes = self._changes, {section: {} for section in SECTIONS}
        self._wait = WRITE_SECONDS
        self._writer.submit(self._write, changes)

    def _write(self, changes: Mapping[str, Mapping[str, object]]) -> None:
        """On the writer's thread. What a failed write held goes with the next."""
        for section, entries in changes.items():
            self._unwritten[section].update(entries)
        if any(self._unwritten.values()) and self._store.update(self._unwritten):
            self._unwritten = {section: {} for section in SECTIONS}


def _usable(value: object, variable: Variable) -> Value:
    """A stored value as a machine holds it; None if it does not fit, as after the game changed its type."""
    if type_of(value) != variable.type:
        return None
    if isinstance(value, bool):
        return value
    if isinstance(value, str):
        fine = len(value) <= MAX_TEXT_LENGTH and not re.search("[\ud800-\udfff]", value)
        return unicodedata.normalize("NFC", value) if fine else None
    assert isinstance(value, int | float)
    # Adding 0 turns -0.0, which a recording cannot spell, into 0.0.
    return value + 0.0 if abs(value) <= sys.float_info.max else None
