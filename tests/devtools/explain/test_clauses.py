"""The words for a condition that failed."""

import pytest

from cavort.devtools.explain.why import why
from tests.devtools.explain.support import played


def waiting(condition, declarations="pass"):
    return f"""
        machine hero:
            input jump, fire
            var life = 3, name = "a", target: hero = none
            const reach = 10
            {"" if declarations == "pass" else declarations}
            state idle:
                when {condition} -> jumping
            state jumping: pass
    """


def marks(past, tick, state="jumping"):
    """Each as what it is under, and its words."""
    found = []
    for line in why(past, tick, state=state):
        if line.kind == "source":
            source = line.text
        elif line.kind == "mark":
            start, end = line.span
            assert line.text[: end + 1] == " " * start + "^" * (end - start) + " "
            found.append((source[start:end], line.text[end + 1 :]))
    return found


def test_a_jump_that_came_too_late():
    text = """
        machine hero:
            input jump
            state grounded:
                after 1 -> falling
            state falling:
                when previous(grounded) and age < 6 and pressed(jump) -> jumping
            state jumping: pass
    """
    assert played(text, "10:; 1:jump").ask(10, "jumping").splitlines() == [
        "hero was in falling (age 9) and stayed there.",
        "m.fsm:6  when previous(grounded) and age < 6 and pressed(jump) -> jumping",
        "                                     ^^^^^^^ age was 9: 4 ticks too late",
    ]


@pytest.mark.parametrize(
    ("condition", "script", "expected"),
    [
        ("age >= 8", "6:", [("age >= 8", "age was 5: 3 ticks too early")]),
        ("8 < age", "6:", [("8 < age", "age was 5: 4 ticks too early")]),
        ("not age < 6", "6:", [("age < 6", "age was 5: 1 tick too early")]),
        ("life > reach", "1:", [("life > reach", "life was 3, and had to be above reach, 10 (off by 7)")]),
        ("life * 2 <= 0", "1:", [("life * 2 <= 0", "life * 2 was 6 (life was 3), and had to be at most 0")]),
        ("life in (1, 2)", "1:", [("life in (1, 2)", "life was 3")]),
        ('name == "b"', "1:", [('name == "b"', 'name was "a"')]),
        ("jump and life and fire", "1:", [("jump", "jump was not held"), ("fire", "fire was not held")]),
        ("jump or not life", "1:", [("jump", "jump was not held"), ("life", "life was 3")]),
        ("since(fire) < 2", "3:", [("since(fire) < 2", "fire had never held")]),
        (
            "jump and since(fire) < 2",
            "1:fire; 4:; 1:jump",
            [("since(fire) < 2", "fire last held 5 ticks ago: 4 ticks too late")],
        ),
        (
            "fire and pressed(jump)",
            "2:jump; 1:jump fire",
            [("pressed(jump)", "jump was held, but not newly pressed: that was 2 ticks ago")],
        ),
        (
            "fire and pressed(jump, within=5)",
            "1:jump; 7:; 1:fire",
            [("pressed(jump, within=5)", "jump was pressed 8 ticks ago; the window is 5: 3 ticks too early")],
        ),
        (
            "target and target.life > 0",
            "1:",
            [("target", "target was none"), ("target.life > 0", "this would have faulted: target was none")],
        ),
    ],
)
def test_each_failing_test_is_marked(condition, script, expected):
    past = played(waiting(condition), script)
    assert marks(past, past.end - 1) == expected


def test_a_def_is_followed_down_to_the_culprit():
    defs = "def ready = armed and life > 0\n            def armed = life < 9 and fire  # both"
    assert marks(played(waiting("ready", defs), "1:"), 0) == [
        ("ready", "see line 5"),
        ("armed", "see line 6"),
        ("fire", "fire was not held"),
    ]


def test_the_roll_is_the_one_that_was_made():
    rolls = [played(waiting("chance(0.5)"), "1:", seed).ask(0, "jumping") for seed in range(12)]
    assert {"did enter" in each for each in rolls} == {True, False}
    for answer in rolls:
        roll = float(answer.split("the roll was ")[1].split(",")[0])
        assert (roll < 0.5) == ("did enter" in answer)


def test_a_press_that_another_arrow_used():
    text = """
        machine hero:
            input jump
            state crouching:
                when pressed(jump) -> idle
            state idle:
                when pressed(jump, within=5) -> jumping
            state jumping: pass
    """
    ((_, words),) = marks(played(text, "1:; 1:jump; 2:"), 3)
    assert words == "jump was pressed 2 ticks ago, but that press was used by line 4, on tick 1"


def test_values_are_those_after_events_and_before_tick_blocks():
    text = """
        machine hero:
            event gift
            var coins = 0
            enter: send(gift)
            on gift: coins += 10
            tick: coins += 100
            state idle:
                when coins < 0 -> jumping
            state jumping: pass
    """
    assert marks(played(text, "1:"), 0) == [("coins < 0", "coins was 10, and had to be below 0")]


def test_carets_allow_for_wide_letters():
    _, source, mark = why(played(waiting('name != "跳跳" and fire'), "1:"), 0, state="jumping")
    assert source.text[slice(*mark.span)] == "fire"
    assert mark.text.index("^") == mark.span[0] + 2
