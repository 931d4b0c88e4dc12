"""The viewer's window."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from typing import Protocol

from cavort.assets.level import Point
from cavort.devtools.viewer.pan_zoom import BAR, DIM, INK, PANEL, SIZE, PanZoom
from cavort.platform.backend import Surface, graphics
from cavort.platform.input.events import (
    Event,
    KeyDown,
    KeyUp,
    MouseButton,
    MouseMove,
    MouseWheel,
)
from cavort.platform.input.keyboard_layout import KEY_OF, shortcut
from cavort.platform.rect import Rect
from cavort.platform.render2d import font
from cavort.platform.window import Window

_PIXELS_A_SECOND = 500
_FRAME_SECONDS = 1 / 60
_ZOOM_KEYS = {"equals": 1, "keypad_plus": 1, "minus": -1, "keypad_minus": -1}


class Page(Protocol):
    pan_zoom: PanZoom
    hints: str

    def draw(self, canvas: Surface, milliseconds: int) -> None: ...

    def press(self, key: str) -> None:
        """With the name of the key that has its letter or symbol on a US keyboard."""

    def click(self, point: Point) -> None: ...


class ViewerWindow:
    """Pages by their titles. Only the one in view is made."""

    def __init__(self, pages: Mapping[str, Callable[[], Page]], first: int = 0) -> None:
        self._pages = list(pages.items())
        self._pointer: Point = (SIZE[0] / 2, SIZE[1] / 2)
        self._held: set[str | None] = set()
        self._turn_to(first)

    def _turn_to(self, number: int) -> None:
        self._number = number % len(self._pages)
        self.title, make = self._pages[self._number]
        self.page = make()

    def handle(self, event: Event, locate: Callable[[Point], Point]) -> None:
        pan_zoom = self.page.pan_zoom
        if isinstance(event, MouseMove):
            before, self._pointer = self._pointer, locate(event.position)
            if event.dragging:
                pan_zoom.pan(before[0] - self._pointer[0], before[1] - self._pointer[1])
        elif isinstance(event, MouseButton) and event.down and event.name == "mouse_left":
            self._pointer = locate(event.position)
            self.page.click(self._pointer)
        elif isinstance(event, MouseWheel):
            pan_zoom.step((event.steps > 0) - (event.steps < 0), self._pointer)
        elif isinstance(event, KeyUp):
            self._held.discard(KEY_OF.get(event.scancode))
        elif isinstance(event, KeyDown):
            self._held.add(KEY_OF.get(event.scancode))
            if (key := shortcut(event)) in _ZOOM_KEYS:
                pan_zoom.step(_ZOOM_KEYS[key])
            elif key == "home":
                pan_zoom.fit()
            elif key == "tab" and len(self._pages) > 1:
                self._turn_to(self._number + (-1 if event.shift else 1))
            else:
                self.page.press(key)

    def draw(self, canvas: Surface, milliseconds: int) -> None:
        self.page.draw(canvas, milliseconds)
        title, hints = self.title, f"Arrows, drag: pan    + -, wheel: zoom    Home: fit    {self.page.hints}"
        if len(self._pages) > 1:
            title, hints = f"{title}  ({self._number + 1} of {len(self._pages)})", f"{hints}    Tab: next"
        for top, text, color in ((0, title, INK), (SIZE[1] - BAR, hints, DIM)):
            graphics.fill(canvas, PANEL, Rect(0, top, SIZE[0], BAR))
            graphics.blit(canvas, font.render(text, color), (6, top + 1))
        x, y = self.page.pan_zoom.under(self._pointer)
        status = font.render(f"{x // 1:.0f}, {y // 1:.0f}    {self.page.pan_zoom.zoom:.0%}", DIM)
        graphics.blit(canvas, status, (SIZE[0] - status.width - 6, 1))

    def run(self, title: str) -> None:
        canvas, held = graphics.create(SIZE, opaque=True), self._held
        with Window(title, SIZE, cursor=True, typing=True) as window:
            start = now = time.monotonic()
            while not window.closed:
                for event in window.poll():
                    if isinstance(event, KeyDown) and shortcut(event) == "escape":
                        return
                    self.handle(event, window.locate)
                time.sleep(max(now + _FRAME_SECONDS - time.monotonic(), 0))
                last, now = now, time.monotonic()
                reach = min(now - last, 0.1) * _PIXELS_A_SECOND
                across, down = ("right" in held) - ("left" in held), ("down" in held) - ("up" in held)
                self.page.pan_zoom.pan(across * reach, down * reach)
                self.draw(canvas, int((now - start) * 1000))
                window.show(canvas)
