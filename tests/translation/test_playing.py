"""Translated games, through the commands."""

import json
from pathlib import Path

import pytest

import cavort
from cavort.devtools.hot_reload.incremental_load import reopen
from cavort.devtools.pack.file_selection import select_files
from cavort.devtools.pack.import_trace import trace_imports
from cavort.platform.backend import display
from cavort.project.game_ref import GameRef
from cavort.session.packed import entry_point, manifest
from tests.devtools.hot_reload.support import rewrite
from tests.session.stepped_window import SteppedWindow, saved
from tests.support import make_game, write
from tests.translation.support import game_with, machine

TABLE = "key,en,de\na,Go {key:jump},Los {key:jump}\ncavort.key.space,,Leer\n"
LANGUAGE = 'game:\n    saved var language = "en"\n'
LINES = "input jump", 'var line = tr("a")', "draw: draw_text(line, 0, 0)"
GAME = machine(*LINES, 'tick: game.language = "de" if jump else game.language', game=LANGUAGE)


@pytest.fixture
def picture(cli):
    def of(command):
        cli(f"{command} --headless --screenshot shot.png")
        shot = Path("shot.png").read_bytes()
        Path("shot.png").unlink()
        return shot

    return of


@pytest.fixture
def plainly(picture):
    def drawn(words):
        make_game(Path("plain"), machine(f'draw: draw_text("{words}", 0, 0)'))
        return picture("run plain --ticks 1")

    return drawn


def test_the_picture_follows_game_language_and_the_option(picture, plainly):
    game_with(TABLE, GAME)
    write(Path("press.inputs"), "1 jump\n")
    assert picture("run g --ticks 2") == plainly("Go Space") != plainly("Los Leer")
    assert picture("run g --inputs press.inputs") == plainly("Los Leer")
    assert picture("run g --ticks 2 --language de-AT") == plainly("Los Leer")


@pytest.mark.parametrize("game", ["", "game:\n    var language = 2\n", 'game:\n    const language = "en"\n'])
def test_the_option_needs_no_variable(picture, plainly, game):
    game_with(TABLE, machine(*LINES, game=game))
    assert picture("run g --ticks 1") == plainly("Go Space")
    assert picture("run g --ticks 1 --language de") == plainly("Los Leer")


def test_a_language_that_the_game_lacks_is_refused(cli):
    game_with(TABLE, GAME)
    assert "no texts in `fr`; its languages are en and de" in cli("run g --headless --language fr", 1).output


def test_a_recording_outlives_edits_of_the_texts_and_plays_in_any_language(cli, picture, plainly):
    game_with(TABLE, GAME)
    before = cli("run g --headless --ticks 700 --record run.rec --trace -").stdout
    assert json.loads(before.splitlines()[0])["vars"] == {"line": 'tr("a")'}
    write(Path("g/text/ui.csv"), "key,en,fr\na,Run,Va\n")
    after = cli("replay run.rec --headless --language fr --trace -")
    assert after.stdout == before and "changed" not in after.stderr
    assert picture("replay run.rec --language fr") == plainly("Va")


def test_a_recording_notes_the_columns_of_a_game_that_lists_them(cli):
    game_with(TABLE, machine("input jump", "enter: print(languages())"))
    cli("run g --headless --ticks 1 --record run.rec")
    rewrite(Path("g/text/ui.csv"), "Los", "Auf")
    assert "changed" not in cli("replay run.rec --headless").stderr
    rewrite(Path("g/text/ui.csv"), ",de", ",fr")
    assert "has changed since this was recorded: text/(languages)" in cli("replay run.rec --headless").stderr


def test_a_window_follows_edits_and_remembers_the_players_language(cli, monkeypatch):
    game_with(TABLE, GAME)
    window = SteppedWindow(cli, monkeypatch)

    def shown():
        renderer = window.loop.renderer
        return renderer.translator.show(window.world.actors[0]["line"], renderer.bindings.label)

    def steps():
        yield from window.tap("space")
        assert shown() == "Los Leer"
        yield from window.edit("Los", "Auf", file="text/ui.csv")
        yield
        assert shown() == "Auf Leer"

    window.run(steps())
    assert saved() == {"language": "de"}


def test_the_quick_reload_reads_the_texts_again(tmp_path):
    game_ref = GameRef(path=str(game_with(TABLE, GAME, tmp_path)))
    last = game_ref.open()
    rewrite(tmp_path / "text/ui.csv", "Los", "Auf")
    catalog = reopen(game_ref, last, [tmp_path / "text/ui.csv"]).library.assets.catalog
    assert catalog.texts["a"]["de"]["other"].text == "Auf {key:jump}"


@pytest.mark.parametrize(("machines", "ships"), [(GAME, True), (machine("state idle: pass"), False)])
def test_texts_are_packed_if_the_game_uses_them(tmp_path, machines, ships):
    game_with("key,en\na,Go\n", machines, tmp_path)
    assert (tmp_path / "text/ui.csv" in select_files(tmp_path, trace_imports(tmp_path)).files) == ships


def test_a_packed_games_fault_is_told_in_the_players_language(tmp_path, monkeypatch):
    table = "key,en,de\ncavort.crash,,Das Spiel ist abgestürzt.\n"
    failing = machine("var n = 0", 'tick: game.language = "de"; n = 1 / n', game=LANGUAGE)
    game_with(table, failing, tmp_path / entry_point.GAME_FILES / "g")
    told = []
    monkeypatch.setattr(entry_point, "read_manifest", lambda _: manifest.Manifest("G", "g", "g"))
    monkeypatch.setattr(display, "alert", lambda _, message: not told.append(message))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    assert entry_point.main(tmp_path, []) == 1
    assert told[0].startswith("Das Spiel ist abgestürzt.\n") and "These files tell" in told[0]


PYTHON = """
    import cavort

    @cavort.trigger
    def either(actor, first: bool, a: cavort.AnyText, b: cavort.AnyText) -> cavort.AnyText:
        return a if first else b

    @cavort.trigger
    def peek(actor, text: cavort.AnyText) -> str:
        return actor.world.translate(text)
"""


def test_python_passes_text_on_and_only_the_program_reads_it(cli):
    lines = 'var line = tr("x"), plain = ""', 'tick: line = either(age < 2, tr("a"), "Hi")'
    game = game_with(TABLE + "x,x,x\n", machine(*lines, "input jump", game=LANGUAGE))
    write(game / "game.py", PYTHON)
    world = cavort.World()
    actor = world.spawn(cavort.load(game))
    world.step()
    world["language"] = "de"
    assert (world.translate(actor["line"]), world.translate(actor["line"], "en")) == ("Los jump", "Go jump")
    world.step(), world.step()
    assert actor["line"] == "Hi"
    rewrite(game / "machines/main.fsm", "tick: line", "tick: plain")
    assert "`plain` must be a string, but it is translated text" in cli("check g", 1).output
    rewrite(game / "machines/main.fsm", 'either(age < 2, tr("a"), "Hi")', "peek(line)")
    assert "a trigger or an action cannot translate" in cli("run g --headless", 1).output
