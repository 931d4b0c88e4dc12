"""What a packed program is told about its game."""

from __future__ import annotations

import json
from pathlib import Path
from typing import NamedTuple

MANIFEST_NAME = "pack.json"


class Manifest(NamedTuple):
    title: str
    id: str  # the name of its save folder
    folder: str  # the game's, from inside GAME_FILES

    def write(self, home: Path) -> None:
        (home / MANIFEST_NAME).write_text(json.dumps(self._asdict()), encoding="ascii")


def read_manifest(home: Path) -> Manifest:
    return Manifest(**json.loads((home / MANIFEST_NAME).read_text(encoding="ascii")))
