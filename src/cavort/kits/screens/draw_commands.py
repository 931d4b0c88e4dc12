"""What the kit hands to its own renderer."""

from __future__ import annotations

from typing import NamedTuple

from cavort.kits.screens.menu import Menu
from cavort.runtime.camera import Camera


class ShownMenu(NamedTuple):
    """The draw command for a menu. It is in view pixels."""

    menu: Menu
    camera: Camera = Camera()
