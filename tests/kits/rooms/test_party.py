"""Travellers that are not the hero: pets, weapons and status bars."""

import pytest

from tests.kits.rooms.worlds import HALL, HERO, Play, room, screen, thing

PET = "machine pet uses platformer:\n    tick: vx = 0\n"
BAR = 'machine bar:\n    draw: draw_text("x", 0, 0)\n'
SWORD = "machine sword uses platformer:\n    const attach_x = 10, attach_y = -4\n    var attached_to = none\n"
ARMED = HERO.replace("camera_follow()", "spawn(sword, attached_to=self)") + SWORD
START, B = thing("Hero", 140, 80, life=7), room("B", 160, 0, HALL, thing("Well", 40, 80))


def test_a_pet_that_was_placed_first_does_not_keep_the_hero_in(tmp_path):
    a = room("A", 0, 0, HALL, thing("Pet", 20, 80), START)
    play = Play(tmp_path, screen('"world/A", travellers=[hero, pet]') + HERO + PET, a, B)
    assert play.until_room_changes("right").at == (0, 80) and play.all("pet")[0]["x"] == 14


def test_an_attached_weapon_keeps_its_place_over_an_edge_and_through_a_door(tmp_path):
    door = '        when age == 15 -> stay: go_to_room("world/B", at="Well")'
    machines = screen('"world/A", travellers=[hero, sword]', door) + ARMED
    play = Play(tmp_path, machines, room("A", 0, 0, HALL, START), B).run(1)
    for _ in range(20):
        [sword], (x, y) = play.run(1, "right").all("sword"), play.at
        assert (sword["x"], sword["y"]) == (x + 10, y - 4)
    assert play.entered == ["A", "B", "B"]


@pytest.mark.parametrize("other", ["pet", "bar"])
def test_a_saved_game_gets_its_hero_beside_other_travellers(tmp_path, other):
    machines = screen(f'"world/B", travellers=[hero, {other}], x=50, y=80') + HERO + PET + BAR
    machines = machines.replace("y=80)", "y=80); spawn(bar)")
    b = room("B", 160, 0, HALL, thing("Pet", 20, 80))
    play = Play(tmp_path, machines, room("A", 0, 0, HALL, START), b)
    assert play.at == (50, 80) and play.hero["life"] == 7


@pytest.mark.parametrize(("things", "life"), [((START,), 7), ((), 3)])
def test_a_first_room_without_a_hero_gets_one(tmp_path, things, life):
    play = Play(tmp_path, screen('"world/B", travellers=hero') + HERO, room("A", 0, 0, HALL, *things), B)
    assert play.run(40).at == (80, 80) and play.hero["life"] == life


@pytest.mark.parametrize(
    "how", ["spawn(hero, x=9, y=80)", 'spawn("he" + room[:0] + "ro")', "add_traveller(hero)"]
)
def test_a_game_that_makes_its_hero_later_gets_no_second(tmp_path, how):
    machines = screen(more=f"        when age == 3 -> stay: {how}") + HERO
    play = Play(tmp_path, machines, room("A", 0, 0, HALL))
    assert not play.all("hero") and len(play.run(5).all("hero")) == 1
