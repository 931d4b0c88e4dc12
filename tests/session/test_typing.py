"""Typing into a menu's text field, through the whole loop."""

import pygame
import pytest

from cavort.formats.input_script.parser import read_script
from cavort.session import main_loop
from tests.platform.test_keyboard_layout import use_layout  # noqa: F401
from tests.session.test_main_loop import play  # noqa: F401
from tests.support import make_game
from tests.x11 import wait_for, xdotool

FORM = """
    machine main uses screens:
        input jump, left
        var name = "", held = "", acts = ""
        tick:
            menu(160, 20, rows=3)
            menu_item("Top")
            name = menu_text("Name", name, length=60)
            for n in range(9): menu_item("More", id=n)
            acts += "J" * pressed(jump) + "L" * pressed(left) + "B" * pressed(back) + "!" * chosen("Name")
            held = f"{name}/{cursor}/{acts}"
"""


@pytest.mark.parametrize(
    ("script", "held"),
    [
        ("+w 'w -w +space '_ -space +x 'x -x | +a 'a -a +left -left |", "w xa/Name/"),
        ("+z 'z -z +backspace -backspace +s 's -s +enter -enter |", "s/Name/!"),
        ("+a 'a -a | +escape -escape | | +escape -escape |", "/Name/B"),
        ("+a 'a -a +escape -escape |", "/Name/"),
        ("~ゆ +backspace -backspace +enter -enter '雪 | 'e\u0301 |", "雪é/Name/"),
        ("+tab -tab | | +space -space |", "/0/J"),
        ("+up -up | | +s | | 's 's | -s | +s 's |", "s/Name/"),
        (f"'{'x' * 50} |", f"{'x' * 50}/Name/"),
        ("'abcdef | +backspace " + "| " * 27 + "-backspace |", "abc/Name/"),
        ("'abc | +backspace | blur " + "| " * 30, "ab/Name/"),
        ("wheel:-2 wheel:-1 |", "/1/"),
    ],
)
def test_keys_type_and_do_nothing_else(play, cli, tmp_path, script, held):  # noqa: F811
    make_game(tmp_path / "g", FORM, {"game.toml": 'id = "g"'})
    assert play(f"| +down | -down | {script} | | |", "--record r.recording").held[-1] == held
    cli("replay r.recording --headless")


def test_the_arrows_lead_out_of_a_field_whatever_they_are_bound_to(play, tmp_path):  # noqa: F811
    make_game(tmp_path / "g", FORM, {"game.toml": 'id = "g"\n[bindings]\nmenu_down = "s"'})
    assert play("| +s | -s | +down | -down | +down | -down | |").held[-1] == "/0/"


def test_real_keys_on_a_french_layout(use_layout, cli, tmp_path, monkeypatch):  # noqa: F811
    use_layout("fr")
    make_game(tmp_path / "g", FORM)
    frame, loops = main_loop.MainLoop.frame, []
    monkeypatch.setenv("LC_ALL", "C.UTF-8")

    def player():
        xdotool("mousemove 5 5")
        # By position: Down; the keys of Q and W, Space and 2; a dead circumflex and E; Enter.
        for code in (116, 24, 25, 65, 11, 34, 26, 36):
            xdotool(f"key {code}")
            wait_for(lambda: pygame.event.peek(pygame.KEYUP))
            yield from range(3)
        loops[0].window.closed = True

    def next_frame(loop, _):
        loops[:] = [loop]
        frame(loop, 1)
        next(steps, None)

    steps = player()
    monkeypatch.setattr(main_loop.MainLoop, "frame", next_frame)
    cli("run g --scale 1 --record r.recording")
    assert loops[0].driver.session.world.actors[0]["held"] == "az éê/Name/!"
    assert "".join(read_script(tmp_path / "r.recording").typed.values()) == "az éê\n"
