"""Menus with more items than show at once."""

import random
import sys

import pytest
from PIL import Image

from cavort.base.diagnostics import CavortError
from cavort.kits.screens.draw_commands import ShownMenu
from tests.kits.screens.test_menus import begin, drawn, point, tap
from tests.platform.text.support import ttf
from tests.support import make_game, run

# With `rows=4`, rows lie from y = 25 to 81 and from x = 25 to 175, and the bar is just right of them.
LIST = """
    machine main uses screens:
        var total = 20, picked = -1, y = 20, usable: list[float] = []
        tick:
            menu(100, y, {})
            for n in range(total): menu_item(f"Item {{n}}", id=n, enabled=not usable or n in usable)
            if chosen(): picked = cursor
"""


def menu_of(world):
    (menu,) = (each.menu for each in drawn(world) if isinstance(each, ShownMenu))
    return menu


def shown(world):
    """The first row that shows, the last, and the cursor."""
    rows = menu_of(world).visible_rows()
    return rows[0], rows[-1], menu_of(world).focus


@pytest.mark.parametrize(
    ("buttons", "wanted"),
    [
        (["menu_down"] * 3, (0, 3, 3)),
        (["menu_down"] * 4, (1, 4, 4)),
        (["menu_down"] * 6 + ["menu_up"] * 3, (3, 6, 3)),
        (["menu_up"], (16, 19, 19)),
        (["menu_up", "menu_down"], (0, 3, 0)),
    ],
)
def test_the_rows_follow_the_cursor(buttons, wanted, tmp_path):
    world, _ = begin(tmp_path, LIST.format("rows=4"))
    tap(world, *buttons)
    assert shown(world) == wanted


def test_a_row_of_items_scrolls_sideways(tmp_path):
    world, _ = begin(tmp_path, LIST.format("rows=3, row=true"))
    tap(world, *["menu_right"] * 3)
    assert shown(world) == (1, 3, 3) and menu_of(world).boxes()[3][:3] == (125, 25, 50)
    point(world, 178, 30, "click")
    assert shown(world) == (2, 4, 3)


def test_the_wheel_takes_the_cursor_along_and_stops_at_the_ends(tmp_path):
    world, _ = begin(tmp_path, LIST.format("rows=4"))
    assert [(world.step(scroll=n), shown(world))[1] for n in (2, 100, -1)] == [
        (2, 5, 2),
        (16, 19, 16),
        (15, 18, 16),
    ]
    world.step((), {"pointer_x": 50, "pointer_y": 70}, scroll=-5)
    assert shown(world) == (10, 13, 13)


def test_a_tap_chooses_and_a_swipe_does_not(tmp_path):
    world, actor = begin(tmp_path, LIST.format("rows=4"))
    for step in [(50, 75, "click"), (50, 60, "click"), (50, 33, "click"), (50, 33)]:
        point(world, *step)
    assert (shown(world)[0], actor["picked"]) == (3, -1)
    for step in [(50, 45, "click"), (52, 47, "click"), (52, 47)]:
        point(world, *step)
    assert actor["picked"] == 4
    point(world, 50, 30, "click")
    world.step()
    assert actor["picked"] == 3


def test_the_arrows_and_the_bar(tmp_path):
    world, actor = begin(tmp_path, LIST.format("rows=4"))
    for _ in range(27):
        point(world, 100, 84, "click")
    assert shown(world)[0] == 3
    firsts = []
    for step in [(100, 84), (100, 21, "click"), (0, 0), (177, 53, "click"), (300, 500, "click"), (177, 30)]:
        point(world, *step)
        firsts.append(shown(world)[0])
    assert (firsts, actor["picked"]) == ([3, 2, 2, 8, 16, 16], -1)


def test_rows_that_cannot_be_chosen_can_still_be_seen(tmp_path):
    world, actor = begin(tmp_path, LIST.format("rows=4"), usable=[1, 17])
    tap(world, "menu_down")
    assert shown(world) == (16, 19, 17)
    world.step(scroll=-8)
    tap(world, "confirm")
    assert (shown(world), actor["picked"]) == ((8, 11, 11), -1)
    tap(world, "menu_up")
    assert shown(world) == (0, 3, 1)
    actor["usable"] = [-1]
    tap(world, "back", "menu_down", "menu_down")
    assert shown(world)[0] == 2


@pytest.mark.parametrize("style", ["rows=0", "rows=5", "rows=50", "row_height=40"])
@pytest.mark.parametrize("y", [-60, 0, 20, 150, 172])
def test_the_cursor_is_always_in_the_view_and_any_play_rewinds(style, y, tmp_path):
    world, actor = begin(tmp_path, LIST.format(style), y=y, total=30)
    dice, before, sums = random.Random(y), world.snapshot(), []
    buttons = ["menu_up", "menu_down", "menu_down", "click", "click", "back"]
    moves = [
        (dice.choice(buttons), dice.randrange(200), dice.randrange(180), dice.randint(-3, 3))
        for _ in range(80)
    ]
    for _ in range(2):
        world.restore(before)
        for button, x, top, wheel in moves:
            if button == "back":
                actor["total"], actor["usable"] = 20 + x % 20, list(range(0, 40, top % 9 + 1))
            world.step(
                {button}, {"pointer_x": x, "pointer_y": top} if x % 2 else {}, scroll=wheel * (x % 3 == 0)
            )
            box = menu_of(world).boxes()[menu_of(world).cursor]
            assert box.y >= 0 and box.y + box.height <= 180
        sums.append(world.checksum())
    assert sums[0] == sums[1]


@pytest.mark.parametrize(("total", "heights"), [(3, range(200, -80, -7)), (12, [10])])
def test_a_menu_that_slides_or_loses_only_a_sliver_stays_where_it_is_put(total, heights, tmp_path):
    world, actor = begin(tmp_path, LIST.format("rows=0"), total=total, y=heights[0])
    tap(world, "menu_up")
    for y in heights:
        actor["y"] = y
        world.step()
        assert menu_of(world).frame == (20, y, 160, total * 14 + 10)


def test_the_work_of_a_tick_grows_as_the_items_do(tmp_path):
    text = (
        LIST.format("rows=6")
        + """
            for n in range(total):
                menu_item("Same")
                if chosen("Same") or highlighted("Same") or cursor == n: picked = n
    """
    )
    calls = []
    for total in (250, 1000):
        world, _ = begin(tmp_path, text, total=total)
        tap(world, "menu_up", "confirm")
        lines = []
        traced = sys.gettrace()
        sys.settrace(lambda *_, note=lines.append: note(0) or sys.gettrace())
        run(world, 1, {"confirm"})
        sys.settrace(traced)
        calls.append(len(lines))
    assert 3 < calls[1] / calls[0] < 4.1


@pytest.mark.parametrize("style", ["rows=-1", "rows=0.5", "row_height=-2", 'font="nope"'])
def test_faults(style, tmp_path):
    with pytest.raises(CavortError, match=style.partition("=")[0]):
        begin(tmp_path, LIST.format(style))


@pytest.mark.parametrize(
    ("listed", "font", "height"), [("", "", 14), ("", "big", 22), ('"big"', "", 22), ('"big"', "kana", 14)]
)
def test_rows_are_as_tall_as_the_font_declares(listed, font, height, cli, tmp_path):
    files = {"game.toml": f"fonts = [{listed}]", "fonts/big.toml": 'cell = [8, 20]\ncharacters = "猫"'}
    files["i.inputs"] = f"2 click pointer_x=50 pointer_y={25 + 2 * height}\n3 -\n3 expect picked == 2"
    make_game(
        tmp_path, LIST.format(f'rows=4, font="{font}"').replace("Item", "猫" if height > 14 else ""), files
    )
    picture = Image.new("RGBA", (8, 20))
    picture.paste("white", (1, 1, 7, 19))
    picture.save(tmp_path / "fonts/big.png")
    cli("run . --headless --inputs i.inputs --screenshot s.png")
    assert "[glyph]" not in cli("check .").output


@pytest.mark.parametrize(
    ("style", "size", "warns"), [("", "", True), ("", "size = 24", False), (", row_height=28", "", False)]
)
def test_check_tells_of_a_font_that_is_taller_than_it_declares(style, size, warns, cli, tmp_path):
    make_game(tmp_path, LIST.format(f'font="big"{style}'), {"fonts/big.toml": size})
    stairs = ["." * (row % 5) + "#" for row in range(22)]
    (tmp_path / "fonts/big.ttf").write_bytes(ttf({"S": stairs, "l": ["#"] * 22}, em=24))
    assert ("will see them overlap; add `row_height=" in cli("check .").output) == warns
