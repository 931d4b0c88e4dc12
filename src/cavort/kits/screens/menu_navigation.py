"""What one tick's buttons, pointer and typing do to a menu, as the player last saw it."""

from __future__ import annotations

from cavort.kits.screens import onscreen_keyboard, scrolling
from cavort.kits.screens.menu import Editing, Gesture, Grip, Kind, Menu, row_width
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
# A press that moves so many pixels drags the list, and chooses nothing.
_SWIPE = 5


def steered(menu: Menu, pad: Pad, *, fresh: bool) -> Menu:
    """A `fresh` menu has just appeared, so whatever is down was meant for the screen before."""
    pointer = pad.axes.get("pointer_x", 0.0), pad.axes.get("pointer_y", 0.0)
    stirred = pointer != menu.pointer
    menu = menu._replace(pointer=pointer, gesture=Gesture(), chosen=None)
    if fresh or not menu.entries:
        return menu._replace(held="", held_ticks=0, grip=None, editing=None)
    if onscreen_keyboard.is_open(menu) and not pad.typed:
        menu, direction = _repeating(menu, pad)
        return onscreen_keyboard.steered(menu, pad, _DIRECTIONS.get(direction), stirred=stirred)
    if menu.grip and (gripped := _gripped(menu, menu.grip, pad)):
        return gripped
    menu, direction = _repeating(menu._replace(grip=None), pad)
    if direction:
        menu = _stepped(menu, direction)
    if "confirm" in pad.pressed:
        menu = menu._replace(gesture=Gesture(confirm=True))
    if pad.scroll and menu.scroll:
        menu, stirred = scrolling.scrolled_to(menu, menu.scroll.first + pad.scroll), True
    if "click" in pad.pressed:
        menu = _pressed(menu)
    elif stirred and not menu.editing:  # a nudged mouse must not turn the rest of a name into commands
        menu = _hovered(menu) or menu
    return _typed_into(menu, pad.typed) if menu.current and menu.current.kind is Kind.TEXT else menu


def _repeating(menu: Menu, pad: Pad) -> tuple[Menu, str]:
    """With the direction that acts on this tick, if any."""
    if pressed := next((name for name in _DIRECTIONS if name in pad.pressed), ""):
        return menu._replace(held=pressed, held_ticks=0), pressed
    if menu.held not in pad.held:
        return menu._replace(held="", held_ticks=0), ""
    ticks = menu.held_ticks + 1
    return menu._replace(held_ticks=ticks), menu.held if _repeats(ticks) else ""


def _repeats(ticks: int) -> bool:
    return ticks >= REPEAT_DELAY and (ticks - REPEAT_DELAY) % REPEAT_INTERVAL == 0


def _stepped(menu: Menu, direction: str) -> Menu:
    horizontal, step = _DIRECTIONS[direction]
    kind = menu.entries[menu.cursor].kind
    if horizontal == menu.style.row:
        return scrolling.stepped(menu, step)
    if kind in _ADJUSTABLE:
        flickers = kind is Kind.TOGGLE and menu.held_ticks
        return menu if flickers else menu._replace(gesture=Gesture(step=step if horizontal else -step))
    # Areas can lie anywhere, so every direction must lead to them and away.
    return scrolling.stepped(menu, step) if any(entry.area for entry in menu.entries) else menu


def _typed_into(menu: Menu, typed: str) -> Menu:
    """A keyboard types straight into the field. Choosing the field opens the on-screen keyboard."""
    before = menu.editing.before if menu.editing else str(menu.entries[menu.cursor].value)
    if typed:
        return menu._replace(editing=Editing(before), gesture=Gesture(typed=typed))
    return menu._replace(editing=Editing(before, key=0), gesture=Gesture()) if menu.gesture.confirm else menu


def _hovered(menu: Menu) -> Menu | None:
    """With the cursor on the item under the pointer, if there is one."""
    under = [n for n, box in menu.boxes().items() if box.holds(*menu.pointer) and menu.entries[n].enabled]
    return menu.pointing_at(under[-1]) if under else None


def _pressed(menu: Menu) -> Menu:
    hovered, scroll = _hovered(menu), menu.scroll
    if hovered and _is_on_slider(hovered):
        return _dragged(hovered)
    if not scroll or (hovered and (not menu.style.rows or hovered.entries[hovered.cursor].area)):
        return _clicked(hovered, menu.pointer[0]) if hovered else menu
    if (track := scrolling.bar(menu)) and track.holds(*menu.pointer):
        return scrolling.with_thumb_at(menu._replace(grip=Grip("bar")), menu.pointer[1])
    if way := _arrow_under_pointer(menu):
        return scrolling.scrolled_to(menu._replace(grip=Grip("arrow")), scroll.first + way)
    if (frame := menu.frame) and frame.holds(*menu.pointer):
        # It may be the start of a swipe, so the item is chosen only when it is let go.
        return (hovered or menu)._replace(
            grip=Grip("item" if hovered else "list", menu.pointer, scroll.first)
        )
    return menu


def _gripped(menu: Menu, grip: Grip, pad: Pad) -> Menu | None:
    """None once the pointer holds nothing."""
    is_held = "click" in pad.held
    if grip.part == "item":
        # A script that lets go of everything has not moved the pointer to the corner.
        moved = abs(_dragged_by(menu, grip)) >= _SWIPE and not {"pointer_x", "pointer_y"}.isdisjoint(pad.axes)
        if not moved:
            return menu if is_held else _let_go(menu._replace(grip=None), grip)
        menu = menu._replace(grip=(grip := grip._replace(part="list")))
    elif not is_held:
        return None
    if grip.part == "slider":
        return _dragged(menu) if menu.entries[menu.cursor].kind is Kind.SLIDER else None
    if not menu.scroll:
        return None
    if grip.part == "bar":
        return scrolling.with_thumb_at(menu, menu.pointer[1])
    if grip.part == "arrow":
        way = _arrow_under_pointer(menu) if _repeats(grip.ticks + 1) else 0
        first = menu.scroll.first + way
        return scrolling.scrolled_to(menu._replace(grip=grip._replace(ticks=grip.ticks + 1)), first)
    style, total = menu.style, menu.scroll.total
    pitch = max(row_width(style.width, menu.scroll.shown), 1.0) if style.row else style.row_height
    return scrolling.scrolled_to(
        menu, grip.first - round(max(-total, min(_dragged_by(menu, grip) / pitch, total)))
    )


def _dragged_by(menu: Menu, grip: Grip) -> float:
    axis = 0 if menu.style.row else 1
    return menu.pointer[axis] - grip.at[axis]


def _let_go(menu: Menu, grip: Grip) -> Menu:
    box = menu.boxes().get(menu.cursor)
    if not (menu.current and box and box.holds(*grip.at)):
        return menu  # the items have changed under the finger
    menu = _clicked(menu, grip.at[0])
    return _typed_into(menu, "") if menu.entries[menu.cursor].kind is Kind.TEXT else menu


def _arrow_under_pointer(menu: Menu) -> int:
    return next((way for way, box in scrolling.arrows(menu).items() if box.holds(*menu.pointer)), 0)


def _is_on_slider(menu: Menu) -> bool:
    # The knob overhangs the track's end.
    is_slider = menu.entries[menu.cursor].kind is Kind.SLIDER
    return is_slider and menu.pointer[0] >= menu.boxes()[menu.cursor].track.x - 3


def _clicked(menu: Menu, x: float) -> Menu:
    kind, track = menu.entries[menu.cursor].kind, menu.boxes()[menu.cursor].track
    if kind is Kind.SLIDER:
        return menu
    if kind is Kind.CHOICE and track.x - 3 <= x < track.x + track.width / 3:
        return menu._replace(gesture=Gesture(step=-1))
    return menu._replace(gesture=Gesture(confirm=True))


def _dragged(menu: Menu) -> Menu:
    track = menu.boxes()[menu.cursor].track
    share = (menu.pointer[0] - track.x) / max(track.width - 1, 1)
    return menu._replace(grip=Grip("slider"), gesture=Gesture(share=share))
