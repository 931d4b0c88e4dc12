"""Runs that can be gone through again."""

import textwrap

from cavort.devtools.explain.why import why
from cavort.formats.input_script.parser import read_script
from cavort.language.build import build_program
from cavort.project.loading import open_game, vocabulary
from cavort.runtime.library import Library
from cavort.runtime.world import World
from cavort.session.session import Session

_EVERY = 16


class Replay:
    """A `History`. `advance(tick)` runs that tick. It is played once at first, without any listener."""

    def __init__(self, world, advance, end):
        self.world, self._advance, self.end = world, advance, end
        self._saved = {}
        for tick in range(end):
            if tick % _EVERY == 0:
                self._saved[tick] = world.snapshot()
            self.step()

    def seek(self, tick):
        nearest = min(tick, self.end - 1) // _EVERY * _EVERY
        if not nearest <= self.world.tick <= tick:
            self.world.restore(self._saved[nearest])
        while self.world.tick < tick:
            self.step()

    def step(self):
        return self._advance(self.world.tick)

    def ask(self, tick, state=None, actor=None):
        return "\n".join(line.text for line in why(self, tick, actor, state))

    def leaves_no_trace(self, tick, state=None, actor=None):
        """The answer. The world that asking has left, with nothing restored, must be the one of that tick."""
        answer = self.ask(tick, state, actor)
        left_at, digest = self.world.tick, self.world.checksum()
        self.world.restore(self._saved[min(tick, left_at) // _EVERY * _EVERY])
        self.seek(left_at)
        assert self.world.checksum() == digest
        return answer


def holds_of(script):
    """From "3:; 2:jump right", which is three idle ticks and two with both held."""
    parts = (each.split(":") for each in script.split(";"))
    return [names.split() for count, names in parts for _ in range(int(count))]


def played(text, script, seed=0):
    """One actor of the first machine."""
    library = Library(build_program(textwrap.dedent(text).lstrip("\n"), "m.fsm", vocabulary()))
    world, holds = World(seed), holds_of(script)
    world.spawn(next(iter(library.machines.values())))
    return Replay(world, lambda tick: world.step(holds[tick]), len(holds))


def fought(bout, script):
    holds = holds_of(script)
    return Replay(bout.world, lambda tick: bout.world.step(holds[tick]), len(holds))


def scripted(path, most):
    """A game's own test script, for at most so many ticks."""
    session = Session(open_game([path.parents[1]]), read_script(path))
    return Replay(
        session.world,
        lambda _: session.advance(session.next_input()),
        min(session.script_player.length, most),
    )
