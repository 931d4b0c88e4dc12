"""The game's window: a small canvas shown crisply at any size."""

from __future__ import annotations

import os
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Self

import pygame
from pygame._sdl2.video import Renderer, Texture

from cavort.base.diagnostics import CavortError
from cavort.platform.input.keyboard_layout import key_caps
from cavort.project.key_names import KEY_CAPS, SCANCODES

# The share of the desktop that a new window may fill, leaving room for its title and the task bar.
_COMFORTABLE = 0.85
# SDL falls back on these when there is no screen; they accept a window and show nothing.
_UNSEEN_DRIVERS = ("dummy", "offscreen", "evdev")
_ADVICE = "Run the game on a desktop, or add --headless (with --screenshot FILE.png for a picture)."

Size = tuple[int, int]


def display_available() -> bool:
    """Whether a window would be seen."""
    was_started = pygame.display.get_init()
    try:
        _start_display()
        return pygame.display.get_driver() not in _UNSEEN_DRIVERS
    except pygame.error:
        return False
    finally:
        if not was_started:
            pygame.display.quit()


def can_open() -> bool:
    """Whether a `Window` would open: on a display, or on an unseen driver that was asked for by name."""
    return os.environ.get("SDL_VIDEODRIVER") in _UNSEEN_DRIVERS or display_available()


def _start_display() -> None:
    # Left to search for a screen that cannot exist, SDL makes Wayland print an error of its own.
    clues = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    if sys.platform == "linux" and not any(map(os.environ.get, clues)) and not Path("/dev/dri").exists():
        raise pygame.error("there is no display")
    # Otherwise Windows stretches and blurs the window on a display that is scaled above 100%.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    pygame.display.init()


def opening_size(view: Size, desktop: Size, zoom: int = 1) -> Size:
    """The largest whole multiple of the canvas that fits the desktop comfortably, or else of the view."""
    room = int(desktop[0] * _COMFORTABLE), int(desktop[1] * _COMFORTABLE)
    canvas = view[0] * zoom, view[1] * zoom
    return fit(canvas if canvas[0] <= room[0] and canvas[1] <= room[1] else view, room).size


def fit(canvas: Size, room: Size) -> pygame.Rect:
    """Where the canvas goes: centred, at the largest whole multiple, or shrunk in proportion to fit."""
    scale = min(room[0] / canvas[0], room[1] / canvas[1])
    if scale >= 1:
        scale = int(scale)
    width, height = max(1, round(canvas[0] * scale)), max(1, round(canvas[1] * scale))
    return pygame.Rect((room[0] - width) // 2, (room[1] - height) // 2, width, height)


def is_press(event: pygame.Event, key: str) -> bool:
    """Whether the event is a press of the named key. With Alt it is meant for the desktop."""
    pressed = event.type == pygame.KEYDOWN and event.scancode in SCANCODES.get(key, ())
    return pressed and not event.mod & pygame.KMOD_ALT


def toggles_fullscreen(event: pygame.Event) -> bool:
    """Whether the event is a press of F11 or Alt+Enter."""
    if event.type != pygame.KEYDOWN:
        return False
    is_enter = event.scancode in (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER)
    return bool(event.scancode == pygame.KSCAN_F11 or (is_enter and event.mod & pygame.KMOD_ALT))


class Window:
    """A resizable window for a view of `size`, drawn at `zoom`. Use it in a `with` block, which closes it.

    `closed` turns true when the player asks to close it; `terminated` too when the whole program is told to
    end, as by a signal or Cmd+Q. In fullscreen the mouse shows only with `cursor`.
    """

    def __init__(
        self,
        title: str,
        size: Size,
        scale: int | None = None,
        fullscreen: bool = False,
        cursor: bool = False,
        zoom: int = 1,
    ) -> None:
        self._size, self._cursor, self._zoom = size, cursor, zoom
        self._smooth = False
        self.closed = self.terminated = False
        self.fullscreen = False
        self._captured = False
        self._texture: Texture | None = None
        try:
            _start_display()
            driver = pygame.display.get_driver()
            if driver in _UNSEEN_DRIVERS and driver != os.environ.get("SDL_VIDEODRIVER"):
                raise pygame.error("there is no display")
            if scale is None:
                opening = opening_size(size, pygame.display.get_desktop_sizes()[0], zoom)
            else:
                opening = (size[0] * scale, size[1] * scale)
            self._window = pygame.Window(title, opening, resizable=True, allow_high_dpi=True)
            # The graphics card does the scaling, so a large window costs no more than a small one.
            self._renderer = Renderer(self._window, vsync=True)
        except (RuntimeError, ValueError, OverflowError) as error:  # pygame's errors are RuntimeErrors
            pygame.display.quit()
            raise CavortError(f"The window cannot be opened: {error}. {_ADVICE}") from None
        # While text input is on, a held letter opens the accent menu on macOS, and input methods eat keys.
        pygame.key.stop_text_input()
        KEY_CAPS.update(key_caps())
        if fullscreen:
            self._toggle_fullscreen()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.closed = True
        self.capture(False)
        KEY_CAPS.clear()
        # SDL frees a texture with its renderer and a renderer with its window, so the order matters.
        self._texture = None
        del self._renderer
        self._window.destroy()
        pygame.display.quit()

    def poll(self) -> list[pygame.Event]:
        """The events since the last call, less the key presses that the window acts on itself."""
        events = []
        for event in pygame.event.get():
            if toggles_fullscreen(event):
                self._toggle_fullscreen()
                continue
            if event.type == pygame.KEYMAPCHANGED:
                KEY_CAPS.clear()
                KEY_CAPS.update(key_caps())
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                # The close button sends both, WINDOWCLOSE first.
                self.terminated |= event.type == pygame.QUIT and not self.closed
                self.closed = True
            events.append(event)
        return events

    @property
    def pixels(self) -> Size:
        return self._renderer.get_viewport().size

    def show(self, canvas: pygame.Surface, zoomed: bool = True) -> None:
        """Put the canvas on the screen. This may wait for the display's next refresh."""
        zoom = self._zoom if zoomed else 1
        view = canvas.width // zoom, canvas.height // zoom
        area = fit(view, self._renderer.get_viewport().size)
        # The view's pixels stay whole. The finer ones between them may not, and are then blended.
        smooth = zoom > 1 and area.width % canvas.width != 0
        if area.width < view[0] and canvas.get_bitsize() >= 24:
            # Dropping whole rows and columns would lose thin lines and break up text.
            canvas = pygame.transform.smoothscale(canvas, area.size)
        if self._texture is None or self._texture.get_rect().size != canvas.size or smooth != self._smooth:
            self._smooth = smooth
            self._texture = Texture(self._renderer, canvas.size, streaming=True, scale_quality=int(smooth))
        self._texture.update(canvas)
        self._renderer.draw_color = pygame.Color("black")
        self._renderer.clear()
        self._texture.draw(dstrect=area)
        self._renderer.present()

    def locate(self, point: tuple[float, float], size: Size | None = None) -> tuple[float, float]:
        """The view's pixel under a point of the window. On the bars around it, one outside the view."""
        # On a dense display, events count in larger units than the renderer does.
        pixels, points = self._renderer.get_viewport().size, self._window.size
        area = fit(size := size or self._size, pixels)
        x, y = (
            (point[i] * pixels[i] / max(points[i], 1) - area.topleft[i]) * size[i] // area.size[i]
            for i in (0, 1)
        )
        return x, y

    def set_icon(self, picture: pygame.Surface) -> None:
        with suppress(pygame.error):  # Wayland has no such icons
            self._window.set_icon(picture)

    def capture(self, wanted: bool) -> None:
        """Hide the mouse and keep it in the window, where it can move without end; or let it go."""
        if wanted != self._captured:
            self._captured = wanted
            self._window.grab_mouse = wanted
            # Without relative mode, the mouse stops at the window's edges. pygame warns that there is no
            # `set_mode` window, but has no other way to set it for a `Window`.
            with suppress(pygame.error), warnings.catch_warnings(action="ignore"):
                pygame.mouse.set_relative_mode(wanted)
            self._show_cursor()

    def _show_cursor(self) -> None:
        pygame.mouse.set_visible(not self._captured and (self._cursor or not self.fullscreen))

    def set_fullscreen(self, wanted: bool) -> None:
        if wanted != self.fullscreen:
            self._toggle_fullscreen()

    def _toggle_fullscreen(self) -> None:
        try:
            if self.fullscreen:
                self._window.set_windowed()
            else:
                self._window.set_fullscreen(desktop=True)
        except pygame.error:
            return  # a desktop that refuses is no reason to end the game
        self.fullscreen = not self.fullscreen
        self._show_cursor()
