"""The menu of a scene, and the gathering of its items during a tick."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from typing import Any

from cavort.kits.screens.draw_commands import ShownMenu
from cavort.kits.screens.menu import Entry, Gesture, ItemId, Kind, Menu
from cavort.kits.screens.scrolling import laid_out
from cavort.runtime.input_state import Pad
from cavort.runtime.scenes import Scene, SceneState

_NOTHING = Gesture()


class MenuBuilder:
    """This tick's items so far. Adding one, or asking about one, takes no longer when there are many."""

    def __init__(self, menu: Menu) -> None:
        self.entries: list[Entry] = []
        self.indexes: dict[ItemId, list[int]] = {}
        self.first_enabled: Entry | None = None
        self.was = menu.entries[menu.cursor] if menu.entries else None  # under the cursor
        self.target = menu.cursor  # the index of the item that the player is using, or -1 until it comes
        # Which it is of the items with its id. A label may change on any tick, so it is no guide.
        self.nth: int | None = None
        if self.was and (self.was.has_own_id or self.was.kind is Kind.TEXT):  # typing is never lost
            self.nth = bisect_left(menu.items_with(self.was.id), menu.cursor)
            self.target = -1 if self.was.has_own_id else menu.cursor


class MenuState(SceneState):
    """The menu of the state that owns a scene."""

    menu: Menu | None = None  # while there is a builder, its items are those of the last tick
    # These last only for a tick.
    builder: MenuBuilder | None = None
    taken: Pad | None = None  # the buttons that the on-screen keyboard keeps from the machines

    def begin(self, menu: Menu) -> None:
        self.menu, self.builder = menu, MenuBuilder(menu)

    def gesture_for(self, id: ItemId) -> Gesture:
        """What the player is doing to the next item, which has this id."""
        assert self.menu
        builder = self.builder or self._reopen(self.menu, self.menu.entries)
        if builder.was and id == builder.was.id and len(builder.indexes.get(id, ())) == builder.nth:
            builder.target = len(builder.entries)
        return self.menu.gesture if builder.target == len(builder.entries) else _NOTHING

    def _reopen(self, menu: Menu, entries: Iterable[Entry]) -> MenuBuilder:
        """A menu that `enter:` began between two ticks may gain more items on the next."""
        self.builder = MenuBuilder(menu)
        for entry in entries:
            self.add(entry, chosen=False)
        return self.builder

    def add(self, entry: Entry, *, chosen: bool) -> None:
        assert self.menu and self.builder
        builder = self.builder
        builder.indexes.setdefault(entry.id, []).append(len(builder.entries))
        builder.entries.append(entry)
        if entry.enabled and not builder.first_enabled:
            builder.first_enabled = entry
        if chosen:
            self.menu = self.menu._replace(chosen=entry.id)

    @property
    def cursor_id(self) -> ItemId:
        """On a menu's first tick, it is that of the item on which the cursor will start."""
        if self.menu and self.menu.focus is not None:
            return self.menu.focus
        if self.builder and self.builder.entries:
            return (self.builder.first_enabled or self.builder.entries[0]).id
        return ""

    def finish(self) -> Menu | None:
        """The menu with the items that have been gathered, and its cursor in view."""
        self.menu, self.builder, self.taken = self._finished(), None, None
        return self.menu

    def _finished(self) -> Menu | None:
        menu, builder = self.menu, self.builder
        if not (menu and builder):
            return menu
        cursor = menu.cursor if builder.target < 0 else builder.target
        return laid_out(menu._replace(entries=tuple(builder.entries), cursor=cursor).settled(builder.was))

    def save(self) -> Any:
        return self.menu, self.builder and tuple(self.builder.entries)

    def load(self, saved: Any) -> None:
        (self.menu, entries), self.builder, self.taken = saved, None, None
        if self.menu and entries is not None:
            self._reopen(self.menu, entries)

    def end_tick(self, now: float, suspended: bool) -> None:
        if self.builder:  # its screen has been frozen or suspended since
            self.finish()

    def draw(self) -> Iterable[ShownMenu]:
        return (ShownMenu(menu),) if (menu := self._finished()) and menu.shown else ()


def menu_in(scene: Scene) -> Menu | None:
    state = scene.find(MenuState)
    return state.menu if state else None
