"""Nothing loses a slot: no edit, no other copy of the game, no use of the debugger, no failure."""

import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cavort.devtools.debugger.view_model import _values
from tests.session.stepped_window import SteppedWindow
from tests.support import level, make_game, write

GAME = """
    game:
        slot var gold = 0
    machine main uses screens:
        input earn, save, second, load, forget
        enter:
            if has_slot(1): load_slot(1)
            level("a")
        tick:
            if pressed(earn): game.gold += 1
            if pressed(save): save_slot(1)
            if pressed(second): save_slot(2)
            if pressed(load): load_slot(1); level("a")
            if pressed(forget): delete_slot(1)
    machine chest:
        input earn
        kept var opened = false
        tick:
            if pressed(earn): opened = true
"""
SETTINGS = """
    id = "g"
    size = [32, 32]
    first_screen = "main"
    [bindings]
    earn = ["z"]
    save = ["s"]
    second = ["t"]
    load = ["l"]
    forget = ["d"]
"""
SAVE = Path("data/g/save.json")
RELEASED = Path(__file__).parents[2] / "release/stored/saves/quarry-1/save.json"


def game(text=GAME):
    make_game(
        Path("g"), text, {"game.toml": SETTINGS, "levels/a.tmx": level('<object id="1" class="chest"/>')}
    )


@pytest.fixture
def window(cli, monkeypatch):
    game()
    return SteppedWindow(cli, monkeypatch)


def document():
    return json.loads(SAVE.read_text(encoding="utf-8"))


def golds():
    return {int(name): each["values"]["gold: float"] for name, each in document()["slots"].items()}


def store(golds, **more):
    slots = {number: {"values": {"gold: float": gold}} for number, gold in golds.items()}
    write(SAVE, json.dumps({"version": 2, "slots": slots, **more}))


def dropped():
    log = SAVE.with_suffix(".conflicts.jsonl")
    return [json.loads(line)["dropped"] for line in log.read_bytes().splitlines()] if log.exists() else []


def test_the_next_run_and_its_recording_find_the_slot(window, cli):
    def steps():
        yield from window.tap("z s")
        assert (window["gold"], window.world.actors[1]["opened"]) == (3, True)

    window.run(window.tap("z z s z"))
    slot = {"values": {"gold: float": 2}, "kept": {"a#1": {"opened: bool": True}}, "removed": []}
    assert document() == {"version": 2, "values": {}, "bindings": {}, "slots": {"1": slot}}
    window.run(steps(), "g --record r.rec")
    assert (golds(), dropped()) == ({1: 3}, [])
    shutil.rmtree("data")
    assert not cli("replay r.rec --headless --test t.inputs").stderr
    assert "game.gold == 3" in Path("t.inputs").read_text(encoding="utf-8")
    cli("run g --headless --inputs t.inputs")
    assert not SAVE.exists()


def test_tests_and_scripts_leave_the_players_slots_alone(window, cli):
    store({1: 7})
    before = SAVE.read_bytes()
    write(Path("g/tests/t.inputs"), "0 expect not has_slot(1)\n1 save\n2 forget\n3 second")
    cli("test g")
    window.run(iter(range(9)), "g --inputs g/tests/t.inputs")
    assert SAVE.read_bytes() == before


def test_two_copies_keep_each_others_slots(window):
    def steps():
        yield
        store({1: 50, 3: 30})
        yield from window.tap("z t")

    store({1: 7})
    assert not window.run(steps()).stderr
    assert golds() == {1: 50, 2: 8, 3: 30}


@pytest.mark.parametrize(("key", "left"), [("s", {1: 7}), ("d", {})])
def test_another_copys_slot_is_noted_before_it_is_replaced(window, key, left):
    def steps():
        yield
        store({1: 50})
        yield from window.tap(key)

    store({1: 7})
    assert "slot 1 was also changed" in window.run(steps()).stderr
    assert (golds(), dropped()) == (left, [{"values": {"gold: float": 50}}])


def test_rewinding_takes_a_slot_from_the_world_and_not_from_the_file(window, cli):
    def steps():
        yield
        yield from window.tap("z z s f1 home f1 z t")
        assert list(window.world.sim.saves.slots) == [2]

    window.run(steps(), "g --record r.rec")
    assert (golds(), dropped()) == ({1: 2, 2: 1}, [])
    assert not cli("replay r.rec --headless").stderr


def test_a_slot_that_is_saved_over_after_a_rewind_is_noted(window):
    window.run(each for part in ([0], window.tap("z z s f1 home f1 s")) for each in part)
    assert (golds(), [each["values"] for each in dropped()]) == ({1: 0}, [{"gold: float": 2}])


def test_the_debugger_shows_the_slots_of_the_tick_on_the_screen(window):
    def shown():
        return dict(_values(window.world.actors[0])).get("slot(1).gold")

    def steps():
        yield
        yield from window.tap("z s f1")
        assert shown() == 8
        yield from window.tap("home")
        assert shown() == 7

    store({1: 7})
    window.run(steps())


def test_rewinding_undoes_a_deletion(window):
    store({1: 7})
    window.run(each for part in ([0], window.tap("d f1 home f1 z")) for each in part)
    assert (golds(), dropped()) == ({1: 7}, [])


def test_playing_again_under_other_rules_changes_no_slot(window):
    def steps():
        yield
        yield from window.tap("z t")
        yield from window.edit("save_slot(2)", "delete_slot(1)")
        yield from window.tap("f5")
        yield from window.finish_replay()
        assert not window.world.sim.saves.slots
        yield from window.tap("f1 z")

    store({1: 7})
    window.run(steps())
    assert golds() == {1: 7, 2: 8}


def test_another_id_has_its_own_slots(window):
    def steps():
        yield from window.tap("z t")
        yield from window.edit('"g"', '"h"', file="game.toml")
        yield from window.tap("l")
        assert (window["gold"], list(window.world.sim.saves.slots)) == (40, [1])

    store({1: 40})
    other = SAVE.parent.rename("data/h") / SAVE.name
    before = other.read_bytes()
    window.run(steps())
    assert (golds(), other.read_bytes()) == ({2: 1}, before)


@pytest.mark.parametrize("edit", [("gold", "coins"), ("gold = 0", 'gold = ""', "gold += 1", 'gold += "x"')])
def test_a_renamed_or_retyped_variable_comes_back(window, edit):
    def steps():
        yield from window.edit(*edit)
        yield from window.tap("z s")

    store({1: 7})
    window.run(steps())
    window.run(window.tap("z s"))
    game()
    window.run(window.tap("z s"))
    assert golds() == {1: 8} and len(document()["slots"]["1"]["values"]) == 2


def test_a_save_of_the_first_release_gains_slots_and_loses_nothing(window):
    SAVE.parent.mkdir(parents=True)
    shutil.copyfile(RELEASED, SAVE)
    before = document()
    window.run(window.tap("z t"))
    assert document() == before | {"version": 2, "slots": document()["slots"]} and golds() == {2: 1}


def test_a_saved_variable_that_moves_into_slots_becomes_slot_1_once(window):
    write(SAVE, '{"version": 1, "values": {"gold": 500}}')
    window.run(window.tap("z t"))
    assert (golds(), document()["values"]) == ({1: 500, 2: 501}, {"gold": 500})
    window.run(window.tap("d"))
    window.run(window.tap("z"))
    assert (golds(), window["gold"]) == ({2: 501}, 1)


def test_a_saved_variable_that_moves_into_slots_fills_the_older_ones(window):
    write(SAVE, '{"version": 2, "values": {"gold": 500}, "slots": {"1": {}}}')
    window.run(window.tap("z s"))
    assert (golds(), dropped()) == ({1: 501}, [])


def test_a_slot_variable_that_becomes_saved_takes_the_latest_value(window):
    store({1: 7, 2: 20})
    window.run(window.tap("z s"))
    game(GAME.replace("slot var", "saved var"))
    window.run(window.tap("z"))
    assert (document()["values"], golds()) == ({"gold": 9}, {1: 8, 2: 20})


def test_a_newer_file_is_left_alone(window):
    store({1: 7}, version=3)
    before = SAVE.read_bytes()
    assert "version 3" in window.run(window.tap("z s t d")).stderr
    assert (SAVE.read_bytes(), window["gold"]) == (before, 1)


def test_a_damaged_slot_counts_as_empty_and_is_not_lost(window):
    write(SAVE, '{"version": 2, "slots": {"1": {"kept": 5}, "auto": 1}}')
    assert "slot 1 is damaged (`kept` is not an object of objects)" in window.run(window.tap("t")).stderr
    assert document()["slots"].keys() == {"1", "2", "auto"}
    window.run(window.tap("s"))
    assert dropped() == [{"kept": 5}]


@pytest.mark.parametrize("cause", ["No space left", "past the limit"])
def test_a_write_that_fails_leaves_the_old_slot(window, monkeypatch, cause):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left")

    store({1: 7})
    before = SAVE.read_bytes()
    if cause == "No space left":
        monkeypatch.setattr(os, "fsync", full)
    else:
        monkeypatch.setattr("cavort.session.saves.save_file.MAX_FILE_BYTES", len(before))
    assert cause in window.run(window.tap("z s")).stderr
    assert SAVE.read_bytes() == before and not list(SAVE.parent.glob("*.tmp"))


KILLED = """
import os, sys
from cavort.cli.main import main
os.fsync = lambda _: (print("writing", flush=True), sys.stdin.read())
main(["run", "g", "--scale", "1"])
"""


def test_a_process_that_is_killed_while_it_writes_leaves_the_old_slot(window):
    game(GAME.replace("if pressed(save): save_slot(1)", "game.gold += 1; save_slot(1)"))
    store({1: 7})
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", KILLED], **pipes) as process:
        assert b"writing" in process.stdout.readline()
        process.kill()
    assert golds() == {1: 7}
    window.run(iter(range(3)))
    assert golds() == {1: 10}
