"""The overlay in a window: its size, and the keys and clicks that it takes."""

from __future__ import annotations

from collections.abc import Iterator

from cavort.devtools.debugger.ui.panels import Panels, draw_banner
from cavort.devtools.debugger.ui.view_state import Order, Page
from cavort.devtools.debugger.ui.widgets import Answer, Pen
from cavort.platform.backend import Surface, graphics
from cavort.platform.input.events import (
    Event,
    KeyDown,
    KeyUp,
    MouseButton,
    MouseMove,
    MouseWheel,
)
from cavort.platform.input.keyboard_layout import shortcut
from cavort.platform.rect import Rect, area_of
from cavort.platform.window import Window, fit

# The least room that its panels need, in its own pixels.
SMALLEST = (640, 400)
_ALWAYS: dict[str, Order] = {"f1": ("switch", None), "f5": ("again", None)}
_SHOWN: dict[str, Order] = {"f2": ("play", None), "f3": ("slow", None)}
_PAUSED: dict[str, Order] = {
    "space": ("play", None),
    "enter": ("take over", None),
    "left": ("step", -1),
    "right": ("step", 1),
    "page_up": ("change", -1),
    "page_down": ("change", 1),
    "home": ("go to", 0),
    "end": ("go to", 2**31),
    "up": ("ask", -1),
    "down": ("ask", 1),
    "tab": ("actor", 1),
    "b": ("break", None),
}
# Frames for which a key is held before it repeats.
_REPEAT_AFTER = 18


class Overlay:
    def __init__(self, window: Window) -> None:
        self._window, self._panels = window, Panels()
        self._pen = Pen(graphics.create(SMALLEST, opaque=True))
        self._picture: Surface = graphics.copy(self._pen.canvas)
        self._held: tuple[int, Order, int] | None = None  # a key, what it repeats, and for how many frames
        self._dragged: tuple[Rect, Answer] | None = None
        self._drag_order: Order | None = None
        self.game_area: Rect | None = None

    def take(self, event: Event, shown: bool, paused: bool) -> list[Order] | None:
        """None if the event is the game's."""
        if isinstance(event, KeyDown) and not event.alt:
            keys = _ALWAYS | (_SHOWN if shown else {}) | (_PAUSED if paused else {})
            if (order := keys.get(shortcut(event))) is None:
                return None
            if event.shift and isinstance(order[1], int):
                order = order[0], {"step": 10, "actor": -1}.get(order[0], 1) * order[1]
            self._held = (event.scancode, order, 0) if order[0] in ("step", "ask") else None
            return [order]
        if isinstance(event, KeyUp) and self._held and self._held[0] == event.scancode:
            self._held = None
        return self._take_mouse(event, paused) if shown else None

    def _take_mouse(self, event: Event, paused: bool) -> list[Order] | None:
        if isinstance(event, MouseWheel):
            point = self._point(event.position)
            for name in (name for name, area in self._panels.lists.items() if area.contains(point)):
                self._panels.scrolls[name] -= 3 * event.steps
        elif isinstance(event, MouseButton) and not event.down:
            self._dragged = None
        elif isinstance(event, MouseMove) and self._dragged:
            self._drag_order = _answered(*self._dragged, self._point(event.position))
        elif isinstance(event, MouseButton) and event.name == "mouse_left":
            point = self._point(event.position)
            for area, answer, drags in self._pen.hotspots:
                # While the game runs, a click on it is its own, unless Ctrl is held.
                is_games = area == self.game_area and not (paused or event.ctrl)
                if area.contains(point) and not is_games:
                    self._dragged = (area, answer) if drags else None
                    return [_answered(area, answer, point)]
        return None

    def pending(self, paused: bool) -> Iterator[Order]:
        """Once a frame: a held key's order, and the last of a drag's."""
        if order := self._drag_order:
            self._drag_order = None
            yield order
        if self._held and paused:
            key, order, frames = self._held
            self._held = key, order, frames + 1
            if frames >= _REPEAT_AFTER and frames % 2 == 0:
                yield order

    def locate(self, point: tuple[float, float], view: tuple[int, int]) -> tuple[float, float]:
        """The view's pixel under a point of the window, wherever the game is shown."""
        if (area := self.game_area) is None:
            return self._window.locate(point)
        x, y = self._point(point)
        return (x - area.x) * view[0] // area.width, (y - area.y) * view[1] // area.height

    def _point(self, point: tuple[float, float]) -> tuple[float, float]:
        return self._window.locate(point, self._pen.canvas.size)

    def show(self, picture: Surface | None, page: Page | None, trouble: str, news: str) -> None:
        """Without a picture, as when drawing fails, the last one stays."""
        picture = self._picture = picture or self._picture
        if page is None:
            self.game_area = None
            if trouble or news:
                self._window.show(_with_banner(picture, self._window.pixels, trouble, news), zoomed=False)
            else:
                self._window.show(picture)
            return
        width, height = self._window.pixels
        scale = max(min(width // (SMALLEST[0] + 120), height // (SMALLEST[1] + 30)), 1)
        size = max(width // scale, SMALLEST[0]), max(height // scale, SMALLEST[1])
        canvas = self._pen.canvas
        self._pen = Pen(canvas if canvas.size == size else graphics.create(size, opaque=True))
        self.game_area = self._panels.draw(self._pen, page, picture)
        if trouble or news:
            draw_banner(self._pen, self.game_area, trouble, news)
        self._window.show(self._pen.canvas, zoomed=False)


def _answered(area: Rect, answer: Answer, point: tuple[float, float]) -> Order:
    across = min(max((point[0] - area.x) / area.width, 0.0), 0.9999)
    return answer(across, float((point[1] - area.y) / area.height))


def _with_banner(picture: Surface, room: tuple[int, int], trouble: str, news: str) -> Surface:
    """On pixels that are fine enough for its text, and of a size that is shown just as the picture is."""
    whole = max(fit(picture.size, room).width // picture.width, 1)
    scale = next((n for n in range(1, whole) if whole % n == 0 and picture.width * n >= 560), whole)
    pen = Pen(graphics.scale(picture, (picture.width * scale, picture.height * scale)))
    draw_banner(pen, area_of(pen.canvas), trouble, news)
    return pen.canvas
