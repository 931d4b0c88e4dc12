"""What one tick's buttons and pointer do to a menu, as the player last saw it."""

from __future__ import annotations

from cavort.kits.screens.menu import Gesture, Kind, Menu
from cavort.runtime.input_state import Pad

# A held direction acts again after this many ticks, and then at this interval.
REPEAT_DELAY, REPEAT_INTERVAL = 20, 6
# Whether each is horizontal, and which way it goes.
_DIRECTIONS = {
    "menu_up": (False, -1),
    "menu_down": (False, 1),
    "menu_left": (True, -1),
    "menu_right": (True, 1),
}
_ADJUSTABLE = (Kind.SLIDER, Kind.TOGGLE, Kind.CHOICE)


def steered(menu: Menu, pad: Pad, *, fresh: bool) -> Menu:
    """A `fresh` menu has just appeared, so whatever is down was meant for the screen before."""
    pointer = pad.axes.get("pointer_x", 0.0), pad.axes.get("pointer_y", 0.0)
    stirred = pointer != menu.pointer
    menu = menu._replace(pointer=pointer, gesture=Gesture(), chosen=None)
    if fresh or not menu.entries:
        return menu._replace(held="", held_ticks=0, dragging=False)
    if menu.dragging and "click" in pad.held and menu.entries[menu.cursor].kind is Kind.SLIDER:
        return _dragged(menu)
    menu = _by_buttons(menu._replace(dragging=False), pad)
    clicked = "click" in pad.pressed
    return _by_pointer(menu, clicked) if clicked or stirred else menu


def _by_buttons(menu: Menu, pad: Pad) -> Menu:
    if pressed := next((name for name in _DIRECTIONS if name in pad.pressed), ""):
        menu = _stepped(menu._replace(held=pressed, held_ticks=0), pressed)
    elif menu.held in pad.held:
        menu = menu._replace(held_ticks=menu.held_ticks + 1)
        if menu.held_ticks >= REPEAT_DELAY and (menu.held_ticks - REPEAT_DELAY) % REPEAT_INTERVAL == 0:
            menu = _stepped(menu, menu.held)
    else:
        menu = menu._replace(held="", held_ticks=0)
    return menu._replace(gesture=Gesture(confirm=True)) if "confirm" in pad.pressed else menu


def _stepped(menu: Menu, direction: str) -> Menu:
    horizontal, step = _DIRECTIONS[direction]
    kind = menu.entries[menu.cursor].kind
    if horizontal == menu.style.row:
        return menu.moved(step)
    if kind in _ADJUSTABLE:
        flickers = kind is Kind.TOGGLE and menu.held_ticks
        return menu if flickers else menu._replace(gesture=Gesture(step=step if horizontal else -step))
    # Areas can lie anywhere, so every direction must lead to them and away.
    return menu.moved(step) if any(entry.area for entry in menu.entries) else menu


def _by_pointer(menu: Menu, clicked: bool) -> Menu:
    boxes = menu.boxes()
    under = [n for n, box in enumerate(boxes) if box.holds(*menu.pointer) and menu.entries[n].enabled]
    if not under:
        return menu
    menu = menu.pointing_at(under[-1])
    if not clicked:
        return menu
    kind, track, x = menu.entries[menu.cursor].kind, boxes[menu.cursor].track, menu.pointer[0]
    if kind is Kind.SLIDER:
        # The knob overhangs the track's end.
        return _dragged(menu) if x >= track.x - 3 else menu
    if kind is Kind.CHOICE and track.x - 3 <= x < track.x + track.width / 3:
        return menu._replace(gesture=Gesture(step=-1))
    return menu._replace(gesture=Gesture(confirm=True))


def _dragged(menu: Menu) -> Menu:
    track = menu.boxes()[menu.cursor].track
    share = (menu.pointer[0] - track.x) / max(track.width - 1, 1)
    return menu._replace(dragging=True, gesture=Gesture(share=share))
