"""What cells say, for each rule of the language that bears on them."""

import textwrap

import pytest

from cavort.analysis.tables.derive import derive
from cavort.analysis.tables.table import Mark
from tests.reference.play import load

HEAD = """machine m:
    input a, b
    sense floor, distance = 0.0
    event hit(damage = 1)
    var vy = 0
"""
OTHERS = "state t:\n    pass\nstate u:\n    pass\n"


def table(body, kind="input", state=None):
    text = HEAD + textwrap.indent(textwrap.dedent(body) + "\n" + OTHERS, "    ")
    return derive(load(text).models["m"], [kind], state)[0]


def row(body, state="s", kind="input"):
    return [cell.text for cell in table(body, kind, state).rows[0].cells]


def arrows(*lines):
    return "state s:\n    ignore rest\n" + "".join(f"    {line}\n" for line in lines)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["when pressed(a) -> t", "when pressed(b, within=4) -> u"], ["s", "t", "u"]),
        (["when released(a) -> t"], ["t if released(a), else s", "s", "t if released(a), else s"]),
        (["when a -> stay", "when true -> t"], ["t", "s", "t"]),
        (["when b - a > 0 -> t", "when a != b -> u"], ["s", "u", "t"]),
        (["when a and since(a) < 3 -> t"], ["s", "t", "s"]),
        (["when a and active(s) and not active(t) and age(u) == 0 -> t"], ["s", "t", "s"]),
        (
            ["when a -> again s", "when b -> clear t", "when true -> resume u"],
            ["resume u", "again s", "clear t"],
        ),
        (["when a -> pop", "when true -> t"], ["t", "t", "t"]),
    ],
)
def test_inputs(lines, expected):
    assert row(arrows(*lines)) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["when vy >= 0 -> t", "when age < 6 -> u"], "t if vy >= 0, else u if age < 6, else s"),
        (["when vy >= 0 -> t", "when vy < 0 -> u"], "t if vy >= 0, else u"),
        (["after 10 -> t", "after 30 -> u"], "t if age >= 10, else s"),
        (["when vy > 1 -> t", "when floor -> t"], "t if vy > 1 or floor, else s"),
        (["when vy > 1 -> stay", "when true -> t"], "s if vy > 1, else t"),
        (["when vy > 1 -> stay"], "s"),
        (["when chance(0.5) -> t"], "t if chance(0.5), else s"),
    ],
)
def test_conditions(lines, expected):
    assert row(arrows(*lines))[0] == expected


def test_senses_are_known_and_buttons_open_in_the_environment_table():
    assert row(arrows("when floor and a -> t"), kind="environment") == ["s", "t if a, else s"]


def test_outer_arrows_count_in_written_order_and_name_their_age():
    body = """
        state outer:
            when a and age > 3 -> t
            state s:
                when a or b -> u
            when true -> t
    """
    assert row(body) == ["t", "t if age(outer) > 3, else u", "u"]


def test_an_active_target_hides_only_the_rest_of_its_block():
    body = """
        when a and vy > 0 -> s
        when a or b -> t
        state s:
            when a -> u
    """
    assert row(body) == ["s", "t if vy <= 0, else u", "t"]


def test_a_final_state_tries_no_arrow():
    assert row("when a -> t\nfinal s:\n    pass") == ["s", "s", "s"]


def test_targets_are_followed_and_a_choice_is_judged_apart_from_its_arrow():
    body = """
        state s:
            when a -> ground
            when b and vy > 0 -> ground:
                vy = -vy
        state ground:
            choice which:
                when a -> t
                when vy > 0 -> u
                else -> idle
            state idle:
                pass
    """
    assert row(body) == ["s", "t", "(u if vy > 0, else idle) if vy > 0, else s"]


def test_a_press_is_used_up_before_the_choice():
    body = """
        state s:
            when pressed(a) -> c
        choice c:
            when pressed(a, within=3) -> t
            else -> u
    """
    assert row(body)[1] == "u"


def test_choices_that_multiply_are_cut_short():
    ways = "    when vy > {0} -> c{1}\n    when distance > {0} -> t\n    else -> c{1}\n"
    chain = "".join(f"choice c{n}:\n{ways.format(n, n + 1)}" for n in range(40))
    text = row(arrows("when true -> c0") + chain + "state c40:\n    pass")[0]
    assert "c24" in text
    assert len(text) < 3000


def test_pop_says_when_it_may_not_hold():
    body = """
        state s:
            when a -> push menu
            when b -> pop
            when b -> t
        state menu:
            when b -> pop
            when true -> push s
    """
    assert row(body) == ["s", "push menu", "pop if something is pushed, else t"]
    assert row(body, "menu") == ["push s", "push s", "pop"]


LAYERED = """
    state s:
        when a -> shooting
    state both:
        when b -> shooting
        when b -> t
        layer legs:
            state standing:
                when a and active(shooting) -> running
            state running:
                pass
        layer arms:
            state lowered:
                pass
            state shooting:
                pass
"""


def test_layers():
    heads = [each.heads[0] for each in table(LAYERED, state="both").rows]
    assert heads == ["standing", "running", "lowered", "shooting"]
    assert row(LAYERED)[1] == "standing+shooting"
    assert row(LAYERED, "standing") == ["standing", "running if active(shooting), else standing", "standing"]
    assert row(LAYERED, "lowered")[2] == "shooting"


def test_events():
    body = arrows("on hit(n) if n > 2 -> t", "on hit: vy = 0", "on hit -> s", "when true -> u")
    assert row(body, kind="event") == ["t if n > 2, else again s"]


def test_moves_list_only_arrows_that_can_fire():
    body = arrows("after 10 -> t", "after 30 -> u", "on hit -> push u", "when a -> stay")
    moves = [(*each.heads, *(cell.text for cell in each.cells)) for each in table(body, "moves").rows]
    assert moves[:3] == [("s", "t", "after 10"), ("s", "push u", "on hit"), ("t", "t", "no way out")]


def test_forgotten_cells_differ_from_ignored_ones():
    body = "state s:\n    when a or b -> v\nstate v:\n    ignore a\n    after 9999 -> stay"
    assert [cell.mark for cell in table(body, state="v").rows[0].cells] == [
        Mark.STILL,
        Mark.STILL,
        Mark.FORGOTTEN,
    ]
