"""Front ends claim files, read them through one file system, and keep what they could build."""

from pathlib import Path

import pytest

from cavort.base.diagnostics import LoadError
from cavort.base.file_system import DISK, Overlay, reading_from
from cavort.base.zip_files import Zip
from cavort.devtools.check.paths import check
from cavort.mugen.front_end import MUGEN
from cavort.project.front_end import claimant
from cavort.project.machine_front_ends import FSM, TABLES
from tests.mugen.author_support import CNS, write_hero, zipped
from tests.support import write

DOOR = "machine door:\n    input jump\n    state shut:\n        when jump -> open\n    final open: pass\n"
UNSAVED = """machine door:
    input jump
    var creaks = 0
    state shut:
        when jmup -> open
        when jump -> ajar
    state ajar:
        tick: creaks += (
    final open: pass
"""


def read(path, unsaved):
    with reading_from(Overlay(unsaved)):
        return claimant(path).read(path)


def states_of(model):
    return [state.name for state in model.states[1:]]


@pytest.fixture
def game(tmp_path):
    write(tmp_path / "g" / "game.toml", 'first_screen = "door"\n')
    write(tmp_path / "g" / "machines" / "door.fsm", DOOR)
    return tmp_path / "g"


def test_who_claims_what(game, tmp_path):
    hero = write_hero(tmp_path / "hero")
    zipped(hero, game / "backup.zip")
    claims = {game: FSM, Path("A.FSM"): FSM, Path("a.tsv"): TABLES, hero: MUGEN, hero / "hero.air": MUGEN}
    assert {path: claimant(path) for path in claims} == claims
    assert claimant(Path("a.tmx")) is None and claimant(game / "machines") is None


@pytest.mark.parametrize("asked", ["", "machines/door.fsm"])
def test_unsaved_text_with_mistakes_still_gives_a_model(game, asked):
    door = game / "machines" / "door.fsm"
    reading = read(game / asked, {door: UNSAVED, door.with_name("new.fsm"): "machine new: pass\n"})
    assert [(each.span.line, each.code) for each in reading.diagnostics] == [
        (5, "unknown-name"),
        (8, "syntax"),
    ]
    assert reading.game is None and list(reading.models) == ["door", "new"]
    model = reading.models["door"]
    assert states_of(model) == ["shut", "ajar", "open"] and "creaks" in model.variables
    assert [rule.target.name for rule in model.rules] == ["open", "ajar"]
    saved = FSM.read(door)
    assert saved.game and not saved.diagnostics and states_of(saved.models["door"]) == ["shut", "open"]


def test_a_mistake_in_unsaved_settings_leaves_the_machines(game):
    reading = read(game, {game / "game.toml": "first_screen = \n"})
    assert [Path(each.span.file).name for each in reading.diagnostics] == ["game.toml"]
    assert states_of(reading.models["door"]) == ["shut", "open"]


def test_a_table_that_was_never_saved(tmp_path):
    path = tmp_path / "lamp.csv"
    reading = read(path, {path: "state,none,flip,no such!\noff,-,lit,-\nlit,-,off,off\n"})
    assert [each.span.cell for each in reading.diagnostics] == ["D1"] and reading.game is None
    assert states_of(reading.models["lamp"]) == ["off", "lit"]


def test_a_character_with_unsaved_mistakes(tmp_path):
    states = write_hero(tmp_path) / "hero.cns"
    reading = read(states, {states: CNS + "[Statedef 777]\n[State 777]\ntype = Nonsense\ntrigger1 = 1\n"})
    assert any("Nonsense" in each.message for each in reading.diagnostics)
    assert {"200", "777"} <= set(states_of(reading.models["hero"]))


def test_the_checker_sees_unsaved_text(game):
    door = game / "machines" / "door.fsm"
    with reading_from(Overlay({door: DOOR + "    final gone: pass\n"})):
        assert [each.code for each in check(game)] == ["unreachable"]
    assert check(game) == []


@pytest.mark.parametrize("kind", ["disk", "zip", "overlay"])
def test_file_systems_agree(tmp_path, kind):
    write(tmp_path / "disk" / "in" / "a.txt", "abc")
    root = tmp_path / ("a.zip" if kind == "zip" else kind)
    file = root / "in" / "a.txt"
    archive = Zip(zipped(tmp_path / "disk" / "in", tmp_path / "a.zip", "in/"))
    files = {"disk": DISK, "zip": archive, "overlay": Overlay({file: "abc"})}[kind]
    assert (files.names_in(root), files.files_under(root), files.read_bytes(file, 3)) == (
        ["in"],
        [file],
        b"abc",
    )
    assert files.is_file(file) and not files.is_file(file.parent)
    with pytest.raises(LoadError, match="larger than the limit"):
        files.read_bytes(file, 2)
    with pytest.raises(LoadError, match="no such file"):
        files.read_bytes(root / "b.txt", 3)
