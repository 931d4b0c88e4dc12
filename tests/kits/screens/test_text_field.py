"""Typing a name: from Python, from scripts, with the on-screen keyboard, and by random play."""

import pytest
from PIL import Image

from cavort.base.diagnostics import CavortError
from cavort.kits.screens import onscreen_keyboard
from tests.devtools.hot_reload import support as reloading
from tests.kits.screens.test_menus import begin, point, tap
from tests.kits.screens.test_scrolling import menu_of
from tests.support import make_game, run, write

FORM = """
    machine main uses screens:
        input jump
        var name = "", letters = "", jumps = 0
        state asking:
            tick:
                menu(160, 20)
                name = menu_text("Name", name, length=10, letters=letters)
                menu_item("Back")
                jumps += pressed(jump)
            draw: draw_text(f"Hello {name}", 0, 0)
            when chosen("Name") -> named
            when pressed(back) or chosen("Back") -> left
        state named:
            draw: draw_text(name, 0, 0)
            when confirm or back -> left
        final left: pass
"""


@pytest.mark.parametrize(
    ("values", "typed", "name", "state"),
    [
        ({}, ["Zoe\u0308 ", "ユキ"], "Zoë ユキ", "asking"),
        ({}, ["Ax\b", "\b\b\bB\nC"], "B", "named"),
        ({}, ["0123456789abc", "\bd"], "012345678d", "asking"),
        ({}, ["a\t\r\0\x7f\u202e\ud800\u2028b"], "ab", "asking"),
        ({}, ["{0}\"'\\%s"], "{0}\"'\\%s", "asking"),
        ({"name": "Old"}, ["\b\b", "x", "\x1by"], "Old", "asking"),
        ({"letters": "ABÉ1"}, ["a-é1 ß"], "AÉ1", "asking"),
        ({"name": "much too long"}, ["x\b"], "much too lon", "asking"),
    ],
)
def test_a_keyboard_types_straight_in(values, typed, name, state, tmp_path):
    world, actor = begin(tmp_path, FORM, **values)
    for each in [*typed, ""]:
        world.step(typed=each)
    assert (actor["name"], actor.state) == (name, state)


def test_only_the_field_under_the_cursor_takes_text_and_a_nudged_mouse_leaves_it_there(tmp_path):
    world, actor = begin(tmp_path, FORM)
    world.step(typed="A")
    world.step((), {"pointer_x": 160, "pointer_y": 45}, typed="B")
    tap(world, "menu_down")
    world.step(typed="C")
    assert actor["name"] == "AB"


def test_a_pad_spells_a_name_and_its_buttons_do_nothing_else(tmp_path):
    world, actor = begin(tmp_path, FORM)
    tap(world, "confirm", "menu_right", "confirm", "confirm", "back", "jump")
    tap(world, "menu_up", "confirm", "menu_down", "menu_left", "confirm")
    assert (actor["name"], actor.state, actor["jumps"]) == ("Ba", "asking", 0)
    tap(world, "menu_left", "menu_up")
    run(world, 30, {"confirm"})
    assert (actor["name"], actor.state) == ("Ba", "named")


def test_back_erases_then_closes_then_leaves(tmp_path):
    world, actor = begin(tmp_path, FORM, name="Al")
    tap(world, "confirm", "back", "back")
    assert actor["name"] == ""
    run(world, 5, {"back"})
    assert (actor["name"], actor.state) == ("Al", "asking")
    tap(world, "menu_up", "back")
    assert actor.state == "left"


def test_a_full_field_puts_the_cursor_on_enter(tmp_path):
    world, actor = begin(tmp_path, FORM, letters="XYZ")
    tap(world, *["confirm"] * 12)
    assert (actor["name"], actor.state) == ("X" * 10, "named")


@pytest.mark.parametrize("letters", ["", "AB ", "".join(map(chr, range(0x3042, 0x3094)))])
def test_a_finger_reaches_every_key(letters, tmp_path):
    world, actor = begin(tmp_path, FORM, letters=letters)

    def touch(box):
        point(world, box.x + 2, box.y + 2, "click")
        point(world, box.x + 2, box.y + 2)

    touch(menu_of(world).boxes()[0])
    seen = set()
    for _ in range(4):
        keyboard = onscreen_keyboard.layout(menu_of(world))
        assert keyboard.frame.y > 39 and keyboard.frame.y + keyboard.frame.height <= 180
        boxes = {key.types: box for key, box in zip(keyboard.keys, keyboard.boxes, strict=True)}
        for letter in (each for each in boxes if each >= " "):
            touch(boxes[letter])
            seen.add(actor["name"])
            touch(boxes["\b"])
        touch(boxes.get(onscreen_keyboard.NEXT_PAGE, boxes["\b"]))
    assert seen == set(letters) if letters else set("Azé9 ") < seen
    touch(keyboard.frame._replace(x=0))
    assert not onscreen_keyboard.is_open(menu_of(world)) and actor.state == "asking"


def test_typing_goes_on_after_a_rewind_and_a_reload(tmp_path):
    session = reloading.play(reloading.begin(tmp_path, FORM))
    tap(session.world, "confirm", "menu_right", "confirm")
    before = session.world.snapshot()
    session.world.step(typed="gone")
    session.world.restore(before)
    world = reloading.edited(session, "menu(160, 20)", 'menu(160, 20); menu_item("New")').world
    tap(world, "confirm", "confirm")
    assert world.actors[0]["name"] == "BBB"


def test_a_name_is_never_a_button_prompt(cli, tmp_path):
    make_game(tmp_path, FORM)

    def picture(name):
        write(tmp_path / "i.inputs", f'2 type "{name}\\n"\n5 expect active(named)')
        cli("run . --headless --inputs i.inputs --screenshot s.png")
        return Image.open(tmp_path / "s.png").convert("RGB")

    name = picture("{key:jump}")
    assert name != picture("Space")
    assert name.crop((0, 0, 18, 14)) == picture("{key:").crop((0, 0, 18, 14))


def test_typing_is_recorded_replayed_and_made_a_test(cli, tmp_path):
    make_game(tmp_path, FORM.replace("-> named", "-> named: print(name)"))
    script = '2 jump\n3 type "a#\\"é"\n3 type "x"\n4 type "x"\n4 scroll -2\n5 type "\\b\\n"\n9 -'
    write(tmp_path / "i.inputs", script)
    assert cli("run . --headless --inputs i.inputs --record r.recording").stdout == 'a#"éx\n'
    recorded = (tmp_path / "r.recording").read_text(encoding="utf-8")
    assert '\n2 jump\n3 type "a#\\"éx"\n4 type "x"\n4 scroll -2\n5 type "\\x08\\n"\n' in recorded
    assert cli("replay r.recording --headless --test t.inputs").stdout.startswith('a#"éx\n')
    assert cli("run . --headless --inputs t.inputs").stdout == 'a#"éx\n'


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("type Ann", 'put the text in quotes: `type "Ann"`'),
        ("scroll", "give the steps"),
        (f'type "{"x" * 33}"', "limit of 32 characters"),
        ("scroll 101", "limit of 100 steps"),
        ("scroll 1.5", "a whole number"),
    ],
)
def test_mistakes_in_scripts(line, message, cli, tmp_path):
    make_game(tmp_path, FORM, {"i.inputs": f"1 {line}"})
    output = cli("run . --headless --inputs i.inputs", 1).output
    assert "i.inputs:1:" in output and message in output


def test_inputs_may_still_be_called_type_and_scroll(cli, tmp_path):
    text = "machine main:\n input type, scroll = 0.0\n tick: print(type, scroll)"
    make_game(tmp_path, text, {"i.inputs": "0 type scroll=2\n1 scroll = -1 type\n2 scroll=0"})
    assert cli("run . --headless --inputs i.inputs").stdout == "true 2\ntrue -1\nfalse 0\n"


@pytest.mark.parametrize("given", [{"typed": "x" * 33}, {"typed": None}, {"scroll": 101}, {"scroll": 0.5}])
def test_mistakes_in_python(given, tmp_path):
    with pytest.raises((TypeError, ValueError), match=next(iter(given))):
        begin(tmp_path, FORM)[0].step(**given)


def test_a_length_out_of_range_is_a_fault(tmp_path):
    with pytest.raises(CavortError, match="`length` must be from 1"):
        begin(tmp_path, FORM.replace("length=10", "length=0"))


def test_the_monkey_types_and_saves_a_script_that_shows_it(cli, tmp_path):
    make_game(tmp_path, FORM.replace("pressed(jump)", '1 / ("ユ" not in name)'))
    output = cli("test . --monkey 20", 1).output
    (script,) = tmp_path.rglob("*.inputs")
    assert 'type "ユキ"' in script.read_text(encoding="utf-8") and "by zero" in output
