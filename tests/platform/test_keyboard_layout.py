import shutil
import subprocess
import time

import pygame
import pytest

from cavort.devtools.debugger.ui.overlay import Overlay
from cavort.devtools.viewer.pan_zoom import PanZoom
from cavort.devtools.viewer.window import ViewerWindow
from cavort.platform.input.events import (
    KeyDown,
)
from cavort.platform.input.keyboard_layout import shortcut
from cavort.platform.window import Window
from cavort.project.key_names import SCANCODES, label

# X numbers the keys by position. These are their names on a US keyboard.
KEYCODES = {"1": 10, "6": 15, "minus": 20, "equals": 21, "o": 32, "right_bracket": 35, "s": 39, "b": 56}
KEYCODES |= {"n": 57, "m": 58, "comma": 59, "slash": 61, "shift": 50, "escape": 9, "keypad_minus": 82}


@pytest.fixture
def use_layout(display):
    if not shutil.which("setxkbmap"):
        pytest.skip("needs setxkbmap")
    # The first key that is faked brings its own keyboard, with the server's first layout.
    press("shift")
    return lambda layout: subprocess.run(["setxkbmap", *layout.split()], check=True)


def press(*chords):
    words = ["mousemove", "50", "50"]
    for chord in chords:
        codes = [f"{KEYCODES[each]:03}" for each in chord.split("+")]
        words += [word for code in codes for word in ("keydown", code)]
        words += [word for code in reversed(codes) for word in ("keyup", code)]
    subprocess.run(["xdotool", *words], check=True)


class Recorder:
    """A page that types a chord on each frame, and notes what comes of them."""

    hints = ""

    def __init__(self, chords):
        self.pan_zoom, self.chords, self.seen = PanZoom(100, 100), [*chords, "escape"], []
        self.pan_zoom.step = lambda steps: self.seen.append("in" if steps > 0 else "out")
        self.deadline = time.monotonic() + 60

    def draw(self, canvas, milliseconds):
        assert time.monotonic() < self.deadline
        if self.chords and pygame.key.get_focused():
            press(self.chords.pop(0))

    def press(self, key):
        if key not in ("left_shift", ""):
            self.seen.append(key)


@pytest.mark.parametrize(
    ("layout", "meanings"),
    [
        ("us", {"minus": "out", "shift+equals": "in", "keypad_minus": "out", "6": "6"}),
        (
            "fr",
            {
                "6": "out",
                "shift+equals": "in",
                "shift+6": "6",
                "1": "1",
                "m": "comma",
                "shift+comma": "period",
                "minus": None,
            },
        ),
        ("de", {"slash": "out", "right_bracket": "in"}),
        ("us -variant dvorak", {"s": "o", "o": "r"}),
        ("ru", {"o": "o", "comma": "comma", "minus": "out"}),
    ],
)
def test_the_viewers_keys_go_by_their_symbols(use_layout, layout, meanings):
    use_layout(layout)
    page = Recorder(meanings)
    ViewerWindow({"page": lambda: page}).run("test")
    assert page.seen == [each for each in meanings.values() if each]


def test_the_debuggers_letter_follows_the_layout(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.quit()
    on_dvorak = [("n", "b"), ("b", "x")]
    presses = [KeyDown(SCANCODES[at][0], symbol=c, text=c) for at, c in on_dvorak]
    with Window("test", (64, 32)) as window:
        assert [Overlay(window).take(each, True, True) for each in presses] == [[("break", None)], None]
    assert shortcut(KeyDown(SCANCODES["f1"][0])) == "f1"


def test_labels_show_what_the_players_keys_are_marked_with(use_layout):
    def labels():
        return " ".join(map(label, ["z", "a/d", "m", "semicolon", "1", "space"]))

    use_layout("fr")
    with Window("test", (64, 32)) as window:
        assert labels() == "W Q/D Comma M 1 Space"
        use_layout("de")
        deadline = time.monotonic() + 30
        while labels() != "Y A/D M Ö 1 Space":
            assert time.monotonic() < deadline, labels()
            window.poll()
            time.sleep(0.01)
    assert labels() == "Z A/D M Semicolon 1 Space"
