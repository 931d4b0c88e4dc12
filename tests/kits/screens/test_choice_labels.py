"""A choice that shows other words than the values that it gives."""

import numpy as np
import pytest
from PIL import Image

from tests.kits.screens.test_menu_labels import game
from tests.support import write

TEXTS = "key,en,de\na,Easy,Leicht\nb,Hard,Schwer\n"


def picture(cli, folder, choice, inputs="3 -"):
    game(folder, choice)
    write(folder / "i.inputs", inputs)
    cli("run . --headless --inputs i.inputs --screenshot s.png")
    return np.asarray(Image.open("s.png"))


@pytest.mark.parametrize("labels", ['["Easy", "Hard"]', '[tr(each) for each in ["a", "b"]]'])
@pytest.mark.parametrize("options", ['"a", "b"', '["a", "b"]'])
def test_it_gives_the_option_and_shows_its_label(cli, tmp_path, options, labels):
    write(tmp_path / "text/ui.csv", TEXTS)
    choice = f'way = menu_choice("", way, {options}, labels={labels})'
    shown = picture(cli, tmp_path, choice, '2 menu_right\n3 expect way == "b"')
    assert (shown == picture(cli, tmp_path, 'menu_choice("", "Hard", "Hard")')).all()


def test_a_value_that_is_no_option_is_shown_itself(cli, tmp_path):
    shown = picture(cli, tmp_path, 'way = menu_choice("", way, "x", labels=["X"])')
    assert (shown == picture(cli, tmp_path, 'menu_choice("", "a", "a")')).all()


def test_the_labels_are_checked_in_place_of_the_options(cli, tmp_path):
    game(tmp_path, 'way = menu_choice("A", way, "a", "an option that is 猫 far too long", labels=["A", "B"])')
    cli("check . --strict")
    game(tmp_path, 'way = menu_choice("A", way, "a", "b", labels=["猫", "A label that is far too long"])')
    assert "[glyph]" in (said := cli("check .").output) and "[cut-label]" in said


def test_there_must_be_a_label_for_each_option(cli, tmp_path):
    game(tmp_path, 'way = menu_choice("A", way, "a", "b", labels=[one])')
    assert "makes 2, but it has 1" in cli("check .", 1).output
    game(tmp_path, 'way = menu_choice("A", way, "a", "b", labels=list(one))')
    assert "makes 2, but it has 5" in cli("run . --headless --ticks 2", 1).output
