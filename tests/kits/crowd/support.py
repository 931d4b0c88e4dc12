"""The same machine as a crowd and as ordinary actors, side by side."""

import textwrap

import numpy as np

import cavort
from cavort.language.build import build_program
from cavort.project.loading import vocabulary
from cavort.runtime.library import Library


def machine(text):
    library = Library(build_program(textwrap.dedent(text).lstrip("\n"), "m.fsm", vocabulary()))
    return next(iter(library.machines.values()))


def bits(value):
    """Tells 0 from -0, and takes one NaN for another."""
    return value.id if isinstance(value, cavort.Actor) else 0 if value is None else repr(value)


class Twins:
    """One world of ordinary actors, and one with a crowd for each number of threads."""

    def __init__(self, kind, size, seed=0, threads=(1,), **values):
        self.variables = kind.model.declared("var", "sense")
        self.worlds = [cavort.World(seed) for _ in range(1 + len(threads))]
        columns = {name: np.broadcast_to(each, size) for name, each in values.items()}
        self.actors = [
            self.worlds[0].spawn(kind, **{name: column[at] for name, column in columns.items()})
            for at in range(size)
        ]
        self.crowds = [cavort.Crowd(world, kind, size, **values) for world in self.worlds[1:]]
        for crowd, count in zip(self.crowds, threads, strict=True):
            crowd.threads = count
        self.visited = set()
        self.compare()

    def set(self, name, values):
        for actor, value in zip(self.actors, values, strict=True):
            actor[name] = value
        for crowd in self.crowds:
            crowd[name] = values

    def step(self, held=(), axes=None, **game):
        for world in self.worlds:
            for name, value in game.items():
                world[name] = value
            world.step(held, axes)
        self.compare()

    def compare(self):
        states = [actor.state for actor in self.actors]
        self.visited |= set(states)
        living = [at for at, actor in enumerate(self.actors) if actor.alive]
        for crowd in self.crowds:
            tick = f"after {self.worlds[0].tick} ticks"
            assert list(crowd.ids) == [actor.id for actor in self.actors]
            assert crowd.states == states, tick
            assert np.flatnonzero(crowd.alive).tolist() == living, tick
            for each in self.variables:
                if each.type.name != "string":
                    column = crowd[each.name].tolist()
                    ours = [column[at] if each.type.name == "actor" else bits(column[at]) for at in living]
                    theirs = [bits(getattr(self.actors[at], f"v_{each.name}")) for at in living]
                    assert ours == theirs, f"`{each.name}` {tick}"
