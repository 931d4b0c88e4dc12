"""Menus, as a player meets them with buttons and a pointer."""

import random

import pytest

import cavort
from cavort.base.diagnostics import CavortError
from cavort.devtools.check.paths import check
from cavort.kits.screens.draw_commands import ShownMenu
from cavort.runtime.draw_commands import Paint, Text
from cavort.runtime.draw_list import compose
from tests.support import make_game, run, start, write

# Rows are 14 high from y = 5, and reach from x = 25 to 175. Tracks run from 110 to 170.
OPTIONS = """
    machine main uses screens:
        var volume = 0.5, full = false, hero = "Fuse", open = false, extra = false
        state options:
            tick:
                menu(100, 0)
                if extra: menu_item("Extra")
                volume = menu_slider("Music", volume)
                full = menu_toggle("Full", full)
                hero = menu_choice("Hero", hero, "Fuse", "Volt", "Moss")
                menu_binding("Confirm", "confirm")
                menu_item("Locked", enabled=open)
                menu_item("More")
            draw: draw_text("options", 0, 0)
            when chosen("More") -> push more
            when pressed(back) -> again options
        state more:
            tick:
                menu(100, 0, row=true)
                menu_item("Reset")
                menu_item("Back")
                if chosen("Reset"): reset_bindings()
            when chosen("Back") or pressed(confirm) and highlighted("Back") -> pop
"""


def begin(folder, text=OPTIONS, **values):
    world, actor = start(folder, text, **values)
    world.step()
    return world, actor


def tap(world, *buttons):
    return [effect for button in buttons for held in ({button}, ()) for effect in world.step(held)]


def point(world, x, y, *held):
    return world.step(held, {"pointer_x": x, "pointer_y": y})


def drawn(world):
    return [each.shape if isinstance(each, Paint) else each for each in compose(world.sim)]


def focus(world):
    (menu,) = (each.menu for each in drawn(world) if isinstance(each, ShownMenu))
    return menu.focus


@pytest.mark.parametrize(
    ("buttons", "label"),
    [
        ([], "Music"),
        (["menu_up"], "More"),
        (["menu_up", "menu_down"], "Music"),
        (["menu_up", "menu_up"], "Confirm"),
        (["menu_down"] * 4, "More"),
        (["menu_up", "menu_left"], "More"),
        (["menu_down", "back"], "Music"),
    ],
)
def test_the_cursor_wraps_and_passes_over_disabled_items(buttons, label, tmp_path):
    world, _ = begin(tmp_path)
    tap(world, *buttons)
    assert focus(world) == label


def test_buttons_change_values(tmp_path):
    world, actor = begin(tmp_path)
    tap(world, *["menu_right"] * 3)
    assert actor["volume"] == 0.8
    tap(world, *["menu_right"] * 3, "menu_down", "confirm", "menu_down", "menu_left")
    assert (actor["volume"], actor["full"], actor["hero"]) == (1, True, "Moss")
    tap(world, "confirm")
    assert actor["hero"] == "Fuse"


def test_a_held_direction_repeats_but_does_not_flicker_a_toggle(tmp_path):
    world, actor = begin(tmp_path)
    changes = []
    for tick in range(34):
        before = actor["volume"]
        world.step({"menu_left"})
        changes += [tick] * (actor["volume"] != before)
    assert changes == [0, 20, 26, 32]
    tap(world, "menu_down")
    run(world, 22, {"menu_right"})
    assert actor["full"] is True


def test_a_resting_pointer_does_not_take_the_cursor(tmp_path):
    world, _ = begin(tmp_path)
    point(world, 50, 40)
    assert focus(world) == "Hero"
    point(world, 50, 40, "menu_up")
    point(world, 50, 40)
    assert focus(world) == "Full"
    point(world, 50, 66, "click")
    assert focus(world) == "Full"


def test_a_touch_acts_where_it_lands(tmp_path):
    world, actor = begin(tmp_path)
    for x, y in [(50, 25), (5, 25), (112, 40)]:
        point(world, x, y, "click")
        point(world, x, y)
    assert (actor["full"], actor["hero"]) == (True, "Moss")


def test_a_slider_is_dragged_until_the_button_is_let_go(tmp_path):
    world, actor = begin(tmp_path)
    values = []
    for step in [(40, 10, "click"), (40, 10), (122, 10, "click"), (300, 40, "click"), (110, 10)]:
        point(world, *step)
        values.append(actor["volume"])
    assert values == [0.5, 0.5, 0.2, 1, 1]


def test_a_suspended_menu_is_hidden_and_keeps_its_cursor(tmp_path):
    world, actor = begin(tmp_path)
    assert [type(each) for each in drawn(world)] == [Text, ShownMenu]
    tap(world, "menu_up", "confirm")
    assert (actor.state, focus(world)) == ("more", "Reset")
    assert [effect.name for effect in tap(world, "confirm")] == ["reset_bindings"]
    tap(world, "menu_right")
    run(world, 5, {"confirm"})  # pops on its first tick, with the cursor below on "More"
    assert (actor.state, focus(world)) == ("options", "More")


def test_the_press_that_opens_a_menu_does_nothing_in_it(tmp_path):
    text = """
        machine main uses screens:
            state title:
                when confirm -> asking
            state asking:
                tick: menu(50, 0); menu_item("Yes"); menu_item("No")
                when chosen("Yes") -> title
    """
    world, actor = begin(tmp_path, text)
    for _ in range(40):
        world.step({"confirm", "menu_down"})
        assert (actor.state, focus(world)) == ("asking", "Yes")


def test_the_cursor_stays_on_its_item_when_others_come(tmp_path):
    world, actor = begin(tmp_path)
    tap(world, "menu_down")
    actor["extra"] = True
    world.step()
    assert focus(world) == "Full"


def test_areas_are_reached_in_every_direction_and_clicked(tmp_path):
    text = """
        machine main uses screens:
            tick:
                menu(50, 60, row=true)
                menu_area("Fuse", 0, 0, 20, 20); menu_area("Volt", 30, 0, 20, 20); menu_item("Back")
                if chosen("Volt"): print("Volt")
    """
    world, _ = begin(tmp_path, text)
    tap(world, "menu_right", "menu_down")
    assert focus(world) == "Back"
    assert [effect.values for effect in point(world, 35, 5, "click")] == [("Volt",)]


def test_effects_and_only_the_sounds_that_the_game_has(tmp_path):
    world = cavort.World()
    world.spawn(cavort.load(make_game(tmp_path, OPTIONS, {"sounds/menu_move.wav": ""})))
    world.step()
    effects = [(each.name, *each.values) for each in tap(world, "menu_up", "menu_up", "confirm")]
    assert effects == [("sound", "menu_move", 1.0)] * 2 + [("rebind", "confirm")]


def test_any_play_rewinds_and_drawing_changes_nothing(tmp_path):
    world, _ = begin(tmp_path)
    dice = random.Random(4)
    buttons = ["menu_up", "menu_down", "menu_left", "menu_right", "confirm", "click"]
    for _ in range(30):
        moves = [(dice.randrange(200), dice.randrange(99), *dice.sample(buttons, 2)) for _ in range(9)]
        before = world.snapshot()
        for move in moves:
            point(world, *move)
        after = world.checksum(), drawn(world)
        world.restore(before)
        for move in moves:
            compose(world.sim)
            point(world, *move)
        assert (world.checksum(), drawn(world)) == after


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ('menu_item("A")', "an item needs a menu"),
        ("menu(0, 0); menu(0, 0)", "a state has one menu"),
        ('menu(0, 0); menu_choice("A", "B")', "needs options"),
        ('menu(0, 0, color="blu")', "not a colour"),
    ],
)
def test_faults(actions, message, tmp_path):
    with pytest.raises(CavortError, match=message):
        begin(tmp_path, f"machine main uses screens:\n tick: {actions}")


@pytest.mark.parametrize(
    ("items", "asked", "warned"),
    [
        ('menu_item("Back")', "Back", False),
        ('menu_item("Back")', "Typo", True),
        ('menu_item("Go" if age else "Stop")', "Stop", False),
        ('menu_item(f"Level {age}")', "Level 1", False),
        ('menu_item(f"Level {age}"); menu_item("Back")', "Bakc", True),
    ],
)
def test_a_label_that_no_item_has_is_a_warning(items, asked, warned, tmp_path):
    text = f'machine m uses screens:\n tick:\n  menu(0, 0); {items}\n  if chosen("{asked}"): quit()'
    diagnostics = check(write(tmp_path / "m.fsm", text), True)
    assert [each.code for each in diagnostics] == ["missing"] * warned
