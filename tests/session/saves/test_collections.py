"""Lists, sets and dicts in `saved var`s, `slot var`s and `kept var`s."""

import json
import math
import random
from pathlib import Path

import pytest

import cavort
from cavort.model.declarations import Variable
from cavort.model.stored_values import entry_text, from_json
from cavort.model.types import BOOLEAN, NUMBER, STRING, dict_of, list_of, set_of
from cavort.model.values import FrozenDict, OrderedSet
from cavort.runtime.faults import Fault
from tests.session.stepped_window import SteppedWindow, saved
from tests.support import level, make_game, start, write

SAVE = Path("data/g/save.json")


@pytest.fixture
def window(cli, monkeypatch):
    return SteppedWindow(cli, monkeypatch)


def game(declaration, actions, more=""):
    text = f"game:\n {declaration}\nmachine main uses screens:\n input jump\n var n = 0\n tick:\n"
    text += f"  if pressed(jump): n += 1; {actions}\n{more}"
    files = {
        "game.toml": 'id = "g"\nfirst_screen = "main"',
        "levels/a.tmx": level('<object id="1" class="chest"/>'),
    }
    make_game(Path("g"), text, files)


def any_type(chance, depth):
    if depth == 0:
        return chance.choice([NUMBER, STRING, BOOLEAN])
    item = any_type(chance, depth - 1)
    return chance.choice([list_of(item), set_of(item), dict_of(chance.choice([NUMBER, STRING]), item)])


def any_value(chance, kind):
    if not kind.item:
        numbers = [0.0, -0.0, 1.0, 0.1, 2.0**53, 1e300, 5e-324, math.inf, -math.inf]
        return chance.choice(
            {NUMBER: numbers, STRING: ["", "1", "inf", '採"\n'], BOOLEAN: [True, False]}[kind]
        )
    members = [any_value(chance, kind.item) for _ in range(chance.randrange(4))]
    if kind.key:
        return FrozenDict((any_value(chance, kind.key), each) for each in members)
    return OrderedSet.fromkeys(members) if kind.name == "set" else tuple(members)


def test_every_value_comes_back_exactly_through_strict_json():
    chance = random.Random(1)
    for _ in range(500):
        value = any_value(chance, kind := any_type(chance, chance.randrange(4)))
        text = entry_text(value, Variable("v", "var", kind, None))
        back = from_json(json.loads(text, parse_constant=pytest.fail), kind)
        assert (repr(back), type(back)) == (repr(value), type(value))


@pytest.mark.parametrize("data", [{}, [1], [[1, 2]], [["a"]], [["a", True]], [["a", "1"]], [["a", None]], 5])
def test_what_does_not_fit_is_not_used(data):
    assert from_json(data, dict_of(STRING, NUMBER)) is None


def test_all_three_kinds_reach_the_next_run_and_its_recording(window, cli):
    kind, first = "dict[float, list[float]] = {}", "{2: [n * 1e300 * 1e300], 1: []}"
    game(
        f"saved var a: {kind}\n slot var b: {kind}",
        f"game.a[n] = []; game.a = {first}; game.b[2] = [n * 1e300 * 1e300]; game.b[1] = []; save_slot(1)",
        ' enter:\n  if has_slot(1): load_slot(1)\n  level("a")\n'
        "machine chest:\n input jump\n kept var c: set[str] = set()\n"
        ' tick:\n  if jump: c.add("z"); c.add("a")',
    )
    window.run(window.tap("z"))
    window.run(iter(range(3)), "g --record r.rec")
    for name in "ab":
        assert list(window[name].items()) == [(2, [math.inf]), (1, [])]
    assert list(window.world.actors[1]["c"]) == ["z", "a"]
    assert not cli("replay r.rec --headless").stderr


def test_a_collection_that_its_block_is_still_changing_is_saved(tmp_path):
    text = """
        game:
            slot var bag: dict[str, list[float]] = {"a": []}
        machine m:
            var seen = 0
            tick:
                game.bag["a"].append(1); save_slot(1); seen = len(slot(1).bag["a"])
                game.bag["a"].append(2); new_game(); game.bag["a"].append(3); save_slot(2)
                load_slot(1); game.bag["a"].append(4)
    """
    world, actor = start(tmp_path, text)
    world.step()
    assert (actor["seen"], world["bag"]) == (1, {"a": [1, 2, 4]})
    assert world.sim.saves.slots[2].to_json()["values"] == {"bag: dict[str, list[float]]": [["a", [3]]]}


def test_no_loop_of_saving_can_hang_a_tick(tmp_path):
    text = """
        game:
            slot var names = [""]
        machine m:
            tick:
                game.names = [f"{n:>99}" for n in range(500)]
                for n in range(30000): save_slot(1); load_slot(1)
    """
    with pytest.raises(Fault, match="steps") as fault:
        start(tmp_path, text)[0].step()
    assert fault.value.line == 6


@pytest.mark.parametrize("where", ["game:\n saved", "game:\n slot", "machine m:\n kept"])
@pytest.mark.parametrize(
    ("kind", "cure"), [("list[actor] = []", "stands for it"), ("dict[str, list[text]] = {}", "call `tr`")]
)
def test_what_cannot_be_saved_is_refused_with_a_cure(tmp_path, where, kind, cure):
    with pytest.raises(cavort.LoadError, match=f"2:1.: error: .* cannot be saved.*{cure}"):
        cavort.load(write(tmp_path / "m.fsm", f"{where} var v: {kind}"))


def test_rows_are_refused(cli):
    game("slot var v = [0]", "save_slot(1)", "machine chest:\n kept var stock = rows(data.items)")
    write(Path("g/data/items.csv"), "name,price\ngem,3\n")
    assert "hold its key, and look the row up" in cli("check g", status=None).output


TOP = "game.v = sorted(game.v + [n * 50], reverse=true)[:3]"


@pytest.mark.parametrize(
    ("kind", "actions", "before", "theirs", "merged", "is_noted"),
    [
        ("list[float]", TOP, [70, 10], [90, 70, 10], [100, 90, 70], False),
        ("list[float]", "game.v.append(n); game.v = sorted(game.v)", [], [9], [1, 2, 9], False),
        ("list[float] = [], w: list[str]", TOP, [70, 10], [90, 70, 10], [100, 70, 50], True),
        ("list[float]", "game.v.append(n)", [7], [7, 8], [7, 1, 2], True),
        ("set[float]", "game.v.add(n); game.v.discard(7)", [7, 8], [7, 9], [1, 2, 9], False),
        ("dict[str, float]", 'game.v["a"] = n', [["b", 1]], [["b", 5]], [["b", 5], ["a", 2]], False),
        ("dict[str, float]", 'game.v["a"] += 1', [["a", 1]], [["a", 9]], [["a", 9]], True),
        ("set[float]", "game.v.clear()", [7], [7, 9], [], True),
    ],
)
def test_two_copies(window, kind, actions, before, theirs, merged, is_noted):
    name = f"v: {kind.split(' =')[0]}"

    def steps():
        yield
        write(SAVE, json.dumps({"version": 2, "collections": {name: theirs}}))
        yield from window.tap("z z")

    game(f"saved var v: {kind} = {({'lis': '[]', 'set': 'set()', 'dic': '{}'})[kind[:3]]}", actions)
    write(SAVE, json.dumps({"version": 2, "collections": {name: before}}))
    window.run(steps())
    assert saved(section="collections") == {name: merged}
    assert SAVE.with_suffix(".conflicts.jsonl").exists() == is_noted


def test_the_debugger_takes_no_score_back(window, cli):
    game("saved var v: list[float] = []", TOP)
    window.run((each for part in ([0], window.tap("z z f1 home f1 z")) for each in part), "g --record r.rec")
    assert saved(section="collections") == {"v: list[float]": [100, 50, 50]}
    assert not cli("replay r.rec --headless").stderr


def test_a_string_that_becomes_a_list_is_not_lost(window):
    game("saved var v: list[float] = []", TOP)
    write(SAVE, '{"version": 1, "values": {"v": "900 70"}}')
    window.run(window.tap("z"))
    assert (saved(), saved(section="collections")) == ({"v": "900 70"}, {"v: list[float]": [50]})
