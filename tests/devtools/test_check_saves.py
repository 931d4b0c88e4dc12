"""What `check` and `why` say of saves."""

import json
from pathlib import Path

import pytest

from tests.support import level, make_game, write

MAIN = 'machine main uses screens:\n    enter: level("a"); {}\n'
GOLD = "game:\n    slot var gold = 0\n"
CHEST = "machine chest:\n    kept var n = 0\n    tick: n += 1\n"


@pytest.mark.parametrize(
    ("text", "placed", "found"),
    [
        (GOLD + MAIN.format("game.gold += 1"), "", ["2 unsaved"]),
        (GOLD + MAIN.format("game.gold += 1; new_game(); load_slot(1)"), "", ["2 unsaved"]),
        (GOLD + MAIN.format("game.gold += 1; new_game()"), "", []),
        (GOLD + MAIN.format("save_slot(0); print(slot(0).gold)"), "", []),
        (MAIN.format("save_slot(-1); print(has_slot(0.5))"), "", ["2 bad-slot", "2 bad-slot"]),
        (MAIN.format("spawn(chest)") + CHEST, "", ["4 unsaved"]),
        (MAIN.format("spawn(chest)") + CHEST.replace("= 0", "= 0  # allow: unsaved"), "", []),
        (MAIN.format("spawn(chest)") + CHEST + "machine big extends chest: pass\n", "chest", []),
        (MAIN.format("spawn(chest)") + CHEST + "machine big extends chest: pass\n", "big", []),
        (MAIN.format("spawn(coin)") + "machine coin:\n    tick: remove_for_good()\n", "", ["4 unsaved"]),
        (
            MAIN.format("print(1)")
            + "machine coin:\n state a:\n  after 2 -> b\n state b:\n  enter: remove_for_good()\n",
            "coin",
            [],
        ),
    ],
)
def test_warnings(cli, text, placed, found):
    make_game(Path("g"), text, {"levels/a.tmx": level(f'<object id="1" class="{placed}"/>')})
    told = json.loads(cli("check g --json", status=None).stdout)
    assert [f"{each['line']} {each['code']}" for each in told] == found


def test_a_lone_file_may_leave_the_rest_to_its_game(cli):
    write(Path("m.fsm"), GOLD + CHEST.replace("n += 1", "n += 1; game.gold += 1"))
    assert "0 warnings" in cli("check m.fsm").output


def test_loading_in_another_layer_may_change_a_value_between_two_guards(cli):
    text = """
        game:
            slot var gold = 0
        machine m:
            input go
            when game.gold > 0 -> stay
            layer one:
                state a:
                    when go -> again a: load_slot(1)
            layer two:
                state b:
                    when game.gold > 0 -> c
                final c: pass
    """
    assigning = cli(f"check {write(Path('a.fsm'), text.replace('load_slot(1)', 'game.gold = 1'))}", None)
    loading = cli(f"check {write(Path('a.fsm'), text)}", None)
    assert loading.output == assigning.output


def test_why_and_tables_use_the_words_as_written(cli):
    text = """
        game:
            slot var gold = 0
        machine m:
            input go
            state poor:
                when go and has_slot(1) and slot(1).gold > 5 -> rich
            final rich: pass
    """
    write(Path("m.fsm"), text)
    write(Path("s.inputs"), "0 go\n2 set slot(1).gold = 3\n3 go")
    cli("run m.fsm --headless --inputs s.inputs --record r.rec")
    assert "has_slot(1) was false" in cli("why r.rec --tick 1 --state rich").output
    assert "slot(1).gold was 3" in cli("why r.rec --tick 3 --state rich").output
    assert "slot(1).gold > 5" in cli("table m.fsm").output
