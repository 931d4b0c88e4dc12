"""The file in the user's data folder that keeps a game's saved values, save slots and bindings."""

from __future__ import annotations

import errno
import itertools
import json
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from textwrap import indent
from typing import Any, NamedTuple

from cavort.base.diagnostics import LoadError
from cavort.base.files import decode
from cavort.model.declarations import Variable
from cavort.model.stored_values import Slot
from cavort.model.types import ACTOR, type_of
from cavort.platform.storage import Storage
from cavort.project.settings import Settings
from cavort.session.saves.collection_conflicts import Ranking, merge
from cavort.session.saves.conflicts import Keep, resolve
from cavort.session.saves.folders import SAVE_NAME, save_folder

VERSION = 2
SECTIONS = ("values", "bindings")
# Version 2 only adds these. A file without them is written as version 1, which every release reads.
_ADDED = ("retyped", "collections", "slots")
# Anything larger is not a file of ours, since we write none.
MAX_FILE_BYTES = 64_000_000
_CONFLICTS_NAME = "save.conflicts.jsonl"

Document = dict[str, Any]


class Key(NamedTuple):
    section: str
    name: str
    kind: str = ""  # a value's type, or a binding's `keys` or `pad`


class Change(NamedTuple):
    key: Key
    value: object  # JSON, or a `Slot`; None removes a binding or slot
    before: object = None  # what this run took the file to hold; anything else there is another run's
    keep: Keep = Keep.LATEST
    default: object = None
    ranking: Ranking | None = None


def path_for(settings: Settings) -> Path:
    return save_folder(settings).open()


def key_of(variable: Variable) -> Key:
    """Where it is as a `saved var`."""
    kind = variable.type
    return (
        Key("collections", variable.name, kind.written)
        if kind.item
        else Key("values", variable.name, kind.name)
    )


def stored(document: Document, key: Key) -> object:
    """None if there is nothing."""
    if key.section in ("collections", "slots"):
        return document.get(key.section, {}).get(_entry_name(key))
    entry = document[key.section].get(key.name)
    if key.section == "values":
        if _kind_of(entry) == key.kind:
            return entry
        entry = document.get("retyped", {}).get(key.name, {}).get(key.kind)
        return entry if _kind_of(entry) == key.kind else None
    return entry.get(key.kind) if isinstance(entry, dict) else None


class SaveFile:
    """Nothing here raises for the file's sake. `warn` gets each kind of problem once."""

    def __init__(self, storage: Storage, warn: Callable[[str], object]) -> None:
        self.storage, self.path, self.warn = storage, storage.path(SAVE_NAME), warn
        self._warned: set[object] = set()

    def load(self) -> Document:
        """The content, with each of `SECTIONS`; they are empty if there is nothing to use."""
        with ExitStack() as stack:
            if self.storage.exists(SAVE_NAME):
                with suppress(OSError):  # a folder that cannot be written can still be read
                    stack.enter_context(self.storage.lock(SAVE_NAME))
            return self._read() or _empty()

    def update(self, changes: Iterable[Change]) -> bool:
        """Gives whether they were written. The file is read afresh, as another run may have changed it."""
        try:
            self.storage.create()
            with self.storage.lock(SAVE_NAME):
                if (document := self._read()) is None:
                    return False
                for change in map(_with_json, changes):
                    _put(document, change.key, self._merged(change, stored(document, change.key)))
                document["version"] = VERSION if document.keys() & _ADDED else 1
                if len(data := _text(document).encode()) > MAX_FILE_BYTES:
                    raise OSError(errno.EFBIG, f"it would be past the limit of {MAX_FILE_BYTES:,} bytes")
                self.storage.write(SAVE_NAME, data)
        except OSError as error:
            self.warn_once(
                "write", f"the file cannot be written: {error.strerror}; progress is not being saved"
            )
            return False
        return True

    def _merged(self, change: Change, theirs: object) -> object:
        if theirs in (None, change.before, change.value):
            return change.value
        kept, is_beaten = _resolve(change, theirs)
        if not is_beaten:
            section, name, _ = change.key
            line = {"time": time.strftime("%Y-%m-%d %H:%M:%S"), "section": section, "name": name}
            outcome = {"kept": kept, "dropped": change.value if kept is theirs else theirs}
            what = f"slot {name}" if section == "slots" else f"`{name}`"
            self.storage.append(_CONFLICTS_NAME, f"{json.dumps(line | outcome)}\n".encode())
            message = f"{what} was also changed by another copy of the game, or before a rewind"
            message += f"; {'that value stays' if kept is theirs else 'the new value is'} saved"
            self.warn_once(change.key, f"{message}, and both are noted in {_CONFLICTS_NAME}")
        return kept

    def _read(self) -> Document | None:
        """None if the file must be left as it is."""
        if not self.storage.exists(SAVE_NAME):
            return _empty()
        try:
            data = self.storage.read(SAVE_NAME, MAX_FILE_BYTES)
        except LoadError as error:
            self.warn_once("read", f"{error.diagnostics[0].message}; this run neither uses nor changes it")
            return None
        try:
            document = json.loads(decode(data, str(self.path)))
        except json.JSONDecodeError as error:
            return self._set_aside(f"line {error.lineno}: {error.msg[:1].lower()}{error.msg[1:]}")
        except (LoadError, ValueError, RecursionError):
            return self._set_aside("it is not JSON")
        version = document.get("version") if isinstance(document, dict) else None
        if isinstance(version, bool) or not isinstance(version, int | float) or not version >= 1:
            return self._set_aside("it has no version")
        if version > VERSION:
            newer = f"this file has version {version} of the format, and this cavort reads up to {VERSION}"
            self.warn_once("version", f"{newer}; this run neither uses nor changes it")
            return None
        for section in SECTIONS:
            if not isinstance(document.setdefault(section, {}), dict):
                return self._set_aside(f"`{section}` is not an object")
        for section in ("collections", "slots"):
            if not isinstance(document.get(section, {}), dict):
                return self._set_aside(f"`{section}` is not an object")
        retyped = document.get("retyped", {})
        if not (isinstance(retyped, dict) and all(isinstance(each, dict) for each in retyped.values())):
            return self._set_aside("`retyped` is not an object of objects")
        return dict(document)

    def _set_aside(self, cause: str) -> Document | None:
        names = (f"save.damaged-{number}.json" for number in itertools.count(1))
        aside = next(name for name in names if not self.storage.exists(name))
        try:
            self.storage.rename(SAVE_NAME, aside)
        except OSError as error:
            message = f"the file is damaged ({cause}) and cannot be moved: {error.strerror}"
            self.warn_once("damaged", f"{message}; progress is not being saved")
            return None
        self.warn_once(aside, f"the file is damaged ({cause}); it is kept as {aside}")
        return _empty()

    def warn_once(self, kind: object, message: str) -> None:
        if kind not in self._warned:
            self._warned.add(kind)
            self.warn(f"{self.path}: warning: {message}")


def _with_json(change: Change) -> Change:
    """Not before it is written, since a game may save on every tick."""
    value, before = (each.to_json() if isinstance(each, Slot) else each for each in change[1:3])
    return change._replace(value=value, before=before)


def _resolve(change: Change, theirs: object) -> tuple[object, bool]:
    key, ours, before, keep, default, ranking = change
    if key.section == "slots":  # two saved games cannot be mixed
        with suppress(ValueError):
            if Slot.from_json(theirs).to_json() == before:  # it only leaves out an empty part
                return ours, True
        return (theirs, True) if ours is before is None else (ours, False)
    if key.section == "collections" and ours not in (before, default):
        return merge(key.kind, ranking, before, ours, theirs)
    return resolve(keep, default, before, ours, theirs)


def _entry_name(key: Key) -> str:
    return f"{key.name}: {key.kind}" if key.kind else key.name


def _text(document: Document) -> str:
    """Each slot and collection takes one line."""

    def section(name: str, content: Any) -> str:
        if name in ("collections", "slots") and content:
            lines = ",\n".join(f"  {json.dumps(key)}: {json.dumps(each)}" for key, each in content.items())
            return f"{{\n{lines}\n}}"
        return json.dumps(content, indent=2)

    body = ",\n".join(f"{json.dumps(name)}: {section(name, each)}" for name, each in document.items())
    return f"{{\n{indent(body, '  ')}\n}}\n"


def _put(document: Document, key: Key, value: object) -> None:
    if key.section in ("collections", "slots"):
        entries = document.setdefault(key.section, {})
        entries.pop(_entry_name(key), None)  # so the latest comes last
        if value is not None:
            entries[_entry_name(key)] = value
        return
    section, name = document[key.section], key.name
    if key.section == "bindings":
        _put_inside(section, name, {key.kind: value})
        return
    # A value of another type waits there, in case the game's author changes the type back.
    retyped, old = document.pop("retyped", {}), section.get(name)
    _put_inside(retyped, name, {**({} if old is None else {_kind_of(old): old}), key.kind: None})
    section[name] = value
    if retyped:
        document["retyped"] = retyped


def _put_inside(section: Document, name: str, entries: dict[str, object]) -> None:
    """None removes an entry, and the last one takes the name with it."""
    merged = section[name] | entries if isinstance(section.get(name), dict) else entries
    section[name] = {kind: each for kind, each in merged.items() if each is not None}
    if not section[name]:
        del section[name]


def _kind_of(value: object) -> str:
    return "other" if type_of(value) == ACTOR else type_of(value).name


def _empty() -> Document:
    return {"version": 1, **{section: {} for section in SECTIONS}}
