"""The smallest machines on which the engine once disagreed with the manual."""

from textwrap import dedent

import cavort
from cavort.runtime.library import Library
from tests.reference.play import load


def play(text, *ticks):
    """Gives the actor and what it printed. Each tick is a string of the buttons held."""
    world = cavort.World()
    actor = world.spawn(Library(load(dedent(text))).machines["m"])
    return actor, [effect.values[0] for held in ticks for effect in world.step(held.split())]


def test_resume_goes_to_where_a_suspended_state_stood():
    text = """
        machine m:
            input a, b, c
            state home:
                state first:
                    when a -> second
                state second:
                    when b -> push away
            state away:
                when c -> resume home
    """
    actor, _ = play(text, "a", "b", "c")
    assert actor.state == "second"


def test_resume_remembers_a_state_that_joined_a_suspended_frame():
    text = """
        machine m:
            input a, b, c, d
            state home:
                state first:
                    when a -> second
                state second:
                    state calm:
                        when b -> push alert
                    state alert:
                        when c -> away
            state away:
                when d -> resume home
    """
    actor, _ = play(text, "a", "b", "c", "d")
    assert actor.state == "alert"


def test_age_in_the_actions_of_clear_is_not_that_of_a_suspended_state():
    text = """
        machine m:
            state below:
                after 3 -> push above
            state above:
                after 5 -> clear below: print(age)
    """
    assert play(text, *[""] * 9)[1] == ["5"]


def test_age_in_the_actions_of_an_arrow_that_leaves_a_layer_with_a_stack():
    text = """
        machine m:
            state both:
                layer only:
                    state below:
                        after 3 -> push above
                    state above:
                        after 5 -> out: print(age)
            state out:
                pass
    """
    assert play(text, *[""] * 9)[1] == ["5"]


def test_every_block_reads_the_same_controller_after_a_change():
    text = """
        machine m:
            input a
            var controller = 1
            state mine:
                when a -> theirs: controller = 2; print("arrow", a)
            state theirs:
                enter: print("enter", a)
                tick: print("tick", a)
    """
    assert play(text, "a")[1] == ["arrow false", "enter false", "tick false"]


def test_a_snapshot_keeps_what_a_new_actor_asked_for():
    actor, _ = play("machine m:\n    state first:\n        enter: print('hello')\n")
    world = actor.world
    start = world.snapshot()
    effects = world.step()
    world.restore(start)
    assert [effect.values for effect in effects] == [("hello",)]
    assert world.step() == effects
