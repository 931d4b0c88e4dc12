"""Questions about M.U.G.E.N characters."""

import re

import pytest

from cavort.devtools.explain.transition_log import listening
from tests.devtools.explain.support import fought
from tests.mugen.support import Bout, attack, do, state

GOALS = state(200, head="ctrl = 0") + state(210, head="ctrl = 0")


def change(number, triggers):
    return f"[State 0]; type = ChangeState; value = {number}; {triggers}\n"


def fight(states, script):
    return fought(Bout(states + GOALS), script)


def test_the_failing_lines_and_their_values():
    triggers = 'triggerall = command = "a" && Power >= 1000; trigger1 = Time > 5; trigger2 = StateType = A'
    answer = fight(state(-1, change(200, triggers)), "3:; 1:a").leaves_no_trace(3, "200")
    assert [re.sub(r"tiny.cns:\d+", "", each).strip() for each in answer.splitlines()] == [
        "tiny 1 was in 0 at Time 3 and stayed there.",
        "[State 0]",
        'triggerall = command = "a" && Power >= 1000',
        "^^^^^^^^^^^^^ Power was 0",
        "trigger1 = Time > 5",
        "^^^^^^^^ Time was 3: 3 ticks too early",
        "trigger2 = StateType = A",
        "^^^^^^^^^^^^^ StateType was S",
    ]


ON_A = 'trigger1 = command = "a"'


@pytest.mark.parametrize(
    ("states", "script", "goal", "expected"),
    [
        (state(-1, change(210, ON_A), change(200, ON_A)), "1:a", "200", "changed the state first, to 210"),
        (state(-1, change(210, ON_A)) + state(1000, change(200, ON_A)), "1:a", "200", "would have held"),
        (state(-1, change(200, ON_A)), "1:a", "200", "It did enter 200"),
        (state(-1, change(200, ON_A)), "1:; 1:a; 40:", "200", "entered 200 on tick 1, from 0"),
        (state(-1, change(200, ON_A)), "1:; 1:a; 40:", None, 'command "a" was on'),
        (state(-1, change("ifelse(Life, 210, 200)", ON_A)), "1:a", "200", "this came to 210"),
        (state(-1, change(200, "trigger1 = Helper(3), Time")), "1:", "200", "had no value"),
        (state(300, change(200, ON_A)), "1:a", "200", "There is a way from 300."),
        (state(1000, head="ctrl = 0"), "1:; 1:up", "40", "holds up; but Ctrl was 0."),
        ("", "1:up", None, "The engine put it in 40, because of the stick."),
        (attack("pausetime = 8, 8", change(200, "trigger1 = Time")), "3:", "200", "lacks `ignorehitpause"),
        (state(1000, "SuperPause; time = 9", change(200, ON_A)), "4:", "200", "SuperPause stopped it"),
    ],
)
def test_the_cause_is_told(states, script, goal, expected):
    past = fight(states, script)
    assert expected in past.leaves_no_trace(past.end - 1, goal)


def test_a_helper():
    past = fight(state(1000, "Helper; stateno = 210") + state(-1, change(200, ON_A)), "5:")
    helper = past.world.actors[-1].id
    assert "in 210 since it was made, on tick 0" in past.leaves_no_trace(4, None, helper)
    assert "nor -1 without `keyctrl`" in past.leaves_no_trace(4, "200", helper)


def test_persistent():
    triggers = "trigger1 = HitPauseTime; persistent = 0; ignorehitpause = 1"
    past = fight(attack("pausetime = 8, 8", change("ifelse(HitPauseTime < 7, 200, 1000)", triggers)), "5:")
    assert "persistent = 0" in past.leaves_no_trace(4, "200")


def test_rolls_are_the_real_ones_and_assignments_do_not_count():
    noise = do("Null", "Random < 500")
    rolled = change(200, "trigger1 = (var(1) := var(1) + 1) && Random < 100")
    unreached = change(200, "trigger1 = (var(2) := Enemy, Random) < 0")
    past = fight(state(1000, noise, rolled, unreached), "60:")
    for tick in range(past.end):
        answer = past.leaves_no_trace(tick, "200")
        roll = int(re.search(r"\^ Random was (\d+)", answer)[1])
        assert (roll < 100) == ("did enter" in answer)
        if roll < 100:
            break
    assert 0 < tick < past.end - 1


def test_the_log_has_the_controllers_place():
    bout = Bout(state(-1, change(200, ON_A)) + GOALS)
    with listening([bout.p1.machine]) as log:
        bout.run(1, ["down"]).run(1, ["a"])
    bout.run(3, ["a"])
    found = [(each.tick, each.target, each.span and each.span.text.strip()) for each in log.transitions]
    assert (found[0], found[-1]) == ((0, "10", None), (1, "200", "[State 0]"))
