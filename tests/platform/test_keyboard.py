import subprocess
import sys

import pygame
import pytest

from cavort.platform.input.devices import Devices
from cavort.platform.input.gamepads import Gamepads
from cavort.platform.pygame_backend.events import translate
from cavort.project.key_names import KEY_NAMES, SCANCODES

BINDINGS = {"jump": ["space", "z"], "up": ["w"], "p2.jump": ["z"], "start": ["enter"], "run": ["shift"]}


def samples(script):
    """`+a` presses a key, `-a` releases it, `blur` takes the focus away and `|` is a tick."""
    keyboard, seen = Devices(Gamepads(0.2)), []
    keyboard.bind(BINDINGS)
    for word in script.split():
        if word == "|":
            seen.append(" ".join(sorted(keyboard.sample()[0])))
        elif word == "blur":
            keyboard.feed(translate(pygame.Event(pygame.WINDOWFOCUSLOST)))
        else:
            kind = pygame.KEYDOWN if word[0] == "+" else pygame.KEYUP
            mod = pygame.KMOD_LALT if "alt:" in word else 0
            code = getattr(pygame, f"KSCAN_{word[1:].removeprefix('alt:').upper()}")
            keyboard.feed(translate(pygame.Event(kind, scancode=code, key=pygame.K_q, mod=mod)))
    return seen


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("| +w | | -w |", ["", "up", "up", ""]),
        ("+w -w | |", ["up", ""]),
        ("+w | -w +w | |", ["up", "", "up"]),
        ("+w -w +w -w | | | | |", ["up", "", "up", "", ""]),
        ("+w +w +w | -w |", ["up", ""]),
        ("+space +z | -z | -space |", ["jump p2.jump", "jump", ""]),
        ("+lshift | +rshift -lshift | -rshift |", ["run", "run", ""]),
        ("+w +space | blur | -w | +w |", ["jump up", "", "", "up"]),
        ("+alt:return | -return | +return |", ["", "", "start"]),
        ("+return | -alt:return | +alt:w |", ["start", "", "up"]),
        ("+q -w |", [""]),
    ],
)
def test_what_each_tick_sees(script, expected):
    assert samples(script) == expected


def test_taps_during_a_stall_do_not_leave_the_game_lagging():
    assert samples("+w -w " * 50 + "| " * 12) == ["up", ""] * 4 + [""] * 4
    assert samples("+w -w " * 50 + "+w " + "| " * 12)[6:] == ["up"] * 6


def test_every_name_has_the_scancode_that_sdl_gives_it():
    renamed = {"enter": "return", "backquote": "grave", "ctrl": "lctrl", "shift": "lshift", "alt": "lalt"}
    renamed |= {
        f"{side}_{key}": side[0] + key for side in ("left", "right") for key in ("ctrl", "shift", "alt")
    }
    for name in KEY_NAMES:
        theirs = renamed.get(name, name).replace("_", "").replace("keypad", "kp_").upper()
        assert SCANCODES[name][0] == getattr(pygame, f"KSCAN_{theirs}"), name


def test_key_names_and_pacing_need_no_pygame():
    modules = "cavort.project.key_names, cavort.session.fixed_timestep"
    code = f"import sys, {modules}; sys.exit('pygame' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", code]) == 0
