"""Ids of items, `cursor`, and choices of other things than strings."""

import pytest

from cavort.base.diagnostics import CavortError
from tests.kits.screens.test_menu_labels import ITEMS, game, play
from tests.kits.screens.test_menus import begin, tap
from tests.support import make_game, write

SLOTS = """
    machine main uses screens:
        var picked = -1, name = "", extra = false, first = true
        state slots:
            tick:
                menu(100, 0)
                if extra: menu_item("Extra", id="extra")
                if first: menu_item(f"Empty {age}", id=0)
                menu_item(f"Empty {age}", id=1)
                menu_item("Back")
            when chosen("Back") -> left: name = cursor
            when chosen() -> left: picked = cursor
        final left: pass
"""


def printed(effects):
    return [value for each in effects if each.name == "print" for value in each.values]


@pytest.mark.parametrize("ids", [("0", "1"), ('"a"', '"b"'), ("1", '"1"'), ('""', "0")])
@pytest.mark.parametrize("kind", ITEMS)
def test_every_item_goes_by_its_id(kind, ids, cli, tmp_path):
    items = [ITEMS[kind].format('"Same"')[:-1] + f", id={each})" for each in ids]
    game(
        tmp_path,
        *items,
        *(f"if chosen({each}) and highlighted({each}): print({n})" for n, each in enumerate(ids)),
    )
    cli("check . --strict")
    button = "menu_right" if kind == "slider" else "confirm"
    assert play(cli, tmp_path, f"5 {button}\n6 menu_down\n7 {button}\n9 -").output.split() == ["0", "1"]


@pytest.mark.parametrize(("downs", "picked", "name"), [(0, 0, ""), (1, 1, ""), (2, -1, "Back")])
def test_a_transition_that_leaves_the_menu_still_knows_its_cursor(downs, picked, name, tmp_path):
    world, actor = begin(tmp_path, SLOTS)
    tap(world, *["menu_down"] * downs, "confirm")
    assert (actor.state, actor["picked"], actor["name"]) == ("left", picked, name)


@pytest.mark.parametrize("change", [{"extra": True}, {"first": False}])
def test_a_press_goes_to_the_id_though_items_move_on_that_very_tick(change, tmp_path):
    world, actor = begin(tmp_path, SLOTS)
    tap(world, "menu_down")
    for name, value in change.items():
        actor[name] = value
    tap(world, "confirm")
    assert actor["picked"] == 1


def test_a_press_on_an_item_that_has_just_gone_chooses_no_other(tmp_path):
    world, actor = begin(tmp_path, SLOTS)
    actor["first"] = False
    tap(world, "confirm")
    assert actor.state == "slots"


def test_an_id_of_the_wrong_type_is_a_fault_with_its_line(tmp_path):
    world, _ = begin(tmp_path, SLOTS.replace('chosen("Back")', "false"))
    with pytest.raises(CavortError, match=r"(?s):1\d.*the id `Back` is a string, and a number is needed"):
        tap(world, "menu_up", "confirm")


@pytest.mark.parametrize(
    ("items", "shown"),
    [
        ('menu_item("A", enabled=false); menu_item("B")', "B"),
        ('menu_item("A", false, id=7); menu_item("B", false)', 7),
        ("menu_item(f'{age}', id=2); print(cursor * 2 + 1)", 5),
        ("menu_item('A'); print(cursor + '!')", "A!"),
        ("menu_item('A', id=3); print(f'{cursor:02d}')", "03"),
    ],
)
def test_cursor_has_a_value_from_the_first_tick(items, shown, tmp_path):
    world, _ = begin(tmp_path, f"machine main uses screens:\n tick: menu(0, 0); {items}; print(cursor)")
    first = type(world)()
    first.spawn(world.actors[0].machine)
    assert printed(first.step())[0] == printed(world.step())[0] == str(shown)


@pytest.mark.parametrize(
    "text",
    [
        "machine main uses screens:\n var cursor = 3\n tick: cursor += 0; print(cursor)",
        "machine main uses screens:\n def cursor = 3\n tick: print(cursor)",
        "machine main uses screens:\n tick:\n  let cursor = 3\n  print(cursor)",
        "machine main uses screens:\n state cursor:\n  tick: print(3 * active(cursor))",
        "machine main uses screens:\n event cursor\n enter: send(cursor())\n on cursor: print(3)",
        "machine main uses screens:\n enter: spawn(cursor); send(go(), to=cursor)\n"
        "machine cursor:\n event go\n on go: print(3 * count(cursor))",
    ],
)
def test_a_released_game_keeps_its_own_cursor(text, cli, tmp_path):
    make_game(tmp_path, text)
    assert set(cli("run . --headless --ticks 4").stdout.split()) == {"3"}


@pytest.mark.parametrize("kits", ["own, screens", "screens, own"])
def test_so_does_its_own_kit(kits, cli, tmp_path):
    kit = "import cavort\ndef cursor(actor) -> float: return 3\nKIT = cavort.Kit('own', triggers=(cursor,))"
    make_game(tmp_path, f"machine main uses {kits}:\n tick: print(cursor)", {"game.py": kit})
    assert cli("run . --headless --ticks 1").stdout.split() == ["3"]


def test_text_is_its_own_id_in_any_language(cli, tmp_path):
    text = """
        game:
            var language = "de"  # allow: unused
        machine main uses screens:
            var way = tr("play")
            tick:
                menu(100, 0)
                way = menu_choice("Way", way, tr("play"), tr("quit"))
                menu_item(tr("play")); menu_item(tr("quit"))
                if chosen(tr("play")) and cursor == tr("play") and way == tr("quit"): print("played")
            draw: draw_text(f"> {cursor}", 0, 90)
    """
    make_game(tmp_path, text, {"text/ui.csv": "key,en,de\nplay,Play,Los\nquit,Quit,Los\n"})
    write(tmp_path / "i.inputs", "2 confirm\n3 menu_down\n4 confirm\n5 menu_down\n6 confirm\n8 -")
    cli("check . --strict")
    assert (
        cli("run . --headless --inputs i.inputs --screenshot s.png").stdout.split()[:2].count("played") == 1
    )


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (['menu_item("A", id=1)', "if chosen(2): quit()"], "has an item `2`"),
        (['menu_item("A", id=1)', 'if chosen("1"): quit()'], "a number and a string"),
        (['menu_item("A", id=share)', 'if chosen("A"): quit()'], "has an `id=`, and goes by that"),
        (
            ['menu_item("A", id="x")', 'menu_item("B", id="x")', 'if chosen("x"): quit()'],
            "the id `x` already",
        ),
        (['menu_item("A", id=share)', 'menu_item("B", id=1)', "if chosen(2): quit()"], ""),
        (['menu_item("Slot 1")', 'menu_item(f"Slot {share}")', 'if chosen("Slot 2"): quit()'], ""),
        (['menu_item("Back")', "menu_item(way)", 'if chosen("Pack"): way = "Pack"'], ""),
        (['menu_item("A")', 'menu_item("A")', "if chosen(): quit()"], ""),
    ],
)
def test_check_goes_by_ids(lines, message, cli, tmp_path):
    game(tmp_path, *lines)
    assert message in cli("check . --strict", int(bool(message))).output


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('menu_item("A", id=true)', "`id` must be an id (a string, number or text)"),
        ('way = menu_choice("A", way, 1, 2)', "each option must be a string, but this is a number"),
        ('way = menu_choice("A", share, 1, 2)', "must be a string, but it is a number"),
    ],
)
def test_mistakes(line, message, cli, tmp_path):
    game(tmp_path, line)
    assert message in cli("check .", 1).output


@pytest.mark.parametrize(
    ("first", "options", "seen"),
    [
        ('"b"', '["a", "b", "c"]', "c a b"),
        ("1", "range(3)", "2 0 1"),
        ("9", "1, 2", "1 2 1"),
        ('"b"', "empty", ""),
    ],
)
def test_a_choice_takes_a_list(first, options, seen, tmp_path):
    text = f"""
        machine main uses screens:
            var value = {first}, empty: list[str] = []
            tick:
                menu(0, 0)
                value = menu_choice("Value", value, {options}, id=4)
                if chosen(4): print(value)
    """
    world, _ = begin(tmp_path, text)
    assert printed(tap(world, "menu_right", "confirm", "menu_right")) == seen.split()


@pytest.mark.parametrize(
    ("use", "shown"),
    [
        (
            "print(prices[cursor], prices.get(cursor, 0), cursor in prices, cursor in [1, 2])",
            "5 5 true false",
        ),
        ("bag.append(cursor); bag = bag + [f'{cursor}!', cursor]; print(len(bag), bag[1])", "3 gem!"),
        ("prices[cursor] += 1; print(prices['gem']); del prices[cursor]; print(len(prices))", "6 0"),
        ("bag = [cursor]; bag.remove(cursor); print(bag, cursor in 'gems', len(cursor))", "[] true 3"),
        ("let id = cursor; name = id if age else 'x'; print(name, id in ('a', 'gem'), id[0])", "x true g"),
        ("show(cursor); send(said(cursor))", "gem"),
    ],
)
def test_cursor_fits_where_its_value_does(use, shown, cli, tmp_path):
    text = f"""
        machine main uses screens:
            var prices = {{"gem": 5}}, bag: list[str] = [], name = ""
            event said(what = "")
            def show(what): print(what + "")
            tick: menu(0, 0); menu_item("Gem", id="gem"); {use}
    """
    make_game(tmp_path, text)
    assert cli("run . --headless --ticks 1").stdout.split() == shown.split()


def test_no_list_gains_an_id_of_another_type(cli, tmp_path):
    make_game(
        tmp_path,
        'machine main uses screens:\n var ns = [1]\n tick: menu(0, 0); menu_item("A"); ns = ns + [cursor]',
    )
    assert "the id `A` is a string, and a number is needed" in cli("run . --headless --ticks 1", 1).output
