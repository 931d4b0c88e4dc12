"""What the cells of a data table come to."""

import pytest

from cavort.base.diagnostics import LoadError
from cavort.formats.data_table.reader import read_data_table


@pytest.fixture
def read(tmp_path):
    def rows(text):
        (tmp_path / "t.csv").write_text(text, encoding="utf-8")
        return [dict(row) for row in read_data_table(tmp_path / "t.csv", "t").rows]

    return rows


@pytest.fixture
def column(read):
    def values(cells, separator=",", header="v"):
        lines = [f'k{at}{separator}"{cell}"' for at, cell in enumerate(cells)]
        return [row["v"] for row in read("\n".join([f"key{separator}{header}", *lines]))]

    return values


def same(found, expected):
    """`True == 1.0`, so equality is not enough."""
    return repr(found) == repr(expected)


@pytest.mark.parametrize(
    ("cells", "separator", "expected"),
    [
        (["1", "", "-2.5", "+.5", "−3", "１２", "-0"], ",", [1.0, 0.0, -2.5, 0.5, -3.0, 12.0, 0.0]),
        (["1,5", "0,125", "2"], ";", [1.5, 0.125, 2.0]),
        (["1,5", "2,25"], ",", [1.5, 2.25]),
        (["1.125"], ",", [1.125]),
        (["1,125"], ";", [1.125]),
        (["1,000", "2.5"], ",", [1000.0, 2.5]),
        (["1.000", "2.5"], ",", [1.0, 2.5]),
        (["1.000", "2,5"], ";", [1000.0, 2.5]),
        (["1,000", "1,000,000"], ",", [1e3, 1e6]),
        (["1.234,5", "1 000", "1\u202f000,5", "1'000"], ";", [1234.5, 1e3, 1000.5, 1e3]),
        (["1,5E+03", "1,000E+03", "2e-2"], ";", [1500.0, 1000.0, 0.02]),
        (["50%", "7 %", "12.5%", "0.25", "0"], ",", [0.5, 0.07, 0.125, 0.25, 0.0]),
        (["TRUE", "false", "", "True"], ",", [True, False, False, True]),
        (["WAHR", "FALSCH"], ";", [True, False]),
        (["ИСТИНА", "ЛОЖЬ", "FAUX"], ";", [True, False, False]),
        (["sand", "Sand"], ",", ["sand", "Sand"]),
        (["Yes", "No"], ",", ["Yes", "No"]),
        (["Sword", "Bow", "1942", "", "nan"], ",", ["Sword", "Bow", "1942", "", "nan"]),
        (["1d6", "2d4"], ",", ["1d6", "2d4"]),
        (["#ff8800", "iron\u00a0sword"], ",", ["#ff8800", "iron sword"]),
    ],
)
def test_the_cells_give_the_type(column, cells, separator, expected):
    assert same(column(cells, separator), expected)


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("v:str", ["007", "1,000", "TRUE", ""], ["007", "1,000", "TRUE", ""]),
        ("V : Float", ["007", "$5", "2 €", ""], [7.0, 5.0, 2.0, 0.0]),
        ("v:int", ["", ""], [0.0, 0.0]),
        ("v:bool", ["yes", "No", "x", "", "1", "0"], [True, False, True, False, True, False]),
        (
            "v:list[str]",
            ["a, b", "a,b|c", "a\nb", "", "[a]"],
            [("a", "b"), ("a,b", "c"), ("a", "b"), (), ("a",)],
        ),
        ("v:list[float]", ["1,2", "1.5; 2", "3", "0"], [(1.0, 2.0), (1.5, 2.0), (3.0,), (0.0,)]),
        ("v:list[bool]", ["true, false"], [(True, False)]),
    ],
)
def test_a_header_gives_the_type(column, header, cells, expected):
    assert same(column(cells, header=header), expected)


def test_another_column_tells_which_mark_is_the_decimal_one(read):
    assert read("key;price;weight\na;1.000;2,5\n") == [{"key": "a", "price": 1000.0, "weight": 2.5}]


def test_columns_are_named_in_lower_case_with_underscores(read):
    assert list(read("Name,Max HP,Price (gold),Größe\na,1,2,3")[0]) == [
        "name",
        "max_hp",
        "price_gold",
        "größe",
    ]


@pytest.mark.parametrize(
    ("header", "cells", "separator", "message"),
    [
        ("v", ["10", "1O", "12"], ",", "cell B3: `1O` is not a number"),
        ("v", ["10", "1O"], ",", "cell B3: `1O` is not a number"),
        ("v", ["10", "5 gold", "7 gold"], ",", "cell B3: `5 gold` is not a number"),
        ("v", ["10", "-"], ",", "cell B3: `-` is not a number"),
        ("v", ["1.2.3", "4"], ",", "cell B2: `1.2.3` is not a number"),
        ("v", ["TRUE", "FLASE"], ",", "cell B3: `FLASE` is not true or false"),
        (
            "v",
            ["1,000"],
            ",",
            "cell B2: `1,000` may have a decimal mark or a mark for thousands; write `1000` or `1`",
        ),
        ("v", ["1.500"], ",", "write `1500` or `1.5`"),
        ("v", ["1.125"], ";", "write `1125` or `1.1250`"),
        ("v:float", ["1,000"], ";", "cell B2: `1,000` may have"),
        ("v", ["1.5", "1,2"], ",", "cell B3: `1,2` has a decimal comma"),
        ("v", ["12", "007"], ",", "cell B3: `007` would lose digits as a number; name the column `v:str`"),
        ("v", ["12345678901234567890"], ",", "would lose digits"),
        ("v", ["50%", "20"], ",", "cell B3: other cells of this column are percentages"),
        ("v", ["1e999"], ",", "cell B2: this number is too large"),
        ("v", ["1", "#DIV/0!"], ",", "cell B3: `#DIV/0!` is what a spreadsheet saves"),
        ("v:float", ["ten"], ",", "cell B2: `ten` is not a number"),
        ("v:bool", ["maybe"], ",", "cell B2: `maybe` is not true or false"),
        ("v:list[float]", ["1,5"], ";", "cell B2: `1,5` may be one number or several"),
        ("v:strr", ["a"], ",", "cell B1: a column cannot have the type `strr`; did you mean `str`?"),
        ("Key", ["a"], ",", "cell B1: there is already a column `key`"),
        ("???", ["a"], ",", "cell B1: a column's name needs a letter"),
    ],
)
def test_a_doubtful_cell_is_named(column, header, cells, separator, message):
    with pytest.raises(LoadError) as caught:
        column(cells, separator, header)
    assert message in str(caught.value)
