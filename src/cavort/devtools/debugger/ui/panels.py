"""The overlay's picture: the game, an actor's states and values, the answer, and the timeline."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil

from cavort.devtools.debugger.ui.text_layout import Row, laid_out
from cavort.devtools.debugger.ui.timeline_bar import draw_timeline, timeline_height
from cavort.devtools.debugger.ui.view_state import Sentence, StateRow, ViewState
from cavort.devtools.debugger.ui.widgets import (
    BLUE,
    BRIGHT,
    FAINT,
    GREEN,
    GROUND,
    PANEL,
    RAISED,
    RED,
    ROW,
    TEXT,
    YELLOW,
    Gui,
    width_of,
)
from cavort.platform.backend import Surface, graphics
from cavort.platform.rect import Rect
from cavort.platform.text.font_chain import BUILT_IN

_GAP = 5
_INKS = {"verdict": BRIGHT, "source": BLUE, "mark": YELLOW, "note": TEXT}
_HINT = "Pause, and click a state to ask why the actor went there, or why not. Click its dot to stop there."


class Panels:
    def __init__(self) -> None:
        self.scrolls: dict[str, int] = {}  # rows, by the list
        self.lists: dict[str, Rect] = {}
        self._focus: object = None

    def draw(self, gui: Gui, view_state: ViewState, picture: Surface) -> Rect:
        """Gives where the game's picture is."""
        width, height = gui.canvas.size
        graphics.fill(gui.canvas, GROUND)
        tall = timeline_height(view_state)
        foot = Rect(_GAP, height - _GAP - tall, width - 2 * _GAP, tall)
        wide = min(max(width * 3 // 10, 220), 340)
        side = Rect(width - _GAP - wide, _GAP, wide, foot.y - 2 * _GAP)
        tall = ROW * min(max(height // 64, 6), 11) + 6
        answer = Rect(_GAP, side.bottom - tall, side.x - 2 * _GAP, tall)
        draw_timeline(gui, view_state, foot)
        self._side(gui, view_state, side)
        self._answer(gui, view_state.answer, answer)
        return _game(gui, view_state, picture, Rect(_GAP, _GAP, answer.width, answer.y - 2 * _GAP))

    def _window(self, name: str, area: Rect, count: int) -> range:
        """The rows of a list that are in sight."""
        room = max(area.height // ROW, 1)
        first = self.scrolls[name] = max(min(self.scrolls.get(name, 0), count - room), 0)
        self.lists[name] = area
        return range(first, min(first + room, count))

    def _side(self, gui: Gui, view_state: ViewState, area: Rect) -> None:
        gui.box(area, PANEL, 4)
        left = gui.button("Tab", "", area.x + 4, area.y + 4, ("actor", 1))
        gui.text(view_state.title, left + 2, area.y + 5, BRIGHT, area.right - left - 6)
        entries = min(len(view_state.entries), max(area.height // (6 * ROW), 2))
        top = area.y + ROW + 12
        tall = area.bottom - top - 2 * ROW * max(entries, min(area.height // (6 * ROW), 6)) - 10
        lists = Rect(area.x + 4, top, area.width - 8, tall)
        states = lists._replace(width=lists.width // 2 - 4)
        values = Rect(states.right + 8, lists.y, states.width, lists.height)
        self._states(gui, view_state.title, view_state.states, states)
        for row, at in enumerate(self._window("values", values, len(view_state.values))):
            (name, value, depth, command), y = view_state.values[at], values.y + row * ROW
            color, indent = YELLOW if name.startswith("on ") and not depth else FAINT, 7 * min(depth, 4)
            end = gui.text(name, values.x + indent, y, color, values.width - 24 - indent)
            start = max(values.right - width_of(value), end + 5)
            gui.text(value, start, y, BLUE if command else TEXT, values.right - start)
            if command:
                gui.on_click(Rect(values.x, y, values.width, ROW), command)
        gui.box(Rect(lists.x, lists.bottom + 2, lists.width, 1), RAISED)
        for row, entry in enumerate(view_state.entries[:entries]):
            y = lists.bottom + 6 + 2 * ROW * row
            end = gui.text(str(entry.tick), lists.x, y, YELLOW if entry.tick == view_state.tick else FAINT)
            gui.text(entry.text, end + 6, y, TEXT, lists.right - end - 6)
            gui.text(entry.source, lists.x + 8, y + ROW - 1, FAINT, lists.width - 8)
            gui.on_click(Rect(lists.x, y, lists.width, 2 * ROW), ("go to", entry.tick))

    def _states(self, gui: Gui, title: str, rows: Sequence[StateRow], area: Rect) -> None:
        marked = [at for at, row in enumerate(rows) if row.asked] or [
            at for at, row in enumerate(rows) if row.active
        ]
        if marked and (title, marked[-1]) != self._focus:
            self._focus = title, marked[-1]
            if marked[-1] not in self._window("states", area, len(rows)):
                self.scrolls["states"] = marked[-1] - area.height // ROW // 2
        for number, at in enumerate(self._window("states", area, len(rows))):
            row, line = rows[at], Rect(area.x + 12, area.y + number * ROW, area.width - 12, ROW)
            if row.active:
                gui.box(line, (38, 78, 54), 3)
            if row.asked:
                graphics.rectangle(gui.canvas, YELLOW, line, radius=3, filled=False)
            left = line.x + 3 + 7 * min(row.depth, 6)
            gui.text(row.name, left, line.y, GREEN if row.active else TEXT, line.right - left - 2)
            graphics.circle(
                gui.canvas, RED if row.breaks else RAISED, (area.x + 5, line.center[1]), 3 + row.breaks
            )
            gui.on_click(line, ("ask", row.name))
            gui.on_click(Rect(area.x, line.y, 12, ROW), ("break", row.name))

    def _answer(self, gui: Gui, answer: Sequence[Sentence], area: Rect) -> None:
        gui.box(area, PANEL, 4)
        area = area.grow(-6, -3)
        rows = laid_out(answer, area.width) or [
            Row(line, "hint") for line in BUILT_IN.wrap(_HINT, area.width)
        ]
        shown = self._window("answer", area, len(rows))
        for number, at in enumerate(shown):
            text, kind, indent, underlines = rows[at]
            y = area.y + number * ROW
            gui.text(text, area.x + indent, y, _INKS.get(kind, FAINT), area.width - indent)
            for left, right in underlines:
                gui.box(Rect(area.x + left, y + ROW - 1, right - left, 2).clip(area), YELLOW)
        if shown.stop < len(rows):
            gui.text("more...", area.right - width_of("more..."), area.bottom - ROW, YELLOW)


def _game(gui: Gui, view_state: ViewState, picture: Surface, room: Rect) -> Rect:
    scale = min(room.width / picture.width, room.height / picture.height)
    scale = int(scale) if int(scale) >= 0.88 * scale else scale
    width, height = max(int(picture.width * scale), 1), max(int(picture.height * scale), 1)
    area = Rect(room.center[0] - width // 2, room.center[1] - height // 2, width, height)
    # Enlarged by whole pixels first, it stays sharp at any size.
    picture = graphics.scale(picture, (picture.width * ceil(scale), picture.height * ceil(scale)))
    if scale % 1:
        picture = graphics.scale(picture, area.size, smooth=True)
    graphics.blit(gui.canvas, picture, area.corner)
    if view_state.marker and all(0.0 <= each <= 1.0 for each in view_state.marker):
        x, y = area.x + view_state.marker[0] * area.width, area.y + view_state.marker[1] * area.height + 3
        for color, size in ((GROUND, 7), (YELLOW, 5)):
            graphics.polygon(
                gui.canvas, color, ((x, y + 5 - size), (x - size, y + size + 2), (x + size, y + size + 2))
            )
    gui.hotspots.append((area, lambda x, y: ("pick", (x, y)), False))
    return area


def draw_banner(gui: Gui, area: Rect, trouble: str, news: str) -> None:
    """Over the game's picture: a mistake that stays, or news that passes."""
    lines = [each for each in trouble.split("\n") if each.strip(" ^")]
    rows = list(BUILT_IN.wrap("\n".join(lines) or news, area.width - 20))
    most = max(area.height * 2 // 3 // ROW, 2)
    rows = rows if len(rows) <= most else [*rows[: most - 1], rows[-1]]
    height = ROW * len(rows) + 6
    box = Rect(area.x + 4, area.bottom - 4 - height, max(map(width_of, rows)) + 12, height)
    gui.box(box, (84, 22, 34) if trouble else PANEL, 4)
    for number, row in enumerate(rows):
        gui.text(row, box.x + 6, box.y + 2 + number * ROW, BRIGHT if trouble else GREEN)
