"""Edits to levels, and to what kits derive from settings."""

import pytest

from cavort.base.diagnostics import CavortError
from cavort.devtools.hot_reload.migrate import migrate
from cavort.kits.fight.tools.match_ref import MatchRef
from cavort.project.loading import open_game
from cavort.session.session import Session
from tests.devtools.hot_reload.support import actors, begin, edited, play, rewrite
from tests.mugen.author_support import write_hero
from tests.support import level

GAME = """
machine main uses screens:
    input start
    state playing:
        enter: level("one")
        when pressed(start) -> push paused
    state paused:
        when pressed(start) -> pop
machine coin:
    var x = 0, y = 0, worth = 1, home = 0, shine = 0
    enter: home = x
    tick: shine += 1
machine hero uses platformer:
    const jump_height = 40, jump_ticks = 20
"""
FLOOR = '<object id="9" type="solid" x="0" y="100" width="300" height="20"/>'
HERO = '<object id="8" type="hero" x="200" y="100"/>'
WORTH = '><properties><property name="worth" value="{}"/></properties></object>'


def coin(number, x, end="/>"):
    return f'<object id="{number}" type="coin" x="{x}" y="5"{end}'


def changed(session, *changes):
    return play(edited(session, *changes, file="levels/one.tmx"))


def coins(session, name="x"):
    return [each[name] for each in actors(session, "coin")]


@pytest.fixture
def session(tmp_path):
    objects = coin(1, 10) + coin(2, 20, WORTH.format(1)) + coin(3, 30) + coin(4, 40) + HERO + FLOOR
    session = play(begin(tmp_path, GAME, {"levels/one.tmx": level(objects)}), 5)
    actors(session, "coin")[0].remove()
    return session


def test_objects_come_and_go_and_a_collected_one_stays_collected(session):
    session = changed(session, coin(3, 30), "", coin(1, 10), coin(5, 50) + coin(1, 10))
    assert (coins(session), coins(session, "shine")) == ([20, 40, 50], [6, 6, 1])
    session = changed(session, coin(5, 50), "", 'x="40"', 'x="45"')
    assert (coins(session), coins(session, "home"), coins(session, "shine")) == ([20, 45], [20, 45], [7, 7])


def test_a_property_follows_the_level_and_not_the_first_value(session):
    session = edited(session, "worth = 1", "worth = 2")
    assert coins(session, "worth") == [1, 2, 2]
    assert coins(changed(session, 'value="1"', 'value="7"'), "worth") == [7, 2, 2]


def test_a_collected_object_that_is_moved_comes_back(session):
    assert coins(changed(session, 'x="10"', 'x="11"')) == [20, 30, 40, 11]


def test_an_object_added_during_a_pause_waits_with_the_rest(session):
    session = play(changed(play(session, 1, "start"), HERO, HERO + coin(5, 50)), 3)
    assert coins(session, "shine")[-1] == 0
    assert coins(play(play(session, 1, "start"), 2), "shine")[-1] == 2


def test_a_renamed_screen_state_opens_its_level_afresh(session):
    assert coins(edited(session, "playing", "running")) == [10, 20, 30, 40]


def test_a_hero_is_freed_from_a_new_floor(session):
    hero = actors(changed(session, 'x="0" y="100"', 'x="0" y="96"'), "hero")[0]
    assert (hero["x"], hero["y"], hero["floor"]) == (200, 96, True)


def test_gravity_follows_the_jump(session):
    assert actors(edited(session, "height = 40", "height = 80"), "hero")[0]["gravity"] == pytest.approx(0.4)
    actors(session, "hero")[0]["gravity"] = 0.01
    assert actors(edited(session, "height = 80", "height = 90"), "hero")[0]["gravity"] == 0.01


def test_the_open_level_cannot_be_taken_away(session):
    folder = session.game.folder
    (folder / "levels/one.tmx").rename(folder / "levels/two.tmx")
    with pytest.raises(CavortError, match="the level `one`"):
        edited(session, '"one"', '"two"')


BALL = """
machine main uses screens:
    enter: level("one")
machine hero uses rigid:
    var shape = "circle", width = 10, knocks = 0
    on contact: knocks += 1
"""


def test_a_rigid_body_takes_a_new_form_and_hears_of_each_contact_once(tmp_path):
    session = begin(tmp_path, BALL, {"levels/one.tmx": level(HERO.replace("100", "80") + FLOOR)})
    for _ in range(60):
        session = play(migrate(session, session.game))
    ball = actors(session, "hero")[0]
    assert (ball["knocks"], ball["floor"], ball["y"]) == (1, True, pytest.approx(95, abs=0.6))
    ball = actors(play(edited(session, "width = 10", "width = 20"), 60), "hero")[0]
    assert ball["y"] == pytest.approx(90, abs=0.6)
    with pytest.raises(CavortError, match="cannot be made"):
        edited(session, '"circle"', '"blob"')


def test_a_character_takes_new_states_actions_and_constants(tmp_path):
    stay = "[Statedef 300]\nanim = 200\nctrl = 0\n[State 300]\ntype = PosAdd\ntrigger1 = 1\nx = -1\n"
    send = "[Statedef -2]\n[State -2]\ntype = ChangeState\ntrigger1 = ctrl && RoundState = 2\nvalue = 300\n"
    folder = write_hero(tmp_path / "hero", stay + send)
    game_ref = MatchRef(str(folder), "tor", skip_intro=True)
    session = Session(game_ref.open())
    while session.world.tick < 600 and not any(each.state == "300" for each in session.world.actors):
        play(session)
    x = play(session, 2).world.actors[0]["x"]
    rewrite(folder / "hero.cns", "x = -1", "x = 3", "life = 900", "life = 500")
    rewrite(folder / "hero.air", "0,-9, 20,0", "0,-9, 30,0")
    session = play(migrate(session, game_ref.open()))
    player = session.world.actors[0]
    assert (player.state, player["x"] - x, player["life"]) == ("300", 3, 500)
    assert player.action.elements[0].hit[0][2] == 30
    rewrite(folder / "hero.cns", "[Statedef 300]", "[Statedef 301]", send, "")
    assert play(migrate(session, game_ref.open())).world.actors[0].state == "0"


def test_an_attack_ends_with_its_state(tmp_path):
    text = """
    machine main uses ring:
        var fighter1 = "boxer", fighter2 = "boxer"
    machine boxer uses fight:
        state waiting:
            after 2 -> jabbing
        state jabbing:
            enter: ctrl = false; hit(10)
    """
    session = play(begin(tmp_path, text), 5)
    session = edited(session, "    state jabbing", "    state other: pass\n    state jabbing")
    assert actors(play(session), "boxer")[0]["mode"] == "attack"
    rewrite(tmp_path / "machines/main.fsm", "jabbing", "hooking")
    assert actors(play(migrate(session, open_game([tmp_path]))), "boxer")[0]["mode"] == "idle"
