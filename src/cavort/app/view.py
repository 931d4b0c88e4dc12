"""What a session looks like. A lone machine also shows its state, variables and keys."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from cavort.app.bindings import Bindings
from cavort.app.session import Session
from cavort.machine.values import spell
from cavort.world.picture import compose

if TYPE_CHECKING:
    from cavort.media.painter import Canvas, Painter


class View:
    def __init__(self, session: Session, debug: bool = False) -> None:
        self._session = session
        self.debug = debug
        self.perspective = session.game.settings.perspective
        self.bindings = Bindings(session.game)

    @cached_property
    def _painter(self) -> Painter:
        # Imported on first use, so that a run without pictures never loads pygame.
        from cavort.media.painter import Painter

        painter = Painter(self._session.game.library.assets)
        painter.binding_label = self.bindings.label
        return painter

    def draw(self) -> Canvas:
        world = self._session.world
        self._painter.backdrops.perspective = self.perspective
        canvas = self._painter.paint(compose(world.sim, self.debug), world.tick)
        if self._session.game.lone:
            self._painter.caption(*self._status())
        return canvas

    def save(self, path: Path) -> None:
        from cavort.media.painter import save_picture

        save_picture(self.draw(), path)

    def _status(self) -> tuple[str, str]:
        actor = self._session.first
        heading = f"{actor.machine.name}: {actor.state if actor.alive else 'removed'}"
        values = {each.name: actor[each.name] for each in actor.machine.model.declared("var", "sense")}
        lines = [
            f"{name} = {spell(round(v, 2) if isinstance(v, float) else v)}" for name, v in values.items()
        ]
        names = (each.name for each in actor.machine.model.inputs)
        keys = [f"{name}: {self.bindings.label(name)}" for name in names if self.bindings.table.get(name)]
        return "\n".join([heading, *lines]), "\n".join(keys)
