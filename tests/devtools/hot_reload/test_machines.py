"""Edits to machines: states, variables and events."""

import pytest

from cavort.base.diagnostics import CavortError
from cavort.formats.input_script.parser import read_script
from cavort.kits.crowd import executor
from cavort.kits.crowd.kit import crowds_in
from cavort.project.loading import open_game
from cavort.session.session import Session
from tests.devtools.hot_reload.support import actors, begin, edited, play
from tests.support import make_game, write

WALKER = """
machine main:
    input a, b
    var entries = 0, speed = 1, steps = 0, idle = 0
    const most = 5
    tick: steps += speed; idle = since(a)
    state alive:
        when pressed(b) -> push paused
        state standing:
            enter: entries += 1
            when a -> walking
        state walking:
            enter: entries += 10
            after 6 -> standing
    state paused:
        when pressed(b) -> pop
"""


@pytest.fixture
def walking(tmp_path):
    return play(play(begin(tmp_path, WALKER), 1, "a"), 2)


def test_a_kept_state_keeps_its_age_though_others_come_before_it(walking):
    session = edited(walking, "        state standing:", "        state new: pass\n        state standing:")
    assert (session.world.tick, session.first["entries"]) == (3, 11)
    assert play(session, 3).first.state == "walking"
    assert play(session).first.state == "standing"
    assert session.first["idle"] == 6


def test_only_untouched_variables_take_a_new_first_value(walking):
    first = edited(walking, "speed = 1, steps = 0", "speed = 2, steps = 50, more = 7", "= 5", "= 9").first
    assert [first[name] for name in ("speed", "steps", "more", "most")] == [2, 3, 7, 9]


def test_a_variable_of_another_type_starts_again(walking):
    assert edited(walking, "idle = 0", "idle = true", "since(a)", "a").first["idle"] is True


def test_a_lost_state_gives_way_to_the_first_around_it(walking):
    first = edited(walking, "walking", "running").first
    assert (first.state, first["entries"]) == ("standing", 12)


def test_new_children_layers_and_parents_are_entered(walking):
    layers = "layer legs:\n                state left:\n                    enter: entries += 100\n"
    layers += "            layer arms:\n                state up: pass"
    session = edited(walking, "after 6 -> standing", layers)
    assert (session.first.state, session.first["entries"]) == ("left+up", 111)
    wrapped = "state down: pass\n                state raised:\n                    enter: entries += 1000\n"
    session = edited(session, "state up: pass", wrapped + "                    state up: pass")
    assert (session.first.state, session.first["entries"]) == ("left+up", 1111)


def test_a_suspended_frame_wakes_with_its_age(walking):
    session = edited(
        play(walking, 20, "b"), "        state standing:", "        state new: pass\n        state standing:"
    )
    assert play(play(session), 3, "b").first.state == "walking"
    assert play(session).first.state == "standing"


@pytest.mark.parametrize(("gone", "state"), [("paused", "walking"), ("walking", "standing")])
def test_a_stack_that_has_lost_a_state_is_popped(walking, gone, state):
    assert edited(play(walking, 1, "b"), gone, "other").first.state == state


def test_history_and_previous_follow_names(tmp_path):
    text = """
    machine main:
        input a, b
        state out:
            when b and previous(two) -> resume inside
            when a and age == 0 -> one
        state inside:
            state one:
                after 1 -> two
            state two:
                after 1 -> out
    """
    session = play(play(begin(tmp_path, text), 1, "a"), 4)
    session = edited(session, "    state inside:\n", "    state inside:\n        state zero: pass\n")
    assert play(session, 1, "b").first.state == "two"


FAMILY = """
game:
    var score = 0, bonus = 1
machine main:
    event ping(n = 0)
    var pet = none, heard = 0
    enter: pet = spawn(cat); game.score += 5
    tick: send(ping(2))
    on ping(n): heard += n
machine cat: pass
"""


def test_actors_of_a_lost_machine_go_and_events_still_arrive(tmp_path):
    session = edited(
        play(begin(tmp_path, FAMILY), 2), "cat", "dog", "score = 0, bonus = 1", "score = 1, bonus = 3"
    )
    assert (session.first["pet"], session.world.actors) == (None, [session.first])
    assert (session.world["score"], session.world["bonus"], play(session).first["heard"]) == (5, 3, 4)


def test_an_event_that_is_no_longer_handled_is_dropped(tmp_path):
    session = edited(play(begin(tmp_path, FAMILY), 2), "ping", "pong")
    assert play(session).first["heard"] == 2
    assert actors(session, "cat") == [session.first["pet"]]


def test_a_script_that_no_longer_binds_is_left_behind(tmp_path):
    script = read_script(write(tmp_path / "run.inputs", "0 a\n9 expect steps > 0\n"))
    session = edited(Session(open_game([make_game(tmp_path, WALKER)]), script), "most", "least")
    assert session.scripted
    assert not edited(session, "steps", "paces").scripted


def test_what_cannot_be_carried_is_refused_with_its_cause(walking):
    with pytest.raises(CavortError, match="zero"):
        edited(walking, "walking", "running", "entries += 1\n", "entries = 1 / (steps - 3)\n")
    write(walking.game.folder / "game.toml", "version = 1\n")
    with pytest.raises(CavortError, match="`main`, which is no longer"):
        edited(walking, "machine main", "machine other")


CROWD = """
machine main uses crowd:
    var old = 0, young = 0
    enter: spawn_crowd(ant, 20)
    tick: old = count_crowd(ant, "old"); young = count_crowd(ant, "young")
machine ant:
    var x = 0, y = 0, pace = 1
    state young:
        when age >= 2 and chance(0.3) -> old
    state old:
        tick: x += pace
"""


def test_a_crowd_keeps_its_states_and_takes_new_values(tmp_path, monkeypatch):
    monkeypatch.setattr(executor, "native", lambda: None)

    def total(session):
        return (
            next(crowd for scene in session.world.sim.scenes for crowd in crowds_in(scene))
            .columns["v_x"]
            .sum()
        )

    before = play(begin(tmp_path, CROWD), 5)
    start = total(before)
    after = edited(before, "pace = 1", "pace = 3", "    state old:", "    state middle: pass\n    state old:")
    assert play(after, 2).first["old"] == play(before, 2).first["old"] > 0
    assert total(after) - start == 3 * (total(before) - start)
    assert (
        play(edited(after, '"old"', '"aged"', "-> old", "-> aged", "state old", "state aged")).first["young"]
        == 20
    )
