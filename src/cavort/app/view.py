"""What a session looks like. A lone machine also shows its state, variables and keys."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from cavort.app.loading import Game
from cavort.app.session import Session
from cavort.app.settings import DEFAULT_BINDINGS
from cavort.machine.values import BOOLEAN, spell
from cavort.world.picture import compose

if TYPE_CHECKING:
    from cavort.media.painter import Canvas, Painter


def bindings_for(game: Game) -> dict[str, tuple[str, ...]]:
    """The keys of each button. A lone machine's other buttons get the digits."""
    machines = [game.first] if game.lone else game.library.machines.values()
    buttons = [v.name for machine in machines for v in machine.model.declared("input") if v.type == BOOLEAN]
    bindings = {name: DEFAULT_BINDINGS[name] for name in buttons if name in DEFAULT_BINDINGS}
    bindings |= game.settings.bindings
    if game.lone:
        unbound = (name for name in buttons if name not in bindings)
        bindings |= {name: (digit,) for name, digit in zip(unbound, "1234567890", strict=False)}
    return bindings


class View:
    def __init__(self, session: Session) -> None:
        self._session = session

    @cached_property
    def _painter(self) -> Painter:
        # Imported on first use, so that a run without pictures never loads pygame.
        from cavort.media.painter import Painter

        return Painter(self._session.game.library.assets)

    def draw(self) -> Canvas:
        world = self._session.world
        canvas = self._painter.paint(compose(world.sim), world.tick)
        if self._session.game.lone:
            self._painter.caption(*self._status())
        return canvas

    def save(self, path: Path) -> None:
        from cavort.media.painter import save_picture

        save_picture(self.draw(), path)

    def _status(self) -> tuple[str, str]:
        game, actor = self._session.game, self._session.first
        heading = f"{actor.machine.name}: {actor.state if actor.alive else 'removed'}"
        values = {each.name: actor[each.name] for each in actor.machine.model.declared("var", "sense")}
        lines = [
            f"{name} = {spell(round(v, 2) if isinstance(v, float) else v)}" for name, v in values.items()
        ]
        keys = [f"{name}: {keys[0]}" for name, keys in bindings_for(game).items() if keys]
        return "\n".join([heading, *lines]), "\n".join(keys)
