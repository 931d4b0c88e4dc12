"""Reads a recording. One that was cut short is read as far as it goes."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cavort.base.diagnostics import LoadError, Span, load_error
from cavort.base.files import decode, read_bytes
from cavort.base.messages import first_few
from cavort.formats.input_script.parser import Script, parse_script, size_limit
from cavort.model.declarations import hooks
from cavort.project.file_tracking.fingerprint import FACT_PREFIX
from cavort.project.game_ref import GameRef, fingerprint_of
from cavort.project.loading import Game
from cavort.project.user_kits import KIT_PREFIX
from cavort.session.recording.format import HEADING, NOTE, VERSION, Header, relocated

_HEADING = re.compile(rf"\s*{HEADING} ([0-9]{{1,9}})\s*")
_CHECKPOINT = re.compile(r"([0-9]{1,12}) +([0-9a-f]{16})")
_MOST_NAMED = 5
PREDATES = (
    "This recording has version 1. Its checkpoints predate the portable arithmetic, and are not compared."
)
_RELOADED = (
    "The game was edited and reloaded while this was recorded. All of it is played under the present files, "
    "so it may go another way."
)


@dataclass(frozen=True, slots=True)
class Recording:
    game_ref: GameRef
    files: dict[str, str]
    script: Script
    checkpoints: dict[int, str]
    version: int

    def changes(self, game_ref: GameRef, game: Game) -> str:
        """What is not as it was when this was recorded, if anything: the arithmetic, files or kits."""
        notices = [PREDATES] * (self.version == 1) + [_RELOADED] * self.script.reloaded
        changed = [self._changed_files(game_ref, game), *self._changed_kits(game), *self._changed_facts(game)]
        return "\n".join(filter(None, [*notices, *changed]))

    def _changed_files(self, game_ref: GameRef, game: Game) -> str:
        # Version 1 lists fewer kinds of file, so only a machine's that it lacks is sure to be new.
        now = {name for name in game_ref.fingerprint(game) if self.version > 1 or name.endswith(".fsm")}
        digest_of = fingerprint_of(game).digest_of
        names = (name for name in now | self.files.keys() if not name.startswith((KIT_PREFIX, FACT_PREFIX)))
        changed = sorted(name for name in names if digest_of(name) != self.files.get(name))
        named = first_few(changed, _MOST_NAMED)
        return f"The game has changed since this was recorded: {named}." if changed else ""

    def _changed_kits(self, game: Game) -> Iterator[str]:
        present = fingerprint_of(game).digests()
        for name in sorted(each for each in {*present, *self.files} if each.startswith(KIT_PREFIX)):
            then, now = (each.get(name, "no installed package") for each in (self.files, present))
            if then != now:
                kit = name.removeprefix(KIT_PREFIX)
                yield f"The kit `{kit}` came from {then} when this was recorded, and now comes from {now}."

    def _changed_facts(self, game: Game) -> Iterator[str | None]:
        present = fingerprint_of(game).digests()
        for name in sorted(each for each in {*present, *self.files} if each.startswith(FACT_PREFIX)):
            if (then := self.files.get(name)) != (now := present.get(name)):
                for hook in hooks(game.library.program.kits, "fingerprint"):
                    yield hook.change(name.removeprefix(FACT_PREFIX), then, now, game.library)


def read_recording(path: Path) -> Recording:
    version, lines = _lines(path)
    notes: dict[str, list[tuple[Span, str]]] = {}
    checkpoints: dict[int, str] = {}
    for number, line in enumerate(lines, 1):
        if line.lstrip().startswith(NOTE):
            name, _, value = line.strip().removeprefix(NOTE).strip().partition(" ")
            if name != "checkpoint":
                notes.setdefault(name, []).append((Span(str(path), number), value))
            elif found := _CHECKPOINT.fullmatch(value):
                checkpoints[int(found[1])] = found[2]
            else:
                raise load_error(Span(str(path), number), "syntax", "this checkpoint is damaged")

    def note(name: str, read: Any, index: int = 0) -> Any:
        if name not in notes:
            raise load_error(Span(str(path)), "missing", f"this recording lacks its `{NOTE} {name}` line")
        span, value = notes[name][index]
        try:
            return read(json.loads(value))
        except (ValueError, TypeError, RecursionError):
            raise load_error(span, "syntax", f"this `{name}` line is damaged") from None

    header = Header(note("game", GameRef.from_json), note("folder", str), note("files", _digests))
    for index in range(1, len(notes["files"])):
        header.files.update(note("files", _digests, index))
    script = parse_script("\n".join(lines), str(path))
    script.reloaded = "reloaded" in notes
    game_ref = relocated(header, path.resolve().parent)
    return Recording(game_ref, header.files, script, checkpoints if version > 1 else {}, version)


def _digests(data: Any) -> dict[str, str]:
    return {str(name): each for name, each in dict(data).items()}


def _lines(path: Path) -> tuple[int, list[str]]:
    *lines, unfinished = _text(path).split("\n")
    heading = _HEADING.fullmatch(next(filter(str.strip, (*lines, unfinished)), ""))
    if heading is None:
        hint = "; play an input script with --inputs" if path.suffix.lower() == ".inputs" else ""
        raise load_error(Span(str(path), 1), "file", f"this is not a recording, as --record makes them{hint}")
    if int(heading[1]) > VERSION:
        message = (
            f"this recording has version {heading[1]} of the format, and this cavort reads up to {VERSION}"
        )
        raise load_error(Span(str(path), 1), "version", f"{message}; update cavort")
    # Any other line may have lost its end, and would then hold the wrong buttons.
    whole = _CHECKPOINT.fullmatch(unfinished.strip().removeprefix(f"{NOTE} checkpoint "))
    return int(heading[1]), [*lines, unfinished] if whole else lines


def _text(path: Path) -> str:
    data = read_bytes(path, size_limit(path))
    if data.startswith(HEADING.encode()):
        # A power cut leaves zeros at the end, and any cut may split a letter.
        data = data.rstrip(b"\0" + bytes(range(128, 256)))
    try:
        return decode(data, str(path))
    except LoadError:
        return ""  # it is refused as no recording
