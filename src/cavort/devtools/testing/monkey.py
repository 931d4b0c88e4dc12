"""Random play: runs that look for problems, and the short script that shows each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from cavort.base.diagnostics import CavortError
from cavort.devtools.testing import softlock
from cavort.devtools.testing.failures import Problem, fault_of
from cavort.devtools.testing.input_sequence import IDLE, Plan, line_at, lines_of, plan_of
from cavort.devtools.testing.playback import Playback
from cavort.devtools.testing.random_input import RandomInput
from cavort.devtools.testing.shrink import Frames, shrink
from cavort.formats.input_script.parser import parse_script
from cavort.project.loading import Game

# Ticks between looks at a run: a picture is drawn, and suspects are noted.
_GLANCE = 10
# A suspect is tried after so many ticks, and again each time that its wait has doubled.
_SUSPICION = 120
# The most ticks that are played to shorten one script.
_EFFORT = 100_000


@dataclass(frozen=True, slots=True)
class Find:
    problem: Problem
    plan: Plan
    seed: int  # of the run that met it


def play(game: Game, seed: int, ticks: int, tests: Sequence[Plan]) -> list[Find]:
    """One run. Those of odd seeds start somewhere in one of the `tests`."""
    random, plan = Random(seed), Plan(seed)
    if tests and seed % 2:
        plan = random.choice(tests)
        plan = replace(plan, frames=plan.frames[: random.randint(0, len(plan.frames))])
    try:
        playback = Playback(game, plan)
    except CavortError as error:
        return [Find(fault_of(error), replace(plan, frames=(IDLE,)), seed)]
    found: dict[str, Find] = {}
    for problem in _Run(playback, random).problems(plan.frames, ticks):
        if problem.key not in found:
            found[problem.key] = Find(problem, replace(plan, frames=tuple(playback.frames)), seed)
    return list(found.values())


class _Run:
    def __init__(self, playback: Playback, random: Random) -> None:
        self._playback, self._random = playback, random
        self._hands = RandomInput(playback.game, playback.world, random)
        self._waits: dict[softlock.Suspect, int] = {}
        self._convicted: set[str] = set()
        self._setback = 1
        self._at_rest = 0

    def problems(self, opening: Frames, ticks: int) -> Iterator[Problem]:
        """Each is given while the playback's frames lead to it."""
        playback = self._playback
        for frame in opening:
            outcome = playback.step(frame)
            yield from outcome.problems
            if outcome.over:
                self._back_out()
                break
        for played in range(1, ticks + 1):
            frame = self._hands.next()
            outcome = playback.step(frame)
            yield from outcome.problems
            if outcome.over:
                self._hands.shun(frame)
                self._back_out()
            elif not played % _GLANCE or played == ticks:
                yield from playback.draw()
                yield from self._glance()

    def _back_out(self) -> None:
        """Further each time, in case the end was settled long before it came."""
        tick = len(self._playback.frames)
        self._playback.rewind(max(tick - self._random.randint(1, self._setback), 0))
        self._setback = self._setback * 2 if self._setback < tick else 1
        self._waits, self._at_rest = {}, 0

    def _glance(self) -> Iterator[Problem]:
        playback = self._playback
        self._waits = {each: self._waits.get(each, 0) + _GLANCE for each in softlock.suspects(playback)}
        lost = False
        for suspect, wait in self._waits.items():
            turns, rest = divmod(wait, _SUSPICION)
            if rest or turns.bit_count() != 1:
                continue
            known = suspect.key in self._convicted
            if problem := softlock.convict(
                playback, suspect, softlock.BRIEFLY if known else softlock.PATIENCE
            ):
                self._convicted.add(suspect.key)
                lost |= bool(suspect.actor.machine.model.inputs) or playback.game.lone
                if not known:
                    yield problem
        resting = all(each.ended for each in playback.world.actors)
        self._at_rest = self._at_rest + _GLANCE if resting else 0
        if lost or self._at_rest >= _SUSPICION:
            self._setback = len(playback.frames)
            self._back_out()


def shorten(game: Game, find: Find) -> Find | None:
    """None if the problem does not come again when the script is read and played in a new world."""
    try:
        playback = Playback(game, find.plan)
    except CavortError:
        return find
    # A brief trial of a stuck actor is much cheaper, and seldom wrong.
    for patience in (softlock.BRIEFLY, softlock.PATIENCE) if find.problem.wait > 0 else (0,):
        frames = _shrunk(playback, find, patience)
        plan = replace(find.plan, frames=frames)
        plans = (replace(plan, seed=0, start=()), replace(plan, seed=0), replace(plan, start=()), plan)
        for each in dict.fromkeys(plans):
            if again := _replayed(game, replace(find, plan=each)):
                return again
    return _replayed(game, find)


def _shrunk(playback: Playback, find: Find, patience: int) -> Frames:
    limit = playback.effort + _EFFORT

    def trial(frames: Frames) -> Frames | None:
        return tuple(playback.frames) if _shows(playback, frames, find.problem, patience) else None

    return shrink(find.plan.frames, trial, lambda: playback.effort > limit)


def _replayed(game: Game, find: Find) -> Find | None:
    plan = plan_of(parse_script("\n".join(lines_of(find.plan)), "<monkey>"))
    try:
        playback = Playback(game, plan)
    except CavortError:
        return None
    problem = _shows(playback, plan.frames, find.problem, softlock.PATIENCE)
    return Find(problem, replace(plan, frames=tuple(playback.frames)), find.seed) if problem else None


def _shows(playback: Playback, frames: Frames, wanted: Problem, patience: int) -> Problem | None:
    """Plays only what differs from the frames last played, and stops where the problem shows."""
    if not frames:
        return None
    pairs = enumerate(zip(frames, playback.frames, strict=False))
    last = max(min(len(frames), len(playback.frames)) - 1, 0)
    playback.rewind(next((tick for tick, (new, old) in pairs if new != old), last))
    for frame in frames[len(playback.frames) :]:
        outcome = playback.step(frame)
        drawn = playback.draw() if wanted.drawn and not outcome.over else []
        if met := next((each for each in (*outcome.problems, *drawn) if each.key == wanted.key), None):
            return met
        if outcome.over:
            return None
    if wanted.wait <= 0:
        return None
    accused = [each for each in softlock.suspects(playback) if each.key == wanted.key]
    return next(filter(None, (softlock.convict(playback, each, patience) for each in accused)), None)


def script_of(find: Find) -> list[str]:
    problem, plan = find.problem, find.plan
    if problem.kind == "fault":
        return lines_of(plan)
    last = len(plan.frames) - 1 + problem.wait
    if problem.wait > 0 and plan.frames[-1].held:
        plan = replace(plan, frames=(*plan.frames, IDLE))  # as in the trial that convicted it
    lines = lines_of(plan)
    if plan.frames[-2:] in ((IDLE,), (IDLE, IDLE)) and problem.wait > 0:
        lines.pop()  # it only marked the end
    ending = (
        f"expect {problem.expect}"
        if problem.expect
        else "-  # `expect` can ask only a machine's likeliest actor"
    )
    return [*lines, line_at(last, ending)]
