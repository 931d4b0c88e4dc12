"""A menu as a value: its items, its cursor, and where everything lies in the view."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from cavort.assets.level import Color
from cavort.model.values import AnyText

ROW_HEIGHT = 14  # unless the font needs more
PADDING = 5  # between the frame and the items
INSET = 10  # between an item's sides and what it shows; the cursor stands there
_TRACK_SHARE = 0.4  # of an item's width

ItemId = float | AnyText


class Kind(Enum):
    BUTTON = "button"
    SLIDER = "slider"
    TOGGLE = "toggle"
    CHOICE = "choice"
    BINDING = "binding"
    AREA = "area"
    TEXT = "text"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    @property
    def track(self) -> Box:
        """The part of an item in which a slider or a choice shows its value."""
        width = round(self.width * _TRACK_SHARE)
        return Box(self.x + self.width - INSET / 2 - width, self.y, width, self.height)


class Entry(NamedTuple):
    kind: Kind
    label: AnyText
    id: ItemId
    has_own_id: bool  # or else it goes by its label
    value: bool | ItemId = ""
    enabled: bool = True
    area: Box | None = None
    length: int = 0  # the most characters that a text field takes
    letters: str = ""  # the only ones that it takes, if it is so limited


class Style(NamedTuple):
    x: float
    y: float
    width: float
    row: bool
    color: Color
    highlight: Color
    panel: Color | None
    view: tuple[int, int]
    rows: int = 0  # the most that show at once, or 0 for all
    font: str = ""
    row_height: int = ROW_HEIGHT


class Gesture(NamedTuple):
    """What the player does on this tick to the item under the cursor."""

    confirm: bool = False
    step: int = 0
    share: float | None = None  # where along its track a slider is held
    typed: str = ""


class Scroll(NamedTuple):
    """Which rows show, of a menu that has more. Every item but an area is a row."""

    first: int
    shown: int
    total: int
    y: float  # of the frame
    cramped: bool  # it is the view, and not `rows`, that limits how many show


class Grip(NamedTuple):
    """What the pointer holds, from a press until it is let go."""

    part: str  # "slider", "bar", "arrow", "item", or "list" once an item has been dragged
    at: tuple[float, float] = (0.0, 0.0)
    first: int = 0  # the first row that showed then
    ticks: int = 0


class Editing(NamedTuple):
    """The text field under the cursor, once the player has begun on it."""

    before: str  # what Escape brings back
    key: int | None = None  # the on-screen keyboard's cursor, while that is open
    page: int = 0


class Menu(NamedTuple):
    style: Style
    entries: tuple[Entry, ...] = ()
    cursor: int = 0
    focus: ItemId | None = None  # the cursor's id, by which it is found again when items come and go
    chosen: ItemId | None = None
    tick: float = -1.0  # when `menu` last ran
    shown: bool = False
    gesture: Gesture = Gesture()
    pointer: tuple[float, float] = (0.0, 0.0)
    grip: Grip | None = None
    held: str = ""  # the direction that repeats
    held_ticks: int = 0
    scroll: Scroll | None = None
    slides: bool = False  # whether the game has ever moved it up or down
    parked: bool = False  # the player has scrolled to where no item is enabled, so the cursor is on none
    editing: Editing | None = None

    @property
    def current(self) -> Entry | None:
        """The item under the cursor, if the player can use it."""
        return self.entries[self.cursor] if self.entries and self.entries[self.cursor].enabled else None

    def rows(self) -> list[int]:
        """The indexes of all items but the areas."""
        return [index for index, entry in enumerate(self.entries) if entry.area is None]

    def visible_rows(self) -> list[int]:
        rows, scroll = self.rows(), self.scroll
        return rows[scroll.first : scroll.first + scroll.shown] if scroll else rows

    @property
    def frame(self) -> Box | None:
        """The panel around the rows."""
        style, count = self.style, self.scroll.shown if self.scroll else len(self.rows())
        height = (1 if style.row else count) * style.row_height + 2 * PADDING
        top = self.scroll.y if self.scroll else style.y
        return Box(style.x - style.width / 2, top, style.width, height) if count else None

    def boxes(self) -> dict[int, Box]:
        """Where each item that shows lies, by its index and in order."""
        style, rows = self.style, self.visible_rows()
        boxes = {index: entry.area for index, entry in enumerate(self.entries) if entry.area}
        x, y = style.x - style.width / 2 + PADDING, (self.scroll.y if self.scroll else style.y) + PADDING
        width = row_width(style.width, len(rows) if style.row else 1)
        for index in rows:
            boxes[index] = Box(x, y, width, style.row_height)
            x, y = (x + width, y) if style.row else (x, y + style.row_height)
        return dict(sorted(boxes.items()))

    def items_with(self, id: ItemId | None) -> list[int]:
        return [index for index, entry in enumerate(self.entries) if entry.id == id]

    def pointing_at(self, index: int) -> Menu:
        editing = self.editing if index == self.cursor else None
        return self._replace(cursor=index, focus=self.entries[index].id, parked=False, editing=editing)

    def moved(self, step: int) -> Menu:
        """With the cursor on the next item that is enabled, going round at the ends."""
        count = len(self.entries)
        ahead = ((self.cursor + step * n) % count for n in range(1, count + 1))
        index = next((each for each in ahead if self.entries[each].enabled), None)
        return self if index is None else self.pointing_at(index)

    def settled(self, was: Entry | None) -> Menu:
        """With the cursor on a usable item, now that all of this tick's are known. It `was` on that one."""
        if not self.entries:
            return self._replace(focus=None, editing=None)
        index = min(self.cursor, len(self.entries) - 1)
        if self.entries[index].id != self.focus:
            index = min(self.items_with(self.focus), key=lambda each: abs(each - self.cursor), default=index)
        entry = self.entries[index]
        is_same = entry.id == self.focus or not (was and was.has_own_id)
        goes_on = entry.kind is Kind.TEXT and entry.enabled and is_same
        menu = self._replace(cursor=index, focus=entry.id, editing=self.editing if goes_on else None)
        if entry.enabled:
            return menu._replace(parked=False)
        return menu if self.parked and self.scroll else menu.moved(1)


def row_height_for(line_height: int) -> int:
    return max(line_height + 2, ROW_HEIGHT)


def row_width(menu_width: float, side_by_side: int) -> float:
    return (menu_width - 2 * PADDING) / max(side_by_side, 1)
