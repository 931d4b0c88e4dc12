"""Random machines under random play: listening and asking change nothing, and what they tell is so."""

import os
import re
from collections import Counter
from random import Random

from cavort.devtools.explain.transition_log import listening
from cavort.runtime.library import Library
from tests.devtools.explain.support import Replay
from tests.reference.machines import random_program
from tests.reference.play import Engine, load, random_cues

SEEDS = range(*map(int, os.environ.get("CAVORT_SEEDS", "0:10").split(":")))
TICKS, QUESTIONS = 40, 12
MUST_BE_SAID = (
    *("did enter", "already", "No arrow leads", "would have held", "event arrived", "stood still"),
    *("comes first", "had moved the machine", "It entered", "of the choice", "^ "),
)


def active_states(world):
    return {a.id: {s.name for s in a.machine.model.states[1:] if a.is_in(s)} for a in world.actors}


def test_listening_changes_nothing_and_misses_nothing():
    heard = 0
    for seed in SEEDS:
        program = load(random_program(seed))
        plain, library = Engine(Library(program), seed), Library(program)
        overheard = Engine(library, seed)
        for cue in random_cues(seed, TICKS):
            before, was_active = {a: a.state for a in overheard.world.actors}, active_states(overheard.world)
            with listening(library.machines.values()) as log:
                assert overheard.step(cue) == plain.step(cue), seed
            assert overheard.world.checksum() == plain.world.checksum(), seed
            for actor, state in before.items():
                for each in (each for each in log.transitions if each.actor is actor):
                    assert (each.tick, each.source) == (plain.world.tick - 1, state), seed
                    state, heard = each.target, heard + 1
                assert state == actor.state, seed
            if not any(machine.slots.pushes for machine in library.machines.values()):
                for number, names in active_states(overheard.world).items():
                    assert names - was_active.get(number, set()) <= {each.name for each in log.entered}
    assert heard > 200


def check(answer, tick, actor, goal, states, active):
    """`states` and `active` are those of a plain run, at the start of each tick."""
    verdict, after = answer.splitlines()[0], states[tick + 1].get(actor.id)
    assert "+".join(re.findall(r"(\w+) \(age", verdict)) == states[tick][actor.id]
    if went := re.search(r"went to (.*?)\.", verdict):
        assert after in (None, went[1].replace(" ", ""))
    else:
        assert after in (None, states[tick][actor.id])
    if after and goal in active[tick + 1][actor.id] - active[tick][actor.id]:
        assert "It did" in answer
    assert ("already" in answer) <= (goal in active[tick][actor.id])
    assert "its state had been left" not in answer
    for state, entry in re.findall(r"It entered (\w+) on tick (\d+)", answer):
        if not actor.machine.slots.pushes:
            assert all(state in each[actor.id] for each in active[int(entry) + 1 : tick + 1])


def answers(library, seed, ticks, questions):
    """To random questions about a random run. Each is checked against that run."""
    engine, cues, dice = Engine(library, seed), random_cues(seed, ticks), Random(seed)
    past = Replay(engine.world, lambda tick: engine.step(cues[tick]), ticks)
    states, active, actors = [], [], []
    for tick in range(ticks + 1):
        past.seek(tick)
        actors.append(past.world.actors)
        states.append({each.id: each.state for each in actors[-1]})
        active.append(active_states(past.world))
    for tick in (each for each in dice.sample(range(ticks), questions) if actors[each]):
        actor = dice.choice(actors[tick])
        goal = dice.choice([None, *actor.machine.model.named])
        answer = past.leaves_no_trace(tick, goal, actor.id)
        try:
            check(answer, tick, actor, goal, states, active)
        except AssertionError as error:
            error.add_note(f"seed {seed}, tick {tick}, {actor}, {goal}:\n{answer}")
            raise
        yield answer


def test_answers_agree_with_the_run_and_leave_it_alone():
    said = Counter()
    for seed in SEEDS:
        for answer in answers(Library(load(random_program(seed))), seed, TICKS, QUESTIONS):
            said.update(each for each in MUST_BE_SAID if each in answer)
    assert set(said) == set(MUST_BE_SAID)
