import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from cavort.platform.rect import Rect
from cavort.project.templates import GAMES

ROOT = Path(__file__).parents[2]
ON_PILLOW = """
import sys
sys.modules["pygame"] = sys.modules["numpy"] = None
from cavort.platform import backend
backend.package = "tests.platform.pillow_backend"
import cavort.platform.audio, cavort.platform.input.devices, cavort.platform.window
import cavort.__main__
"""


@pytest.mark.parametrize(
    ("game", "script", "ticks"),
    [("starter", "reach_the_goal", 150), ("fighter", "screens", 60), ("fighter", "training", 376)],
)
def test_a_second_back_end_paints_the_same_without_pygame_or_numpy(tmp_path, game, script, ticks):
    folder, ours, theirs = GAMES / game, tmp_path / "ours.png", tmp_path / "theirs.png"
    arguments = ["run", folder, "--inputs", folder / f"tests/{script}.inputs", "--ticks", ticks, "--headless"]
    for start, picture in ((ON_PILLOW, theirs), ("import cavort.__main__", ours)):
        command = [sys.executable, "-c", start, *map(str, arguments), "--screenshot", picture]
        subprocess.run(command, cwd=ROOT, check=True)
    expected, painted = (np.asarray(Image.open(each).convert("RGB"), int) for each in (ours, theirs))
    assert len(np.unique(expected.reshape(-1, 3), axis=0)) > 10
    # The two round differently where they blend.
    assert abs(painted - expected).max() <= 3


def test_rectangles_clip_grow_and_join():
    box = Rect(2, 2, 4, 4)
    assert box.clip(Rect(4, 0, 9, 3)) == (4, 2, 2, 1)
    assert not box.clip(Rect(6, 2, 1, 1)) and not box.grow(-3, 0)
    assert box.grow(1, 2) == (1, 0, 6, 8) and box.union(Rect(0, 9, 1, 1)) == (0, 2, 6, 8)
    assert box.contains((5.9, 2)) and not box.contains((6, 2))
