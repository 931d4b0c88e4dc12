"""What a pilot can press, and what it can tell of a charge."""

import pytest

import cavort
from tests.kits.fight.support import Bout

MOVES = """
    command lance = "~40$B, $F, x|y", spin = "360, z"
    var lances = 0, spins = 0
    when lance -> stay: lances += 1
    when spin -> stay: spins += 1
"""


def piloted(tmp_path, pilot, *moves, more=MOVES):
    bout = Bout(tmp_path, *moves, at=(-150, 150), more=more, others=f"machine p uses pilot:\n{pilot}")
    bout.ring["pilot1"] = "p"
    return bout


def test_a_circle_is_pressed_by_its_name(tmp_path):
    assert piloted(tmp_path, '    enter: press("spin")').hold(20).p1["spins"] == 1


@pytest.mark.parametrize("held", [0, 1, 20, 38, 39, 40, 41, 90])
def test_a_charge_that_is_held_already_counts(tmp_path, held):
    pilot = f'    enter: hold("DB")\n    tick:\n        if age == {held}: press("lance")'
    bout = piloted(tmp_path, pilot)
    assert max(held, 40) < bout.until(lambda: bout.p1["lances"]) <= max(held, 40) + 5


def test_charged_holds_as_soon_as_the_release_would_count(tmp_path):
    def lances(condition):
        pilot = f'    enter: hold("DB")\n    state s:\n        when {condition} -> t\n'
        pilot += '    final t:\n        enter: hold(); press("F, x")'
        return piloted(tmp_path, pilot).hold(60).p1["lances"]

    assert lances('charged("lance")') == 1
    assert lances('charged("~39$B")') == 0


def test_a_name_that_the_fighter_lacks(tmp_path):
    with pytest.raises(cavort.Fault, match="`box` has no command `lanec`; did you mean `lance`"):
        piloted(tmp_path, '    tick: press("lanec")').hold(3)


def test_a_throw_is_no_normal(tmp_path):
    pilot = '    tick:\n        if age % 20 == 0: press_any("normal")'
    bout = piloted(tmp_path, pilot, "hit(5)", "grab(shot)", more="")
    states = {bout.hold(1).p1.state for _ in range(600)}
    assert "first" in states and "second" not in states


def test_a_persons_keys_do_not_reach_a_piloted_fighter(tmp_path):
    assert piloted(tmp_path, "    pass").hold(2).hold(2, "a").p1.state == "free"
