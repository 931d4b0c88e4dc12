"""Collections are values, whoever looks at one while it is being changed."""

import json

import pytest

import cavort
from cavort.model.values import FrozenDict
from cavort.runtime.trace import trace_lines


def test_a_copy_taken_in_mid_loop_never_changes(run):
    block = """
        for i in range(3):
            grid[0].append(i)
            if i == 0: copy = grid; row = grid[0]
            history.append(grid)
        for each in grid: each.clear()
        for each in grid: grid.append(each)
        print(copy, row, history, len(grid[1]))
    """
    declarations = "var grid = [[9]], copy = [[0]], row = [0], history: list[list[list[float]]] = []"
    assert run(block, declarations) == ["[[9, 0]] [9, 0] [[[9, 0]], [[9, 0, 1]], [[9, 0, 1, 2]]] 4"]


def test_a_def_changes_its_own_copy(run):
    declarations = """
        var xs = [1]
        def grow(items: list[float]):
            items.append(2); xs.append(3)
            print(items)
        def last(items) = items[-1]
    """
    assert run("grow(xs); grow([]); print(xs, last(xs))", declarations) == ["[1, 2]", "[2]", "[1, 3, 3] 3"]


def test_events_new_actors_and_other_actors_get_what_was(start):
    actor = start("""
        machine m:
            event got(items: list[float] = [])
            var xs = [0], heard: list[list[float]] = [], child: other = none
            on got(items): items.append(9); heard.append(items)
            tick:
                if age == 0:
                    for i in range(1, 3):
                        xs.append(i)
                        send(got(xs))
                        if i == 1: child = spawn(other, given=xs, parent=self)
                    send(got())
                xs.append(7)
        machine other:
            var given = [0], saw = [0], parent: m = none
            tick: saw = parent.xs
    """)
    actor.world.step()
    actor.world.step()
    assert actor["heard"] == [[0, 1, 9], [0, 1, 2, 9], [9]]
    assert (actor["child"]["given"], actor["child"]["saw"]) == ([0, 1], [0, 1, 2, 7])


def test_python_sees_copies_in_mid_loop(start):
    seen = []

    @cavort.action
    def look(actor: cavort.Actor, given: list[list[int]]) -> None:
        seen.append((given, actor["grid"], actor.world["xs"]))

    actor = start(
        """
        game:
            var xs = [0]
        machine m:
            var grid = [[0]]
            enter:
                for i in range(1, 3): grid[0][0] = i; game.xs[0] = i; look(grid)
        """,
        python=[look],
    )
    assert actor["grid"] == [[2]]
    assert seen == [([[1]], [[1]], [1]), ([[2]], [[2]], [2])]


def test_a_fault_leaves_nothing_mutable_and_a_snapshot_is_untouched(start):
    actor = start("""
        game:
            var bag = {"k": [0]}
        machine m:
            var grid = [[0]]
            tick:
                for i in range(3): grid[0].append(i); game.bag["k"].append(1 / (i - 1))
    """)
    world = actor.world
    before, checksum = world.snapshot(), world.checksum()
    with pytest.raises(cavort.Fault):
        world.step()
    assert actor.v_grid == ((0, 0, 1),)
    assert (type(world.sim.values["bag"]), world.sim.values["bag"]) == (FrozenDict, {"k": (0, -1)})
    world.restore(before)
    assert world.checksum() == checksum


def test_traces_show_arrays_and_objects(start):
    actor = start("""
        machine m:
            var xs = [1, 2.5], seen = {"b", "a"}, d = {1: [true], 0.5: []}, who: list[m] = [none]
            tick: who.append(self); xs.append(xs[1] * 1e307 * 100)
    """)
    actor.world.step()
    expected = {"xs": [1, 2.5, "inf"], "seen": ["b", "a"], "d": {"1": [True], "0.5": []}, "who": [None, 1]}
    assert json.loads(trace_lines(actor.world))["vars"] == expected


ROLLS = """
    machine m:
        var rolls: list[float] = [], plain = 0, same = [0]
        def roll = random()
        def thrice(value) = [value for i in range(3)]
        def note: rolls.append(random())
        tick:
            for i in [0, 0, 0]:
                for j in range(3):
                    note()
                    rolls += [roll for k in range(2)]
                    if j > 5: break
            same = thrice(random())
            plain = random()
"""


def test_rolls_differ_by_turn_and_leave_other_rolls_alone(start):
    actor = start(ROLLS)
    actor.world.step()
    assert len(set(actor["rolls"])) == 27
    assert len(set(actor["same"])) == 1
    alone = start("machine m:\n    var plain = 0\n    tick:\n        plain = random()\n")
    alone.world.step()
    assert alone["plain"] == actor["plain"]


def test_picks_and_shuffles_are_fair(start):
    actor = start("""
        machine m:
            var picks = [0], weighted = [0], orders = [""]
            enter:
                picks = [pick([0, 1, 2]) for i in range(3000)]
                weighted = [pick({0, 1, 2, 3}, weights=[0, 1, 3, 0]) for i in range(3000)]
                orders = ["".join(shuffled("abc")) for i in range(3000)]
    """)
    assert [actor["picks"].count(each) for each in range(3)] == pytest.approx([1000] * 3, rel=0.1)
    assert [actor["weighted"].count(each) for each in range(4)] == pytest.approx([0, 750, 2250, 0], rel=0.1)
    assert [actor["orders"].count(each) for each in set(actor["orders"])] == pytest.approx(
        [500] * 6, rel=0.15
    )


def test_a_kit_never_finds_its_variable_half_changed(start):
    seen = []

    class Walker(cavort.KitActor):
        v_route = cavort.var([0.0])

    def look(actor: Walker) -> None:
        seen.append(actor.v_route)

    kit = cavort.Kit("walker", actor=Walker, actions=(look,))
    start(
        "machine m uses walker:\n    enter:\n        for i in [1, 2]: route.append(i); look()\n", python=[kit]
    )
    assert seen == [(0, 1), (0, 1, 2)]
