"""The views that use OpenGL, against the flat views of the same frames."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr
from functools import partial
from io import StringIO
from pathlib import Path
from unittest.mock import patch

import cavort
from benchmarks.measuring import Row, fastest
from cavort.formats.input_script.parser import read_script
from cavort.platform.render2d.painter import Painter
from cavort.platform.render3d.opengl import Offscreen
from cavort.project.loading import open_game
from cavort.runtime.draw_commands import DrawCommand
from cavort.runtime.draw_list import compose
from cavort.runtime.library import Assets
from cavort.session.session import Session

GAMES = Path(cavort.__file__).parent / "games"
FRAMES = 30
ROUNDS = 7

Frames = list[tuple[list[DrawCommand], int]]


def frames_of(name: str, script: str) -> tuple[Assets, Frames]:
    """Pictures from all along one of a game's own tests."""
    game = open_game([GAMES / name])
    session = Session(game, read_script(GAMES / name / "tests" / script))
    frames, gap = [], session.script_player.length // FRAMES
    while len(frames) < FRAMES:
        for _ in range(gap):
            session.advance(session.next_input())
        frames.append((compose(session.world.sim), session.world.tick))
    return game.library.assets, frames


def painting(painter: Painter, frame: tuple[list[DrawCommand], int]) -> Callable[[], object]:
    painter.paint(*frame)  # fills the caches, as the frame before does in play
    return partial(painter.paint, *frame)


def compare(title: str, flat_name: str, name: str, script: str) -> Iterator[Row]:
    assets, frames = frames_of(name, script)
    deep, flat = Painter(assets), Painter(assets)
    deep.levels.perspective = True
    with patch.dict(sys.modules, moderngl=None), redirect_stderr(StringIO()):
        flat.paint(*frames[0])  # a vista falls back for good
    rivals = [partial(painting, painter, frame) for frame in frames for painter in (deep, flat)]
    times = fastest(*rivals, rounds=ROUNDS)
    mean, flat_mean, slowest = sum(times[::2]) / FRAMES, sum(times[1::2]) / FRAMES, max(times[::2])
    detail = f"{mean * 1000:.1f} ms against {flat_mean * 1000:.1f} ms"
    yield Row(f"{title} against {flat_name}", detail, mean / flat_mean)
    detail = (
        f"{assets.view[0]} x {assets.view[1]}; the slowest of {FRAMES} frames takes {slowest * 1000:.1f} ms"
    )
    yield Row(f"{title}, frames a second", detail, 1 / mean, "", at_least=60)


def measure() -> Iterator[Row]:
    if not Offscreen(lambda context: context, print).ready():
        return
    yield from compare("2.5D", "2D", "platformer", "keep_fuse.inputs")
    yield from compare("Patrol", "its view from above", "patrol", "pack.inputs")
