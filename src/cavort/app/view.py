"""What a session looks like. A lone machine also shows its state, variables and keys."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from cavort.app.bindings import Bindings
from cavort.app.loading import Game
from cavort.app.session import Session
from cavort.machine.values import spell
from cavort.world.picture import Item, compose

if TYPE_CHECKING:
    from cavort.media.painter import Canvas, Painter


class View:
    def __init__(self, session: Session, debug: bool = False) -> None:
        self.session = session
        self.debug = debug
        self.perspective = session.game.settings.perspective
        self.bindings = Bindings(session.game)
        self._painter: Painter | None = None
        self._assets = session.game.library.assets

    def rebind(self, game: Game) -> None:
        """For a new version of the game, which may have other inputs. The player's choices stay."""
        chosen, self.bindings = self.bindings.chosen, Bindings(game)
        self.bindings.adopt(chosen)

    def draw(self, more: Iterable[Item] = ()) -> Canvas:
        # Imported on first use, so that a run without pictures never loads pygame.
        from cavort.media.painter import Painter

        world, assets = self.session.world, self.session.game.library.assets
        if self._painter is None or assets is not self._assets:
            self._painter, self._assets = Painter(assets, self._painter), assets
        self._painter.binding_label = self.bindings.label
        self._painter.backdrops.perspective = self.perspective
        canvas = self._painter.paint([*compose(world.sim, self.debug), *more], world.tick)
        if self.session.game.lone:
            self._painter.caption(*self._status())
        return canvas

    def save(self, path: Path) -> None:
        from cavort.media.painter import save_picture

        save_picture(self.draw(), path)

    def _status(self) -> tuple[str, str]:
        actor = self.session.first
        heading = f"{actor.machine.name}: {actor.state if actor.alive else 'removed'}"
        values = {each.name: actor[each.name] for each in actor.machine.model.declared("var", "sense")}
        lines = [
            f"{name} = {spell(round(v, 2) if isinstance(v, float) else v)}" for name, v in values.items()
        ]
        names = (each.name for each in actor.machine.model.inputs)
        keys = [f"{name}: {self.bindings.label(name)}" for name in names if self.bindings.table.get(name)]
        return "\n".join([heading, *lines]), "\n".join(keys)
