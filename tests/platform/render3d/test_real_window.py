"""OpenGL beside a real window, with real keys and a real mouse."""

import pygame
import pytest
from click.testing import CliRunner
from PIL import ImageGrab

from cavort.cli.main import main
from cavort.platform.window import Window
from cavort.session import main_loop
from tests.platform.render3d.support import pixels
from tests.platform.render3d.test_mouse_look import MACHINES, turns
from tests.support import make_game
from tests.x11 import type_keys, wait_for, xdotool

pytestmark = pytest.mark.usefixtures("display")


def play(monkeypatch, line, script_player):
    """Runs a command, a tick a frame, and calls each cue before the frame of its number."""
    frames = iter(range(1000))

    def next_frame(_):
        if (frame := next(frames)) == 0:
            wait_for(pygame.key.get_focused)
        script_player.get(frame, lambda: None)()
        return 1

    monkeypatch.setattr(main_loop.FixedTimestep, "wait", next_frame)
    result = CliRunner().invoke(main, line)
    assert result.exit_code == 0 and "OpenGL" not in result.output, result.output


def tap(key, frame):
    return {frame: lambda: type_keys(f"keydown {key}"), frame + 1: lambda: type_keys(f"keyup {key}")}


def test_tab_switches_the_platformer_and_the_screen_shows_it(opengl, monkeypatch):
    drawn, screens, show = [], [], Window.show

    def look():
        wait_for(lambda: ImageGrab.grab().tobytes() == drawn[-1].astype("uint8").tobytes())
        screens.append(drawn[-1][120:190])

    monkeypatch.setattr(Window, "show", lambda w, canvas: drawn.append(pixels(canvas)) or show(w, canvas))
    script_player = tap("space", 1) | tap("space", 4) | tap("space", 8) | tap("Tab", 41) | tap("Tab", 45)
    play(
        monkeypatch, "demo platformer --scale 1 --ticks 50", script_player | dict.fromkeys((40, 44, 48), look)
    )
    flat, deep, flat_again = screens
    assert (deep != flat).mean() > 0.3 > 0.1 > (flat_again != flat).mean()


def test_the_mouse_looks_without_a_jump_and_past_the_edge_of_the_window(monkeypatch, tmp_path):
    def push():
        pygame.event.clear()
        xdotool("mousemove_relative -- 20 -5")
        wait_for(lambda: pygame.event.peek(pygame.MOUSEMOTION))

    game, trace = make_game(tmp_path / "g", MACHINES), tmp_path / "t.jsonl"
    line = ["run", str(game), "--scale", "1", "--ticks", "30", "--trace", str(trace)]
    play(monkeypatch, line, dict.fromkeys(range(10, 22, 2), push))
    assert [sum(each) for each in zip(*turns(trace), strict=True)] == [120, -30]
