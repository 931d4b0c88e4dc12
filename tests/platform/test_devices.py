import ctypes
import math
from pathlib import Path

import pygame
import pytest

from cavort.platform import backend
from cavort.platform.input.devices import Devices
from cavort.platform.input.gamepads import Gamepads
from cavort.platform.pygame_backend.events import translate
from cavort.platform.window import Window
from cavort.project import key_names
from tests.platform.device_events import event, fake_pad

BINDINGS = {
    "jump": ["space", "pad_a"],
    "left": ["pad_left", "stick_left"],
    "fire": ["right_trigger"],
    "click": ["mouse_left"],
    "aim_x": ["stick_x", "a/d"],
    "aim_y": ["stick_y"],
    "p2.jump": ["pad_a"],
}
AXES = {"aim_x", "aim_y", "pointer_x", "pointer_y"}


def samples(script, axes=AXES):
    """Each `|` is a tick."""
    devices, seen = Devices(Gamepads(0.2, fake_pad)), []
    devices.bind(BINDINGS, axes)
    for word in script.split():
        if word == "|":
            seen.append(devices.sample())
        else:
            devices.feed(translate(event(word)))
    return seen


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("plug:10 +10:pad_a -10:pad_a | |", ["jump", ""]),
        ("plug:10 +10:pad_a +space | -10:pad_a | -space |", ["jump", "jump", ""]),
        ("plug:10 plug:20 +20:pad_a | +10:pad_a |", ["p2.jump", "jump p2.jump"]),
        ("plug:10 plug:10 plug:20 +20:pad_a |", ["p2.jump"]),
        ("plug:10 plug:20 +10:pad_a +20:pad_a | unplug:10 |", ["jump p2.jump", "p2.jump"]),
        ("plug:10 plug:20 unplug:10 plug:30 +30:pad_a |", ["jump"]),
        ("plug:10 plug:20 unplug:10 unplug:20 plug:21 +21:pad_a |", ["p2.jump"]),
        ("plug:10 plug:20 plug:30 plug:40 plug:50 +50:pad_a unplug:50 |", [""]),
        ("plug:10 plug:20 plug:30 plug:40 plug:50 plug:60 unplug:20 +50:pad_a +60:pad_a |", ["p2.jump"]),
        ("plug:10 plug:20 plug:30 plug:40 plug:50 plug:60 unplug:50 unplug:10 +60:pad_a |", ["jump"]),
        ("plug:10 plug:20 plug:30 plug:40 plug:50 plug:50 unplug:20 unplug:10 +50:pad_a |", ["p2.jump"]),
        (
            "plug:10 10:stick_x=-0.48 | 10:stick_x=-0.6 | 10:stick_x=-0.48 | 10:stick_x=-0.4 |",
            ["", "left", "left", ""],
        ),
        ("plug:10 10:stick_x=-1 | unplug:10 |", ["left", ""]),
        ("plug:10 10:right_trigger=1 | 10:right_trigger=0 |", ["fire", ""]),
        ("+mouse_left@1,1 | blur |", ["click", ""]),
    ],
)
def test_buttons(script, expected):
    assert [" ".join(sorted(held)) for held, _ in samples(script)] == expected


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("10:stick_x=0.19", {}),
        ("10:stick_x=0.6", {"aim_x": 0.5}),
        ("10:stick_x=-1.00004", {"aim_x": -1}),
        ("10:stick_x=0.06 10:stick_y=-0.597", {"aim_x": 0.05, "aim_y": -0.497}),
        ("10:stick_x=1 10:stick_y=1", {"aim_x": math.sqrt(0.5), "aim_y": math.sqrt(0.5)}),
        ("10:stick_x=1 unplug:10", {}),
        ("+a", {"aim_x": -1}),
        ("+a +d", {}),
        ("+d -d", {"aim_x": 1}),
        ("+d 10:stick_x=1", {"aim_x": 1}),
    ],
)
def test_axes_have_a_round_dead_zone(script, expected):
    assert samples(f"plug:10 {script} |")[0][1] == pytest.approx(expected, abs=0.0011)


def test_taps_within_a_tick_keep_their_places():
    seen = samples("| +mouse_left@1,2 -mouse_left@3,4 +mouse_left@5,6 -mouse_left@5,6 @9,9 | | | | |")
    told = [(bool(held), axes.get("pointer_x"), axes.get("pointer_y")) for held, axes in seen]
    assert told == [(0, None, None), (1, 1, 2), (0, 3, 4), (1, 5, 6), (0, 5, 6), (0, 9, 9)]


def test_the_pointer_is_sent_only_to_a_game_that_asks():
    assert samples("@3,4 |", axes={"aim_x", "aim_y"}) == [(frozenset(), {})]


def test_points_of_the_window_become_pixels_of_the_view(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.quit()
    with Window("test", (64, 32), scale=3) as window:
        assert [window.locate(each) for each in [(2, 3), (191, 95), (-1, 0)]] == [(0, 1), (63, 31), (-1, 0)]


def test_pad_names_are_in_the_order_of_sdl():
    renamed = {"ls": "leftstick", "rs": "rightstick", "lb": "leftshoulder", "rb": "rightshoulder"}
    renamed |= {way: f"dpad_{way}" for way in ("up", "down", "left", "right")}
    names = [renamed.get(name[4:], name[4:]).upper() for name in key_names.PAD_BUTTONS]
    assert [getattr(pygame, f"CONTROLLER_BUTTON_{name}") for name in names] == list(range(15))


def test_a_virtual_pad_of_sdl_is_plugged_pressed_and_pulled(monkeypatch):
    libraries = list(Path(pygame.__file__).parents[1].glob("pygame_ce.libs/libSDL2-2*"))
    if not libraries:
        pytest.skip("needs the SDL of pygame's Linux wheel")
    sdl = ctypes.CDLL(str(libraries[0]))
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    pygame.display.quit()
    with Window("test", (64, 32)) as window:
        backend.gamepads.start()
        try:
            if pygame.joystick.get_count():
                pytest.skip("a real pad is plugged in")
            devices = Devices(Gamepads(0.2))
            devices.bind(BINDINGS, AXES)

            def tick():
                for each in window.poll():
                    devices.feed(each)
                return devices.sample()

            for _ in range(2):
                index = sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
                assert tick() == (set(), {})
                joystick = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
                sdl.SDL_JoystickSetVirtualButton(joystick, 0, 1)
                sdl.SDL_JoystickSetVirtualAxis(joystick, 0, -32768)
                assert tick() == ({"jump", "left"}, {"aim_x": -1})
                sdl.SDL_JoystickDetachVirtual(index)
                assert tick() == (set(), {})
            *_, fifth = (sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0) for _ in range(5))
            joystick = ctypes.c_void_p(sdl.SDL_JoystickOpen(fifth))
            tick()
            sdl.SDL_JoystickDetachVirtual(1)
            tick()
            sdl.SDL_JoystickSetVirtualButton(joystick, 0, 1)
            assert tick() == ({"p2.jump"}, {})
        finally:
            backend.gamepads.stop()
