"""What ships of a game's folder, and of the folders around it."""

import shutil
import subprocess
import sys
import textwrap

import pytest
from PIL import Image

from cavort.base.diagnostics import CavortError
from cavort.devtools.pack.copy_game import copy_game_files, from_outside
from cavort.devtools.pack.file_selection import select_files
from cavort.devtools.pack.import_trace import trace_imports
from cavort.project.settings import read_settings
from tests.support import make_game, write

MAIN = "machine main:\n    state idle:\n        pass\n"
ALWAYS = {"game.toml", "machines/main.fsm"}
HERE = "import cavort, pathlib\nHERE = pathlib.Path(__file__).parent\n"
needs_links = pytest.mark.skipif(sys.platform == "win32", reason="links need privileges")
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


def empty(names):
    return dict.fromkeys(names.split(), "")


def selected(game, include=()):
    return select_files(game, trace_imports(game), include)


def names(game, selection):
    return {path.relative_to(game).as_posix() for path in selection.files} - ALWAYS


def copied(game, target):
    found = trace_imports(game)
    return copy_game_files(game, found, select_files(game, found).files, target)


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def tiled_map(picture):
    return (
        '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">'
        '<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">'
        f'<image source="{picture}" width="8" height="8"/></tileset>'
        '<layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>'
    )


def test_strays_stay_behind_and_are_listed(tmp_path):
    litter = empty("machines/.main.fsm.swp machines/main.fsm~ art/Thumbs.db __pycache__/game.pyc dist/a.zip")
    litter |= empty("env/pyvenv.cfg env/a.py art/old/.cavort-pack art/old/a.png .git/config .gitattributes")
    strays = empty("art/contract.pdf art/hero.psd art/login.json art/license.pdf levels/id_rsa")
    strays |= empty("sounds/deal.docx key.pem make_art.py tests/a.inputs data/a.csv data/b.csv .env")
    kept = empty("game.py art/tests/tube.png art/tiles-LICENSE.txt sounds/hit.wav")
    selection = selected(make_game(tmp_path, MAIN, litter | strays | kept | empty("CREDITS.txt icon.png")))
    assert names(tmp_path, selection) == {*kept, "icon.png"}
    assert selection.for_players == [tmp_path / "CREDITS.txt"] and selection.warnings == []
    assert " ".join(selection.left_out) == (
        "art/contract.pdf art/hero.psd art/license.pdf art/login.json data/ key.pem levels/ make_art.py "
        "sounds/deal.docx tests/ .env"
    )


def test_what_its_python_reads_or_names_ships(tmp_path):
    python = """
        import helper, parts.first
        (HERE / ("at_" + "load.txt")).read_text()
        MAPS = sorted((HERE / "maps").glob("*.map"))

        @cavort.trigger
        def chapter(actor, number: int) -> str:
            (HERE / "log.txt").write_text("")
            return (HERE / "story" / f"{number}.txt").read_text()

        @cavort.trigger
        def speech(actor, name: str) -> str:
            return (HERE / name).read_text() + (HERE / "data" / "late.csv").read_text() + "todo"
    """
    machine = """
        machine main:
            input go, talk
            tick:
                if go: print(chapter(1))
                if talk: print(speech("story/hello.txt"))
    """
    kept = empty(
        "at_load.txt story/1.txt story/hello.txt data/late.csv maps/a.map parts/first.py parts/next.py"
    )
    left = empty("story/2.txt data/pay.csv maps/deal.pdf todo late.txt log.txt parts/key.pem other.py")
    files = {"game.py": HERE + textwrap.dedent(python), "helper.py": "", "tests/a.inputs": "3 go"}
    selection = selected(make_game(tmp_path, machine, kept | left | files))
    assert names(tmp_path, selection) == {*kept, "game.py", "helper.py"}
    assert set(selection.left_out) == {*left, "tests/"}


@needs_git
@pytest.mark.parametrize("repository", ["own", "above", "ignores it", None])
def test_what_git_ignores_ships_only_if_it_is_read(tmp_path, repository):
    python = HERE + "import parts\n(HERE / 'made.csv').read_text()\nKEY = 'store.key'\n"
    ignored = empty("art/draft.png store.key made.csv parts/secrets.py README.md")
    files = {".gitignore": "\n".join(ignored), "game.py": python, "parts/__init__.py": "", "art/hero.png": ""}
    game = make_game(tmp_path / "g", MAIN, ignored | files)
    write(tmp_path / ".gitignore", "*" if repository == "ignores it" else "")
    if repository:
        subprocess.run(["git", "init", "-q", game if repository == "own" else tmp_path], check=True)
    selection = selected(game)
    assert names(game, selection) == {"game.py", "parts/__init__.py", "art/hero.png", "made.csv"}
    [warning] = selection.warnings
    assert "git ignores" in warning and warning.endswith(": made.csv") and selection.for_players == []


@pytest.mark.parametrize("name", [".env", "../.env"])
def test_a_hidden_file_that_is_read_ships_only_if_it_is_included(tmp_path, name):
    game = make_game(tmp_path / "g", MAIN, {"game.py": HERE + f"(HERE / '{name}').read_text()", name: ""})
    with pytest.raises(CavortError, match=r"(?s)game\.py:3.*\.env.*\[pack\]"):
        copied(game, tmp_path / "copy")
    assert (game / name).resolve() in selected(game, [name]).files


def test_game_toml_names_more(tmp_path):
    kept = empty("data/a.csv data/deep/b.csv fonts/a.ttf fonts/more/b.ttf odd[1].txt")
    left = empty("data/c.pdf data/.d.csv fonts/.key fonts/a.ttf.bak env/pyvenv.cfg env/e.csv")
    settings = "[pack]\ninclude = ['**/*.csv', 'fonts', 'odd[1].txt']"
    game = make_game(tmp_path, MAIN, kept | left | {"game.toml": settings})
    found, include = trace_imports(game), read_settings(game).pack_include
    assert names(game, select_files(game, found, include)) == set(kept)
    for pattern, words in (("dta/*.csv", "matches no file"), (str(game / "fonts"), "from the game's folder")):
        with pytest.raises(CavortError, match=f"game.toml.*{words}"):
            select_files(game, found, [pattern])


@needs_links
def test_a_link_that_leads_out_ships_only_what_the_game_loads(tmp_path):
    game = make_game(tmp_path / "g", MAIN, empty("art/own.png"))
    for name in ("beep.wav", "photo.png", "deal.pdf"):
        write(tmp_path / "common" / name, "")
    (game / "sounds").symlink_to(tmp_path / "common")
    (game / "art" / "photo.png").symlink_to(tmp_path / "common" / "photo.png")
    (game / "art" / "again.png").symlink_to("own.png")
    (game / "art" / "up").symlink_to(tmp_path)
    (game / "art" / "broken").symlink_to(tmp_path / "nothing")
    assert names(game, selected(game)) == {"sounds/beep.wav", "art/own.png", "art/again.png"}


def test_python_takes_along_what_lies_beside_the_game_but_not_the_computers_own(tmp_path):
    own = write(tmp_path / "all" / "token.txt", "")
    python = HERE + f"(HERE.parent / 'common/loot.csv').read_text()\nopen({str(own)!r}).close()\n"
    python += "(HERE / 'log.txt').write_text(str(HERE))"
    game = make_game(tmp_path / "all" / "g", MAIN, {"game.py": python, "../common/loot.csv": ""})
    assert from_outside(copied(game, tmp_path / "copy"), tmp_path / "copy") == ["../common/loot.csv"]
    assert files_in(tmp_path / "copy") == {"common/loot.csv", "g/game.py", *(f"g/{each}" for each in ALWAYS)}


def test_python_that_reads_its_own_file_by_an_absolute_path_is_refused(tmp_path):
    loot = write(tmp_path / "g" / "loot.csv", "")
    game = make_game(tmp_path / "g", MAIN, {"game.py": f"open({str(loot)!r}).close()"})
    with pytest.raises(CavortError, match=r"(?s)absolute path.*loot\.csv"):
        copied(game, tmp_path / "copy")


def test_the_home_folder_is_not_copied_by_name_and_a_file_that_spells_it_is_warned_of(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "zoe"))
    level = tiled_map("../../../tiles.png") + f"<!-- {tmp_path / 'zoe' / 'export'} -->"
    game = make_game(tmp_path / "zoe" / "g", MAIN, {"levels/one.tmx": level})
    Image.new("RGB", (8, 8)).save(tmp_path / "tiles.png")
    assert copied(game, tmp_path / "copy") == tmp_path / "copy" / "home" / "g"
    assert selected(game).warnings == ["these ship with the path of your home folder in them: levels/one.tmx"]


def test_a_picture_outside_the_game_is_taken_along(tmp_path):
    game = make_game(tmp_path / "all" / "g", MAIN, {"levels/one.tmx": tiled_map("../../common/tiles.png")})
    write(tmp_path / "all" / "common" / "private.txt", "")
    Image.new("RGB", (8, 8)).save(tmp_path / "all" / "common" / "tiles.png")
    assert copied(game, tmp_path / "copy") == tmp_path / "copy" / "g"
    assert [path.name for path in (tmp_path / "copy" / "common").iterdir()] == ["tiles.png"]


def test_a_picture_at_an_absolute_path_is_refused(tmp_path):
    picture = tmp_path / "g" / "tiles.png"
    game = make_game(tmp_path / "g", MAIN, {"levels/one.tmx": tiled_map(picture)})
    Image.new("RGB", (8, 8)).save(picture)
    with pytest.raises(CavortError, match=r"(?s)absolute path.*tiles\.png"):
        copied(game, tmp_path / "copy")


def test_python_that_needs_the_authors_working_folder_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(make_game(tmp_path, MAIN, {"game.py": "open('words.txt').close()", "words.txt": ""}))
    with pytest.raises(CavortError, match=r"(?s)game\.py:1.*__file__"):
        trace_imports(tmp_path)


def test_the_tables_that_machines_name_ship(tmp_path):
    files = {"data/items.csv": "name,price\nsword,3\n", "data/drafts.csv": "name\nsecret\n"}
    game = make_game(tmp_path, 'machine main:\n    var gold = data.items["sword"].price\n', files)
    assert names(game, selected(game)) == {"data/items.csv"}
