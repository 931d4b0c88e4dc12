"""Conditions on collections, and the item that decided them."""

import pytest

from tests.devtools.explain.support import played

MACHINES = """
    machine boss:
        input jump
        var minions: list[bat] = [], bag = {"gem": 1}, done = [true, false], item = "axe"
        var long = list(range(500)), seen: set[str] = set(), grid = [[1, 2], [3, 4]]
        def alive(m) = m.life > 0
        def beaten = not any([alive(m) for m in minions])
        enter:
            for n in range(3): minions.append(spawn(bat, life=n * 4))
        state a:
            when GUARD -> b
        final b: pass
    machine bat:
        var life = 0
"""
SAID = {
    "not any([m.life > 0 for m in minions])": [
        "this held for m = bat 3",
        "m.life was 4, and had to be at most 0",
    ],
    "beaten": ["^^^^^^ see line 6", "^^ this held for m = bat 3", "^^ see line 5", "m.life was 4"],
    "all(m.life < 5 for m in minions)": ["this failed for m = bat 4", "m.life was 8"],
    "any(m.life > 9 for m in minions)": ["failed for all 3 items; the nearest was m = bat 4", "(off by 1)"],
    "all(m.life >= 0 for m in minions)": ["It entered b", "this held for all 3 items, such as m = bat 2"],
    "any(x > 900 for x in long)": ["failed for all 500 items, such as x = 0"],
    'any(s == "a" for s in seen)': ["seen was empty"],
    "any(m.life > 9 for m in minions if jump)": ["no item was left to test"],
    "all(any(c > 2 for c in row) for row in grid)": ["for row = [1, 2]", "both items; the nearest was c = 2"],
    "all(v > 1 for k, v in bag.items())": ['this failed for k = "gem", v = 1'],
    "all(done)": ["done[1] was false"],
    "any([jump, len(item) > 3])": ["jump was not held", 'len(item) was 3 (item was "axe")'],
    '"key" in bag': ['"key" was not in bag: {"gem": 1}'],
    "item in seen": ['item was "axe", which was not in seen, which was empty'],
    "seen": ["seen was empty"],
    "len(long) < 3": ["len(long) was 500 (long was [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, +489 more])"],
    "grid[1][0] == 4": ["grid[1][0] was 3 (grid was [[1, 2], [3, 4]])"],
    "grid == [[1, 2], [3, 5]]": ["they first differ at [1][1], with 4 and 5"],
    'jump and bag["key"] > 0': ['this would have faulted: the dict has no key "key"'],
    "sum(m.life for m in minions) > 99": ["was 12 (minions was [bat 2, bat 3, bat 4])"],
}


@pytest.mark.parametrize("guard", SAID)
def test_the_deciding_item_is_named(guard):
    answer = played(MACHINES.replace("GUARD", guard), "4:").leaves_no_trace(3, "b")
    assert [each for each in SAID[guard] if each not in answer] == [], answer


@pytest.mark.parametrize("seed", range(4))
def test_each_item_is_told_with_its_own_roll(seed):
    machines = MACHINES.replace("GUARD", "age > 2 and any(chance(0.01) for x in long)")
    answer = played(machines, "4:", seed).ask(3, "b")
    assert 0 < float(answer.rpartition("the roll was ")[2]) < 0.01


def test_asking_spends_none_of_the_ticks_steps():
    """The condition takes more than half of an actor's allowance, and an answer works it out again."""
    machines = MACHINES.replace("GUARD", "all(x >= 0 for x in range(600000)) and jump")
    assert "jump was not held" in played(machines, "1:").leaves_no_trace(0, "b")
