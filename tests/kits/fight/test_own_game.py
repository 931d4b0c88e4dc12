"""A third fighter in a copy of the demo: the checker, the commands and the roster."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from cavort.cli.main import main
from cavort.devtools.check.paths import check
from cavort.kits.fight.roster import icons_of
from cavort.kits.screens.menu_state import menu_in
from cavort.project.loading import open_game
from cavort.project.templates import copy_game
from cavort.session.session import Session
from tests.kits.fight.support import make
from tests.support import write

pytestmark = pytest.mark.usefixtures("fighter_built_once")

MARA = """
    machine mara extends fighter:
        const title = "Mara"
        var sprite = "mara"
        command spin(note="a throw") = "360, a|b|c"
        when may_special and spin -> again spin
        extend state jump_a:
            enter: hit(40)
        extend state command_grab:
            state spin:
                enter: swing("anvil"); grab(hurled)
"""


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    copy_game("fighter", tmp_path / "game")
    monkeypatch.chdir(tmp_path / "game")
    for script in Path("tests").iterdir():
        script.unlink()
    write(Path("machines/mara.fsm"), MARA)
    write(Path("art/mara.toml"), 'source = "tor.toml"\n')
    write(Path("art/mara_alt.toml"), 'source = "mara.toml"\n')


def edit(file, old, new):
    text = Path(file).read_text(encoding="utf-8")
    assert old in text
    Path(file).write_text(text.replace(old, new, 1), encoding="utf-8")


def cavort(line):
    return CliRunner().invoke(main, line, catch_exceptions=False).output


def diagnostics():
    return [f"{Path(e.span.file).name}: {e.message} [{e.code}]" for e in check(Path(), strict=True)]


def test_a_whole_fighter_is_clean():
    assert diagnostics() == []


def test_another_fighters_sheet_is_no_excuse():
    write(Path("art/mara.toml"), 'image = "tor.png"\n[animations.stand]\nframes = [0]\n')
    missing = {each.split("`")[3] for each in diagnostics() if "the sheet `mara` has no animation" in each}
    assert len(missing) > 35 and {"walk", "stand_a", "anvil"} <= missing


LOOPING = '"tor.toml"\n[animations.{}]\nloop = true'
SHEET, MACHINE = "art/mara.toml", "machines/mara.fsm"


@pytest.mark.parametrize(
    ("file", "old", "new", "told"),
    [
        (SHEET, '"tor.toml"', LOOPING.format("stand_a"), "`stand_a` loops in the sheet `mara`, so `ctrl`"),
        (SHEET, '"tor.toml"', LOOPING.format("jump_start"), "`finished` never holds, and `mara` will be"),
        (SHEET, '"tor.toml"', '"tor.toml"\n[animations.win]\nboxes.1.hits = [0, 0, 1, 1]', "mean `hit`?"),
        ("art/mara_alt.toml", "mara.toml", "sable.toml", "mara.fsm: the sheet `mara_alt` lacks `anvil`"),
        (MACHINE, 'swing("anvil")', 'swing("anvl")', "mara.fsm: the sheet `mara` has no animation `anvl`"),
        (MACHINE, 'swing("anvil")', 'swing("anvil" if up else "gale")', "mara.fsm: the sheet `mara` has no"),
        (MACHINE, 'swing("anvil")', "swing(life)", "mara.fsm: `animation` must be a string"),
        (MACHINE, 'swing("anvil")', 'swing("quake")', "`quake` of the sheet `mara` has no `hit` box"),
        (MACHINE, '    var sprite = "mara"\n', "", "mara.fsm: `mara` has no sheet"),
        (MACHINE, '"Mara"', '"Mara", brain = "tor_cpuu"', "mara.fsm: there is no machine `tor_cpuu` that"),
        ("machines/tor.fsm", 'pose("held_upside")', 'pose("upside")', "no fighter has an animation `upside`"),
        ("machines/tor.fsm", "owner.floor", "owner.active(ram)", "keep the answer in a `var`"),
        ("machines/match.fsm", '"dummy"', '"tor"', "match.fsm: there is no machine `tor` that `uses pilot`"),
        ("machines/screens.fsm", '= "sable"', '= "sabel"', "screens.fsm: there is no machine `sabel`"),
        ("machines/pilots.fsm", 'press("heron")', 'press("anvil")', "`sable` has no command `anvil`"),
        ("machines/pilots.fsm", '"F, F"', '"F, BB"', "and s [syntax]"),
    ],
)
def test_a_mistake_is_told_once(file, old, new, told):
    edit(file, old, new)
    (diagnostic,) = diagnostics()
    assert told in diagnostic


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("nobody", "no machine `nobody`"),
        ("torr", "no machine `torr`"),
        ("mara", "no sprite `portrait_mara_alt`"),
    ],
)
def test_the_names_of_the_roster_are_checked(name, told):
    edit("machines/roster.fsm", '"tor"]', f'"tor", "{name}"]')
    assert any(told in each for each in diagnostics())


def test_a_missing_costume():
    Path("art/mara_alt.toml").unlink()
    (diagnostic,) = diagnostics()
    assert diagnostic.startswith("mara.fsm: there is no sprite `mara_alt`")


def test_a_looping_move_may_end_by_its_time():
    edit(SHEET, '"tor.toml"', LOOPING.format("anvil"))
    edit(MACHINE, "grab(hurled)", "grab(hurled)\n            after 30 -> neutral")
    assert diagnostics() == []


def test_a_sprite_that_is_worked_out_may_be_any_sheet():
    edit(MACHINE, "    when may", '    tick: sprite = f"{opponent.sprite}"\n    when may')
    edit(MACHINE, 'swing("anvil")', 'swing("whirl")')
    assert diagnostics() == []


def test_a_script_that_names_a_side_is_shown_the_way():
    write(Path("tests/a.inputs"), "3 expect p2: life > 0\n")
    assert "`expect match: p2.life > 0`" in diagnostics()[0]


@pytest.mark.parametrize(
    ("folder", "mara"), [(".", "mara"), ("art", "mara"), ("..", "game/machines/mara.fsm")]
)
def test_a_match_has_the_games_own_fighters_and_rules(monkeypatch, folder, mara):
    edit("machines/tor.fsm", '"Tor"', '"MyTor"')
    edit("machines/match.fsm", "rounds_to_win = 2", "rounds_to_win = 1")
    monkeypatch.chdir(folder)
    assert "Player 2, MyTor, wins 1 to 0" in cavort(f"fight {mara} tor --cpu 8 --skip-intro --headless")


def test_a_recording_remembers_whose_fighters_it_has(monkeypatch):
    cavort("fight mara tor --ai 8 --skip-intro --headless --ticks 70 --record ../run.rec")
    monkeypatch.chdir("..")
    assert cavort("why run.rec --tick 60").startswith("mara was in")


def test_a_game_without_such_rules_lends_only_its_fighters(tmp_path, monkeypatch):
    monkeypatch.chdir(make(tmp_path / "boxes"))
    rows = cavort("fight box tor --headless --ticks 1 --trace -").splitlines()
    assert [json.loads(row)["machine"] for row in rows if row.startswith("{")][:2] == ["box", "tor"]


def test_a_broken_game_of_another_kind_stops_no_match(tmp_path, monkeypatch):
    write(tmp_path / "other" / "game.toml", "")
    monkeypatch.chdir(write(tmp_path / "other" / "machines" / "hero.fsm", "machine hero uses what").parent)
    assert '"machine": "sable"' in cavort("fight sable tor --headless --ticks 1 --trace -")


def test_refusals():
    assert "did you mean `mara`?" in cavort("frames marra")
    assert "has the fighters mara, sable and tor" in cavort("frames .")
    edit("machines/screens.fsm", "saved var skill = 3", 'saved var skill = 3\n    const stage = "courtyard"')
    edit("machines/screens.fsm", ', stage = "courtyard"', "")
    assert "also needs `game.stage`" in cavort("fight mara tor --headless")


def test_frames_lists_a_move_under_its_simplest_command():
    # Given while standing, this one jumps, and its button then brings out the jump's attack.
    edit(MACHINE, "    when may", '    command leap = "U, UF, F, DF, a"\n    when may')
    moves = {each["state"]: each for each in json.loads(cavort("frames mara --format json"))}
    assert [moves["jump_a"][key] for key in ("command", "stance", "damage")] == ["a", "air", 40]
    assert [moves["spin"][key] for key in ("command", "stance", "guard")] == ["spin", "stand", "none"]


def test_a_contact_sheet_of_some_animations_in_the_other_costume():
    pictures = []
    for costume in (1, 2):
        cavort(f"view tor --only held --costume {costume} --screenshot ../sheet.png")
        with Image.open("../sheet.png") as image:
            assert image.height < 300
            pictures.append(image.tobytes())
    assert pictures[0] != pictures[1]


@pytest.mark.parametrize("count", [3, 6, 8])
def test_the_roster_lays_itself_out(count):
    names = [f"m{number}" for number in range(3, count + 1)]
    write(Path("machines/more.fsm"), "".join(f"machine {name} extends mara: pass\n" for name in names))
    edit("machines/roster.fsm", '"tor"]', f'"tor", {json.dumps(names)[1:]}')
    world = Session(open_game([Path()])).world
    for keys in ("", "confirm", "menu_left"):
        for held in (keys.split(), [], []):
            world.step(held)
    (menu,) = filter(None, map(menu_in, world.sim.scenes))
    boxes = list(menu.boxes().values())
    assert len(boxes) == count and all(68 <= box.x <= 316 - box.width for box in boxes)
    assert all(sum(other.holds(box.x, box.y) for other in boxes) == 1 for box in boxes)
    for held in (["confirm"], [], []):
        world.step(held)
    assert world["fighter1"] == names[-1]


@pytest.mark.parametrize(
    ("notation", "icons"),
    [
        ("~D, DF, F, a|b", "2 3 6 a b"),
        ("~40$B, $F, c", "charge 4 6 c"),
        ("360, a", "circle a"),
        ("/F|/B, a+b", "6 a plus b"),
    ],
)
def test_a_move_list_shows_the_notation(notation, icons):
    assert [icon for _, icon in icons_of(notation)] == icons.split()
