"""What a kit can tell the debugger, by defining any of these functions in its `debugger.py`.

`state_names(actor)`: its states with their depths, in place of the machine's.
`variables(actor)`: more values to show, by name.
`is_3d(actor)`: whether its x and y are no place on the screen.
`click_distances(world, x, positions)`: how far each actor is from a click, if the kit draws the view.
`warning(program)`: a line to show over the game.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from cavort.model.declarations import Kit, hooks

_modules = lru_cache(maxsize=64)(hooks)  # the overlay asks on every frame


def ask_kits(kits: Iterable[Kit], function: str, *arguments: object) -> list[Any]:
    """The answers of the kits that have this function, less any that is None."""
    modules = (each for each in _modules(tuple(kits), "debugger") if hasattr(each, function))
    return [answer for each in modules if (answer := getattr(each, function)(*arguments)) is not None]
