"""Games play and look as they did in the first release, and what users stored with it opens whole.

Nothing in stored/ is ever edited: that release wrote it, or read it as it is. A pin's `rounded` trace and its
`frames` come from that release too, and change only with the game itself. `exact` holds on every platform.
"""

import json
import platform
import shutil

import pytest

from tests.release import pins

PINS = json.loads(pins.FILE.read_text(encoding="utf-8"))
COMMANDS = pins.commands()


def test_everything_is_pinned():
    assert PINS.keys() == COMMANDS.keys()


@pytest.mark.parametrize("name", PINS)
def test_it_plays_and_looks_the_same(name, pytestconfig):
    if name.startswith("archer/") and (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        pytest.skip("Box2D's results belong to one platform")
    only_exact = pytestconfig.getoption("--only-runs")
    expected = {"exact": PINS[name]["exact"]} if only_exact else PINS[name]
    assert pins.measure(*COMMANDS[name], only_exact=only_exact) == expected


@pytest.mark.parametrize(
    ("file", "old", "new", "failing"),
    [
        ("machines/main.fsm", "1.25 *", "1.250000000001 *", {"exact"}),
        ("machines/main.fsm", "1.25 *", "1.251 *", {"exact", "rounded"}),
        ("art/miner.toml", "origin = [4, 8]", "origin = [4, 7]", {"frames"}),
    ],
)
def test_a_pin_can_fail(tmp_path, file, old, new, failing):
    game = shutil.copytree(pins.STORED / "quarry", tmp_path / "quarry")
    (game / file).write_text((game / file).read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    found = pins.measure("run", game, "--inputs", game / "tests/climb.inputs")
    assert {key for key, digest in PINS["quarry/climb"].items() if found[key] != digest} == failing


@pytest.fixture
def stored(tmp_path):
    shutil.copytree(pins.STORED, tmp_path, dirs_exist_ok=True)
    return tmp_path


def test_the_stored_game_checks_and_passes_its_script(cli, stored):
    cli("check quarry")
    assert "1 passed, 0 failed" in cli("test quarry --sync").output


@pytest.mark.parametrize("name", ["quarry", "lone"])
def test_a_stored_recording_finds_its_game_unchanged(cli, stored, name):
    output = cli(f"replay {name}.recording --headless").output
    assert "predate" in output and "changed" not in output


@pytest.mark.parametrize("has_id", [True, False])
def test_the_stored_save_opens_whole(cli, stored, monkeypatch, has_id):
    for driver in ("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"):
        monkeypatch.setenv(driver, "dummy")
    monkeypatch.setenv("CAVORT_DATA", str(stored / "saves"))
    if not has_id:  # the folder was then named after the title
        settings = stored / "quarry/game.toml"
        settings.write_bytes(settings.read_bytes().replace(b'id = "quarry-1"\n', b""))
        (stored / "saves/quarry-1").rename(stored / "saves/quarry")
    first = json.loads(cli("run quarry --ticks 2 --trace -").stdout.splitlines()[0])
    assert first["vars"] == {"best": 329, "name": "Zoë 採石", "finished": True, "volume": 0.35}
    for file in (stored / "saves").glob("*/save.json"):
        assert json.loads(file.read_bytes())["bindings"] == {"jump": {"keys": ["c"], "pad": ["pad_x"]}}
