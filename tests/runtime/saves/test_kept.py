"""What the objects of levels keep."""

import json
from pathlib import Path

import pytest

from cavort.devtools.hot_reload.migrate import migrate
from cavort.model.stored_values import Slot
from cavort.project.game_ref import GameRef
from cavort.session.session import Session
from tests.devtools.hot_reload.support import rewrite
from tests.support import level, make_game, run

GAME = """
    game:
        slot var gold = 0
    machine main uses screens:
        input again, cellar, over, close, save, load, new, load_later
        state playing:
            enter: level("a")
            tick:
                if again: level("a")
                if cellar: level("b")
                if save: save_slot(1)
                if load: load_slot(1)
                if new: new_game()
            when over -> push twin
            when close -> closed
        state twin:
            enter: level("a")
            when close -> pop
        state closed:
            when again -> playing
    machine chest:
        input poke, leave, vanish
        kept var pokes = 0
        var x = 0, y = 0, at_first = -1, partner: chest = none
        enter: at_first = pokes
        tick:
            if x < 20:
                if poke: pokes += 1
                if leave: remove()
                if vanish: remove_for_good()
    machine big extends chest:
        var pokes = 100
"""
OBJECTS = """
    <object id="1" class="chest" x="8" y="8"/>
    <object id="2" class="chest" x="40" y="8"><properties>
        <property name="pokes" value="5"/><property name="partner" type="object" value="1"/>
    </properties></object>
"""


class Play:
    def __init__(self, folder, machines=GAME, objects=OBJECTS, slots=None):
        files = {"levels/a.tmx": level(objects), "levels/b.tmx": level(objects)}
        self.folder = make_game(folder, machines, files)
        self.session = Session(GameRef(path=str(folder)).open(), slots=slots)

    @property
    def world(self):
        return self.session.world

    @property
    def chests(self):
        return [each for each in self.world.actors if each.machine.name != "main"]

    @property
    def slot(self):
        return self.world.sim.saves.slots[1].to_json()

    def __call__(self, ticks):
        """Each word is a tick, with its inputs joined by `+`. Gives what each chest's `enter` found."""
        for tick in ticks.split():
            self.world.step(set(tick.split("+")) - {"-"})
        return [each["at_first"] for each in self.chests]

    def edit(self, file, *changes):
        rewrite(self.folder / file, *changes)
        self.session = migrate(self.session, GameRef(path=str(self.folder)).open())


@pytest.mark.parametrize(
    ("ticks", "found"),
    [
        ("poke again", [1, 5]),
        ("poke+again", [1, 5]),
        ("poke close - again", [1, 5]),
        ("poke cellar", [0, 5]),
        ("poke cellar poke poke again", [1, 5]),
        ("poke+leave again", [1, 5]),
        ("vanish again", [5]),
        ("vanish+again", [5]),
        ("vanish cellar", [0, 5]),
        ("poke+save poke load again", [1, 5]),
        ("poke save poke load+again", [1, 5]),
        ("poke save load poke poke again", [1, 5]),
        ("save load vanish again", [0, 5]),
        ("vanish+save new again", [0, 5]),
        ("vanish+save new again load again", [5]),
        ("poke+leave save new load again", [1, 5]),
        ("poke new close - again", [0, 5]),
        ("poke new+again poke again", [1, 5]),
        ("poke over", [0, 5, 1, 5]),
        ("poke over poke poke close again", [3, 5]),
        ("over poke close poke poke again", [2, 5]),
    ],
)
def test_what_a_level_finds_when_it_opens(tmp_path, ticks, found):
    assert Play(tmp_path)(ticks) == found


def test_only_what_differs_from_the_level_is_stored(tmp_path):
    play = Play(tmp_path)
    play("poke again save")
    assert play.slot["kept"] == {"a#1": {"pokes: float": 1}}
    play.chests[0]["pokes"] = play.chests[1]["pokes"] = 0
    play("save")
    assert play.slot["kept"] == {"a#2": {"pokes: float": 0}}


def test_what_the_game_does_not_know_goes_from_save_to_save(tmp_path):
    slot = {
        "values": {"gone: list[str]": ["x"], "gold: str": "lots", "gold: float": 3},
        "kept": {"a#1": {"pokes: bool": True, "old: str": "x"}, "a#9": {"pokes: float": 2}},
        "removed": ["lost#4"],
    }
    play = Play(tmp_path, slots={1: Slot.from_json(slot)})
    assert play("load+again poke save") == [0, 5]
    slot["kept"]["a#1"]["pokes: float"] = 1
    assert play.slot == slot


def test_the_others_keep_their_ids_and_lose_their_links(tmp_path):
    whole, less = Play(tmp_path), Play(tmp_path)
    whole("- again")
    less("vanish again")
    assert (less.chests[0].id, less.chests[0]["partner"]) == (whole.chests[1].id, None)


def test_an_heir_keeps_what_its_base_keeps(tmp_path):
    assert Play(tmp_path, objects=OBJECTS.replace("chest", "big"))("poke again") == [101, 5]


def test_a_spawned_actor_keeps_nothing(tmp_path):
    play = Play(tmp_path, GAME.replace("if new: new_game()", "if new: spawn(chest)"), "")
    play("new poke vanish save")
    assert (play.chests, play.slot["kept"], play.slot["removed"]) == ([], {}, [])


def test_rewinding_takes_back_what_was_kept(tmp_path):
    play = Play(tmp_path)
    play("poke")
    before = play.world.snapshot()
    play("poke again vanish save again")
    play.world.restore(before)
    assert play("again") == [1, 5]


def test_one_that_sleeps_is_stored(tmp_path):
    text = GAME.replace("machine chest:", "machine chest uses platformer:").replace(
        "x = 0, y = 0", "sleeps = true"
    )
    text = text.replace("enter: at_first = pokes", "enter: at_first = pokes; camera_bounds(0, 0, 64, 32)")
    play = Play(tmp_path, text, OBJECTS.replace('"40"', '"310"'))
    far = play.chests[1]
    far["pokes"] = 9
    run(play.world, 40)
    assert far.inactive
    assert play("save new load again") == [0, 9]


def test_a_rigid_body_keeps_its_place_when_its_scene_closes(tmp_path):
    pytest.importorskip("Box2D")
    text = GAME[: GAME.index("    machine chest")] + "    machine chest uses rigid:\n        kept var y = 0\n"
    text += "        var at_first = 0\n        enter: at_first = y\n"
    play = Play(tmp_path, text, '<object id="1" class="chest" x="8" y="8" width="8" height="8"/>')
    run(play.world, 20)
    fallen = play.chests[0]["y"]
    assert fallen > play.chests[0]["at_first"]
    assert fallen <= play("close - again")[0] < fallen + 10


def test_moving_an_object_and_reloading_loses_nothing(tmp_path):
    play = Play(tmp_path)
    play("poke again poke save")
    play.edit("levels/a.tmx", 'x="8"', 'x="10"')
    play.edit("machines/main.fsm", "pokes += 1", "pokes += 10")
    assert play("poke again") == [12, 5]
    assert play("load again") == [2, 5]


def test_a_variable_can_become_kept_during_play(tmp_path):
    play = Play(tmp_path, GAME.replace("kept var", "var").replace("remove_for_good", "remove"))
    play("poke")
    play.edit("machines/main.fsm", "var pokes = 0", "kept var pokes = 0")
    assert play("again") == [1, 5]
    play.edit("machines/main.fsm", "kept var pokes = 0", "var pokes = 0\n    kept var other = 0")
    assert play("again") == [0, 5]
    play.edit("machines/main.fsm", "var pokes = 0", "kept var pokes = 0")
    assert play("again") == [1, 5]


def test_an_edit_does_not_bring_back_what_is_removed_for_good(tmp_path):
    play = Play(tmp_path)
    play("vanish")
    play.edit("levels/a.tmx", 'x="8"', 'x="10"')
    assert play("-") == [5]


def ldtk(path, *rooms):
    """A project with a level for each list of iids."""
    definition = {"uid": 1, "identifier": "chest", "width": 8, "height": 8}
    layer = {"__type": "Entities", "__identifier": "cast", "__gridSize": 8, "__cWid": 8, "__cHei": 4}
    entity = {"__identifier": "chest", "defUid": 1, "px": [0, 0], "__pivot": [0, 0], "width": 8, "height": 8}
    levels = [
        {
            **{"identifier": f"room{number}", "iid": f"room{number}", "pxWid": 64, "pxHei": 32},
            "layerInstances": [
                {**layer, "layerDefUid": 2, "entityInstances": [{**entity, "iid": each} for each in iids]}
            ],
        }
        for number, iids in enumerate(rooms)
    ]
    defs = {"entities": [definition], "layers": [{"uid": 2, "identifier": "cast"}], "tilesets": []}
    path.parent.mkdir(exist_ok=True, parents=True)
    path.write_text(json.dumps({"jsonVersion": "1.5.3", "defs": defs, "levels": levels}), encoding="utf-8")


def test_an_entity_of_ldtk_can_move_to_another_level(tmp_path):
    text = GAME.replace('"a"', '"w"').replace('"b"', '"w/room1"')
    ldtk(tmp_path / "levels/w.ldtk", ["one"], [])
    play = Play(tmp_path, text)
    play("poke save")
    assert play.slot["kept"] == {"one": {"pokes: float": 1}}
    ldtk(tmp_path / "levels/w.ldtk", [], ["two", "one"])
    assert Play(tmp_path, text, slots=play.world.sim.saves.slots)("load+cellar") == [0, 1]


def test_check_tells_of_a_copied_ldtk_project(cli):
    ldtk(Path("g/levels/w.ldtk"), ["one"])
    Play(Path("g"))
    assert "shared-iid" not in cli("check g", status=None).output
    ldtk(Path("g/levels/x.ldtk"), ["one"])
    assert "of `x/room0` has the iid of one in `w/room0`" in cli("check g", status=None).output
