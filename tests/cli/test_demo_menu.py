"""The menu of bundled games."""

from contextlib import suppress

import pygame
import pytest
from click.testing import CliRunner
from PIL import Image

from cavort.cli import main
from cavort.cli.demo_menu import menu
from cavort.devtools.check.warnings import warnings_of
from cavort.project.templates import GAMES, bundled
from cavort.session import play
from cavort.session.renderer import Renderer
from cavort.session.session import Session
from tests.support import BLUE, RED, make_game


def press(session, *buttons):
    steps = (held for button in buttons for held in ((), {button}, ()))
    return [effect.name for held in steps for effect in session.world.step(held)]


@pytest.fixture
def games(tmp_path):
    """One that draws itself red, and one that brings a blue picture."""
    text = 'machine main:\n draw: draw_box(0, 0, 64, 32, "#f00")'
    folders = [make_game(tmp_path / name, text) for name in ("drawn", "pictured")]
    Image.new("RGB", (50, 50), BLUE).save(folders[1] / "preview.png")
    return folders


def test_every_bundled_game_can_be_chosen(tmp_path):
    folders = [GAMES / name for name in bundled()]
    assert menu.SHELF not in folders
    shelf = menu.Launcher(folders, tmp_path)
    assert not list(warnings_of(shelf.game))
    chosen = []
    for row in range(len(folders)):
        assert press(Session(shelf.game), *["menu_down"] * row, "confirm") == ["quit"]
        chosen.append(shelf.choice)
    assert chosen == folders


def test_the_preview_follows_the_cursor(games, tmp_path):
    session = Session(menu.Launcher(games, tmp_path / "shelf").game)
    view = Renderer(session)
    assert view.draw().get_at((300, 150))[:3] == RED
    press(session, "menu_down")
    assert view.draw().get_at((300, 150))[:3] == BLUE


def test_it_comes_back_after_a_game(games, monkeypatch):
    visits = iter([["menu_down", "confirm"], [], ["confirm"], [], ["menu_up", "confirm"]])
    played = []

    def visit(game, options, **_):
        played.append(game.settings.title)
        press(Session(game), *next(visits))

    monkeypatch.setattr(menu, "play", visit)
    menu.browse(games, play.Options())
    assert played == ["cavort", "pictured", "cavort", "drawn", "cavort"]


@pytest.mark.parametrize(("events", "menus"), [((pygame.WINDOWCLOSE, pygame.QUIT), 2), ((pygame.QUIT,), 1)])
def test_the_close_button_leaves_a_game_and_a_signal_the_program(events, menus, games, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(pygame.event, "get", lambda: [pygame.Event(each) for each in events])
    shown = []

    def visit(game, options, **rest):
        if game.settings.title != "cavort":
            return play.play(game, options, **rest)
        shown.append(game)
        return press(Session(game), "confirm") if len(shown) == 1 else None

    monkeypatch.setattr(menu, "play", visit)
    with suppress(SystemExit):
        menu.browse(games, play.Options())
    assert len(shown) == menus


@pytest.mark.parametrize(
    ("arguments", "opened"),
    [
        ("", "launcher"),
        ("--fullscreen --debug", "launcher"),
        ("starter", "Meadow"),
        ("--headless", "Meadow"),
        ("--inputs a.inputs", "Meadow"),
        ("--ticks 0", "Meadow"),
    ],
)
def test_what_demo_opens(arguments, opened, monkeypatch):
    seen = []
    monkeypatch.setattr(menu, "browse", lambda *_: seen.append("launcher"))
    monkeypatch.setattr(play, "play", lambda game, *_: seen.append(game.settings.title) or True)
    assert CliRunner().invoke(main.main, ["demo", *arguments.split()]).exit_code == 0
    assert seen == [opened]


def test_the_debug_option_draws_over_the_game(tmp_path):
    for name, options in (("plain.png", []), ("debug.png", ["--debug"])):
        arguments = ["demo", "--headless", "--ticks", "5", "--screenshot", str(tmp_path / name), *options]
        assert CliRunner().invoke(main.main, arguments).exit_code == 0
    assert (tmp_path / "plain.png").read_bytes() != (tmp_path / "debug.png").read_bytes()
