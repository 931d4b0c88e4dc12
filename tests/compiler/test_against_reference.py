"""Random machines under random play: the engine does what a plain reading of the manual does.

For a longer search, set CAVORT_SEEDS to a range such as `1000:6000`.
"""

import os
from collections import Counter
from random import Random

import pytest

from cavort.compiler import dispatch
from cavort.compiler.transitions import DynamicTransitions, TransitionWriter
from cavort.runtime.draw_commands import Paint
from cavort.runtime.draw_list import compose
from cavort.runtime.library import Library
from tests.reference.machines import random_program
from tests.reference.play import Engine, Reference, load, random_cues
from tests.reference.recipes import FEATURES, Recipe

SEEDS = range(*map(int, os.environ.get("CAVORT_SEEDS", "0:40").split(":")))
TICKS = 50

MUST_HAPPEN = {
    *("go", "again", "resume", "push", "pop", "clear", "stay", "target already active", "final"),
    *("nested state", "nested layer", "two layers in one pass", "arrow into a moved layer"),
    *("choice", "choice that leaves", "history", "inherited machine"),
    *("push in a layer", "pop of an outer layer", "clear of frames", "layer exits its frames"),
    *("shared state suspended", "reaction", "event arrow", "event waits", "freeze"),
    *("buffered press", "press used up", "since", "previous", "random"),
    *("spawn", "remove", "removed actor forgotten", "send to another", "send to a machine"),
    "send to a newcomer",
    *("field", "game value", "owned actor stands still", "owned actor goes"),
}


def counting(monkeypatch, counts, owner, function):
    original = getattr(owner, function)

    def counted(*arguments):
        counts[function] += 1
        return original(*arguments)

    monkeypatch.setattr(owner, function, counted)


def test_the_engine_agrees_with_the_reference(monkeypatch):
    exercised, compiled = Counter(), Counter()
    counting(monkeypatch, compiled, TransitionWriter, "_inline")
    counting(monkeypatch, compiled, DynamicTransitions, "departure")
    counting(monkeypatch, compiled, dispatch, "_index")
    for seed in SEEDS:
        program = load(random_program(seed))
        engine, reference = Engine(Library(program), seed), Reference(program, seed)
        for tick, cue in enumerate(random_cues(seed, TICKS)):
            assert engine.step(cue) == reference.step(cue), f"tick {tick} of random_program({seed})"
        exercised += reference.world.exercised
    assert not MUST_HAPPEN - set(exercised)
    assert set(compiled) == {"_inline", "departure", "_index"}


def test_restoring_and_drawing_change_nothing():
    painted = 0
    for seed in SEEDS[::4]:
        dice, script_player = Random(seed), random_cues(seed, TICKS)
        library = Library(load(random_program(seed)))
        plain, busy = Engine(library, seed), Engine(library, seed)
        expected = [(plain.step(cue), plain.world.checksum()) for cue in script_player]
        saved, jumps = [busy.world.snapshot()], 4
        while (tick := busy.world.tick) < TICKS:
            seen = busy.step(script_player[tick])
            if dice.random() < 0.5:
                painted += sum(isinstance(item, Paint) for item in compose(busy.world.sim))
            assert (seen, busy.world.checksum()) == expected[tick], f"tick {tick} of random_program({seed})"
            if dice.random() < 0.2:
                saved.append(busy.world.snapshot())
            if jumps and dice.random() < 0.1:
                jumps -= 1
                # Other play first, so that whatever a snapshot misses has the wrong value.
                for cue in dice.sample(script_player, 3):
                    busy.step(cue)
                busy.world.restore(dice.choice(saved))
    assert painted


@pytest.mark.parametrize("feature", FEATURES)
def test_each_feature_alone_gives_a_program_that_loads(feature):
    recipe = Recipe(frozenset([feature]), states=4, rules=2, buttons=2)
    for seed in range(3):
        text = random_program(seed, recipe)
        assert text == random_program(seed, recipe)
        assert "main" in load(text).models
