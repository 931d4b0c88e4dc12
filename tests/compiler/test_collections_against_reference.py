"""Random machines that are full of collections, loops, rows, text and slots do what the manual says.

For a longer search, set CAVORT_SEEDS to a range such as `1000:6000`.
"""

import os
from collections import Counter
from random import Random

import cavort
from cavort.model import data_table
from cavort.model.collections import building, changes, reading, strings
from cavort.model.collections.operation import Operation
from cavort.runtime.draw_commands import Paint
from cavort.runtime.draw_list import compose
from cavort.runtime.library import Library
from tests.reference.machines import case_program, collection_program
from tests.reference.play import Cue, Engine, Reference, load, load_unfolded, random_cues
from tests.reference.slots import Slots
from tests.reference.values import FaultError

SEEDS = range(*map(int, os.environ.get("CAVORT_SEEDS", "0:26").split(":")))
TICKS, CASES = 12, 60

OPERATIONS = {
    each
    for module in (building, changes, reading, strings, data_table)
    for each in (*vars(module).values(), *strings.ORDERINGS.values())
    if isinstance(each, Operation)
}
MUST_HAPPEN = {
    *(f"{kind} comprehension" for kind in ("list", "set", "dict", "any", "all")),
    *(
        f"change to a {kind} at depth {depth}"
        for kind in ("list", "set", "dict", "Var", "GameVar", "Local")
        for depth in (0, 1)
    ),
    *("break", "continue", "source changes under its loop", "roll in nested loops", "painted", "restored"),
    *("collection of another actor", "collection in an event", "collection in a spawn"),
    *("actors", "computed spawn", "removed actor drops out", "cell", "tr"),
    *Slots.WORDS,
    *("slot saved twice in a tick", "change after a save", "load after a save", "filled slot deleted"),
    *(f"fault in {name}" for name in ("[]", "[:]", "del", ".remove", ".pop", "min", "pick", "range")),
    *(f"fault in {name}" for name in ("sorted", "slot", "load_slot", "spawn", "Field")),
    "restored after a fault",
}


def attempt(work, *arguments):
    """Its result, or the line and actor of its fault."""
    try:
        return work(*arguments)
    except cavort.Fault as fault:
        return f"fault on line {fault.line} in {fault.actor}"
    except FaultError as fault:
        return f"fault on line {fault.line} in {fault.actor}"


def compare(library, program, cues, seed, tally):
    """The reference plays `program` straight through. The engine goes back and forth, and draws."""
    engine, reference, dice = attempt(Engine, library, seed), attempt(Reference, program, seed), Random(seed)
    if isinstance(engine, str) or isinstance(reference, str):
        assert engine == reference, f"the start of seed {seed}"
        return
    expected = []
    while len(expected) < len(cues) and not (expected and isinstance(expected[-1], str)):
        expected.append(attempt(reference.step, cues[len(expected)]))
    tally.update(reference.world.exercised, ticks=len(expected))

    world, checksums, jumps = engine.world, {}, 3
    saved = [world.snapshot()]
    while (tick := world.tick) < len(expected):
        seen = attempt(engine.step, cues[tick])
        assert seen == expected[tick], f"tick {tick} of seed {seed}"
        if faulted := isinstance(seen, str):
            if not jumps:
                return
        else:
            if dice.random() < 0.3:
                tally["painted"] += sum(isinstance(each, Paint) for each in compose(world.sim))
            assert checksums.setdefault(tick, world.checksum()) == world.checksum(), seed
            saved += [world.snapshot()] * (dice.random() < 0.3)
        if faulted or (jumps and dice.random() < 0.15):
            # Other play first, which would spoil whatever a snapshot shares with the world.
            if not faulted:
                attempt(engine.step, dice.choice(cues))
            jumps -= 1
            tally["restored after a fault" if faulted else "restored"] += 1
            world.restore(dice.choice(saved))


def compare_machines(seed, tally):
    program = load(text := collection_program(seed))
    own = program if seed % 4 else load_unfolded(text)  # not always, since loading takes most of the time
    compare(Library(program), own, random_cues(seed, TICKS), seed, tally)


def compare_cases(seed, tally):
    text = case_program(seed, CASES)
    library, own = Library(load(text)), load_unfolded(text)
    for case in range(CASES):
        cue = Cue(frozenset(), {}, [(0, "distance", case + 1.0)], [])
        compare(library, own, [cue] * 3, seed, tally)


def test_the_engine_agrees_with_the_reference_through_restores_and_drawing():
    tally = Counter()
    for seed in SEEDS:
        compare_machines(seed, tally)
    assert tally["ticks"] > 0.8 * TICKS * len(SEEDS), "too many machines fault early"
    for seed in SEEDS[::2]:
        compare_cases(seed, tally)
    assert not sorted(each for each in MUST_HAPPEN if not tally[each])
    assert not sorted(f"{each.name} {each.call.__name__}" for each in OPERATIONS if not tally[each])
