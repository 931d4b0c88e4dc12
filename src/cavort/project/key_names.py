"""The names of keys and other controls, as plain data, so that bindings can be checked without pygame.

A key stands for a position, and is what a US keyboard shows there: `w` is the key marked Z on AZERTY.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from string import ascii_lowercase


def _run(first: int, names: Iterable[str]) -> dict[str, tuple[int, ...]]:
    return {name: (code,) for code, name in enumerate(names, first)}


# The numbers are USB keyboard usages, which SDL calls scancodes. F11 is left out: it belongs to the window.
SCANCODES: Mapping[str, tuple[int, ...]] = {
    **_run(4, ascii_lowercase),
    **_run(30, "1234567890"),
    "enter": (40, 88),
    **_run(41, ["escape", "backspace", "tab", "space", "minus", "equals", "left_bracket", "right_bracket"]),
    "backslash": (49, 50),
    **_run(51, ["semicolon", "apostrophe", "backquote", "comma", "period", "slash", "caps_lock"]),
    **_run(58, (f"f{number}" for number in range(1, 11))),
    "f12": (69,),
    **_run(72, ["pause", "insert", "home", "page_up", "delete", "end", "page_down"]),
    **_run(79, ["right", "left", "down", "up"]),
    **_run(84, (f"keypad_{name}" for name in ["divide", "multiply", "minus", "plus", "enter"])),
    **_run(89, (f"keypad_{name}" for name in [*"1234567890", "period"])),
    **_run(224, ["left_ctrl", "left_shift", "left_alt"]),
    **_run(228, ["right_ctrl", "right_shift", "right_alt"]),
    "ctrl": (224, 228),
    "shift": (225, 229),
    "alt": (226, 230),
}

KEY_NAMES: frozenset[str] = frozenset(SCANCODES)
# What keys are marked with on the player's layout, where that differs. The open window keeps it up to date.
KEY_CAPS: dict[str, str] = {}

# The most that Windows' XInput serves.
MAX_PADS = 4
# In SDL's order, and named by their place on an Xbox pad. `pad_ls` and `pad_rs` press the sticks in.
PAD_BUTTONS = (
    *(f"pad_{name}" for name in ("a", "b", "x", "y", "back", "guide", "start", "ls", "rs", "lb", "rb")),
    *(f"pad_{name}" for name in ("up", "down", "left", "right")),
)
PAD_AXES = ("stick_x", "stick_y", "right_stick_x", "right_stick_y", "left_trigger", "right_trigger")
# An axis as a button: which one, and which way.
PAD_DIRECTIONS: Mapping[str, tuple[str, int]] = {
    **{
        f"{stick}_{way}": (f"{stick}_{axis}", sign)
        for stick in ("stick", "right_stick")
        for way, axis, sign in (("left", "x", -1), ("right", "x", 1), ("up", "y", -1), ("down", "y", 1))
    },
    **{trigger: (trigger, 1) for trigger in PAD_AXES[4:]},
}
MOUSE_BUTTONS = ("mouse_left", "mouse_middle", "mouse_right")  # SDL counts them from 1
POINTER_AXES = ("pointer_x", "pointer_y")
LOOK_AXES = ("look_x", "look_y")

BUTTON_NAMES = frozenset({*KEY_NAMES, *PAD_BUTTONS, *PAD_DIRECTIONS, *MOUSE_BUTTONS})
CONTROL_NAMES = BUTTON_NAMES | frozenset(PAD_AXES)
_PAD_NAMES = frozenset({*PAD_BUTTONS, *PAD_DIRECTIONS, *PAD_AXES})


def is_pad(control: str) -> bool:
    """Whether it is on a pad, not the keyboard or mouse. A pair, such as `a/d`, goes by its first half."""
    return control.partition("/")[0] in _PAD_NAMES


def is_stick(control: str) -> bool:
    return "stick_" in control


def fits(control: str, *, axis: bool) -> bool:
    """Whether it can drive an axis input, or else a button."""
    return control in PAD_AXES or "/" in control if axis else control in BUTTON_NAMES


def overlap(one: str, other: str) -> bool:
    """Whether one key or button can be both, as with `shift` and `left_shift`."""
    return one == other or not set(SCANCODES.get(one, ())).isdisjoint(SCANCODES.get(other, ()))


def label(control: str, translated: Callable[[str], str] = lambda control: "") -> str:
    """What the player reads: `Space`, `Pad LB`, `A/D`. `translated` may give a name of its own."""
    if "/" in control:
        return "/".join(label(each, translated) for each in control.split("/"))
    control = KEY_CAPS.get(control, control)
    if own := translated(control):
        return own
    if len(control) == 1:
        return control.upper() if control not in "ßµ" else control
    words = control.split("_")
    return " ".join(word.upper() if word in ("lb", "rb", "ls", "rs") else word.title() for word in words)
