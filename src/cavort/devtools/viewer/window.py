"""The viewer's window."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Protocol

import pygame

from cavort.assets.level import Point
from cavort.devtools.viewer.pan_zoom import BAR, DIM, INK, PANEL, SIZE, PanZoom
from cavort.platform.input.keyboard_layout import shortcut
from cavort.platform.render2d import font
from cavort.platform.window import Window

_PIXELS_A_MILLISECOND = 0.5
_ZOOM_KEYS = {
    **dict.fromkeys((pygame.KSCAN_EQUALS, pygame.KSCAN_KP_PLUS), 1),
    **dict.fromkeys((pygame.KSCAN_MINUS, pygame.KSCAN_KP_MINUS), -1),
}


class Page(Protocol):
    lens: PanZoom
    hints: str

    def draw(self, canvas: pygame.Surface, milliseconds: int) -> None: ...

    def press(self, scancode: int) -> None:
        """With the scancode that the key's letter or symbol has on a US keyboard."""

    def click(self, point: Point) -> None: ...


class ViewerWindow:
    """Pages by their titles. Only the one in view is made."""

    def __init__(self, pages: Mapping[str, Callable[[], Page]], first: int = 0) -> None:
        self._pages = list(pages.items())
        self._pointer: Point = (SIZE[0] / 2, SIZE[1] / 2)
        self._turn_to(first)

    def _turn_to(self, number: int) -> None:
        self._number = number % len(self._pages)
        self.title, make = self._pages[self._number]
        self.page = make()

    def handle(self, event: pygame.Event, locate: Callable[[Point], Point]) -> None:
        lens = self.page.lens
        if event.type == pygame.MOUSEMOTION:
            before, self._pointer = self._pointer, locate(event.pos)
            if any(event.buttons):
                lens.pan(before[0] - self._pointer[0], before[1] - self._pointer[1])
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._pointer = locate(event.pos)
            self.page.click(self._pointer)
        elif event.type == pygame.MOUSEWHEEL:
            lens.step((event.y > 0) - (event.y < 0), self._pointer)
        elif event.type == pygame.KEYDOWN:
            if (key := shortcut(event)) in _ZOOM_KEYS:
                lens.step(_ZOOM_KEYS[key])
            elif event.key == pygame.K_HOME:
                lens.fit()
            elif event.key == pygame.K_TAB and len(self._pages) > 1:
                self._turn_to(self._number + (-1 if event.mod & pygame.KMOD_SHIFT else 1))
            else:
                self.page.press(key)

    def draw(self, canvas: pygame.Surface, milliseconds: int) -> None:
        self.page.draw(canvas, milliseconds)
        title, hints = self.title, f"Arrows, drag: pan    + -, wheel: zoom    Home: fit    {self.page.hints}"
        if len(self._pages) > 1:
            title, hints = f"{title}  ({self._number + 1} of {len(self._pages)})", f"{hints}    Tab: next"
        for top, text, color in ((0, title, INK), (SIZE[1] - BAR, hints, DIM)):
            canvas.fill(PANEL, (0, top, SIZE[0], BAR))
            canvas.blit(font.render(text, color), (6, top + 1))
        x, y = self.page.lens.under(self._pointer)
        status = font.render(f"{x // 1:.0f}, {y // 1:.0f}    {self.page.lens.zoom:.0%}", DIM)
        canvas.blit(status, (SIZE[0] - status.width - 6, 1))

    def run(self, title: str) -> None:
        canvas, clock, milliseconds = pygame.Surface(SIZE, depth=32), pygame.Clock(), 0
        with Window(title, SIZE, cursor=True) as window:
            pygame.key.start_text_input()  # for `shortcut`
            while not window.closed:
                for event in window.poll():
                    if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
                        return
                    self.handle(event, window.locate)
                passed = clock.tick(60)
                milliseconds += passed
                held, reach = pygame.key.get_pressed(), min(passed, 100) * _PIXELS_A_MILLISECOND
                across = held[pygame.K_RIGHT] - held[pygame.K_LEFT]
                self.page.lens.pan(across * reach, (held[pygame.K_DOWN] - held[pygame.K_UP]) * reach)
                self.draw(canvas, milliseconds)
                window.show(canvas)
