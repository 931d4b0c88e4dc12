"""Random play, and the same play given to the engine and to the reference."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from unittest.mock import patch

import cavort
from cavort.compiler import layout
from cavort.language.build import build
from cavort.language.parser import parse
from cavort.language.resolve.collections import folding
from cavort.project.data_folder import DataFolder
from cavort.project.loading import vocabulary
from tests.reference import interpreter
from tests.reference.recipes import BUTTONS
from tests.reference.values import from_engine, written

FOLDER = Path(__file__).parent  # its data/ has the tables that random machines read
_vocabulary = cache(vocabulary)


def load(text):
    errors = []
    return build([parse(text, "random.fsm", errors)], _vocabulary(), errors, DataFolder(FOLDER)).checked()


def load_unfolded(text):
    """For the reference, which would otherwise take the engine's word for `sorted([2, 1])`."""
    with patch.object(folding, "folded", lambda term, *_: term):
        return load(text)


@dataclass(frozen=True)
class Cue:
    """What the outside does before one tick. `who` counts round the living actors."""

    held: frozenset
    axes: dict
    senses: list  # (who, name, value)
    events: list  # (who, name, payload)


def random_cues(seed, ticks):
    dice = Random(f"cues {seed}")
    buttons = [*BUTTONS, *(f"p2.{name}" for name in BUTTONS)]
    busy = dice.choice((0.05, 0.15, 0.3))
    held, script_player = frozenset(), []
    for _ in range(ticks):
        held ^= {name for name in buttons if dice.random() < busy * (1 + (name in held))}
        axes = {name: dice.uniform(-1, 1) for name in ("stick", "p2.stick") if dice.random() < 0.5}
        changes = [("floor", dice.random() < 0.5), ("distance", float(dice.randint(0, 5)))]
        messages = [("ping", {}), ("hit", {"damage": float(dice.randint(0, 3))}), ("hit", {})]
        senses = [(dice.randrange(12), *each) for each in changes if dice.random() < 0.5]
        events = [(dice.randrange(12), *each) for each in dice.sample(messages, 3) if dice.random() < 0.2]
        script_player.append(Cue(held, axes, senses, events))
    return script_player


def _cast(program):
    return [*program.models, "main"] if "extra" in program.models else list(program.models)


class Engine:
    """`step` gives all that can be seen after a tick: printed lines, actors and `game.` values."""

    def __init__(self, library, seed):
        self.program, self.world = library.program, cavort.World(seed)
        for name in _cast(self.program):
            self.world.spawn(library.machines[name])

    def step(self, cue):
        world = self.world
        if actors := world.actors:
            for who, name, value in cue.senses:
                actors[who % len(actors)][name] = value
            for who, name, payload in cue.events:
                if name in self.program.models["main"].events:
                    actors[who % len(actors)].send(name, **payload)
        printed = [(each.actor.id, *each.values) for each in world.step(cue.held, cue.axes)]
        rows = [
            _row(
                actor,
                actor.machine.model,
                lambda name, actor=actor: from_engine(getattr(actor, layout.own(name))),
            )
            for actor in world.actors
        ]
        return (
            printed,
            rows,
            {name: written(from_engine(world.sim.values[name])) for name in self.program.game},
        )


class Reference:
    def __init__(self, program, seed):
        self.program, self.world = program, interpreter.World(program, seed)
        for name in _cast(program):
            self.world.spawn(name)

    def step(self, cue):
        world = self.world
        if actors := self._started():
            for who, name, value in cue.senses:
                actors[who % len(actors)].values[name] = value
            for who, name, payload in cue.events:
                actors[who % len(actors)].send(name, **payload)
        printed = world.step(cue.held, cue.axes)
        rows = [_row(actor, actor.model, actor.values.get) for actor in self._started()]
        return printed, rows, {name: written(value) for name, value in world.game.items()}

    def _started(self):
        return [actor for actor in self.world.actors if actor.started]


def _row(actor, model, read):
    variables = {each.name: written(read(each.name)) for each in model.declared("var")}
    return repr(actor), actor.state, variables
