import shutil
import subprocess
import time

import pygame
import pytest
from PIL import ImageGrab

from cavort.base.diagnostics import CavortError
from cavort.platform import backend
from cavort.platform.input.devices import Devices
from cavort.platform.input.gamepads import Gamepads
from cavort.platform.window import Window, fit, opening_size
from tests.x11 import xdotool

SIZE = (160, 90)
RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.mark.parametrize(
    ("room", "area"),
    [
        ((320, 180), (0, 0, 320, 180)),
        ((1920, 1080), (0, 0, 1920, 1080)),
        ((1000, 1000), (20, 230, 960, 540)),
        ((160, 200), (0, 55, 160, 90)),
        ((0, 0), (-1, -1, 1, 1)),
    ],
)
def test_the_canvas_is_centred_at_a_whole_multiple_or_shrunk(room, area):
    assert fit((320, 180), room) == area


def test_a_new_window_leaves_room_on_the_desktop():
    assert opening_size((320, 180), (1920, 1080)) == (1600, 900)
    assert opening_size((2000, 1000), (1000, 1000)) == (850, 425)


def test_a_driver_that_does_not_start_gives_advice(monkeypatch):
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    assert not backend.display.available()
    with pytest.raises(CavortError, match="--headless"):
        Window("test", SIZE)


def test_an_unseen_window_opens_only_when_asked_for(monkeypatch):
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    assert not backend.display.available()
    with Window("test", SIZE) as window:
        window.show(pygame.Surface(SIZE))
        pygame.event.post(pygame.Event(pygame.QUIT))
        window.poll()
        assert window.closed
    pygame.display.init()
    monkeypatch.delenv("SDL_VIDEODRIVER")
    with pytest.raises(CavortError, match="there is no display"):
        Window("test", SIZE)


class Desktop:
    """A real X server with a window manager, and a player who looks at it and types."""

    def __init__(self, name):
        self.name = name
        self.keyboard = Devices(Gamepads(0.2))
        self.keyboard.bind({"up": ["w"], "start": ["enter"]})
        self.seen = set()
        self.held = frozenset()
        self.canvas = pygame.Surface(SIZE)
        self.canvas.fill(RED)
        for x in range(0, SIZE[0], 2):
            self.canvas.fill(BLUE, (x, 0, 1, SIZE[1]))

    def run_until(self, window, condition):
        deadline = time.monotonic() + 30
        while True:
            for event in window.poll():
                self.keyboard.feed(event)
            self.held = self.keyboard.sample()[0]
            self.seen |= self.held
            window.show(self.canvas)
            if condition():
                return
            assert time.monotonic() < deadline
            time.sleep(0.01)

    def shows(self, scale):
        """Whether the screen has the canvas at this scale, without one blended pixel."""
        counts = {color: count for count, color in ImageGrab.grab(xdisplay=self.name).getcolors(1 << 20)}
        return counts.get(RED) == counts.get(BLUE) == SIZE[0] * SIZE[1] * scale**2 // 2


@pytest.fixture
def screen_size():
    return 800, 600


@pytest.fixture
def desktop(display, monkeypatch, tmp_path):
    if not shutil.which("openbox"):
        pytest.skip("needs openbox")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    with subprocess.Popen(["openbox", "--startup", "echo ready"], stdout=subprocess.PIPE) as manager:
        try:
            while manager.stdout.readline() not in (b"ready\n", b""):
                pass
            yield Desktop(display)
        finally:
            manager.kill()


def test_a_real_window_resizes_goes_fullscreen_and_takes_keys(desktop):
    assert backend.display.available()
    with Window("test", SIZE) as window:
        desktop.run_until(window, lambda: desktop.shows(4) and pygame.key.get_focused())
        xdotool("getactivewindow windowsize 400 300")
        desktop.run_until(window, lambda: desktop.shows(2))
        xdotool("key F11")
        desktop.run_until(window, lambda: desktop.shows(5))
        assert ImageGrab.grab(xdisplay=desktop.name).getbbox() == (0, 75, 800, 525)
        xdotool("key alt+Return")
        desktop.run_until(window, lambda: desktop.shows(2))
        xdotool("key --delay 0 w")
        desktop.run_until(window, lambda: desktop.seen and not desktop.held)
        assert desktop.seen == {"up"}
        xdotool("key alt+F4")
        desktop.run_until(window, lambda: window.closed)
        assert not window.terminated


def test_a_real_window_can_start_fullscreen_and_return_to_its_scale(desktop):
    with Window("test", SIZE, scale=3, fullscreen=True) as window:
        desktop.run_until(window, lambda: desktop.shows(5) and pygame.key.get_focused())
        xdotool("key F11")
        desktop.run_until(window, lambda: desktop.shows(3))
