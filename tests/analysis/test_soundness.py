"""What the checker rules out never happens to random machines; and on plain guards it misses nothing."""

import os
from collections import Counter
from itertools import product
from random import Random

import pytest

import cavort
from cavort.analysis.flow import Flow
from cavort.analysis.solver import GuardSolver, Verdict
from cavort.model.statechart import Move
from cavort.runtime.library import Library
from tests.reference import interpreter
from tests.reference.machines import random_program
from tests.reference.play import Reference, load, random_cues

SEEDS = range(*map(int, os.environ.get("CAVORT_SEEDS", "0:60").split(":")))
# Few and overlapping, so that guards often contradict and repeat each other.
FACTS = (
    *(
        "a",
        "pressed(a)",
        "released(a)",
        "pressed(a, within=2)",
        "pressed(a, within=1)",
        "b",
        "a != b",
        "floor",
    ),
    *("age == 0", "age >= 2", "age < 2", "age > 3", "n == 1", "n < 2", "n > distance", "distance >= n"),
    *("distance > 2", "b - a > 0", "since(floor) > 1", "chance(0.5)", "true"),
)


def crowded_program(seed):
    """Layers, choices, stacks and events, with guards drawn from very few facts."""
    dice = Random(f"crowded {seed}")
    layers = [[f"s{layer}{n}" for n in range(dice.randint(2, 4))] for layer in range(dice.choice((1, 1, 2)))]
    everyone = [name for layer in layers for name in layer]

    def guard():
        asked = [*FACTS, *(f"{word}({dice.choice(everyone)})" for word in ("active", "previous"))]
        parts = [
            f"{dice.choice(('', '', 'not '))}{dice.choice(asked)}" for _ in range(dice.choice((1, 1, 2, 3)))
        ]
        return dice.choice((" and ", " and ", " or ")).join(parts)

    def rules(targets, most):
        for _ in range(dice.randint(0, most)):
            move = dice.choice(moves)
            target = move if move in ("pop", "stay") else f"{move} {dice.choice(targets)}"
            head = dice.choice(
                (*[f"when {guard()}"] * 5, f"after {dice.randint(0, 4)}", f"on ping if {guard()}")
            )
            yield f"{head} -> {target}{dice.choice(('', '', ': n = (n + 1) % 3'))}"

    def states(names):
        lines = list(rules(names, 1))
        for name in names:
            lines += [f"state {name}:", *indent(rules([*(each for each in names if each != name), "out"], 3))]
        return [*lines, *rules(names, 1)]

    def indent(lines):
        return [f"    {line}" for line in list(lines) or ["pass"]]

    moves = [
        "",
        "",
        "",
        "",
        *dice.sample(("again", "resume", "push", "pop", "stay", "clear"), dice.randint(0, 3)),
    ]
    inner = states(layers[0])
    if len(layers) > 1:
        inner = [line for n, each in enumerate(layers) for line in (f"layer l{n}:", *indent(states(each)))]
    body = ["input a, b", "sense floor, distance = 0", "event ping, hit(damage = 0)", "var n = 0"]
    body += ["state home:", *indent([*rules([*everyone, "out"], 2), *inner, *rules([*everyone, "out"], 1)])]
    body += [f"{dice.choice(('state', 'state', 'final'))} last:", "    pass", "choice out:"]
    body += indent([f"when {guard()} -> last", f"when {guard()} -> away", "else -> home"])
    body += ["state away:", *indent([*rules(["home", "last"], 1), "after 2 -> astray"])]
    body += ["state astray:", *indent([*rules(["home", "last"], 1), "after 1 -> away"])]
    return "\n".join(["machine main:", *indent(body)])


def contradictions(text, seed, monkeypatch, tally, runs=6, ticks=30):
    """Plays the program, and gives what happened although the checker ruled it out."""
    program, wrong = load(text), []
    never, flows, cages = {}, {}, {}
    for model in program.models.values():
        solver = GuardSolver(model)
        flows[model] = flow = Flow(model, solver)
        dead = [rule for rule in model.rules if not solver.judge(rule).may_fire or rule in flow.empty_pops]
        never |= {id(rule.guard): rule for rule in dead}
        cages[model] = [{state} for state in flow.dead_ends] + [
            set(group) for group in flow.groups_without_input()
        ]
        tally.update(solver.judge(rule).verdict.value for rule in model.rules)
        tally.update(unreachable=len(model.states) - len(flow.reachable), empty_pop=len(flow.empty_pops))

    def holds(actor, condition, names, real=interpreter.Actor.holds):
        result = real(actor, condition, names)
        if result and id(condition) in never:
            wrong.append(f"line {never[id(condition)].span.line} had its turn")
        return result

    with monkeypatch.context() as patch:
        patch.setattr(interpreter.Actor, "holds", holds)
        for run in range(runs):
            game, caught = Reference(program, run), []
            for cue in random_cues(f"{seed} {run}", ticks):
                game.step(cue)
                for actor, cage in caught:
                    if cage.isdisjoint(actor.chart.active) or (
                        actor not in game.world.actors and not actor.keeper
                    ):
                        wrong.append(f"{sorted(state.name for state in cage)} was left")
                caught = []
                for actor in game.world.actors:
                    active = set(actor.chart.active)
                    wrong += [f"{state.name} was reached" for state in active - flows[actor.model].reachable]
                    caught += [(actor, cage) for cage in cages[actor.model] if cage & active]
                tally.update("trap" if len(cage) == 1 else "group" for _, cage in caught)
    return wrong


def test_nothing_that_is_ruled_out_ever_happens(monkeypatch):
    tally = Counter()
    for seed in SEEDS:
        texts = [crowded_program(3 * seed + n) for n in range(3)]
        for text in texts + [random_program(seed)] * (seed % 4 == 0):
            wrong = contradictions(text, seed, monkeypatch, tally)
            assert not wrong, "\n".join(
                [wrong[0], *(f"{n:3} {line}" for n, line in enumerate(text.split("\n"), 1))]
            )
    for kind in ("impossible", "shadowed", "unreachable", "empty_pop", "trap", "group"):
        assert tally[kind] >= 10, tally


@pytest.mark.parametrize("seed", range(25))
def test_on_booleans_and_ranges_it_agrees_with_trying_every_value(seed):
    dice = Random(seed)

    def guard(depth):
        if depth == 0:
            compared = (
                f"{dice.choice('xy')} {dice.choice(('<', '<=', '==', '!=', '>', '>='))} {dice.randrange(3)}"
            )
            return dice.choice(("p", "q", "p == q", compared, compared, compared))
        both = dice.choice((" and ", " and ", " or ")).join([guard(depth - 1), guard(depth - 1)])
        return f"{dice.choice(('', '', 'not '))}({both})"

    guards = [guard(dice.randint(0, 3)) for _ in range(8)]
    lines = ["machine m:", " sense p, q, x = 0, y = 0", " var won = -1"]
    lines += [f" when {each} -> stay: won = {n}" for n, each in enumerate(guards)]
    lines += [" tick:", *(f"  if {each}: print({n})" for n, each in enumerate(guards))]
    machine = Library(load("\n".join(lines))).machines["m"]
    world = cavort.World()
    actor = world.spawn(machine)
    held, won = set(), set()
    numbers = [half / 2 for half in range(-1, 6)]
    for actor["p"], actor["q"], actor["x"], actor["y"] in product(
        (False, True), (False, True), numbers, numbers
    ):
        held |= {int(effect.values[0]) for effect in world.step()}
        won.add(actor["won"])
    solver = GuardSolver(machine.model)
    truth = [
        Verdict.POSSIBLE if n in won else Verdict.SHADOWED if n in held else Verdict.IMPOSSIBLE
        for n in range(8)
    ]
    assert [solver.judge(rule).verdict for rule in machine.model.rules if rule.move is Move.STAY] == truth
