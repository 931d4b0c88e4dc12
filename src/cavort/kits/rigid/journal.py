"""Rewinding. Box2D's inner state cannot be saved, so a scene keeps every order that its world has had.

A snapshot holds the newest entry. When the world is not at that entry, it is made again from all of them.
Rollback goes back a few ticks again and again, and often gives the same orders as before. Then the world that
it left is as good as the new one, and is kept at that tick to serve the next rollback.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from functools import partial
from itertools import dropwhile
from typing import TYPE_CHECKING

from cavort.kits.rigid.body import Body, Order
from cavort.kits.rigid.ground import edges_of, joined_edges_of, setting
from cavort.kits.rigid.journal_storage import Entry, after
from cavort.runtime.kit import KitContext
from cavort.runtime.scenes import Scene, SceneState

if TYPE_CHECKING:
    from cavort.kits.rigid.box2d_binding import Triple

# The longest rollback after which the old world is kept.
_RECENT_TICKS = 16


class Journal(SceneState):
    """A scene's newest entry, which is all that a snapshot holds, and the world that was made from it."""

    entry: Entry | None = None
    live: LiveWorld | None = None

    def save(self) -> Entry | None:
        return self.entry

    def load(self, saved: Entry | None) -> None:
        self.entry = saved

    def migrate(self, translate: object) -> None:
        """`hot_reload.py` builds the new world, once all its actors are there."""

    def level_opened(self) -> None:
        self.entry = None

    def drop_caches(self) -> None:
        self.live = None

    def restores_by_replay(self) -> bool:
        return self.entry is not None


def entry_of(room: Scene) -> Entry | None:
    journal = room.find(Journal)
    return journal.entry if journal else None


class LiveWorld:
    """A scene's Box2D world, with what has been read of it since its last step."""

    def __init__(self, context: KitContext, room: Scene) -> None:
        # Imported here, so that games without rigid bodies never load Box2D.
        from cavort.kits.rigid.box2d_world import Physics

        level = self.level = room.level
        self.scale = setting(level, "pixels_per_metre")
        edges, seconds = edges_of(level) if level else [], 1 / context.ticks_per_second
        self.physics = Physics(edges, self.scale, setting(level, "gravity"), seconds)
        if level and (neighbours := context.neighbours(room)):
            self.physics.joined_edges = partial(joined_edges_of, level, neighbours)
        self.poses: dict[Body, Triple] = {}
        self.motions: dict[Body, Triple] = {}
        self.senses: dict[Body, dict[str, object]] = {}
        self.at = entry_of(room)
        self._recent: deque[tuple[object, Sequence[Order]]] = deque(maxlen=_RECENT_TICKS)  # from which entry
        self._spare: LiveWorld | None = None
        self._ahead: deque[Sequence[Order]] = deque()  # the ticks that the spare has had, and this has not
        for steps, orders in self.at.lines() if self.at else ():
            for _ in range(steps):
                self.physics.step()
            self._obey(orders)

    def advance(self, room: Scene, orders: Sequence[Order]) -> None:
        journal = room.state(Journal)
        self._recent.append((journal.entry, orders))
        self.at = journal.entry = after(journal.entry, tuple(orders))
        self._obey(orders)
        self.physics.step()
        self.poses, self.motions, self.senses = {}, {}, {}
        if self._spare and self._ahead:
            self._catch_up(self._spare, orders)

    def _catch_up(self, spare: LiveWorld, orders: Sequence[Order]) -> None:
        # As text, since an actor that is spawned again after a rewind is another object.
        if repr(self._ahead.popleft()) != repr(orders):
            self._spare = None
        elif not self._ahead:
            spare.physics.recast({body.id: body for body in self.physics.bodies})
            spare.at, spare.poses, spare.motions, spare.senses = self.at, {}, {}, {}

    def rewound(self, context: KitContext, room: Scene) -> LiveWorld:
        """The world for the entry that the scene has been restored to."""
        spare, self._spare, entry = self._spare, None, entry_of(room)
        live = spare if spare and not self._ahead and spare.at is entry else LiveWorld(context, room)
        live._ahead = deque(
            orders for _, orders in dropwhile(lambda tick: tick[0] is not entry, self._recent)
        )
        live._spare = self if live._ahead else None
        self._recent.clear()
        return live

    def _obey(self, orders: Sequence[Order]) -> None:
        for name, *arguments in orders:
            getattr(self.physics, str(name))(*arguments)


def live_in(context: KitContext, room: Scene) -> LiveWorld:
    journal = room.state(Journal)
    live = journal.live
    if live is None or live.level is not room.level:
        live = journal.live = LiveWorld(context, room)
    elif live.at is not journal.entry:
        live = journal.live = live.rewound(context, room)
    return live
