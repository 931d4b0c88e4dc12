"""Save slots inside the world."""

from pathlib import Path

import pytest

import cavort
from cavort.runtime.faults import Fault
from tests.support import run, start, write

HEAD = """
game:
    slot var gold = 0, room = "gate"
    saved var best = 0
machine m:
    input go
    var seen = -1, there = false
    tick:
        if go: {}
"""


def after(tmp_path, actions):
    world, actor = start(tmp_path, HEAD.format(actions))
    world.step({"go"})
    return world, actor


def golds(world):
    return {number: int(each.values["gold: float"]) for number, each in world.sim.saves.slots.items()}


@pytest.mark.parametrize(
    ("actions", "slots", "gold"),
    [
        ("game.gold = 1; save_slot(1); game.gold = 2", {1: 2}, 2),
        ("game.gold = 1; save_slot(1); new_game(); game.gold += 5", {1: 1}, 5),
        ("save_slot(1); game.gold = 3; load_slot(1); game.gold += 1", {1: 3}, 4),
        ("game.gold = 3; save_slot(1); load_slot(1); save_slot(0); game.gold += 1", {0: 4, 1: 3}, 4),
        ("game.gold = 3; save_slot(1); delete_slot(1)", {}, 3),
        ("delete_slot(999); save_slot(999); save_slot(999); game.gold = 2", {999: 2}, 2),
    ],
)
def test_several_actions_on_one_tick(tmp_path, actions, slots, gold):
    world, _ = after(tmp_path, actions)
    assert (golds(world), world["gold"]) == (slots, gold)


def test_a_slot_can_be_read_on_the_tick_that_saves_it(tmp_path):
    _, actor = after(tmp_path, "game.gold = 4; save_slot(2); there = has_slot(2); seen = slot(2).gold")
    assert (actor["there"], actor["seen"]) == (True, 4)


def test_a_machine_that_only_reads_a_variable_sees_it_loaded_at_once(tmp_path):
    world, actor = start(tmp_path, HEAD.format("new_game(); seen = game.gold + game.best"))
    world["gold"], world["best"] = 7, 30
    world.step({"go"})
    assert actor["seen"] == 30


def test_a_first_state_can_save(tmp_path):
    world, _ = start(tmp_path, "game:\n slot var gold = 0\nmachine m:\n enter: save_slot(1); game.gold = 2")
    assert golds(world) == {1: 2}


def test_slots_rewind_and_count_in_checksums(tmp_path):
    world, _ = start(tmp_path, HEAD.format("save_slot(1)"))
    before = world.snapshot()
    run(world, 2)
    unsaved = world.checksum()
    world.restore(before)
    world.step({"go"})
    saved = world.snapshot()
    world.step()
    world.sim.pads, with_slot = type(world.sim.pads)(), world.sim.saves.slots
    assert world.checksum() != unsaved
    world.sim.saves.slots = {}
    assert world.checksum() == unsaved
    world.restore(saved)
    assert world.sim.saves.slots is with_slot
    world.restore(before)
    assert not world.sim.saves.slots


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ("load_slot(2)", "slot 2 is empty; test it first with `has_slot"),
        ("seen = slot(0).gold", "slot 0 is empty"),
        ("save_slot(seen)", "from 0 to 999, not -1"),
        ("there = has_slot(1.5)", "not 1.5"),
        ("delete_slot(1000)", "not 1000"),
        ("save_slot(seen * 1e300 * 1e300)", "not -inf"),
    ],
)
def test_faults_name_the_line(tmp_path, actions, cause):
    with pytest.raises(Fault, match=cause) as fault:
        after(tmp_path, actions)
    assert fault.value.line == 8


def test_a_slot_that_is_too_large_is_a_fault(tmp_path, monkeypatch):
    monkeypatch.setattr("cavort.runtime.saves.slots.MAX_STORED_BYTES", 40)
    with pytest.raises(Fault, match="past the limit of 40 bytes") as fault:
        after(tmp_path, 'game.room = "a room with a very long name"; save_slot(1)')
    assert fault.value.line == 8


def test_a_games_own_names_hide_the_new_words(tmp_path):
    text = """
        game:
            var slot = 1, kept = 2
        machine m:
            var kept = 0, has_slot = 3, me: m = none
            def slot(n) = self
            def new_game(): kept += 10
            def save_slot(n): kept += n
            tick: new_game(); save_slot(game.kept); kept += slot(1).has_slot + has_slot
    """
    world, actor = start(tmp_path, text)
    world.step()
    assert (actor["kept"], world.sim.saves.slots) == (18, {})


def test_a_variable_named_slot_can_number_one(tmp_path):
    _, actor = after(tmp_path, "let slot = 2; game.gold = 9; save_slot(slot); seen = slot(slot).gold")
    assert actor["seen"] == 9


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD.format("seen = slot(1).glod"), "no `slot var glod`; did you mean `gold`"),
        (HEAD.format("seen = slot(1).best"), "declare it in the `game:` block as `slot var best"),
        (HEAD.format("seen = slot(1)"), "as in `slot\\(1\\).gold`"),
        (HEAD.format('seen = slot(1, "gold")'), "as in `slot\\(1\\).gold`"),
        (HEAD.format("seen = slot().gold"), "write `slot\\(NUMBER\\).gold`"),
        (HEAD.format('seen = slot("a").gold'), "a slot's number must be a number"),
        (HEAD.format("seen = slot(1).room"), "must be a number"),
        (HEAD.format("slot(1).gold = 2"), "a slot cannot be changed"),
        (HEAD.format("seen = slot"), "there is no name `slot`"),
        ("game:\n kept var a = 1", "here, write `slot var`"),
        ("game:\n slot a = 1", "write `slot var NAME = VALUE`"),
        ("game:\n slot var a = none", "an actor cannot be saved"),
        ("machine m:\n slot var a = 1", "move this line to a `game:` block"),
        ("machine m:\n kept const a = 1", "write `kept var NAME = VALUE`"),
        ("machine m:\n kept var a: m = none", "an actor cannot be saved"),
        ("machine m:\n state s:\n  kept var a = 1", "belongs at the top of the machine"),
        ("machine m:\n draw: save_slot(1)", "can change nothing"),
    ],
)
def test_mistakes(tmp_path, text, message):
    with pytest.raises(cavort.LoadError, match=message):
        cavort.load(write(tmp_path / "m.fsm", text))


SCRIPT = """
    set slot(1).gold = 12, slot(2) = {}, game.best = 3
    set slot(3) = {"values": {"room: str": "a: b, c", "gone: bool": true}}
    0 expect slot(1).gold == 12 and slot(1).room == "gate" and slot(2).gold == 0 and not has_slot(0)
    1 set slot(2) = none
    1 set slot(3).gold = 5
    2 go
    2 expect not has_slot(2) and game.room == "a: b, c" and slot(4).gold == 5
"""


def test_scripts_set_and_expect_slots_and_a_recording_repeats_them(cli):
    write(Path("m.fsm"), HEAD.format("load_slot(3); save_slot(4)"))
    write(Path("s.inputs"), SCRIPT)
    cli("run m.fsm --headless --inputs s.inputs --record r.rec")
    cli("replay r.rec --headless")
    write(Path("r.rec"), Path("r.rec").read_text(encoding="utf-8").replace('float": 12', 'float": 13'))
    cli("replay r.rec --headless", status=1)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("set slot(1).best = 1", "1:13: error: the game has no `slot var best`"),
        ("set slot(1).gold = true", "`slot(1).gold` must be a number"),
        ("set slot(1000).gold = 1", "1:10: error: a slot is a whole number from 0 to 999"),
        ("set slot(1) = 5", "it is not an object; for one variable, write `slot(1).NAME = VALUE`"),
        ('set slot(1) = {"gold": 5}', "it has `gold`, beside"),
        ("set slot(1) = {gold}", "it is not JSON"),
    ],
)
def test_mistakes_in_scripts(cli, line, message):
    write(Path("m.fsm"), HEAD.format("save_slot(1)"))
    write(Path("s.inputs"), line)
    assert message in cli("run m.fsm --headless --inputs s.inputs", status=None).stderr
