"""One run of a game: its world, where each tick's inputs come from, and what the script expects."""

from __future__ import annotations

from collections.abc import Mapping

from cavort.app.cues import Cues, Hold, apply_edit
from cavort.app.loading import Game
from cavort.formats.script import Script, parse_script
from cavort.machine.findings import CavortError, Finding
from cavort.machine.values import Value
from cavort.world.simulation import Effect
from cavort.world.world import World


class Session:
    def __init__(
        self,
        game: Game,
        script: Script | None = None,
        seed: int | None = None,
        start: Mapping[str, Value] | None = None,
    ) -> None:
        """`start` has `game.` values from outside, which the first screen finds in place."""
        self.game, self.script = game, script
        self.cues = Cues(script or Script(), game)
        self.seed = seed if seed is not None else self.cues.seed or 0
        self.world = World(self.seed)
        self.start = {**self.cues.start, **(start or {}), **game.start}
        self.world.sim.values.update(self.start)
        self.first = self.world.spawn(game.first)
        self.senses = game.first.model.declared("sense") if game.lone else []

    @property
    def scripted(self) -> bool:
        """Whether the next tick's inputs are the script's."""
        return self.world.tick < self.cues.length

    def next_hold(self, live: Hold | None = None) -> Hold:
        """The script's inputs while it lasts; then, if there is a player, the player's."""
        hold = self.cues.hold(self.world.tick)
        return hold if live is None or self.scripted else Hold(live.buttons, live.axes, hold.senses)

    def step(self, hold: Hold, values: Mapping[str, Value] | None = None) -> list[Effect]:
        """Run a tick, after setting the script's values and then these `game.` values."""
        for edit in self.cues.edits.get(self.world.tick, ()):
            apply_edit(edit, self.world)
        for name, value in (values or {}).items():
            self.world[name] = value
        for sense in self.senses:
            self.first[sense.name] = hold.senses.get(sense.name, sense.default)
        for delivery in self.cues.deliveries.get(self.world.tick, ()):
            delivery.send(self.world)
        return self.world.step(hold.buttons, hold.axes)

    def failures(self) -> list[Finding]:
        """The expectations that the tick just run has not met."""
        checks = self.cues.checks.get(self.world.tick - 1, ())
        return [failure for check in checks if (failure := check.failure(self.world))]

    def meets(self, expectation: str) -> bool:
        """Whether a script could say this after `expect`, and it holds now."""
        try:
            [check] = Cues(parse_script(f"0 expect {expectation}", "<expect>"), self.game).checks[0]
            return check.failure(self.world) is None
        except CavortError:
            return False
