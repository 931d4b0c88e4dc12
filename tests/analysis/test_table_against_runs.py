"""Random machines, really run: a cell without a condition says what the engine does."""

import os
from collections import Counter
from dataclasses import replace
from itertools import count
from random import Random

import cavort
from cavort.analysis.tables.derive import derive
from cavort.analysis.tables.table import Mark
from cavort.model.statechart import Move
from cavort.runtime.library import Library
from tests.reference.machines import random_program
from tests.reference.play import load
from tests.reference.recipes import BUTTONS, random_recipe

SEEDS = range(*map(int, os.environ.get("CAVORT_SEEDS", "0:40").split(":")))
# These bring events or other players, or make the actor skip a tick: no input's cell speaks of them.
LEFT_OUT = {"events", "actors", "screens", "freeze", "controllers"}
LONGEST_BUFFER = 5


def agrees(model, cells, before, after, seen):
    """`cells` has one for each layer's innermost state."""
    if any(cell.branches[1:] for cell in cells):
        return True
    moves = {cell.text for cell in cells if cell.mark is Mark.MOVE}
    if not moves:
        seen["still in layers" if cells[1:] else "still"] += 1
        return after == before
    # A cell takes the other layers to stand still, but one that fires or stays can come first.
    rules = [rule for name in before for state in model.named[name].outward() for rule in state.rules]
    if cells[1:] and (len(moves) > 1 or any(rule.move is Move.STAY for rule in rules)):
        return True
    text = moves.pop()
    word, _, name = text.rpartition(" ")
    if "+" not in text and (word or text == "pop"):
        target = model.named.get(name)
        if not target or any(each.kind.value == "choice" for each in model.states):
            return True
        seen[word] += 1
        return any(target.contains(model.named[each]) for each in after)
    seen["move in layers" if cells[1:] else "move"] += 1
    goals = {each for each in text.split("+") if " " not in each}
    return goals <= after if cells[1:] or " " in text else goals == after


def program(seed):
    recipe = random_recipe(seed)
    recipe = replace(recipe, features=recipe.features - LEFT_OUT, buttons=3)
    if seed % 2:
        return random_program(seed, recipe)
    # Layers are judged only where no layer's cell has a condition, which takes few and plain rules.
    plain = replace(recipe, features=frozenset({"layers"}), states=3, rules=1)
    texts = (random_program(f"{seed}.{attempt}", plain) for attempt in count())
    return next(text for text in texts if text.count("\n    layer ") == 2)


def compare(seed, seen):
    text = program(seed)
    machine = list(Library(load(text)).machines.values())[-1]
    table = derive(machine.model, ["both"], combinations=True)[0]
    rows = {row.heads: row.cells for row in table.rows}
    dice, world = Random(seed), cavort.World(seed)
    actor = world.spawn(machine)
    for _ in range(8):
        for _ in range(dice.randint(1, 3)):
            actor["floor"], actor["distance"] = dice.random() < 0.5, dice.randint(0, LONGEST_BUFFER)
            world.step({each for each in BUTTONS[:3] if dice.random() < 0.4})
        for _ in range(LONGEST_BUFFER if "within" in text else 1):
            world.step()
        saved, before = world.snapshot(), set(actor.state.split("+"))
        for senses in ("none", "floor"):
            for column, held in enumerate(table.columns):
                actor["floor"] = senses == "floor"
                world.step(set(held.split("+")) - {"none"})
                cells, after = [rows[each, senses][column] for each in before], set(actor.state.split("+"))
                where = f"seed {seed}: {before} with {senses} and {held} gave {after}, not {cells}\n{text}"
                assert agrees(machine.model, cells, before, after, seen), where
                world.restore(saved)


def test_unconditional_cells_agree_with_the_engine():
    seen = Counter()
    for seed in SEEDS:
        compare(seed, seen)
    assert min(seen[each] for each in ("still", "move", "still in layers", "move in layers", "again")) > 10, (
        seen
    )
