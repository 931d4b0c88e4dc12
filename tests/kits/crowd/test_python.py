"""`cavort.Crowd`: its arrays, snapshots, refusals and faults."""

import subprocess
import sys

import numpy as np
import pytest

import cavort
from tests.kits.crowd.support import machine

WALKER = """
    machine walker:
        const speed = 2
        var x = 0, brave = false, friend = none
        state walking:
            when x > 5 and not brave -> resting
            tick: x += speed * random(); friend = self
        state resting:
            after 3 -> walking:
                x = 0
"""

pytestmark = pytest.mark.usefixtures("without_numba")


def test_arrays_are_read_and_set():
    world, kind = cavort.World(), machine(WALKER)
    world.spawn(kind)
    crowd = cavort.Crowd(world, kind, 3, x=[0, 9, 9], brave=[False, False, True])
    assert list(crowd.ids) == [2, 3, 4] and world.spawn(kind).id == 5
    world.step()
    assert crowd.states == ["walking", "resting", "walking"]
    assert crowd.active("resting").tolist() == [False, True, False]
    assert crowd["friend"].tolist() == [2, 0, 4] and crowd["speed"].tolist() == [2, 2, 2]
    with pytest.raises(ValueError, match="read-only"):
        crowd["x"][0] = 1
    crowd["x"] = -1
    crowd.remove()
    world.step()
    assert crowd["x"].tolist() == [-1, -1, -1]


def test_an_empty_crowd_runs():
    world = cavort.World()
    crowd = cavort.Crowd(world, machine(WALKER), 0, x=[])
    world.step()
    assert crowd.states == []


@pytest.mark.parametrize(
    ("size", "values", "error", "message"),
    [
        (2, {"y": 1}, KeyError, "no variable or sense `y`"),
        (2, {"speed": 1}, KeyError, "cannot be set"),
        (2, {"x": [1, 2, 3]}, ValueError, "one value or 2"),
        (2, {"x": [1, np.nan]}, ValueError, "finite"),
        (2, {"x": "far"}, TypeError, "must be a number"),
        (2, {"brave": 1}, TypeError, "true or false"),
        (2, {"friend": 1}, TypeError, "only a crowd's numbers and booleans"),
        (-1, {}, ValueError, "from 0 to"),
        (10**12, {}, ValueError, "from 0 to"),
    ],
)
def test_wrong_values_leave_the_world_as_it_was(size, values, error, message):
    world = cavort.World()
    before = world.checksum()
    with pytest.raises(error, match=message):
        cavort.Crowd(world, machine(WALKER), size, **values)
    assert world.checksum() == before


def test_a_snapshot_can_be_restored_many_times():
    world = cavort.World()
    empty = world.snapshot(), world.checksum()
    crowd = cavort.Crowd(world, machine(WALKER), 20)

    def play():
        return [(world.step(), world.checksum(), crowd.states) for _ in range(12)]

    saved = world.snapshot()
    first = play()
    for _ in range(2):
        world.restore(saved)
        unchanged = world.checksum()
        crowd["x"] = [0] * 19 + [1e-9]
        assert world.checksum() != unchanged
        world.restore(saved)
        assert play() == first
    world.restore(empty[0])
    assert world.checksum() == empty[1]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("on hit: x = 1", "no events"),
        ("when x > 1 -> push b", "no stack"),
        ("tick: game.score += 1", "but not change it"),
        ("tick: spawn(other)", "cannot `spawn`"),
        ("tick: send(hit())", "cannot `send`"),
        ("tick: print(x)", "`print` works only for ordinary actors"),
        ("draw: draw_box(x, y, 1, 1)", "`draw_box` works only"),
        ('when name == "a" -> b', "no text"),
        ("when game.hero -> b", "outside the crowd"),
        ('when nearest("other") -> b', "an actor of `other`"),
        ('when count_near("foe", 3) -> b', "an actor of `other`"),
        ('when nearest("ghost") -> b', 'none of them is a "ghost"'),
        ("when nearest(name) -> b", "must be a constant"),
        ('when nearest("m").coins -> b', "they have no `coins`"),
    ],
)
def test_what_a_crowd_lacks_is_refused_by_line(line, reason):
    kind = machine(f"""
        machine m uses steering:
            event hit
            const tags = "foe"
            var name = ""
            state a:
                {line}
            state b:
                pass
        machine other uses steering:
            const tags = "foe"
            var coins = 0
        game:
            var score = 0, hero = none
    """)
    with pytest.raises(cavort.LoadError, match=r"^m.fsm:6:\d+: error: `m` cannot run as a crowd") as caught:
        cavort.Crowd(cavort.World(), kind, 1)
    assert len(caught.value.diagnostics) == 1 and reason in str(caught.value)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("".join(f"    state s{n}:\n        pass\n" for n in range(251)), "251 states"),
        ("    var x = 0\n    tick:\n" + "        x += x * x\n" * 2000, "too large"),
        ("    var controller = 2\n", "share one controller"),
    ],
    ids=["states", "values", "controller"],
)
def test_limits(body, reason):
    with pytest.raises(cavort.LoadError, match=reason):
        cavort.Crowd(cavort.World(), machine(f"machine m:\n{body}"), 1)


def test_loading_a_machine_imports_neither_numba_nor_numpy(tmp_path):
    (tmp_path / "m.fsm").write_text("machine m:\n    var x = 0\n", encoding="utf-8")
    program = (
        "import sys, cavort; cavort.World().spawn(cavort.load('m.fsm'));"
        "assert not {'numba', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
