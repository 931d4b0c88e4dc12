"""The keyboard that a text field opens for a pad, a mouse or a finger: its keys, and what they do."""

from __future__ import annotations

from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from cavort.kits.screens.menu import PADDING, Box, Gesture, Menu
from cavort.runtime.input_state import BACKSPACE, ENTER, ESCAPE, Pad

NEXT_PAGE = "\f"
_COLUMNS, _PAGE_SIZE = 10, 40
_PAGES = (
    f"{ascii_uppercase}-.!?{digits}",
    f"{ascii_lowercase}_,'&{digits}",
    "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØŒÙÚÛÜÝŠŽČŁ+*#@()/",
    'àáâãäåæçèéêëìíîïñòóôõöøœùúûüýšžčłß:;=<>"',
)


class Key(NamedTuple):
    types: str
    row: int
    column: int
    span: int = 1  # in columns


class Keyboard(NamedTuple):
    frame: Box
    keys: tuple[Key, ...]
    boxes: tuple[Box, ...]
    next_page: str  # its letters


def is_open(menu: Menu) -> bool:
    return menu.editing is not None and menu.editing.key is not None


@lru_cache(maxsize=16)
def _pages(letters: str) -> tuple[str, ...]:
    own = "".join(dict.fromkeys(letters.replace(" ", "")))
    return tuple(own[at : at + _PAGE_SIZE] for at in range(0, len(own), _PAGE_SIZE)) or _PAGES


@lru_cache(maxsize=16)
def _keys(letters: str, page: int) -> tuple[Key, ...]:
    """The letters in rows, and below them the keys that are on every page. The last of all is Enter."""
    pages = _pages(letters)
    keys = [Key(each, *divmod(at, _COLUMNS)) for at, each in enumerate(pages[page % len(pages)])]
    spans = {NEXT_PAGE: 2 * (len(pages) > 1), " ": 4 * (not letters or " " in letters)}
    rest = (_COLUMNS - sum(spans.values())) // 2
    row, column = -(-len(pages[0]) // _COLUMNS), 0
    for types, span in (spans | {BACKSPACE: rest, ENTER: rest}).items():
        keys += [Key(types, row, column, span)] * bool(span)
        column += span
    return tuple(keys)


def layout(menu: Menu) -> Keyboard:
    """Below its field if there is room, or else above it."""
    assert menu.editing
    letters, page, view = menu.entries[menu.cursor].letters, menu.editing.page, menu.style.view
    keys, pages, field = _keys(letters, page), _pages(letters), menu.boxes()[menu.cursor]
    rows, above, below = keys[-1].row + 1, field.y - PADDING - 1, field.y + field.height + PADDING + 1
    room = max(above, view[1] - below) - 2 * PADDING
    tall = max(min(menu.style.row_height + 1, room // rows), menu.style.row_height - 2)
    wide = max(min(menu.style.row_height + 2, (view[0] - 2 * PADDING) // _COLUMNS), 1)
    width, height = _COLUMNS * wide + 2 * PADDING - 1, rows * tall + 2 * PADDING - 1
    x = max(min((field.x + (field.width - width) / 2) // 1, view[0] - width), 0)
    y = below if below + height <= view[1] or view[1] - below >= above else above - height
    y = max(min(y // 1, view[1] - height), 0)
    boxes = (
        Box(x + PADDING + k.column * wide, y + PADDING + k.row * tall, k.span * wide, tall) for k in keys
    )
    return Keyboard(Box(x, y, width, height), keys, tuple(boxes), pages[(page + 1) % len(pages)])


def key_under_cursor(menu: Menu, keyboard: Keyboard) -> int:
    assert menu.editing and menu.editing.key is not None
    return min(menu.editing.key, len(keyboard.keys) - 1)  # the game may have changed the letters


def steered(menu: Menu, pad: Pad, direction: tuple[bool, int] | None, *, stirred: bool) -> Menu:
    assert menu.editing
    editing, entry, keyboard = menu.editing, menu.entries[menu.cursor], layout(menu)
    key, is_pressed = key_under_cursor(menu, keyboard), "confirm" in pad.pressed
    if direction:
        key = _neighbour(keyboard.keys, key, *direction)
    if (clicked := "click" in pad.pressed) or stirred:
        under = [index for index, box in enumerate(keyboard.boxes) if box.holds(*menu.pointer)]
        if clicked and not any(
            box.holds(*menu.pointer) for box in (keyboard.frame, menu.boxes()[menu.cursor])
        ):
            return menu._replace(editing=editing._replace(key=None))
        if under:
            key, is_pressed = under[0], is_pressed or clicked
    typed = keyboard.keys[key].types if is_pressed else ""
    if "back" in pad.pressed:
        typed = BACKSPACE if entry.value else ESCAPE
    if typed == NEXT_PAGE:
        page = (editing.page + 1) % len(_pages(entry.letters))
        key += len(_keys(entry.letters, page)) - len(keyboard.keys)
        return menu._replace(editing=editing._replace(key=key, page=page))
    if typed >= " " and not clicked and len(str(entry.value)) + 1 >= entry.length:
        key = len(keyboard.keys) - 1  # the field is full, so one more press ends it
    return menu._replace(editing=editing._replace(key=key), gesture=Gesture(typed=typed))


def _neighbour(keys: tuple[Key, ...], index: int, horizontal: bool, step: int) -> int:
    """It goes round at the edges."""
    here = keys[index]
    if horizontal:
        row = [at for at, each in enumerate(keys) if each.row == here.row]
        return row[(row.index(index) + step) % len(row)]
    rows = sorted({each.row for each in keys})
    wanted, column = rows[(rows.index(here.row) + step) % len(rows)], here.column + here.span // 2
    return max(at for at, each in enumerate(keys) if each.row == wanted and each.column <= column)
