"""Transition tables as people save them, and what is said about their mistakes."""

import re
from itertools import combinations
from pathlib import Path

import pytest
from click.testing import CliRunner

import cavort
from cavort.cli.main import main
from cavort.language.spreadsheet import limits
from cavort.project.loading import files_in, vocabulary
from cavort.project.machine_files import MACHINE_SUFFIXES, read_program, table_as_fsm
from tests.support import make_game, write

MANUAL = (Path(__file__).parents[2] / "docs/guides/spreadsheets.md").read_text(encoding="utf-8")
SPRITE = """\
state,environment,none,arrow,jump
standing,none,falling,falling,falling
standing,floor,standing,walking,jumping
standing,ceiling,standing,walking,standing
standing,wall,standing,standing,jumping
"""


@pytest.fixture
def save(tmp_path):
    def save(text, name="sprite.csv"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return save


def program(path):
    return read_program([path], vocabulary())


def test_a_table_becomes_the_rules_that_a_person_would_write(save):
    assert table_as_fsm(save(SPRITE)).startswith(
        "machine sprite:\n    input arrow, jump\n    sense floor, ceiling, wall\n\n    state standing:\n"
        "        when not (floor or ceiling or wall) -> falling\n"
        "        when arrow and not wall -> walking\n"
        "        when jump and not arrow and (wall or not ceiling) -> jumping\n\n"
    )


def test_the_manual_shows_the_real_conversion_and_limits(save):
    table, machine = (re.search(f"```{kind}\n(.*?)```", MANUAL, re.S)[1] for kind in ("csv", "fsm"))
    assert table_as_fsm(save(table)) == machine
    assert all(f"| {value:,} " in MANUAL for name, value in vars(limits).items() if name.startswith("MAX_"))


SAVED = {
    "semicolons": SPRITE.replace(",", ";"),
    "tabs": SPRITE.replace(",", "\t"),
    "sep": "sep=;\r\n" + SPRITE.replace(",", ";"),
    "bom": SPRITE.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": SPRITE.replace(",", "\t").encode("utf-16"),
    "titles": 'State table, "draft"\n"Two\nlines";;\n\n' + SPRITE.replace(",", ";"),
    "empty rows and columns": "".join(f",{row.replace(',', ',,')},\n,,,\n" for row in SPRITE.split()),
    "spaces": SPRITE.replace(",", " \xa0, "),
    "quotes": re.sub(r"\w+", r' "\g<0>" ', SPRITE),
    "case": SPRITE.upper(),
    "merged": re.sub(r"\nstanding,(?!none)", "\n,", SPRITE),
    "dashes": SPRITE.replace("wall,standing,standing", "wall,'-,Stay").replace("floor,standing", "floor,–"),
    "remarks": SPRITE.replace("jump\n", "jump,Remarks\n").replace("ing\n", "ing,ask\n"),
    "environment last": re.sub(r"(?m)^(\w+),(\w+),(.*)", r"\1,\3,\2", SPRITE),
    "repeats": SPRITE + SPRITE,
    "notes": "# v2\n" + SPRITE.replace("jump\n", "jump,# why\n").replace("ing\n", "ing,because\n") + "# end",
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_a_table_reads_the_same_however_it_was_saved(save, text):
    clean = table_as_fsm(save(SPRITE))
    assert table_as_fsm(save(text)) == clean


@pytest.mark.parametrize(
    ("header", "declaration"),
    [
        ("state,none,water", "input water"),
        ("state,none,floor", "sense floor"),
        ("state \\ input,none,floor", "input floor"),
        ("state \\ environment,none,water", "sense water"),
        ("State x Environment\nstate,none,Deep  Water", "sense deep_water"),
    ],
)
def test_columns_are_inputs_or_senses(save, header, declaration):
    assert table_as_fsm(save(f"{header}\na,-,-\n")).splitlines()[1].strip() == declaration


@pytest.mark.parametrize(
    ("file", "name"), [("Big Hero (2).CSV", "big_hero_2"), ("1.tsv", "table_1"), ("game.csv", "table_game")]
)
def test_the_machine_is_named_after_the_file(save, file, name):
    assert cavort.load(save(SPRITE, file)).name == name


def test_gaps_are_warnings_at_their_cells(save):
    found = program(save("Title\n\nstate,none,arrow,jump\nidle,-,,\nwalking,idle,-,wakling\n"))
    forgotten, missing = found.warnings
    assert (forgotten.code, forgotten.span.line, forgotten.span.column) == ("forgotten", 4, 8)
    assert forgotten.message.startswith("cell C4: `idle` has nothing filled in for arrow (C4), jump (D4), so")
    assert (missing.code, missing.severity, missing.span.column) == ("missing", "warning", 16)
    assert re.fullmatch(r"cell D5: `wakling` has no row.*did you mean `walking`\?", missing.message)
    assert [state.ignores_rest for state in found.models["sprite"].states[1:]] == [True] * 3


def test_the_model_points_at_cells_and_keeps_its_own_order(save):
    model = program(save("state,environment,none,jump\na,floor,-,b\na,none,b,b\nb,none,a,a\n")).models[
        "sprite"
    ]
    rules = [(rule.label, rule.span.cell, rule.span.line, rule.span.column) for rule in model.rules]
    assert rules == [("not floor", "C3", 3, 8), ("jump", "D2", 2, 11), ("true", "C4", 4, 8)]
    assert [model.variables[name].span.cell for name in ("jump", "floor")] == ["D1", "B2"]


def with_cell(text):
    return 'state,none,jump\na,-,"' + text.replace('"', '""') + '"\nb,a,a\n'


MISTAKES = [
    ("state,none,jump\na,a,b\nb,a,a\nA,a,a\n", "C4", "two rows, and cell C2"),
    ("state,jump,Jump\na,a,b\n", "C2", "two columns, and cell B2"),
    ("state,none\na,a,b\n", "C2", "no header"),
    ("sep=;\nstate;none\n\na;a;b\n", "C3", "no header"),
    ("state,environment,none,wall\na,wall,a,a\n", "B2", "an input in cell D1"),
    ("state,environment,none\na,,a\n", "B2", "environment is missing"),
    ("state,none,if\na,a,a\n", "C1", "word of the language"),
    ("state,none\nstay,a\n", "A2", "word of the language"),
    ("state,none\n,a\n", "A2", "name of a state is missing"),
    ("state,none\n#REF!,a\n", "A2", "spreadsheet's error"),
    ("state,none\n", "A1", "no state"),
    ("state,none,jump\na,a,a\n\nstate,none,fire\na,a,a\n", "A4", "second table"),
    ("Inputs and senses\nstate,none,water\na,a,a\n", "A1", "both inputs and senses"),
    ("state,none,jump\na,b if age > 3, else a\n", "C2", "in quotes"),
    ("state,none\npush box,box\nbox,push box\n", "B3", "may be the state `push_box`"),
    (with_cell("#N/A"), "C2", "spreadsheet's error"),
    (with_cell("=A3"), "C2", "formula"),
    (with_cell("push a"), "C2", "active already"),
    (with_cell("b, else a"), "C2", "needs an `if`"),
    (with_cell("b if"), "C2", "expression is missing"),
    (with_cell("b if jmup"), "C2", "did you mean `jump`"),
    (with_cell("b if vy > 0"), "C2", "--format fsm"),
    (with_cell("b if jump -> b: remove()"), "C2", "`->` does not belong"),
    (with_cell("b if jump\n    state c: pass"), "C2", "not expected"),
    (with_cell("b if jump) or (true"), "C2", "closes nothing"),
    (with_cell("b if (jump"), "C2", "never closed"),
    (with_cell("b if jump # note"), "C2", "note belongs"),
    (with_cell("b: remove()"), "C2", "cannot name a state"),
    (with_cell("b" * 1001), "C2", "limit of 1,000"),
    ("state," + ",".join(f"i{n}" for n in range(33)) + "\na\n", "AH1", "limit of 32"),
    ("state," + "+".join("abcdefghi") + "\nz\n", "B1", "limit of 8"),
    ("state,none,jump\n" + "a,a,a\n" * 10_001, "A10002", "limit of 20,000"),
    ("state,none\n" + "\n" * 200_000, "A200000", "limit of 200,000"),
]


@pytest.mark.parametrize(("text", "cell", "words"), MISTAKES, ids=[each[2] for each in MISTAKES])
def test_a_mistake_names_its_cell(save, text, cell, words):
    with pytest.raises(cavort.LoadError) as error:
        cavort.load(save(text))
    (diagnostic,) = error.value.diagnostics
    assert diagnostic.message.startswith(f"cell {cell}: ")
    assert words in diagnostic.message


def test_a_tangle_of_combinations_is_refused(save):
    columns = ["+".join(names) for size in range(1, 9) for names in combinations("abcdefgh", size)]
    cells = ",".join(f"to{number}" for number in range(len(columns)))
    with pytest.raises(cavort.LoadError, match=r"cell A5: arrows times .* limit of 200,000"):
        cavort.load(save("\n".join([f"state,{','.join(columns)}", *(f"s{n},{cells}" for n in range(9))])))


def test_a_machine_can_extend_a_table_beside_it(save):
    save(SPRITE)
    child = save(
        "machine hero extends sprite:\n    var y = 0\n    state falling:\n        tick: y += 2", "h.fsm"
    )
    world = cavort.World()
    hero = world.spawn(cavort.load(child))
    world.step()
    assert (hero.state, hero["y"]) == ("falling", 2)


def test_a_game_loads_its_tables_and_reports_a_broken_one(tmp_path):
    make_game(tmp_path, "machine main:\n    state on: pass\n", {"machines/sprite.csv": SPRITE})
    assert cavort.load(tmp_path, machine="sprite").name == "sprite"
    write(tmp_path / "machines" / "sprite.csv", SPRITE.replace("state", "stat"))
    with pytest.raises(cavort.LoadError, match="not a transition table"):
        cavort.load(tmp_path)


def test_checking_a_folder_passes_over_other_spreadsheets(save, tmp_path):
    save("state,population\nNew York,19\n", "census.csv")
    save(b"\0\1", "binary.csv")
    broken = save(SPRITE.replace("walking", "#REF!"))
    assert files_in(tmp_path, "", MACHINE_SUFFIXES) == [broken]
    output = CliRunner().invoke(main, ["check", str(tmp_path)]).output
    assert "cell D3" in output
    assert "census" not in output
