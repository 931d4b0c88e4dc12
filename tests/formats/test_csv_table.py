"""CSV files as spreadsheets save them, and as people type them."""

import pytest

from cavort.base.csv_cells import MAX_GRID_CELLS
from cavort.base.diagnostics import LoadError
from cavort.formats.csv_table import parse_csv_table, read_csv_table

CLEAN = [["name", "price", "label"], ["sword", "1,5", "Épée; long"], ["bow", "2,5", ""]]
COMMAS = 'name,price,label\nsword,"1,5",Épée; long\nbow,"2,5",\n'
SEMICOLONS = 'name;price;label\nsword;1,5;"Épée; long"\nbow;2,5;\n'


def cells(table):
    return [[cell.text for cell in row] for row in (table.header, *table.rows)]


def read(text, **options):
    return cells(parse_csv_table(text, "t.csv", **options))


@pytest.mark.parametrize(
    "text",
    [
        COMMAS,
        SEMICOLONS,
        "sep=;\n" + SEMICOLONS,
        "name\tprice\tlabel\nsword\t1,5\tÉpée; long\nbow\t2,5\n",
        "Items\n" + COMMAS,
        "Items, second draft\n" + SEMICOLONS,
        "Items, second draft;;\n;;\n" + SEMICOLONS,
        "Exported,1 May\n\n" + COMMAS,
        "# prices, in gold, each\n" + COMMAS + "# to do\n",
        ',,,,\n,name,,price,label,\n\n,sword,,"1,5",Épée; long,\n,,,\n,bow,,"2,5"',
        ' name , price\u00a0,label\n\u200bsword , "1,5" ,E\u0301pe\u0301e; long\nbow,"2,5", \n',
        'name,# why,price,label\nsword,sharp,"1,5",Épée; long\n,later\nbow,,"2,5",,# cheap\n',
        COMMAS.replace("bow", "name,price,label\nbow"),
    ],
)
def test_every_way_of_saving_gives_the_same_cells(text):
    assert read(text) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_line_endings(tmp_path, encoding):
    (tmp_path / "t.csv").write_bytes(SEMICOLONS.replace("\n", "\r\n").encode(encoding))
    assert cells(read_csv_table(tmp_path / "t.csv")) == CLEAN


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("speed\n1,5\n2,5\n", [["speed"], ["1,5"], ["2,5"]]),
        ("line\nHello, you\nBye\n", [["line"], ["Hello, you"], ["Bye"]]),
        ('line\n"Hello, you"\n', [["line"], ["Hello, you"]]),
        (",name,\n,Ann,\n", [["name"], ["Ann"]]),
        ("Names of cats\n\nname\nAnn\n", [["name"], ["Ann"]]),
        ("id,tags\na,x;y;z\nb,x;y;z\n", [["id", "tags"], ["a", "x;y;z"], ["b", "x;y;z"]]),
        ("id,note\na\nb\n", [["id", "note"], ["a", ""], ["b", ""]]),
        ("id,note\n", [["id", "note"]]),
        ("id,says\n#fff,'Tis  so\n", [["id", "says"], ["#fff", "'Tis  so"]]),
    ],
)
def test_files_that_could_be_misread(text, expected):
    assert read(text) == expected


def test_a_known_column_finds_the_header():
    assert read("a,b,c\nKey;en\nhi;Hi, you, there\n", key="key") == [["Key", "en"], ["hi", "Hi, you, there"]]


def test_a_cell_knows_its_line_and_its_name_in_the_spreadsheet():
    table = parse_csv_table('sep=,\nid,says\na,"one\ntwo ""2"""\nb, three\n', "t.csv")
    assert table.rows[0][1].text == 'one\ntwo "2"'
    assert (str(table.rows[1][1].span), table.rows[1][1].span.cell) == ("t.csv:5:4", "B3")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a header row"),
        ("id,price\na,1,5\n", "t.csv:2:5: error: cell C2: this column has no name"),
        ("id,label\na,Hello, you\n", "cell C2: this column has no name"),
        ("id,price\na,#N/A\n", "cell B2: `#N/A` is what a spreadsheet saves"),
        ("id;price\na;#WERT!\n", "cell B2: `#WERT!`"),
        ('id,label\na,"Hello\nb,Bye\n', "cell B2: this cell opens a quote"),
        ("id,label\na," + "x" * 10_001, "cell B2: this is longer than the limit"),
        ("a,b\n" + "," * MAX_GRID_CELLS, "more cells than the limit"),
    ],
    ids=range(8),
)
def test_mistakes_name_their_cell(text, message):
    with pytest.raises(LoadError) as caught:
        read(text)
    assert message in str(caught.value)
