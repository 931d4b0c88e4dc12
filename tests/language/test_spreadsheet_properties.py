"""Random tables against a direct reading of their cells, and damaged tables against crashes."""

import csv
import random
from itertools import combinations
from pathlib import Path

import pytest

import cavort
from cavort.project.machine_files import table_as_fsm

INPUTS, SENSES, STATES = ("left", "jump", "fire"), ("floor", "wall", "water"), ("a", "b", "c", "d")
CONDITIONS = {
    "age >= 2": lambda age, held, before: age >= 2,
    "age == 0 or age > 3": lambda age, held, before: age == 0 or age > 3,
    "released(jump)": lambda age, held, before: "jump" in before - held,
    "(wall if age else not wall)": lambda age, held, before: ("wall" in held) == bool(age),
}


def random_headings(rng, names):
    chances = {0: 0.8, 1: 0.75, 2: 0.2, 3: 0.2}
    headings = [each for n, p in chances.items() for each in combinations(names, n) if rng.random() < p]
    rng.shuffle(headings)
    return headings or [()]


def random_cell(rng, own):
    other = rng.choice([each for each in STATES if each != own])
    targets = [*STATES, *STATES, "stay", "-", "pop", f"push {other}", f"again {own}", f"clear {other}"]
    cell = [(rng.choice(targets), rng.choice(list(CONDITIONS))) for _ in range(rng.choice([0, 0, 0, 1, 2]))]
    return cell + [(rng.choice(targets), None)] * (rng.random() < 0.85)


def random_table(rng, path):
    shape = rng.choice(["both", "both", "input", "environment"])
    columns = random_headings(rng, SENSES if shape == "environment" else INPUTS)
    corner = ["state", "environment"] if shape == "both" else [f"state \\ {shape}"]
    table, lines = {}, [corner + ["+".join(each) or "none" for each in columns]]
    for state in STATES:
        # Few different cells, so that there are blocks to merge.
        cells, table[state] = [random_cell(rng, state) for _ in range(rng.randint(2, 4))], {}
        for row in random_headings(rng, SENSES) if shape == "both" else [()]:
            table[state][row] = {column: rng.choice(cells) for column in columns}
            texts = [
                ", else ".join(f"{target} if {test}" if test else target for target, test in cell)
                for cell in table[state][row].values()
            ]
            lines.append([state, "+".join(row) or "none"][: len(corner)] + texts)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=rng.choice(",;\t")).writerows(lines)
    return table


def winner(headings, held):
    """The first that matches, where a combination is tried just before the first of its parts."""
    order = []
    for heading in filter(None, headings):
        parts = [i for i, other in enumerate(order) if set(other) < set(heading)]
        order.insert(min(parts, default=len(order)), heading)
    return next((each for each in order if held.issuperset(each)), ())


def read_directly(table, stack, held, before):
    """One tick. The stack holds a [state, age] for each frame."""
    state, age = stack[-1]
    row = table[state].get(winner(reversed(table[state]), held), {})
    for target, test in row.get(winner(row, held), []):
        if (test and not CONDITIONS[test](age, held, before)) or (target == "pop" and len(stack) == 1):
            continue
        move, _, name = target.rpartition(" ")
        if target == "pop":
            stack.pop()
        elif target not in ("stay", "-", state):
            start = {"push": len(stack), "clear": 0}.get(move, -1)
            stack[start:] = [[name, 0]]
        break
    stack[-1][1] += 1


@pytest.mark.parametrize("seed", range(150))
def test_a_table_and_its_fsm_do_what_the_cells_say(tmp_path, seed):
    rng, path = random.Random(seed), tmp_path / "t.csv"
    table = random_table(rng, path)
    path.with_suffix(".fsm").write_text(table_as_fsm(path), encoding="utf-8")
    for file in (path, path.with_suffix(".fsm")):
        machine = cavort.load(file)
        inputs, senses = ({each.name for each in machine.model.declared(kind)} for kind in ("input", "sense"))
        for _ in range(8):  # afresh, since a random table soon sticks in one state
            world, stack, held = cavort.World(), [["a", 0]], set()
            actor = world.spawn(machine)
            for _ in range(25):
                before, held = held, {name for name in (*INPUTS, *SENSES) if rng.random() < 0.4}
                for name in senses:
                    actor[name] = name in held
                world.step(held & inputs)
                read_directly(table, stack, held, before)
                assert actor.state == stack[-1][0], path.read_text(encoding="utf-8")


PIECES = [*",;\t\n\"'#()+-=:\\ \xa0\u2028é²", "->", " if ", ", else ", "none", "state", "push ", "#REF!", "0"]


def test_a_damaged_table_loads_or_is_refused_at_a_cell(tmp_path):
    rng, path = random.Random(1), tmp_path / "t.csv"
    clean = (Path(__file__).parents[2] / "examples" / "sprite.csv").read_text(encoding="utf-8")
    loaded = refused = 0
    for _ in range(500):
        text = clean
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(["", *PIECES]) + text[at + rng.choice([0, 0, 1, 9]) :]
        path.write_text(text, encoding="utf-8")
        try:
            world = cavort.World()
            world.spawn(cavort.load(path))
            world.step()
            loaded += 1
        except cavort.LoadError as error:
            refused += 1
            assert error.diagnostics, text
            for each in error.diagnostics:
                assert each.message.startswith("cell ") or "not a transition table" in each.message, text
                assert each.span.text in ("", text.split("\n")[each.span.line - 1]), text
    assert min(loaded, refused) > 50
