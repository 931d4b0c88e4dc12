"""Menus with more rows than show: which of them do, and where the arrows and the scroll bar lie."""

from __future__ import annotations

from bisect import bisect_left

from cavort.kits.screens.menu import PADDING, Box, Menu, Scroll

# A row that the view's edge cuts by no more than this can still be read.
_SLIVER = 4
# The arrows and the bar can be hit from this far outside the frame, since a finger is wider than they are.
_REACH = 6
_SHORTEST_THUMB = 6
_ARROW_TIP = 2  # reaches past the frame


def laid_out(menu: Menu) -> Menu:
    """With as many rows as it may show, and the cursor's among them."""
    style, rows, view_height = menu.style, menu.rows(), menu.style.view[1]
    y, count = style.y, min(style.rows or len(rows), len(rows))
    if cramped := not style.row and _is_cramped(menu, rows, count, view_height):
        y = max(min(y, view_height - style.row_height - 2 * PADDING), 0.0)
        count = min(max(int((view_height - y - 2 * PADDING - _ARROW_TIP) // style.row_height), 1), count)
    if count == len(rows) and not cramped:
        return menu._replace(scroll=None, parked=False) if menu.scroll else menu
    first = menu.scroll.first if menu.scroll else 0
    if menu.entries[menu.cursor].area is None:
        row = bisect_left(rows, menu.cursor)
        first = min(max(first, row - count + 1), row)
    return menu._replace(scroll=Scroll(min(first, len(rows) - count), count, len(rows), y, cramped))


def _is_cramped(menu: Menu, rows: list[int], count: int, view_height: int) -> bool:
    """Whether the view cuts rows off, and the game does not mean it to, as one that slides a menu in does."""
    height, top = menu.style.row_height, menu.style.y + PADDING

    def shows(row: int) -> bool:
        return -_SLIVER <= top + row * height <= view_height - height + _SLIVER

    if not count or (shows(0) and shows(count - 1)) or top >= view_height or top + count * height <= 0:
        return False
    is_tall = count * height + 2 * PADDING > view_height
    if not menu.slides:
        return is_tall or shows(0) or menu.style.rows > 0
    if menu.scroll and menu.scroll.cramped:
        return True
    return is_tall and not shows(bisect_left(rows, menu.cursor) - (menu.scroll.first if menu.scroll else 0))


def scrolled_to(menu: Menu, first: int) -> Menu:
    """The cursor comes along, so that it is never out of sight."""
    if not (scroll := menu.scroll):
        return menu
    menu = menu._replace(scroll=scroll._replace(first=min(max(first, 0), scroll.total - scroll.shown)))
    rows = menu.visible_rows()
    if menu.entries[menu.cursor].area or (menu.cursor in rows and menu.current):
        return menu
    nearest = min(rows, key=lambda each: (not menu.entries[each].enabled, abs(each - menu.cursor)))
    return menu.pointing_at(nearest)._replace(parked=not menu.entries[nearest].enabled)


def stepped(menu: Menu, step: int) -> Menu:
    """After a press towards the next item, or the one before."""
    moved, scroll = menu.moved(step), menu.scroll
    if not scroll:
        return moved
    if not moved.current:  # a list to read, and not to choose from
        return scrolled_to(menu, scroll.first + step)
    # The cursor passes over disabled rows, so those at either end would never come into view.
    enabled = [index for index, entry in enumerate(menu.entries) if entry.enabled]
    at_start, at_end = moved.cursor == enabled[0], moved.cursor == enabled[-1]
    if at_end and (step > 0 or not at_start):
        return moved._replace(scroll=scroll._replace(first=scroll.total - scroll.shown))
    return moved._replace(scroll=scroll._replace(first=0)) if at_start else moved


def arrows(menu: Menu) -> dict[int, Box]:
    """Where to press to scroll back (-1) or on (1), if there is more that way."""
    if not (menu.scroll and (frame := menu.frame)):
        return {}
    (x, y, width, height), scroll, depth = frame, menu.scroll, PADDING + _REACH
    if menu.style.row:
        boxes = Box(x - _REACH, y, depth, height), Box(x + width - PADDING, y, depth, height)
    else:
        boxes = Box(x, y - _REACH, width, depth), Box(x, y + height - PADDING, width, depth)
    more = scroll.first > 0, scroll.first + scroll.shown < scroll.total
    return {way: box for way, box, wanted in zip((-1, 1), boxes, more, strict=True) if wanted}


def bar(menu: Menu) -> Box | None:
    """Where to press for the scroll bar. It is drawn along the left of this."""
    scroll = menu.scroll
    if menu.style.row or not (scroll and scroll.shown < scroll.total and (frame := menu.frame)):
        return None
    return Box(
        frame.x + frame.width - PADDING, frame.y + PADDING, PADDING + _REACH, frame.height - 2 * PADDING
    )


def thumb(scroll: Scroll, track: Box) -> tuple[float, float]:
    """Its top and its height."""
    height = max(round(track.height * scroll.shown / scroll.total), _SHORTEST_THUMB)
    return track.y + round((track.height - height) * scroll.first / (scroll.total - scroll.shown)), height


def with_thumb_at(menu: Menu, y: float) -> Menu:
    if not (menu.scroll and (track := bar(menu))):
        return menu
    height = thumb(menu.scroll, track)[1]
    share = min(max((y - track.y - height / 2) / max(track.height - height - 1, 1), 0.0), 1.0)
    return scrolled_to(menu, round(share * (menu.scroll.total - menu.scroll.shown)))
