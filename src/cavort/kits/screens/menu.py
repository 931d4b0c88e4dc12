"""A menu as a value: its items, its cursor, and where everything lies in the view."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from cavort.assets.level import Color

ROW_HEIGHT = 14
PADDING = 5  # between the frame and the items
INSET = 10  # between an item's sides and what it shows; the cursor stands there
_TRACK_SHARE = 0.4  # of an item's width


class Kind(Enum):
    BUTTON = "button"
    SLIDER = "slider"
    TOGGLE = "toggle"
    CHOICE = "choice"
    BINDING = "binding"
    AREA = "area"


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
    label: str
    value: float | bool | str = ""
    enabled: bool = True
    area: Box | None = None


class Style(NamedTuple):
    x: float
    y: float
    width: float
    row: bool
    color: Color
    highlight: Color
    panel: Color | None


class Gesture(NamedTuple):
    """What the player does on this tick to the item under the cursor."""

    confirm: bool = False
    step: int = 0
    share: float | None = None  # where along its track a slider is held


class Menu(NamedTuple):
    style: Style
    entries: tuple[Entry, ...] = ()
    cursor: int = 0
    focus: str = ""  # the cursor's label, by which it is found again when items come and go
    chosen: str | None = None
    tick: float = -1.0  # when `menu` last ran
    shown: bool = False
    gesture: Gesture = Gesture()
    pointer: tuple[float, float] = (0.0, 0.0)
    dragging: bool = False
    held: str = ""  # the direction that repeats
    held_ticks: int = 0

    @property
    def frame(self) -> Box | None:
        """The panel around all items but the areas."""
        style, count = self.style, sum(entry.area is None for entry in self.entries)
        height = (1 if style.row else count) * ROW_HEIGHT + 2 * PADDING
        return Box(style.x - style.width / 2, style.y, style.width, height) if count else None

    def boxes(self) -> list[Box]:
        """Where each item lies."""
        style, count = self.style, sum(entry.area is None for entry in self.entries)
        x, y = style.x - style.width / 2 + PADDING, style.y + PADDING
        width = (style.width - 2 * PADDING) / (max(count, 1) if style.row else 1)
        boxes = []
        for entry in self.entries:
            boxes.append(entry.area or Box(x, y, width, ROW_HEIGHT))
            if entry.area is None:
                x, y = (x + width, y) if style.row else (x, y + ROW_HEIGHT)
        return boxes

    def items_named(self, label: str) -> list[int]:
        return [index for index, entry in enumerate(self.entries) if entry.label == label]

    def pointing_at(self, index: int) -> Menu:
        return self._replace(cursor=index, focus=self.entries[index].label)

    def moved(self, step: int) -> Menu:
        """With the cursor on the next item that is enabled, going round at the ends."""
        count = len(self.entries)
        ahead = ((self.cursor + step * n) % count for n in range(1, count + 1))
        index = next((each for each in ahead if self.entries[each].enabled), None)
        return self if index is None else self.pointing_at(index)

    def settled(self) -> Menu:
        """With the cursor on a usable item, now that all of this tick's are known."""
        if not self.entries:
            return self._replace(focus="")
        index = min(self.cursor, len(self.entries) - 1)
        if self.entries[index].label != self.focus:
            index = min(self.items_named(self.focus), key=lambda each: abs(each - self.cursor), default=index)
        menu = self.pointing_at(index)
        return menu if self.entries[index].enabled else menu._replace(focus="").moved(1)
