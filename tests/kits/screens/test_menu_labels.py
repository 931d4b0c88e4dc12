"""Menu items that share a label, through the commands."""

import pytest

from tests.support import make_game, write

# Chooses the first item, then the second.
BOTH = "5 confirm\n6 -\n10 menu_down\n11 -\n15 confirm\n20 -\n"
ITEMS = {
    "button": "menu_item({})",
    "area": "menu_area({}, 0, 0, 9, 9)",
    "binding": 'menu_binding({}, "confirm")',
    "toggle": "on = menu_toggle({}, on)",
    "choice": 'way = menu_choice({}, way, "a", "b")',
    "slider": "share = menu_slider({}, share)",
}


def game(folder, *lines, more=""):
    body = "".join(f"        {line}\n" for line in ("menu(30, 0)", *lines))
    head = 'machine main uses screens:\n    var on = false, way = "a", share = 0.5  # allow: unused\n'
    head += '    var one = "Empty", two = "Empty"  # allow: unused\n'
    make_game(folder, f"{head}    tick:\n{body}{more}")


def play(cli, folder, inputs=BOTH):
    write(folder / "i.inputs", inputs)
    return cli("run . --headless --inputs i.inputs")


@pytest.mark.parametrize("labels", [('"Empty"', '"Empty"'), ("one", "two")])
@pytest.mark.parametrize("kind", ITEMS)
def test_one_choice_runs_one_handler(kind, labels, cli, tmp_path):
    lines = [(ITEMS[kind].format(each), f"if chosen({each}): print({n})") for n, each in enumerate(labels, 1)]
    game(tmp_path, *lines[0], *lines[1])
    result = play(cli, tmp_path, BOTH.replace("confirm", "menu_right") if kind == "slider" else BOTH)
    assert result.stdout.split() == ["1", "2"]
    assert ("duplicate-label" in result.stderr) == (labels[0] == labels[1])


def test_items_of_a_def_and_of_an_inner_state(cli, tmp_path):
    more = """
    def slot(name, n):
        menu_item(name)
        if chosen(name): print(n)
    state inner:
        tick: slot(two, 2); menu_item(way)
    """
    game(tmp_path, "slot(one, 1)", more=more)
    assert play(cli, tmp_path).output.split() == ["1", "2"]


def test_highlighted_means_the_item_above(cli, tmp_path):
    game(
        tmp_path,
        *(each.format(n) for n in (1, 2) for each in ("menu_item(one)", "if highlighted(one): share = {}")),
    )
    play(
        cli,
        tmp_path,
        "5 expect share == 1\n6 menu_down\n7 -\n8 expect share == 2\n9 menu_up\n11 expect share == 1\n",
    )


@pytest.mark.parametrize(
    ("lines", "more"),
    [
        (['menu_item("Back")', 'menu_item("Back")', 'if chosen("Back"): print(0)'], ""),
        (["menu_item(one)", "menu_item(two)", 'if chosen("Empty"): print(0)'], ""),
        (["menu_item(one)", "menu_item(two)"], '    when chosen("Empty") -> stay: print(0)'),
    ],
)
def test_one_handler_may_serve_several_items(lines, more, cli, tmp_path):
    game(tmp_path, *lines, more=more)
    assert play(cli, tmp_path).stdout.split() == ["0", "0"]


@pytest.mark.parametrize(("comment", "times"), [("", 1), ("  # allow: duplicate-label", 0)])
def test_a_clash_that_only_a_run_shows_is_told_once(comment, times, cli, tmp_path):
    arrows = "    when chosen(one) -> stay: print(1)\n    when chosen(two) -> stay: print(2)\n"
    game(tmp_path, "menu_item(one)", f"menu_item(two){comment}", more=arrows)
    cli("check . --strict")
    assert play(cli, tmp_path).stderr.count("main.fsm:7:9: warning: two items of this menu") == times


@pytest.mark.parametrize(
    ("lines", "warns"),
    [
        (['menu_item("A")', 'menu_item("A")'], True),
        (['menu_item("A")', 'on = menu_toggle("A", on)'], True),
        (['menu_item("A")', 'if on: menu_item("A")'], True),
        (['let name = "A"', 'menu_item("A", enabled=on)', "menu_item(name)"], True),
        (['menu_item("A")', "menu_item(one)", "menu_item(one)", "if chosen(one): quit()"], True),
        (['menu_item("A")', 'menu_item("A")  # allow: duplicate-label'], False),
        (
            [
                'menu_item("A")',
                "let a = one",
                "one = way",
                "menu_item(a); menu_item(one)",
                "on = chosen(one)",
            ],
            False,
        ),
        (['if on: menu_item("A")', 'else: menu_item("A")'], False),
        (['if on: menu_item("A")', 'if not on: menu_item("A")'], False),
        (['menu_item("A", enabled=on)', 'menu_item("A", enabled=not on)'], False),
        (['menu_item("A")', 'menu_item("A", enabled=false)'], False),
        (['menu_item("A")', 'on = menu_toggle("B", on)', 'share = menu_slider("B", share)'], False),
        (
            ['menu_item("A")', "menu_item(one)", 'one = "B"', "menu_item(one)", "if chosen(one): quit()"],
            False,
        ),
    ],
)
def test_check_warns_of_a_clash_that_it_can_see(lines, warns, cli, tmp_path):
    game(tmp_path, *lines, 'if chosen("A"): quit()')
    assert cli("check . --strict", int(warns)).output.count("[duplicate-label]") == warns


@pytest.mark.parametrize(
    ("lines", "printed", "warns"),
    [
        (["for n in range(2):", "  menu_item(one)", "  if chosen(one): print(n)"], "0 1", False),
        (["for n in range(2):", '  menu_item("A")', '  if chosen("A"): print(n)'], "0 1", False),
        (["for n, m in enumerate([one, two]):", "  menu_item(m)", "  if chosen(m): print(n)"], "0 1", False),
        (["for n in range(2): menu_item(one)", "if chosen(one): print(7)"], "7 7", False),
        (["for n in range(2): menu_item(one, id=n)", "if chosen(): print(cursor)"], "0 1", False),
        (
            [
                "for m in [one, two]: menu_item(m)",
                "for n in range(2):",
                "  if chosen([one, two][n]): print(n)",
            ],
            "0 1 0 1",
            True,
        ),
    ],
)
def test_items_that_a_loop_makes(lines, printed, warns, cli, tmp_path):
    game(tmp_path, *lines)
    cli("check . --strict")
    result = play(cli, tmp_path)
    assert (result.stdout.split(), "give each an `id=`" in result.stderr) == (printed.split(), warns)


@pytest.mark.parametrize(
    ("lines", "warns"),
    [
        (['for n in range(3): menu_item("A")'], True),
        (['for n in range(1): menu_item("A")'], False),
        (['for n in range(3): menu_item("A", enabled=n == share)'], False),
        (["for n in range(3):", '  if n == share: menu_item("A")'], False),
        (["for n in range(3):", "  if n != share: continue", '  menu_item("A")'], False),
        (["for n in [1]:", "  if on:", '    menu_item("A")', "    break", '  menu_item("A")'], False),
        (['for m in ["A", "B"]: menu_item(m)', 'menu_item("AA")'], False),
        (["for m in [one]: menu_item(m)", "for m in [two]: menu_item(m)"], False),
    ],
)
def test_check_sees_into_loops(lines, warns, cli, tmp_path):
    game(tmp_path, *lines, more='    when chosen("A") -> stay: quit()')
    assert cli("check . --strict", int(warns)).output.count("[duplicate-label]") == warns
