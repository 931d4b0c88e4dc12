"""The look axes, through the whole loop of a window that nobody sees."""

import json
from pathlib import Path

import pygame
import pytest
from click.testing import CliRunner

from cavort.cli.main import main
from cavort.platform.input.gamepads import Gamepads
from cavort.platform.window import Window
from cavort.session import main_loop
from tests.platform.device_events import event, fake_pad
from tests.support import make_game

MACHINES = """
    machine main uses screens:
        input start
        state playing:
            enter: spawn(walker)
            when pressed(start) -> push paused
        state paused:
            when pressed(start) -> pop
    machine walker:
        input look_x = 0.0, look_y = 0.0
        var across = 0, down = 0
        tick: across = look_x; down = look_y
"""


def turns(trace):
    lines = map(json.loads, Path(trace).read_text(encoding="utf-8").splitlines())
    return [(each["vars"]["across"], each["vars"]["down"]) for each in lines if each["machine"] == "walker"]


def happening(word):
    if word[0] != "~":
        return event(word)
    return pygame.Event(
        pygame.MOUSEMOTION, pos=(0, 0), buttons=(0, 0, 0), rel=tuple(map(int, word[1:].split(",")))
    )


@pytest.fixture
def play(tmp_path, monkeypatch):
    """Plays frames, each as its number of ticks and its events. Gives whether each hid the mouse."""
    make_game(tmp_path / "g", MACHINES)
    monkeypatch.chdir(tmp_path)
    for name, value in {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "CAVORT_DATA": "d"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(main_loop, "Gamepads", lambda zone: Gamepads(zone, fake_pad))
    pygame.display.quit()

    def run(script):
        frames = [each.split() for each in script.split("|")]
        hidden, ticks = [], sum(int(each[0]) for each in frames)
        monkeypatch.setattr(main_loop.FixedTimestep, "wait", lambda _: int(frames[0][0]))
        monkeypatch.setattr(pygame.event, "get", lambda: [happening(each) for each in frames.pop(0)[1:]])
        monkeypatch.setattr(Window, "show", lambda *_: hidden.append(not pygame.mouse.get_visible()))
        result = CliRunner().invoke(main, f"run g --ticks {ticks} --trace t.jsonl --record r.inputs")
        assert result.exit_code == 0, result.output
        return hidden

    return run


def test_movement_is_neither_lost_nor_doubled_however_many_ticks_a_frame_has(play):
    play("1 | 1 | 1 | 1 ~3,-1 ~4,0 | 1 | 0 ~5,5 | 1 ~1,0 | 3 ~10,0 | 1")
    assert turns("t.jsonl")[-7:] == [(7, -1), (0, 0), (6, 5), (3, 0), (4, 0), (3, 0), (0, 0)]


def test_a_pause_frees_the_mouse_and_taking_it_again_makes_no_jump(play):
    hidden = play("1 ~9,9 | 1 ~9,9 | 1 | 1 +enter | 1 -enter ~50,0 | 1 +enter ~50,0 | 1 ~70,0 | 1 | 1 ~2,0")
    assert hidden == [True, True, True, False, False, True, True, True, True]
    assert [each for each in turns("t.jsonl") if any(each)] == [(2, 0)]


def test_the_right_stick_looks_too(play):
    play("1 plug:10 | 1 | 1 | 1 10:right_stick_x=1 | 1 ~2,0 | 1 10:right_stick_x=0")
    assert turns("t.jsonl")[-3:] == [(15, 0), (17, 0), (0, 0)]


def test_a_recording_plays_the_same(play):
    play("1 | 1 | 1 | 1 ~3,-1 | 1 | 2 ~8,2 | 1")
    assert "look_x=3 look_y=-1" in Path("r.inputs").read_text(encoding="utf-8")
    assert CliRunner().invoke(main, "run g --headless --inputs r.inputs --trace again.jsonl").exit_code == 0
    assert turns("again.jsonl") == turns("t.jsonl")
