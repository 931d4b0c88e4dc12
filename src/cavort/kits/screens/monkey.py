"""For random play: the items of menus, and where their cursors are."""

from __future__ import annotations

from cavort.kits.screens.actions import menu_in
from cavort.kits.screens.menu import Box
from cavort.runtime.scenes import Scene


def click_targets(scene: Scene) -> list[Box] | None:
    menu = menu_in(scene)
    return menu.boxes() if menu and menu.shown and menu.entries else None


def visible_state(scene: Scene) -> int | None:
    menu = menu_in(scene)
    return menu.cursor if menu else None
