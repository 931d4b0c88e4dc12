"""The editors' own samples, through the commands."""

import shutil
from pathlib import Path

import pytest
from PIL import Image

from cavort.formats.levels import read_levels
from tests.formats import ldtk_support, tiled_support
from tests.support import make_game

TILED, LDTK = tiled_support.SAMPLES / "examples", ldtk_support.SAMPLES
MAPS = sorted([*TILED.rglob("*.tmx"), *LDTK.glob("*.ldtk")])
OTHERS = sorted([*TILED.rglob("*.world"), *TILED.rglob("*.json"), *LDTK.rglob("*.ldtkl")])
MACHINES = """
machine main uses screens:
    var at = 0
    state showing:
        enter:
{levels}
            spawn(hero, x=40, y=40); spawn(walker, x=60, y=40); spawn(ball, x=80, y=40)
        after 2 -> again showing: at += 1
machine hero uses platformer: pass
machine walker uses topdown:
    tick: vx = 1
machine ball uses rigid: pass
"""
pytestmark = pytest.mark.skipif(not (TILED.is_dir() and LDTK.is_dir()), reason="the samples are absent")


def is_orthogonal(path):
    return not any(word in path.name for word in ("isometric", "hexagonal"))


@pytest.mark.parametrize("path", MAPS + OTHERS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_sample_checks_and_shows(cli, path):
    if not is_orthogonal(path):
        for command in (f"check '{path}'", f"view '{path}' --screenshot out.png"):
            assert "only orthogonal maps" in cli(command, status=1).output
        return
    assert cli(f"check '{path}'").output == "0 errors, 0 warnings\n"
    cli(f"view '{path}' --screenshot out.png")
    assert len(Image.open("out.png").getcolors(1 << 24)) > 1


@pytest.mark.parametrize(
    "path", [*filter(is_orthogonal, MAPS)], ids=lambda path: f"{path.parent.name}/{path.name}"
)
def test_a_game_opens_every_level_of_a_sample(cli, path):
    home = LDTK if path.suffix == ".ldtk" else TILED
    name = path.relative_to(home).with_suffix("").as_posix()
    names = [f"{name}/{each}" for each in read_levels(path)] if home == LDTK else [name]
    levels = "\n".join(f'            if at == {at}: level("{each}")' for at, each in enumerate(names))
    game = make_game(Path("g"), MACHINES.format(levels=levels))

    def other_maps(folder, entries):
        return [each for each in entries if Path(folder, each) in MAPS and Path(folder, each) != path]

    shutil.copytree(home, game / "levels", ignore=other_maps)
    if home == LDTK:
        with (game / "game.toml").open("a", encoding="utf-8") as settings:
            settings.write("[ground]\nsolid = [1]\n")
    assert "0 errors" in cli("check g").output
    cli(f"run g --headless --ticks {2 * len(names) - 1} --screenshot out.png --trace trace.jsonl")
    assert '"hero"' in Path("trace.jsonl").read_text(encoding="utf-8")
