import textwrap
from pathlib import Path

from cavort.model.tr_function import tr_with
from cavort.project.loading import open_game
from cavort.translation.translator import Translator
from tests.support import make_game

USES_TR = 'machine main:\n    draw: draw_text(tr("a"), 0, 0)\n'


def tr(key, /, **values):
    given = (float(each) if type(each) is int else each for each in values.values())
    return tr_with(tuple(values)).call(key, *given)


def game_with(table, machines=USES_TR, folder=Path("g"), **more):
    """`more` has further files of text/, by their stems."""
    tables = {"ui": table, **more}
    return make_game(folder, machines, {f"text/{stem}.csv": text for stem, text in tables.items()})


def translator(folder, table, language="", **more):
    return Translator(open_game([game_with(table, folder=folder, **more)]).library.assets.catalog, language)


def machine(*lines, game=""):
    return game + "machine main:\n" + textwrap.indent("\n".join(lines), "    ") + "\n"
