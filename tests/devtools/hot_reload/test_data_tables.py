"""Editing a data table while its game runs, and what the other tools make of one."""

import pytest

from cavort.base.diagnostics import LoadError
from cavort.devtools.hot_reload.incremental_load import reopen
from cavort.devtools.hot_reload.migrate import migrate
from cavort.project.game_ref import GameRef
from tests.devtools.hot_reload.support import begin, play, rewrite
from tests.docs.reader import invoke

ITEMS = "name,price\nsword,30\nbow,20\ngem,5\n"
MAIN = """
    game:
        var best: data.items

    machine main:
        input buy
        const tax = data.items["gem"].price
        var held: data.items, spare: data.items, bag: dict[str, list[data.items]] = {}
        var stock: list[data.items] = [], total = 0, got = 0, key = "bow"
        event gift(item: data.items)
        enter:
            held = data.items["sword"]
            game.best = data.items["bow"]
            bag["all"] = [data.items["bow"], data.items["gem"]]
            stock = rows(data.items)
        tick:
            total = held.price + tax
            send(gift(held))
        on gift(item): got = item.price
        state poor:
            when buy and data.items[key].price < held.price / 2 -> rich
        final rich: pass
"""


@pytest.fixture
def session(tmp_path):
    return play(begin(tmp_path, MAIN, {"data/items.csv": ITEMS}), 2)


def saved(session, text):
    path = session.game.folder / "data" / "items.csv"
    path.write_text(text, encoding="utf-8")
    return migrate(session, reopen(GameRef(path=str(session.game.folder)), session.game, [path.resolve()]))


def test_rows_that_are_held_take_their_new_cells(session):
    session = play(saved(session, "name;price;weight\naxe;1;1\ngem;6;0,5\nbow;21;2\nsword;31;3\n"))
    main = session.first
    assert (main["total"], main["got"], main["spare"], session.world["best"].price) == (37, 31, None, 21)
    assert [each.weight for each in main["bag"]["all"]] == [2, 0.5]
    assert [each.name for each in main["stock"]] == ["axe", "gem", "bow", "sword"]


def test_a_deleted_row_keeps_its_cells(session):
    session = play(saved(session, "name,price,note\nbow,1,a\nsword,2,b\ngem,5,c\n"))
    session.first["held"] = session.world["best"]
    rewrite(session.game.folder / "machines/main.fsm", 'data.items["bow"]', 'data.items["gem"]')
    session = play(saved(session, "name,price,rare\nsword,2,TRUE\ngem,5,TRUE\n"))
    assert session.first["held"] == {"name": "bow", "price": 1, "rare": False}


def test_a_broken_save_leaves_the_game_running(session):
    with pytest.raises(LoadError, match="cell B3: `2O` is not a number"):
        saved(session, ITEMS.replace("20", "2O"))
    assert play(session).first["total"] == 35


def test_a_replay_names_a_changed_table_and_why_shows_its_cells(session, tmp_path):
    (script := tmp_path / "buy.inputs").write_text("2 buy\n4 -\n", encoding="utf-8")
    recording = str(tmp_path / "run.rec")
    assert (
        invoke("run", str(tmp_path), "--headless", "--inputs", str(script), "--record", recording).exit_code
        == 0
    )
    told = invoke("why", recording, "--tick", "2", "--state", "rich").output
    assert "data.items[key].price" in told and "20" in told
    assert "items.csv" not in invoke("replay", recording, "--headless").output
    rewrite(tmp_path / "data/items.csv", "gem,5", "gem,6")
    assert "data/items.csv" in invoke("replay", recording, "--headless").output
