"""What stood between an actor and a state, beside conditions."""

import pytest

from cavort.base.diagnostics import CavortError
from cavort.devtools.explain.transition_log import listening
from tests.devtools.explain.support import played

HERO = """
    machine hero:
        input a, b, c, hurt, die, ice
        event hit
        on hit -> stunned
        when die -> dead
        when pressed(ice) -> stay: freeze(3)
        tick:
            if hurt: send(hit)
        state idle:
            when a -> attacking
            when b -> airborne
            when c -> picking
        choice picking:
            when hurt -> idle
            else -> falling
        state airborne:
            state jumping:
                after 2 -> falling
            state falling: pass
        state attacking:
            after 1 -> idle
        state stunned: pass
        final dead: pass
"""


@pytest.mark.parametrize(
    ("script", "state", "expected"),
    [
        ("1:a b", "jumping", ["went to attacking", "would have held, but line 10 comes first, and won"]),
        ("1:", "jumping", ["b was not held", "by way of airborne, which starts in it"]),
        ("1:hurt; 1:a", "attacking", ["would have held, but the event `hit` had moved the machine first"]),
        ("1:", "stunned", ["No `hit` event arrived on this tick."]),
        ("1:die; 1:hurt; 1:", "stunned", ["would have held, but dead is final"]),
        ("1:", "falling", ["c was not held", "by line 15 of the choice picking", "!line 11"]),
        ("1:c hurt", "falling", ["entered it again", "line 14 comes first"]),
        ("1:c", "falling", ["It did enter falling:", "when c -> picking", "else -> falling"]),
        ("1:b; 1:", "attacking", ["No arrow leads from jumping to attacking.", "from idle (m.fsm:10)."]),
        ("1:a; 1:a b", "jumping", ["idle has an arrow (m.fsm:11), first tried on the next tick."]),
        (
            "3:; 1:b; 70:",
            "airborne",
            ["in airborne already", "entered airborne on tick 3, from idle", "b was"],
        ),
        ("1:ice a", "attacking", ["line 6 comes first, and said to stay"]),
        ("1:ice; 2:a", "attacking", ["It stood still", "frozen, as in a hit pause, with 2 ticks to go"]),
        ("2:", None, ["idle (age 1) and stayed there", "since the run began"]),
        ("1:hurt; 1:", None, ["went to stunned", "The event `hit` arrived."]),
        ("1:die; 1:hurt; 1:", None, ["Nothing in force handled `hit`"]),
        ("1:c; 1:" + "; 1:ice; 4:" * 30, None, ["entered falling on tick 0, from idle", "c was held"]),
    ],
)
def test_the_cause_is_told(script, state, expected):
    past = played(HERO, script)
    answer = past.leaves_no_trace(past.end - 1, state)
    for words in expected:
        assert (words.lstrip("!") in answer) != words.startswith("!"), answer


def test_an_arrow_hidden_by_one_whose_target_is_active():
    text = """
        machine hero:
            input a, b
            when a -> one
            when b -> two
            state one: pass
            state two: pass
    """
    assert "line 3 held first. Its target, one, was active" in played(text, "1:a b").ask(0, "two")


LAYERS = """
    machine hero:
        input a, b
        var n = 0
        layer legs:
            state standing:
                when a -> running: n = 5
            state running: pass
        layer arms:
            state lowered:
                when n < 0 or b -> shooting
            state shooting: pass
"""


def test_a_later_layer_sees_what_an_earlier_one_did():
    answer = played(LAYERS, "1:a").ask(0, "shooting")
    assert "n was 5" in answer
    assert "comes first" not in answer


def test_each_layer_has_its_own_origin():
    answer = played(LAYERS, "1:; 1:a; 1:b; 80:").ask(82)
    assert "entered running on tick 1" in answer
    assert "entered shooting on tick 2" in answer


def test_pop_and_resume():
    text = """
        machine hero:
            input a, b, c
            state playing:
                when a -> push paused
                when c -> away
                state one:
                    after 1 -> two
                state two: pass
            state paused:
                when b -> pop
            state away:
                when b -> resume playing
    """
    assert "when b -> pop" in played(text, "2:; 1:a; 1:").ask(3, "two")
    assert "go back to two, which was suspended" in played(text, "2:; 1:a; 1:b").ask(3, "two")
    assert "`resume` went back to two" in played(text, "2:; 1:c; 1:b").ask(3, "one")


def test_the_nearest_miss_comes_first_and_the_answer_stays_short():
    arrows = "".join(f"\n        when age > {ticks} -> done" for ticks in (50, 40, 30, 3, 20, 60))
    answer = played(f"machine m:\n    state idle:{arrows}\n    state done: pass", "1:").ask(0, "done")
    assert "age > 3 " in answer.splitlines()[1]
    assert answer.count("when") == 4
    assert answer.endswith("2 more arrows.")


SPAWNER = """
    machine nest:
        state idle:
            after 1 -> empty: spawn(bird)
        state empty: pass
    machine bird:
        input flap
        state idle: pass
"""


def test_who_is_meant():
    past = played(SPAWNER, "5:")
    assert past.ask(3, "idle").startswith("bird was")
    assert past.ask(3, "empty").startswith("nest was")
    assert past.ask(3, actor=1) == past.ask(3, actor="1") == past.ask(3, actor="nest")
    assert "spawned on this tick, and starts on the next" in past.ask(1, actor="bird")
    assert "since it started, on tick 2" in past.ask(4)


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ((5,), "no tick 5; its ticks are 0 to 4"),
        ((-1,), "no tick -1"),
        ((3, "emty"), "did you mean `empty`"),
        ((3, "zzz", "nest"), "`nest` has idle and empty"),
        ((3, None, "brid"), "did you mean `bird`"),
        ((0, None, 2), "no actor `2` on tick 0; there are nest 1"),
    ],
)
def test_wrong_questions(question, message):
    with pytest.raises(CavortError, match=message):
        played(SPAWNER, "5:").ask(*question)


def test_the_log_has_choices_and_stays_and_is_not_troubled_by_questions():
    past = played(HERO, "1:c; 1:ice")
    past.seek(0)
    machine = past.world.actors[0].machine
    usual = machine.code
    with listening([machine]) as log:
        past.ask(0, "falling")
        past.seek(0)
        past.seek(2)
    assert machine.code is usual
    assert [(each.tick, each.source, each.target, each.span.line) for each in log.transitions] == [
        (0, "idle", "picking", 12),
        (0, "picking", "falling", 15),
        (1, "falling", "falling", 6),
    ]
    assert {each.name for each in log.entered} == {"picking", "airborne", "falling"}
