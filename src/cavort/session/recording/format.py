"""A recording is an input script with notes, which are comments to whoever reads it as a script."""

from __future__ import annotations

import hashlib
import json
import ntpath
import os
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cavort.base.private_paths import expanded, is_in_home
from cavort.formats.input_script.parser import RECORDING_HEADING
from cavort.model.types import spell
from cavort.project.game_ref import GameRef
from cavort.runtime.trace import trace_lines
from cavort.runtime.world import World

VERSION = 2
HEADING, NOTE = RECORDING_HEADING, "#:"
CHECKPOINT_TICKS = 60


@dataclass(frozen=True, slots=True)
class Header:
    game_ref: GameRef  # with paths as `shortened` gives them
    folder: str  # where the recording was written
    files: dict[str, str]


def checkpoint(world: World) -> str:
    """Of what a trace shows, and not of the engine's insides, so that it holds from release to release."""
    shared = sorted((name, spell(value)) for name, value in world.sim.values.items())
    text = trace_lines(world) + json.dumps(shared)
    if slots := world.sim.saves.slots:
        text += json.dumps({number: each.to_json() for number, each in slots.items()})
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def header_lines(header: Header) -> Iterator[str]:
    yield f"{HEADING} {VERSION}"
    game = header.game_ref.to_json()
    for name, value in (("game", game), ("folder", header.folder), ("files", header.files)):
        yield note_line(name, value)


def note_line(name: str, value: object) -> str:
    return f"{NOTE} {name} {json.dumps(value)}"


def relocated(header: Header, folder: Path) -> GameRef:
    """A recording that has moved together with its game finds it again."""

    # It may come from another system.
    its_paths = posixpath if header.folder.startswith("/") else ntpath

    def moved(written: str) -> str:
        path, start, paths = expanded(written), expanded(header.folder), its_paths
        if is_in_home(written) or is_in_home(header.folder):
            paths = os.path
        if not (paths.isabs(path) and start):
            return path  # the name of a bundled fighter or stage, or of a packed game's folder
        try:
            beside = folder.joinpath(*paths.relpath(path, start).split(paths.sep))
            found = Path(os.path.normpath(beside)) if beside.exists() else Path(path)
        except (ValueError, OSError):  # on another drive, or too long
            return path
        return str(found.relative_to(Path.cwd()) if found.is_relative_to(Path.cwd()) else found)

    return header.game_ref.with_paths(moved)
