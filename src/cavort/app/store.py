"""The file in the user's data folder that keeps a game's saved values and bindings."""

from __future__ import annotations

import itertools
import json
import os
import re
import tempfile
import time
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from cavort.app.settings import Settings
from cavort.machine.findings import LoadError
from cavort.machine.source import decode, read_bytes

VERSION = 1
FILE_NAME = "save.json"
SECTIONS = ("values", "bindings")
# A thousand strings of the greatest length; anything larger is not a file of ours.
MAX_FILE_BYTES = 64_000_000
# Windows keeps these names for devices, in every folder.
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?")
# Seconds between tries to replace the file.
_PAUSES = (0.01, 0.05, 0.2)

Document = dict[str, Any]
# For each section, new values by name. None removes one.
Changes = Mapping[str, Mapping[str, object]]


def slug(title: str) -> str:
    """A title as the name of a folder."""
    letters = (c if unicodedata.category(c)[0] in "LMNS" and c not in "<>|" else " " for c in title)
    return "-".join(unicodedata.normalize("NFC", "".join(letters)).casefold().split())[:50] or "game"


def path_for(settings: Settings) -> Path:
    import platformdirs

    name = settings.id.lower() or slug(settings.title)
    root = os.environ.get("CAVORT_DATA") or platformdirs.user_data_dir("cavort", appauthor=False)
    return Path(root) / (f"_{name}" if _DEVICE.fullmatch(name) else name) / FILE_NAME


class Store:
    """Nothing here raises for the file's sake. `complain` gets each kind of trouble once."""

    def __init__(self, path: Path, complain: Callable[[str], object]) -> None:
        self.path = path
        self._complain = complain
        self._told: set[str] = set()

    def load(self) -> Document:
        """The content, with each of `SECTIONS`; they are empty if there is nothing to use."""
        return self._read() or _empty()

    def update(self, changes: Changes) -> bool:
        """Gives whether they were written. The file is read afresh, as another run may have added to it."""
        document = self._read()
        if document is None:
            return False
        for section, entries in changes.items():
            for name, value in entries.items():
                if value is None:
                    document[section].pop(name, None)
                elif isinstance(value, dict) and isinstance(document[section].get(name), dict):
                    document[section][name] |= value
                else:
                    document[section][name] = value
        try:
            self._write(json.dumps(document, indent=2) + "\n")
        except OSError as error:
            self._tell("write", f"the file cannot be written: {error.strerror}; progress is not being saved")
            return False
        return True

    def _read(self) -> Document | None:
        """None if the file must be left as it is."""
        if not os.path.lexists(self.path):
            return _empty()
        try:
            data = read_bytes(self.path, MAX_FILE_BYTES)
        except LoadError as error:
            self._tell("read", f"{error.findings[0].message}; this run neither uses nor changes it")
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
            self._tell("version", f"{newer}; this run neither uses nor changes it")
            return None
        for section in SECTIONS:
            if not isinstance(document.setdefault(section, {}), dict):
                return self._set_aside(f"`{section}` is not an object")
        return dict(document)

    def _set_aside(self, cause: str) -> Document | None:
        names = (self.path.with_suffix(f".damaged-{number}.json") for number in itertools.count(1))
        aside = next(name for name in names if not os.path.lexists(name))
        try:
            self.path.rename(aside)
        except OSError as error:
            message = f"the file is damaged ({cause}) and cannot be moved: {error.strerror}"
            self._tell("damaged", f"{message}; progress is not being saved")
            return None
        self._tell(aside.name, f"the file is damaged ({cause}); it is kept as {aside.name}")
        return _empty()

    def _write(self, text: str) -> None:
        """Whenever the power fails, the file is wholly the old one or wholly the new."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        target = self.path.resolve()  # a link into a synchronised folder stays a link
        handle, draft = tempfile.mkstemp(".tmp", f".{target.name}.", target.parent)
        try:
            with os.fdopen(handle, "w", encoding="utf-8", newline="\n") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            _replace(Path(draft), target)
        finally:
            Path(draft).unlink(missing_ok=True)

    def _tell(self, kind: str, message: str) -> None:
        if kind not in self._told:
            self._told.add(kind)
            self._complain(f"{self.path}: warning: {message}")


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while any program has either file open, as a virus scanner does after each write."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def _empty() -> Document:
    return {"version": VERSION, **{section: {} for section in SECTIONS}}
