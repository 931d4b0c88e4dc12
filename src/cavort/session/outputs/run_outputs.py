"""The outputs that the options of `run`, `demo`, `fight` and `replay` ask for."""

from __future__ import annotations

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from cavort.project.loading import Game
from cavort.project.source_files import game_sources
from cavort.session.outputs import kinds
from cavort.session.outputs.output_file import Output, require_distinct


@dataclass(frozen=True, slots=True)
class RunOutputs:
    trace: Path | None = None
    recording: Path | None = None
    screenshot: Path | None = None
    gif: Path | None = None
    test: Path | None = None

    def check(self, game: Game, scripts: Sequence[Path], scale: int, *, repeatable: bool) -> None:
        """Refuse before the run starts.

        A `repeatable` run costs nobody any play. It starts if it may well give the bytes that a file holds.
        """
        width, height = (side * game.library.assets.zoom for side in game.library.assets.view)
        # How our own pictures begin: 8 bits of RGB and no metadata; a GIF of the view's size.
        png = _has_at({12: b"IHDR" + struct.pack(">IIBB", width, height, 8, 2), 37: b"IDAT"})
        gif = _has_at({0: b"GIF89a" + struct.pack("<HH", width * scale % 2**16, height * scale % 2**16)})
        asked = (
            (self.trace, kinds.TRACE, None),
            (self.recording, kinds.RECORDING, None),
            (self.screenshot, kinds.SCREENSHOT, png),
            (self.gif, kinds.GIF, gif),
            (self.test, kinds.TEST, kinds.resembles_test),
        )
        outputs = {Output(path, kind): alike for path, kind, alike in asked if path}
        for output, alike in outputs.items():
            output.check(chain(scripts, game_sources(game)), alike if repeatable else None)
        require_distinct(outputs)


def _has_at(pieces: dict[int, bytes]) -> Callable[[Path], bool]:
    def matches(path: Path) -> bool:
        with path.open("rb") as file:
            start = file.read(64)
        return all(start.startswith(piece, offset) for offset, piece in pieces.items())

    return matches
