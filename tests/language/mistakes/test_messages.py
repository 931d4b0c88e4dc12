"""The `.fsm` files here are wrong on purpose, and their comments say how.

`#   ^ code: words` expects an error at that column of the line above; `#<` stands for column 1.
No other error may be reported.
"""

import re
from pathlib import Path

import pytest

import cavort

FILES = sorted(Path(__file__).parent.glob("*.fsm"))
MARKER = re.compile(r"#(?: *\^|<) ([\w-]+): (.+)")
SAVED_AS = {
    "utf-8": lambda text: text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "no-last-newline": lambda text: text.rstrip().encode(),
}


def expected_in(text):
    for above, row in enumerate(text.split("\n")):
        if found := MARKER.fullmatch(row):
            yield above, 1 if row[1] == "<" else row.index("^") + 1, found[1], found[2]


def errors_in(path, data):
    path.write_bytes(data)
    with pytest.raises(cavort.LoadError) as caught:
        cavort.load(path)
    return [diagnostic for diagnostic in caught.value.diagnostics if diagnostic.severity == "error"]


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize("file", FILES, ids=lambda path: path.stem)
def test_exactly_the_marked_mistakes_are_reported(file, form, tmp_path):
    text = file.read_text(encoding="utf-8")
    errors, expected = errors_in(tmp_path / file.name, SAVED_AS[form](text)), list(expected_in(text))
    assert [(e.span.line, e.span.column, e.code) for e in errors] == [each[:3] for each in expected]
    assert [
        (words, e.message) for e, (*_, words) in zip(errors, expected, strict=True) if words not in e.message
    ] == []


@pytest.mark.parametrize(
    ("line", "column", "shown", "carets"),
    [
        ("    when jmup -> a", 10, "when jmup -> a", "     ^^^^"),
        ("\twhen\tjmup -> a", 7, "when jmup -> a", "     ^^^^"),
        ('    when "跳ぶ" == 跳 -> a', 18, 'when "跳ぶ" == 跳 -> a', "               ^^"),
        ('    when "e\u0301" == zz -> a', 18, 'when "e\u0301" == zz -> a', "            ^^"),
    ],
)
def test_carets_stand_under_the_mistake(line, column, shown, carets, tmp_path):
    path = tmp_path / "m.fsm"
    (error,) = errors_in(path, f"machine m:\n{line}\n    state a: pass\n".encode())
    head, *excerpt = str(error).split("\n")
    assert head.startswith(f"{path}:2:{column}: error: ")
    assert excerpt == [f"    {shown}", f"    {carets}"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "holds no machine"),
        (b"# nothing\n", "holds no machine"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
        ("machine m: pass".encode("utf-16")[:-1], "damaged UTF-16"),
    ],
)
def test_a_file_that_is_no_machine(data, words, tmp_path):
    (error,) = errors_in(tmp_path / "m.fsm", data)
    assert words in error.message


@pytest.mark.parametrize("indent", ["\t", "  ", "\xa0\xa0"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_machine_means_the_same_however_it_is_saved(indent, encoding, tmp_path):
    text = 'machine m:\r\n>var cri = ""\r\n>state été:\r\n>>enter: cri = "¡olé!"\r\n'
    (tmp_path / "m.fsm").write_bytes(text.replace(">", indent).encode(encoding))
    actor = cavort.World().spawn(cavort.load(tmp_path / "m.fsm"))
    assert (actor.state, actor["cri"]) == ("été", "¡olé!")
