"""The overlay in a window: its size, and the keys and clicks that it takes."""

from __future__ import annotations

from collections.abc import Iterator

from cavort.devtools.debugger.ui.panels import Panels, draw_banner
from cavort.devtools.debugger.ui.view_state import Command, ViewState
from cavort.devtools.debugger.ui.widgets import ClickHandler, Gui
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
_ALWAYS: dict[str, Command] = {"f1": ("switch", None), "f5": ("again", None)}
_SHOWN: dict[str, Command] = {"f2": ("play", None), "f3": ("slow", None)}
_PAUSED: dict[str, Command] = {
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
        self._gui = Gui(graphics.create(SMALLEST, opaque=True))
        self._picture: Surface = graphics.copy(self._gui.canvas)
        self._held: tuple[int, Command, int] | None = None  # a key, what it repeats, and for how many frames
        self._dragged: tuple[Rect, ClickHandler] | None = None
        self._drag_command: Command | None = None
        self.game_area: Rect | None = None

    def take(self, event: Event, shown: bool, paused: bool) -> list[Command] | None:
        """None if the event is the game's."""
        if isinstance(event, KeyDown) and not event.alt:
            keys = _ALWAYS | (_SHOWN if shown else {}) | (_PAUSED if paused else {})
            if (command := keys.get(shortcut(event))) is None:
                return None
            if event.shift and isinstance(command[1], int):
                command = command[0], {"step": 10, "actor": -1}.get(command[0], 1) * command[1]
            self._held = (event.scancode, command, 0) if command[0] in ("step", "ask") else None
            return [command]
        if isinstance(event, KeyUp) and self._held and self._held[0] == event.scancode:
            self._held = None
        return self._take_mouse(event, paused) if shown else None

    def _take_mouse(self, event: Event, paused: bool) -> list[Command] | None:
        if isinstance(event, MouseWheel):
            point = self._point(event.position)
            for name in (name for name, area in self._panels.lists.items() if area.contains(point)):
                self._panels.scrolls[name] -= 3 * event.steps
        elif isinstance(event, MouseButton) and not event.down:
            self._dragged = None
        elif isinstance(event, MouseMove) and self._dragged:
            self._drag_command = _command_at(*self._dragged, self._point(event.position))
        elif isinstance(event, MouseButton) and event.name == "mouse_left":
            point = self._point(event.position)
            for area, handler, drags in self._gui.hotspots:
                # While the game runs, a click on it is its own, unless Ctrl is held.
                is_games = area == self.game_area and not (paused or event.ctrl)
                if area.contains(point) and not is_games:
                    self._dragged = (area, handler) if drags else None
                    return [_command_at(area, handler, point)]
        return None

    def pending(self, paused: bool) -> Iterator[Command]:
        """Once a frame: a held key's command, and the last of a drag's."""
        if command := self._drag_command:
            self._drag_command = None
            yield command
        if self._held and paused:
            key, command, frames = self._held
            self._held = key, command, frames + 1
            if frames >= _REPEAT_AFTER and frames % 2 == 0:
                yield command

    def locate(self, point: tuple[float, float], view: tuple[int, int]) -> tuple[float, float]:
        """The view's pixel under a point of the window, wherever the game is shown."""
        if (area := self.game_area) is None:
            return self._window.locate(point)
        x, y = self._point(point)
        return (x - area.x) * view[0] // area.width, (y - area.y) * view[1] // area.height

    def _point(self, point: tuple[float, float]) -> tuple[float, float]:
        return self._window.locate(point, self._gui.canvas.size)

    def show(self, picture: Surface | None, view_state: ViewState | None, trouble: str, news: str) -> None:
        """Without a picture, as when drawing fails, the last one stays."""
        picture = self._picture = picture or self._picture
        if view_state is None:
            self.game_area = None
            if trouble or news:
                self._window.show(_with_banner(picture, self._window.pixels, trouble, news), zoomed=False)
            else:
                self._window.show(picture)
            return
        width, height = self._window.pixels
        scale = max(min(width // (SMALLEST[0] + 120), height // (SMALLEST[1] + 30)), 1)
        size = max(width // scale, SMALLEST[0]), max(height // scale, SMALLEST[1])
        canvas = self._gui.canvas
        self._gui = Gui(canvas if canvas.size == size else graphics.create(size, opaque=True))
        self.game_area = self._panels.draw(self._gui, view_state, picture)
        if trouble or news:
            draw_banner(self._gui, self.game_area, trouble, news)
        self._window.show(self._gui.canvas, zoomed=False)


def _command_at(area: Rect, handler: ClickHandler, point: tuple[float, float]) -> Command:
    across = min(max((point[0] - area.x) / area.width, 0.0), 0.9999)
    return handler(across, float((point[1] - area.y) / area.height))


def _with_banner(picture: Surface, room: tuple[int, int], trouble: str, news: str) -> Surface:
    """On pixels that are fine enough for its text, and of a size that is shown just as the picture is."""
    whole = max(fit(picture.size, room).width // picture.width, 1)
    scale = next((n for n in range(1, whole) if whole % n == 0 and picture.width * n >= 560), whole)
    gui = Gui(graphics.scale(picture, (picture.width * scale, picture.height * scale)))
    draw_banner(gui, area_of(gui.canvas), trouble, news)
    return gui.canvas
