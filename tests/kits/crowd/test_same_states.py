"""A crowd does exactly what ordinary actors do."""

import re
from dataclasses import replace
from random import Random

import numpy as np
import pytest

import cavort
from cavort.model import easing, maths
from cavort.project.templates import GAMES
from tests.kits.crowd.support import Twins, machine
from tests.reference.machines import random_program
from tests.reference.play import random_cues
from tests.reference.recipes import Recipe, random_recipe

COVERED = frozenset(
    ("nesting", "layers", "choices", "finals", "history", "buffers", "since", "previous", "random", "actions")
)


def random_machine(seed, recipe):
    """What the generator prints is folded into `hash` instead, so that it is still compared."""
    text = random_program(seed, recipe).replace('f"{hash:04}/{flag}"', "random()")
    text = text.replace("-> push ", "-> ")  # what remains of stacks is `clear`, and a `pop` that never holds
    text = re.sub(r"print\(\d+, (.*)\)", r"mark(\1)", text)
    return machine(re.sub(r"draw: .*", "ignore rest", text))


def play(kind, seed, size, threads):
    twins, dice = Twins(kind, size, seed, threads, hash=np.arange(size)), Random(seed)
    for cue in random_cues(seed, 40):
        twins.set("floor", [dice.random() < 0.5 for _ in range(size)])
        twins.set("distance", [dice.randint(0, 5) for _ in range(size)])
        twins.step(cue.held, cue.axes)
    return twins.visited


@pytest.mark.parametrize("batch", range(4))
def test_random_machines_without_numba(without_numba, batch):
    visited = []
    for seed in range(batch * 15, batch * 15 + 15):
        recipe = random_recipe(seed)
        recipe = replace(
            recipe,
            features=recipe.features & {*COVERED, "stack", "button_runs"},
            states=min(recipe.states, 7),
        )
        visited.append(len(play(random_machine(seed, recipe), seed, 4, (1,))))
    assert sum(visited) > 3 * len(visited)


@pytest.mark.parametrize("seed", [2, 14])
def test_random_machines_compiled_on_any_number_of_threads(seed):
    pytest.importorskip("numba")
    assert len(play(random_machine(seed, Recipe(COVERED, states=3, rules=2)), seed, 30, (1, 2, 7))) > 2


@pytest.fixture(params=["compiled", "plain"])
def threads(request):
    if request.param == "compiled":
        pytest.importorskip("numba")
        return 1, 2
    request.getfixturevalue("without_numba")
    return (1,)


SUMS = (
    *("a + b", "a * b - a", "a / b", "a // b", "a % b", "abs(a) ** 2", "abs(a) ** 0.5", "2 ** sin(b)"),
    *("floor(a)", "ceil(a)", "round(a)", "round(a, 2)", "round(a, -1)", "sign(a)", "clamp(a, -1, b)"),
    *("lerp(a, b, 0.3)", "approach(a, b, 0.7)", "sqrt(abs(a))", "log(abs(b))", "min(a, b, 0)", "max(a, -a)"),
    *("hypot(a, b)", "hypot(a, b, 3)", "sin(a)", "cos(a)", "tan(a)", "atan2(a, b)", "exp(min(a, 9))"),
    *("radians(a)", "degrees(a)", "random(a, b)", "floor(a * 1e300 * b)"),
    *(" + ".join(f"ease_{each}(a % 1.2 - 0.1)" for each in list(easing.CURVES)[way::3]) for way in range(3)),
)


def test_maths_gives_the_same_bits(threads):
    assert {each.name for each in maths.FUNCTIONS} <= set(re.findall(r"\w+", " ".join(SUMS)))
    results = ", ".join(f"r{at} = 0" for at in range(len(SUMS)))
    sums = "; ".join(f"r{at} = {each}" for at, each in enumerate(SUMS))
    kind = machine(f"machine m:\n    var a = 0, b = 1, {results}\n    tick: {sums}\n")
    dice, size = np.random.default_rng(5), 3000
    twins = Twins(kind, size, -7, threads)
    awkward = [0.0, -0.0, 0.5, -0.5, 2.5, 2.675, 0.125, 25.0, 1e-310, 1e-160, 1e150, 2.0**53, -3.0, 4.0]
    for a, b in (
        dice.normal(0, 50, (2, size)),
        dice.normal(0, 1, (2, size)) * 10.0 ** dice.integers(-12, 12, (2, size)),
        (dice.integers(-9000, 9000, size) / 1000, dice.integers(1, 9, size)),
        (dice.choice(awkward, size), dice.choice(awkward[2:], size)),
    ):
        twins.set("a", a)
        twins.set("b", b)
        twins.step()


NEIGHBOURS = """
    machine boid uses steering:
        const tags = "bird small"
        var reach = 0, near = 0, gap = 0, mood = 0, size = 0
        var friend: boid = none, anyone = none
        state flying:
            when friend and friend.mood > mood + 2 -> resting
            tick:
                friend = nearest("bird", reach); anyone = nearest("boid")
                near = count_near("small", reach); gap = distance_to(friend)
                x += round(random(-1, 1)); y += (anyone.y - y) / 4 if anyone is boid else 0
                mood += near + self.mood % 2
        state resting:
            after 2 -> flying
            tick:
                if chance(0.15): remove()
"""


@pytest.mark.parametrize("spread", [0, 6, 60])
def test_neighbours_are_found_alike(threads, spread):
    dice, size = np.random.default_rng(spread), 120
    x, y = dice.integers(-spread, spread + 1, (2, size)).astype(float)  # whole numbers, for many ties
    x[0], y[1] = 1e7, -1e300
    reach = dice.choice([-1, 0, 1, 2.5, 5, 1e12], size)
    twins = Twins(machine(NEIGHBOURS), size, spread, threads, x=x, y=y, reach=reach)
    for _ in range(15):
        twins.step()
    assert twins.visited == {"flying", "resting"} and not twins.crowds[0].alive.all()


def test_the_demo_guard_is_an_ordinary_machine(threads):
    twins = Twins(cavort.load(GAMES / "crowd", machine="guard"), 300, 3, threads)
    for tick in range(220):
        twins.step(intruder_x=440 - tick, intruder_y=230, blast=tick == 170)
    assert twins.visited == {"patrolling", "returning", "shouting", "chasing", "tired", "fleeing"}
