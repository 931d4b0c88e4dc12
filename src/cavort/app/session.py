"""One run of a game: its world, where each tick's inputs come from, and what the script expects."""

from __future__ import annotations

from cavort.app.cues import Cues, Hold
from cavort.app.loading import Game
from cavort.formats.script import Script
from cavort.machine.findings import Finding
from cavort.world.simulation import Effect
from cavort.world.world import World


class Session:
    def __init__(self, game: Game, script: Script | None = None, seed: int | None = None) -> None:
        self.game = game
        self.cues = Cues(script or Script(), game)
        self.seed = seed if seed is not None else self.cues.seed or 0
        self.world = World(self.seed)
        self.first = self.world.spawn(game.first)
        self._senses = game.first.model.declared("sense") if game.lone else []

    def next_hold(self, live: frozenset[str] | None = None) -> Hold:
        """The script's inputs while it lasts; then, if there is a player, the player's buttons."""
        hold = self.cues.hold(self.world.tick)
        if live is None or self.world.tick < self.cues.length:
            return hold
        return Hold(live, {}, hold.senses)

    def step(self, hold: Hold) -> list[Effect]:
        for sense in self._senses:
            self.first[sense.name] = hold.senses.get(sense.name, sense.default)
        for delivery in self.cues.deliveries.get(self.world.tick, ()):
            delivery.send(self.world)
        return self.world.step(hold.buttons, hold.axes)

    def failures(self) -> list[Finding]:
        """The expectations that the tick just run has not met."""
        checks = self.cues.checks.get(self.world.tick - 1, ())
        return [failure for check in checks if (failure := check.failure(self.world))]
