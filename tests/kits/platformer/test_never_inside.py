"""In random levels full of random movers, no actor ever ends a tick inside a solid."""

import os
from itertools import combinations, pairwise
from random import Random

import pytest

from cavort.kits.platformer import step
from tests.kits.platformer.arena import BLOCK, PLATFORM, arena, follow, line

SEEDS = range(*map(int, os.environ.get("CAVORT_SEEDS", "0:30").split(":")))
COLUMNS, ROWS, SLACK = 16, 12, 0.003
HEIGHTS = {"#": (16, 16), "/": (0, 16), "\\": (16, 0), "a": (0, 8), "b": (8, 16), "c": (16, 8), "d": (8, 0)}


def random_plan(dice, marks):
    inner = ["".join(dice.choices(marks, k=COLUMNS - 2)) for _ in range(ROWS - 2)]
    return ["#" * COLUMNS, *(f"#{row}#" for row in inner), "#" * COLUMNS]


def box(actor):
    half = actor["width"] / 2 - SLACK
    return actor["x"] - half, actor["y"] - actor["height"] + SLACK, actor["x"] + half, actor["y"] - SLACK


def in_tiles(plan, left, top, right, bottom):
    for row in range(max(int(top // 16), 0), min(int(bottom // 16) + 1, ROWS)):
        for column in range(int(left // 16), int(right // 16) + 1):
            if heights := HEIGHTS.get(plan[row][column]):
                shares = (min(max(x / 16 - column, 0), 1) for x in (left, right))
                highest = max(heights[0] + (heights[1] - heights[0]) * share for share in shares)
                if bottom > (row + 1) * 16 - highest:
                    return True
    return False


def on_line(start, end, left, top, right, bottom):
    """By separating axes: the box's two, and the line's own."""
    (x1, y1), (x2, y2) = start, end
    if max(x1, x2) < left or min(x1, x2) > right or max(y1, y2) < top or min(y1, y2) > bottom:
        return False
    sides = [(x2 - x1) * (y - y1) - (y2 - y1) * (x - x1) for x in (left, right) for y in (top, bottom)]
    return min(sides) < 0 < max(sides)


def meet(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


@pytest.mark.parametrize("seed", SEEDS)
def test_no_actor_ends_a_tick_inside_a_solid(seed):
    dice = Random(seed)
    plan = random_plan(dice, "." * 70 + "####==H/\\abcd")

    def spot():
        return {"x": dice.uniform(40, COLUMNS * 16 - 40), "y": dice.uniform(50, ROWS * 16 - 20)}

    polylines = [
        [tuple(spot().values()) for _ in range(dice.randint(2, 3))] for _ in range(dice.randint(0, 2))
    ]
    cast = [
        {**spot(), "width": dice.uniform(4, 18), "height": dice.uniform(4, 22), "push_speed": 1}
        for _ in range(6)
    ]
    cast += [{**BLOCK, **spot()} for _ in range(4)]
    cast += [{**PLATFORM, **spot(), "one_way": n == 0} for n in range(3)]
    world, *actors = arena(" ".join(plan), *cast, lines=[line(*points) for points in polylines])
    loose, platforms = actors[:10], actors[10:]
    for tick in range(150):
        for actor in loose:
            if dice.random() < 0.1:
                actor["walk"] = dice.choice((0, 1.5, -1.5, dice.uniform(-6, 6), dice.uniform(-50, 50)))
            if dice.random() < 0.05:
                actor["vy"] = dice.choice((-5, dice.uniform(-40, 40)))
            if dice.random() < 0.02:
                actor.send("drop")
            if dice.random() < 0.003:
                actor["x"], actor["y"] = spot().values()
            if dice.random() < 0.005:
                actor["height"] = dice.uniform(4, 22)
        for actor in platforms:
            if dice.random() < 0.08:
                goal = spot()
                actor["vx"], actor["vy"] = (
                    (goal[k] - actor[k]) / dice.choice((10, 40)) * dice.randint(0, 1) for k in "xy"
                )
        world.step()
        boxes = {actor: box(actor) for actor in actors}
        for actor in loose:
            assert not in_tiles(plan, *boxes[actor]), (tick, actor)
            assert not any(on_line(*ends, *boxes[actor]) for each in polylines for ends in pairwise(each)), (
                tick,
                actor,
            )
        for a, b in combinations(actors, 2):
            if not a["ghost"] and b["solid"] and not b["one_way"]:
                assert not meet(boxes[a], boxes[b]), (tick, a, b)


SLOPED = r"""
    ####################
    #..................#
    #...........==.....#
    #......./#\......#.#
    #..ab#\/###cd......#
    #ab##########\..ab##
    ####################
"""


@pytest.mark.parametrize("seed", SEEDS)
def test_the_short_cut_on_plain_ground_changes_nothing(seed, monkeypatch):
    def run():
        dice = Random(seed)
        plan = SLOPED if seed % 2 else " ".join(random_plan(dice, "........#="))
        world, body = arena(plan, {"x": dice.uniform(30, 220), "y": 40, "width": dice.choice((10, 16))})
        seen = []
        for _ in range(30):
            body["walk"], body["vy"] = (
                dice.choice((0, 1.5, -2, 0.7)),
                dice.choice((body["vy"], body["vy"], -4.5)),
            )
            names = ("x", "y", "vx", "vy", "floor", "ceiling", "wall_left", "wall_right", "thin_floor")
            seen += [value for values in follow(world, body, 12, *names) for value in values]
        return seen

    quick = run()
    monkeypatch.setattr(step, "move_simply", lambda *_: False)
    assert run() == pytest.approx(quick, abs=1e-6)
