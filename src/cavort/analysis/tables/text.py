"""Tables as CSV and as Markdown."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence

from cavort.analysis.tables.table import SAMPLES, Cell, Mark, Table

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# An underscore between two letters or digits means nothing in Markdown, and names are full of them.
_MARKDOWN_SIGNS = re.compile(r"[\\`*\[\]<>|&~$#]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|@")


def as_csv(table: Table) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(_inert, (*table.corner, *table.columns)))
    for row in table.rows:
        cells = (_for_a_spreadsheet(cell, row.heads[0]) for cell in row.cells)
        writer.writerow(map(_inert, (*row.heads, *cells)))
    return out.getvalue()


def _for_a_spreadsheet(cell: Cell, state: str) -> str:
    if cell.mark is not Mark.FORGOTTEN:
        return cell.text
    return cell.ending_in(state, Mark.DEPENDS).text if cell.branches[1:] else ""


def _inert(text: str) -> str:
    """Text that no spreadsheet takes for a formula, even one that splits the line at semicolons."""
    text = re.sub(r';(?=[\s"]*[-=+@])', ";'", text) if ";" in text else text
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def as_markdown(name: str, tables: Sequence[Table]) -> str:
    lines = [f"# {_escaped(name)}"]
    for table in tables:
        lines += ["", f"## {table.title}"]
        for part in table.for_reading():
            heads = (*part.corner, *part.columns)
            lines += ["", _line(map(_escaped, heads)), _line(["---"] * len(heads))]
            lines += (_line([*map(_escaped, row.heads), *map(_marked, row.cells)]) for row in part.rows)
    lines += ["", "## Legend", "", *(f"- {_marked(cell)}: {cell.mark.value}" for cell in SAMPLES)]
    return "\n".join(lines) + "\n"


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _marked(cell: Cell) -> str:
    emphasis = {Mark.FORGOTTEN: "**", Mark.STILL: "*"}.get(cell.mark, "")
    return f"{emphasis}{_escaped(cell.text)}{emphasis}"


def _escaped(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)
