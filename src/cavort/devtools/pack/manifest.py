"""What a packed program is told about its game."""

from __future__ import annotations

import json
from pathlib import Path
from typing import NamedTuple

LABEL_NAME = "pack.json"


class Manifest(NamedTuple):
    title: str
    id: str  # the name of its save folder
    folder: str  # the game's, from inside GAME_FILES

    def write(self, home: Path) -> None:
        (home / LABEL_NAME).write_text(json.dumps(self._asdict()), encoding="ascii")


def read_label(home: Path) -> Manifest:
    return Manifest(**json.loads((home / LABEL_NAME).read_text(encoding="ascii")))
