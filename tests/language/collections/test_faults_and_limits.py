"""Bad indexes fault with their line, and no machine can hang a tick or fill the memory."""

import pytest

import cavort
from cavort.devtools.explain.evaluator import Evaluator
from cavort.devtools.explain.instrument import Listener, instrumented
from cavort.model.limits import MAX_ACTOR_STEPS
from cavort.runtime.draw_list import compose

VALUES = """
var xs = [3, 1, 2], nothing: list[float] = [], d = {"gem": 1}, seen = {1}, grid = [[1], [2, 3]], s = "abc"
var half = 0.5, big = 9e307, n = 0
def nan = big * 10 - big * 10
"""

BAD = {
    "n = xs[3]": "no index 3, since the list has 3 items; indexes start at 0, so the last is 2",
    "n = xs[-4]": "no index -4",
    "n = xs[big]": "no index 9e+307",
    "n = nothing[0]": "the list is empty",
    "s = s[3]": "the string has 3 characters",
    "n = xs[half]": "whole number, not 0.5",
    "n = xs[nan]": "whole number, not nan",
    "xs = xs[half:]": "whole number",
    "xs = xs[::n]": "step of a slice cannot be 0",
    "xs[3] = 0": "no index 3",
    "del xs[half]": "whole number",
    "xs.insert(half, 1)": "whole number",
    "grid[2][0] = 1": "no index 2",
    'n = d["gen"]': 'no key "gen"; did you mean `gem`?',
    'd["key"] += 1': 'no key "key"',
    'del d["key"]': 'no key "key"',
    'd.pop("key")': 'no key "key"',
    "xs.remove(7)": "7 is not in the list",
    "seen.remove(7)": "7 is not in the set",
    "n = xs.index(7)": "7 is not in the list",
    "nothing.pop()": "nothing to `pop`",
    "n = nothing.pop(0)": "nothing to `pop`",
    "n = min(nothing)": "give `default=`",
    "n = max(xs, by=[1, 2])": "has 2 for 3",
    "xs = sorted(xs, by=nothing)": "has 0 for 3",
    "xs = sorted([1, nan])": "cannot place it",
    "n = min([nan, 1])": "cannot place it",
    "grid = sorted([[1], [nan]])": "cannot place it",
    "seen.add(nan)": "nan equals nothing",
    "seen = {nan}": "nan equals nothing",
    "n = pick(nothing)": "nothing to `pick`",
    "n = pick(xs, weights=[1])": "has 1 for 3",
    "n = pick(xs, weights=[1, -1, 1])": "0 or more, not -1",
    "n = pick(xs, weights=[1, nan, 1])": "0 or more, not nan",
    "n = pick(xs, weights=[0, 0, 0])": "above 0, not 0",
    "n = pick(xs, weights=[big, big, big])": "finite",
    "for i in range(half): pass": "whole number",
    "for i in range(0, 5, n): pass": "cannot be 0",
    "for a, b in grid: pass": "one item for each name",
    "n = sum(a for a, b in grid)": "one item for each name",
    "n = float(s)": '"abc" is not a number',
    "n = int(nan)": "cannot be made a whole number",
    'n = len(s.split(""))': "not empty",
    "spawn(s)": "no machine `abc`",
    'spawn("m" if n else "m" + "", xs=s)': "`xs` of `m` must be a `list[float]`",
}
ENDLESS = {
    "for i in range(1e18): n += 1": "1,000,000 steps",
    "for i in range(1e300):\n    if n < 0: break": "1,000,000 steps",
    "for i in range(2000):\n    for j in range(2000): n += 1": "1,000,000 steps",
    "if all(i + j >= n for i in range(1e9) for j in range(9)): n = 1": "1,000,000 steps",
    "xs = range(1e18)": "100,000 items",
    "xs = [0] * 1e18": "100,000 items",
    "xs = [i for i in range(100001)]": "100,000 items",
    "for i in range(40): xs = xs + xs": "100,000 items",
    "for i in range(40): xs.extend(xs)": "100,000 items",
    "for i in range(100000): xs.append(i)": "100,000 items",
    "for i in range(100000): seen.add(-i)": "100,000 items",
    "xs = range(60000); grid = [xs, xs]": "100,000 items",
    "xs = range(60000); grid.append(xs); grid[0].extend(xs)": "100,000 items",
    "xs = range(999); grid = [xs] * 999": "100,000 items",
    "xs = range(99999); grid = [xs for x in xs]": "1,000,000 steps",
    's = "x" * 10000; let names = [s + "" for i in range(2000)]': "100,000 items",
    's = "x" * 1e18': "10,000 characters",
    's = "x" * 9000; s = s.replace("x", s)': "10,000 characters",
    's = "x" * 9000; s = s.join(s)': "10,000 characters",
    's = f"{range(n + 9000)}"': "10,000 characters",
    "for i in range(5000):\n    if i not in xs: xs.append(i)": "1,000,000 steps",
    "xs = range(5000)\nfor i in xs: n += sum(xs)": "1,000,000 steps",
    "xs = range(5000)\nfor i in xs: xs = [i] + xs[1:]": "1,000,000 steps",
    "for i in range(5000):\n    xs.append(i)\n    nothing = xs": "1,000,000 steps",
    "xs = range(5000); nothing = range(5000)\nfor i in xs: n += xs == nothing": "1,000,000 steps",
    "for i in range(200000): print(i)": "1,000,000 steps",
}
ROOMY = {
    "for i in range(10000): xs.append(i)\nn = len(xs)": 10003,
    "for i in range(10000): xs = xs + [xs[-1] + len(xs)]\nn = len(xs)": 10003,
    "for i in range(10000):\n    if i not in seen: seen.add(i)\nn = len(seen)": 10000,
    'for i in range(10000): d[f"{i}"] = d.get("gem") + i\nn = len(d)': 10001,
    "xs = [0] * 10000\nfor i in range(10000): xs[i] = xs[i - 1] + 1\nn = xs[-1]": 10000,
    "for i in range(10000): grid[0].append(grid[0][-1])\nn = len(grid[0])": 10001,
    "grid = [[0] * 100] * 100\nfor y in range(100):\n"
    "    for x in range(100): grid[y][x] = y\nn = sum(grid[7])": 700,
    "xs = range(4096)\nfor i in range(4096): n = xs.pop(0)": 4095,
    "xs = range(99999)\nfor i in range(1000):\n"
    "    for x in xs:\n        if x > 5: break\n        n += 1": 6000,
    "xs = range(99999)\nfor i in range(1000): n += any(x > 5 for x in xs)": 1000,
    "xs = range(99999)\nfor i in range(99999): xs[i] = i\nxs.clear(); xs.append(1); n = len(xs)": 1,
    "xs.append(1)\n" * 2000 + "n = len(xs)": 2003,
}


@pytest.mark.parametrize("line", BAD)
def test_a_bad_value_faults_with_its_line(run, line):
    with pytest.raises(cavort.Fault) as caught:
        run(line, VALUES)
    assert caught.value.line == 6
    assert BAD[line] in str(caught.value)


@pytest.mark.parametrize("block", ENDLESS)
def test_work_past_a_limit_faults(run, block):
    with pytest.raises(cavort.Fault, match=f"limit of {ENDLESS[block]}"):
        run(block, VALUES)


@pytest.mark.parametrize("block", ROOMY, ids=lambda block: block[:60])
def test_linear_work_and_early_exits_stay_within_the_limits(run, block):
    assert run(f"{block}\nprint(n)", VALUES) == [str(ROOMY[block])]


def test_changes_to_game_values_are_linear_too(start):
    actor = start("""
        game:
            var lists: dict[str, list[float]] = {"k": []}
        machine m:
            enter:
                for i in range(10000): game.lists["k"].append(i)
    """)
    assert actor.world["lists"] == {"k": list(range(10000))}


def test_guards_handlers_and_blocks_share_one_allowance_which_each_tick_renews(start):
    actor = start(f"""
        machine m:
            event poke
            var turns = {MAX_ACTOR_STEPS * 2 // 5}, n = 0
            def work:
                for i in range(turns): pass
            on poke: work()
            when any(i < 0 for i in range(turns)) -> stay
            tick: work()
    """)
    world = actor.world
    world.spawn("m")
    world.step()
    world.step()
    actor.send("poke")
    before = world.snapshot()
    for _ in range(2):
        with pytest.raises(cavort.Fault, match=r"(?s)this actor's loops.*actor 1"):
            world.step()
        world.restore(before)


def test_many_actors_cannot_hang_a_tick_together(start):
    world = start("machine m:\n    var n = 99999\n    tick: n = len([0] * n)\n").world
    for _ in range(101):
        world.spawn("m")
    with pytest.raises(cavort.Fault, match="all actors' loops"):
        world.step()


def test_many_ticks_cannot_fill_the_memory_and_a_restore_faults_on_the_same_tick(start):
    world = start("""
        machine m:
            var xs = [0], n = 99999
            enter: xs = [0] * n; spawn(m)
    """).world
    for _ in range(17):
        world.step()
    before, ticks = world.snapshot(), []
    for _ in range(2):
        with pytest.raises(cavort.Fault, match="5,000,000 items in all") as caught:
            for _ in range(100):
                world.step()
        ticks.append(caught.value.tick)
        world.restore(before)
    assert ticks[0] == ticks[1]


def test_drawing_has_an_allowance_of_its_own(start):
    actor = start("""
        machine m:
            var turns = 600000, grid = [[(x + y) % 2 for x in range(64)] for y in range(64)]
            tick:
                for i in range(turns): pass
            draw:
                for i in range(turns): pass
                for y, row in enumerate(grid):
                    for x, cell in enumerate(row):
                        draw_box(x, y, 1, 1, "white" if cell else "black")
    """)
    for _ in range(2):
        actor.world.step()
        assert len(compose(actor.world.sim)) == len(compose(actor.world.sim)) >= 64 * 64
    actor["turns"] = 1e9
    with pytest.raises(cavort.Fault, match="steps"):
        compose(actor.world.sim)


def test_a_rule_that_takes_steps_before_its_button_is_never_skipped(start):
    rules = "".join(f"    when xs[0] > 0 and pressed(b{n}) -> stay\n" for n in range(9))
    inputs = ", ".join(f"b{n}" for n in range(9))
    actor = start(f"machine m:\n    input {inputs}\n    var xs: list[float]\n{rules}")
    with pytest.raises(cavort.Fault, match="no index 0"):
        actor.world.step()


def test_constants_are_worked_out_within_a_limit(start):
    with pytest.raises(cavort.LoadError, match=r"m.fsm:2:.*limit of steps for a first value"):
        start("machine m:\n    const n = sum(sum(range(i, i + 9000)) for i in range(9000))\n")
    with pytest.raises(cavort.LoadError, match="100,000 items"):
        start("machine m:\n    const a = range(60000), b = [a, a]\n")


def test_asking_why_in_mid_tick_takes_no_steps_from_the_run(start):
    actor = start("machine m:\n    var n = 600000\n    when any(i < 0 for i in range(n)) -> stay\n")
    answers = []

    class Asker(Listener):
        def tried(self, actor, rule, held, payload):
            answers.append(Evaluator(actor, rule, payload, {})(rule.guard))

    with instrumented(actor.machine, Asker()):
        actor.world.step()
    assert answers == [False]


def test_events_that_newcomers_drop_are_not_tried_on_each(start, monkeypatch):
    actor = start("""
        machine m:
            event hit
            tick:
                for i in range(100): spawn(bat)
                spawn(king)
                for i in range(100): send(hit, to=bat)
        machine bat:
            event hit
        machine king extends bat:
            var hits = 0
            on hit: hits += 1
    """)
    queue, tried = actor.world.sim.event_queue, []
    send = queue.send
    monkeypatch.setattr(queue, "send", lambda *given: (tried.append(given), send(*given)))
    actor.world.step()
    assert len(tried) == 100
    actor.world.step()
    assert actor.world.actors[101]["hits"] == 100


def test_too_many_events_for_newcomers_are_a_fault(start):
    actor = start("""
        machine m:
            event hit
            tick:
                for i in range(500): spawn(bat)
                for i in range(500): send(hit, to=bat)
        machine bat:
            event hit
            on hit: remove()
    """)
    with pytest.raises(cavort.Fault, match=r"m.fsm:1:.*200,000 events are waiting"):
        actor.world.step()
