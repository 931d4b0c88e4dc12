"""Lists, sets and dicts between machines and Python."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pytest

import cavort
from cavort.model.limits import MAX_COLLECTION_SIZE
from tests.support import make_game, start


class Packer(cavort.KitActor):
    v_path: Sequence[float] = cavort.var([])
    v_bag = cavort.var({"gem": [1, 2]})
    v_seen: set[str] = cavort.var(set())
    v_friends: list[cavort.Actor] = cavort.var([])
    v_team: set[cavort.Actor] = cavort.var(set())
    v_posts: dict[int, cavort.Actor] = cavort.var({})


def doubled(actor, numbers: list[int]) -> list[float]:
    numbers += numbers
    return numbers


PACK = cavort.Kit("pack", actor=Packer, triggers=(doubled,), events=(cavort.event("found", names=set[str]),))


def packer(folder, lines="pass", python=(), **values):
    text = f"machine m uses pack:\n    on found(names): seen = names\n    state s:\n        tick: {lines}\n"
    return start(folder, text, python=[PACK, *python], **values)


def test_python_gives_and_gets_copies(tmp_path):
    given = {"key": [3, 4.5]}
    _, actor = packer(tmp_path, bag=given, path=np.arange(3))
    given["key"].append(5)
    actor["bag"]["key"].append(6)
    assert repr((actor["bag"], actor["path"])) == "({'key': [3, 4.5]}, [0, 1, 2])"


def test_an_event_carries_a_set_in_its_order(tmp_path):
    world, actor = packer(tmp_path)
    actor.send("found", ["pear", "fig", "pear", "apple"])
    world.step()
    seen = actor["seen"]
    assert seen == {"apple", "fig", "pear"} and list(seen) == ["pear", "fig", "apple"]
    seen.discard("pear")
    seen.add("date")
    seen.add("pear")
    actor["seen"] = (seen | {"b", "a"}) - {"apple"}
    assert list(actor["seen"]) == ["fig", "date", "pear", "a", "b"]


def test_a_plain_set_has_the_same_order_in_every_process():
    code = (
        "from cavort.model.python_values import *; from cavort.model.types import *\n"
        "held = from_python('x', set_of(set_of(STRING)), {frozenset('zyx'), frozenset('cab')})\n"
        "print([list(each) for each in to_python(held)])"
    )
    for seed in "12":
        printed = subprocess.check_output(
            [sys.executable, "-c", code],
            env={"PYTHONHASHSEED": seed, "PYTHONPATH": str(Path(cavort.__file__).parents[1])},
            text=True,
        )
        assert printed.strip() == "[['a', 'b', 'c'], ['x', 'y', 'z']]"


def test_actors_that_are_gone_drop_out(tmp_path):
    world, actor = packer(tmp_path)
    gone, other = world.spawn("m"), world.spawn("m")
    gone.remove()
    actor["friends"], actor["team"], actor["posts"] = [other, gone], {other, gone, actor}, {1: gone, 2: other}
    assert (actor["friends"], list(actor["team"]), actor["posts"]) == (
        [other],
        [actor, other],
        {1: None, 2: other},
    )


@pytest.mark.parametrize(
    ("name", "value", "error", "said"),
    [
        ("path", [1, "two"], TypeError, "`path[1]` must be a number, not 'two'"),
        ("path", [1, True], TypeError, "`path[1]` must be a number, not True"),
        ("path", "12", TypeError, "`path` must be a `list[float]`, not '12'"),
        ("path", {1, 2}, TypeError, "`path` must be a `list[float]`, not {1, 2}"),
        ("path", [float("nan")], ValueError, "`path[0]` must be a finite number, not nan"),
        ("path", range(10**12), ValueError, f"and the limit is {MAX_COLLECTION_SIZE:,}"),
        ("bag", {"a": [None]}, TypeError, '`bag["a"][0]` must be a number, not None'),
        ("bag", dict.fromkeys("abc", range(40_000)), ValueError, "items, with all that is nested"),
        ("bag", {1: []}, TypeError, "a key of `bag` must be a string, not 1"),
        ("bag", [1] * 999, TypeError, "not [1, 1, 1, 1, 1, 1, ...]"),
        ("seen", {"a", 1}, TypeError, "a member of `seen` must be a string, not 1"),
        ("friends", [3], TypeError, "`friends[0]` must be an actor of the same world, not 3"),
    ],
)
def test_a_misfit_is_named(tmp_path, name, value, error, said):
    _, actor = packer(tmp_path)
    with pytest.raises(error) as raised:
        actor[name] = value
    assert said in str(raised.value)


@cavort.trigger
def totals(actor, bag: dict[str, list[int]], more: tuple[float, ...] = (0.5,)) -> list[float]:
    assert type(bag) is dict and type(bag["gem"]) is list and type(bag["gem"][0]) is int
    return [*(sum(bag.pop(key)) for key in list(bag)), *more]


def test_triggers_of_games_and_kits_take_and_give_them(tmp_path):
    world, actor = packer(tmp_path, "path = totals(bag)", [totals])
    world.step()
    assert (actor["path"], actor["bag"]) == ([3, 0.5], {"gem": [1, 2]})
    actor["bag"] = {"gem": [1.5]}
    with pytest.raises(cavort.Fault, match=r"`totals` needs whole numbers for `bag`, not 1\.5"):
        world.step()
    world, actor = packer(tmp_path, "path = doubled(path)", path=[7])
    before = world.snapshot()
    world.step()
    assert actor["path"] == [7, 7]
    world.restore(before)
    assert actor["path"] == [7]


GAME = """
import typing
from collections.abc import Mapping, Sequence
import cavort

class Packer(cavort.KitActor):
    v_held: {held}

PACK = cavort.Kit("pack", actor=Packer, events=(cavort.event("found", names=list[str]),))

@cavort.trigger
def fits(actor, given: {taken}) -> bool:
    return True
"""


@pytest.mark.parametrize(
    ("held", "taken", "said"),
    [
        ("list[float] = cavort.var([1, -2])", "list[int]", ""),
        ("Sequence[str] = cavort.var([])", "typing.List[str] = ['a']", ""),
        ("'set[str]' = cavort.var(set())", "set[str] = set()", ""),
        ("object = cavort.var({'a': {1, 2}})", "Mapping[str, set[float]] = {}", ""),
        ("list[cavort.Actor] = cavort.var([])", "tuple[cavort.Actor | None, ...]", ""),
        ("list[float] = cavort.var([1])", "list[str]", "must be a `list[str]`, but it is a `list[float]`"),
        ("dict[str, bool] = cavort.var({})", "dict[str, float] = {}", "must be a `dict[str, float]`"),
        ("list[float] = cavort.var([1])", "list", "as in `list[float]`"),
        ("list[float] = cavort.var([1])", "dict[bool, float]", "keys of a dict are float, int or str"),
        ("list[float] = cavort.var([1])", "tuple[float, float]", "no type like `tuple`"),
        ("list[float] = cavort.var([1])", "list[float] | None", "no type like `list | None`"),
        ("list[float] = cavort.var([1])", "list[float] = ['a']", "`given[0]` must be a number"),
        ("list[float] = cavort.var([1, 'a'])", "list[float]", "`default[1]` must be a number"),
        ("set[float] = cavort.var([])", "list[float]", "`v_held` is empty"),
    ],
)
def test_reading_the_source_agrees_with_running_it(cli, held, taken, said):
    machine = "machine main uses pack:\n    state a:\n        when fits(held) -> b\n    final b: pass\n"
    make_game(Path("g"), machine, {"game.py": GAME.format(held=held, taken=taken)})
    errors = [each for each in json.loads(cli("check g --json", None).stdout) if each["severity"] == "error"]
    ran = cli("run g --headless --ticks 1", int(bool(said))).output
    assert len(errors) == bool(said) and said in ran
    assert all(each["message"] in ran for each in errors)
