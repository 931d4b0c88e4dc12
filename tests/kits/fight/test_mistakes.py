"""What `cavort check` and a run say of a fighter's mistakes."""

import random

import pytest

import cavort
from cavort.devtools.check.paths import check
from cavort.model.command_notation import NotationError, read_command
from tests.kits.fight.support import SHEET, Bout, make
from tests.support import write


@pytest.mark.parametrize(
    ("line", "column", "words"),
    [
        ('command m = "D, DF, G, a"', 25, "there is no key `G`"),
        ('command m = "D, , a"', 21, "a key is missing"),
        ('command m = ""', 18, "a key is missing"),
        ('command m = "D DF, a"', 18, "put `,` or `+` between keys"),
        ('command m = "a+A"', 20, "there is no key `A`"),
        ('command m = "' + "a|b," * 7 + 'a"', 42, "at most 64 ways"),
        ('command m = "' + "a," * 64 + 'a"', 18, "at most 64 steps"),
        ("command m = D", 17, "in quotes"),
        ("command m", 13, "write `command NAME"),
        ('command m(tme=3) = "a"', 15, "did you mean `time`?"),
        ('command m(buffer=-1) = "a"', 15, "from 0 to 600"),
        ('command m(note=3) = "a"', 15, "words for the move list"),
        ('command m = "360, Q"', 23, "there is no key `Q`"),
        ('command ctrl = "a"', 13, "also a variable"),
        ("tick: hit(5, stnu=3)", 18, "did you mean `stun`?"),
        ('tick: hit(5, guard="hihg")', 24, "did you mean `high`?"),
        ('tick: hit(5, aim="head" if a else "toes")', 39, '"head", "body" or "legs"'),
        ('tick: stance = "crouching"', 20, "did you mean `crouch`?"),
        ('when contact == "blocked" -> free', 21, "did you mean `block`?"),
        ('var stance = "sit"', 9, '`stance` is "stand"'),
        ("tick: a = true", 11, "is a command"),
    ],
)
def test_a_finding_has_its_place(tmp_path, line, column, words):
    (diagnostic,) = (each for each in check(make(tmp_path, more=line)) if each.severity == "error")
    assert diagnostic.span.file.endswith("box.fsm") and words in diagnostic.message
    assert (diagnostic.span.line, diagnostic.span.column) == (6, column)


def test_a_command_needs_the_kit(tmp_path):
    (diagnostic,) = check(write(tmp_path / "m.fsm", 'machine m:\n    command c = "a"\n    tick: print(c)'))
    assert diagnostic.span.line == 2 and "uses fight" in diagnostic.message


def test_a_box_on_a_missing_frame(tmp_path):
    write(make(tmp_path) / "art" / "box.toml", SHEET.replace("boxes.1.hit", "boxes.3.hit"))
    (diagnostic,) = check(tmp_path)
    assert diagnostic.span.line == 12 and "there is no frame `3`" in diagnostic.message


def test_an_unused_command_and_a_pilots_slip_are_warned_of(tmp_path):
    diagnostics = check(make(tmp_path, others='machine p uses pilot:\n    tick: press("D, Q")'))
    assert any(each.code == "unused" and "`c`" in each.message for each in diagnostics)
    assert any("there is no key `Q`" in each.message for each in diagnostics)


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ('stance = f"{x}"', "`stance` is"),
        ('hit(5, guard=f"{x}")', "`guard` is"),
        ("hit(5, stun=-x * 1e9)", "`stun` must be from 0"),
        ("wound(5)", "`grab` has started"),
        ("grab(match)", "needs `uses fight`"),
        ("spawn(shot)", "is in no ring"),
        ("remove()", "cannot be removed"),
    ],
)
def test_faults(tmp_path, action, words):
    with pytest.raises(cavort.Fault, match=words):
        Bout(tmp_path, action).hold(3, "a")


def test_a_ring_names_the_fighter_that_it_lacks(tmp_path):
    with pytest.raises(cavort.Fault, match="did you mean `box`"):
        cavort.World().spawn(cavort.load(make(tmp_path)), fighter2="bx")


def test_any_text_is_a_command_or_is_refused_at_a_place_in_it():
    dice, outcomes = random.Random(7), set()
    for _ in range(3000):
        text = "".join(dice.choices("DFBUabx,,+~/$>|30 é\n", k=dice.randrange(9)))
        try:
            outcomes.add(bool(read_command("m", text, None, 1)))
        except NotationError as error:
            outcomes.add(False)
            assert 0 <= error.offset <= len(text)
    assert outcomes == {True, False}
