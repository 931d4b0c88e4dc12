"""Keeping a run's `saved` values and the player's bindings in the save file, without holding up a frame.

Saved values belong to the player and not to a moment of the run. Each tick that is run for the first time
starts from `restore` and ends with `note_values`, so no way through the run's past can take them back.
"""

from __future__ import annotations

import math
import re
import sys
import unicodedata
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait

from cavort.model.declarations import Variable
from cavort.model.limits import MAX_TEXT_LENGTH
from cavort.model.types import Value, plain, type_of
from cavort.platform.storage import Storage
from cavort.project.loading import Game
from cavort.project.settings import Settings
from cavort.session.saves.conflicts import Keep, policies
from cavort.session.saves.folders import disk_storage
from cavort.session.saves.save_file import Change, Key, SaveFile, stored

# A value that changes on every tick is written no more often than this.
WRITE_SECONDS = 1.0


class Saver:
    """Only what changes is written."""

    def __init__(
        self,
        file: SaveFile,
        game: Mapping[str, Variable],
        open_storage: Callable[[Settings], Storage] = disk_storage,
    ) -> None:
        """`open_storage` is for a reload that changes the game's `id`."""
        self._open_storage = open_storage
        self._game: Game | None = None
        self._policies: dict[str, Keep] = {}
        self._changes: dict[Key, Change] = {}
        self._unwritten: dict[Key, Change] = {}  # only `_write` changes it
        self._current: dict[Key, Value] = {}
        self._infinite: set[Key] = set()
        self._cooldown = 0.0
        self._writing: Future[None] = Future()
        self._open(file, game)

    @property
    def values(self) -> dict[str, Value]:
        """The saved variables that have been stored or changed, as this run has them."""
        return {key.name: self._current[key] for key in self._declared if key in self._current}

    def follow(self, game: Game) -> None:
        """Go by this version's declarations, and keep the values where its `id` says."""
        last, self._game = self._game, game
        if game is last:
            return
        program = game.library.program
        self._policies = policies(program)
        if last is None:
            return
        if last.settings.id.lower() == game.settings.id.lower():
            self._declare(program.game)
        else:
            self._flush()
            self._writing.result()
            self._unwritten = {}
            self._open(SaveFile(self._open_storage(game.settings), self._file.warn), program.game)
            # The world still holds the other save's values, which must not reach this one.
            self._current = {key: each.default for key, each in self._declared.items()} | self._current

    def override(self, name: str, value: Value) -> None:
        """The run starts with this value, which is not to be taken for a change."""
        self._current |= {key: value for key in self._declared if key.name == name}

    def restore(self, values: Mapping[str, object]) -> dict[str, Value]:
        """The run goes on from a world with these `game.` values. Gives those that must be set in it."""
        differing = {}
        for key in self._declared:
            value = values.get(key.name)
            if self._current.get(key, value) == value or (key in self._infinite and not _is_storable(value)):
                continue
            differing[key.name] = self._current[key]
            if self._policies.get(key.name) is Keep.FURTHEST and type_of(value).name == key.kind:
                # The game may yet set it from what else it knew back then, as a stale copy would.
                self._flush()
                self._in_file[key] = value
        return differing

    def note_values(self, values: Mapping[str, object]) -> None:
        """Call after each whole tick, so that one that fails half way saves nothing."""
        for key, variable in self._declared.items():
            value = values[key.name]
            if not _is_storable(value):
                self._infinite.add(key)
                continue
            self._infinite.discard(key)
            if value != self._current.get(key, variable.default):
                assert isinstance(value, float | bool | str)
                self._current[key] = value
                self._note(key, plain(value), self._policies.get(key.name, Keep.FURTHEST), variable.default)

    def note_bindings(self, chosen: Mapping[tuple[str, str], list[str] | None]) -> None:
        """The controls of each input and kind that has changed, or None for one that is reset."""
        for (name, kind), controls in chosen.items():
            self._note(Key("bindings", name, kind), controls)
        self._flush()

    def pass_time(self, seconds: float) -> None:
        self._cooldown -= seconds
        if self._cooldown <= 0 and (self._changes or (self._unwritten and self._writing.done())):
            self._flush()

    def close(self) -> None:
        self._flush()
        wait([self._writing])

    def _open(self, file: SaveFile, game: Mapping[str, Variable]) -> None:
        self._file, document = file, file.load()
        self.bindings: Mapping[str, object] = document["bindings"]  # as they were stored
        self._current = {}
        # What this run last read from the file or gave to it.
        self._in_file: dict[Key, object] = {
            Key("bindings", name, kind): controls
            for name, kinds in self.bindings.items()
            if isinstance(kinds, dict)
            for kind, controls in kinds.items()
        }
        self._declare(game)

    def _declare(self, game: Mapping[str, Variable]) -> None:
        self._declared = {Key("values", n, each.type.name): each for n, each in game.items() if each.saved}
        if unread := self._declared.keys() - self._current.keys():
            document = self._file.load()
            for key in unread:
                self._in_file[key] = stored(document, key)
                if (value := _usable(self._in_file[key], self._declared[key])) is not None:
                    self._current[key] = value

    def _note(self, key: Key, value: object, keep: Keep = Keep.LATEST, default: Value = None) -> None:
        before, self._in_file[key] = self._in_file.get(key), value
        _add(self._changes, Change(key, value, default if before is None else before, keep, default))

    def _flush(self) -> None:
        changes, self._changes = self._changes, {}
        self._cooldown = WRITE_SECONDS
        self._writing = self._file.storage.submit(lambda: self._write(changes))

    def _write(self, changes: Mapping[Key, Change]) -> None:
        """A job of the storage's, perhaps on another thread. What a failed write held goes with the next."""
        for change in changes.values():
            _add(self._unwritten, change)
        if self._unwritten and self._file.update(self._unwritten.values()):
            self._unwritten = {}


def _add(changes: dict[Key, Change], change: Change) -> None:
    """Two changes of one thing become one."""
    changes[change.key] = change._replace(before=changes.pop(change.key, change).before)


def _is_storable(value: object) -> bool:
    """JSON has no infinity, so the last finite value stays."""
    return not isinstance(value, float) or math.isfinite(value)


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
