"""Tables drawn for a terminal, with ANSI colours.

Rich's own tables squeeze columns that do not fit until nothing can be read, and are slow for large machines.
These wrap their cells, and carry on with the remaining columns below.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

from rich.cells import cell_len, chop_cells

from cavort.analysis.tables.table import SAMPLES, Cell, Mark, Table

# A column of conditions is narrowed to this before the table is split.
_NARROWEST = 24
_GAP = 3  # a rule and the spaces around it
_BOLD, _DIM = "1", "2"
_STYLES = {Mark.MOVE: "32", Mark.DEPENDS: "36", Mark.STILL: _DIM, Mark.FORGOTTEN: "1;30;43", Mark.NOTE: ""}

_Styled = tuple[tuple[str, ...], str]  # a cell's clauses, and its style


def as_terminal(name: str, tables: Sequence[Table], width: int) -> str:
    lines: list[str] = []
    for table in tables:
        lines.append(_painted(f"{name}: {table.title.lower()}", _BOLD))
        for part in table.for_reading():
            lines += _drawn(part, width)
        lines.append("")
    widest = max(len(cell.text) for cell in SAMPLES)
    for cell in SAMPLES:
        sample = _painted(cell.text, _STYLES[cell.mark]) + " " * (widest - len(cell.text))
        for line in _wrapped(cell.mark.value, max(width - widest - 2, _NARROWEST), ""):
            lines.append(f"{sample}  {line}")
            sample = " " * widest
    return "\n".join(lines) + "\n"


def _painted(text: str, style: str) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if style and text else text


def _styled(cell: Cell) -> _Styled:
    return tuple("".join(clause) for clause in cell.clauses()), _STYLES[cell.mark]


def _drawn(table: Table, width: int) -> Iterator[str]:
    grid: list[list[_Styled]] = [[((head,), _BOLD) for head in (*table.corner, *table.columns)]]
    grid += ([((row.heads[0],), _BOLD), *map(_styled, row.cells)] for row in table.rows)
    columns = [{line for clauses, _ in column for line in clauses} for column in zip(*grid, strict=True)]
    wanted = [max(map(cell_len, column)) for column in columns]
    for band in _bands([min(each, _NARROWEST) for each in wanted], width):
        widths = _shared_out([wanted[column] for column in band], width)
        yield from _boxed([[row[column] for column in band] for row in grid], widths)


def _bands(least: list[int], width: int) -> list[list[int]]:
    """The columns of each stretch that fits the width. All start with the rows' heads."""
    bands = [[0]]
    for column in range(1, len(least)):
        if len(bands[-1]) > 1 and sum(least[each] + _GAP for each in (*bands[-1], column)) >= width:
            bands.append([0])
        bands[-1].append(column)
    return bands


def _shared_out(wanted: list[int], width: int) -> list[int]:
    room, cap = width - _GAP * len(wanted) - 1, min(max(wanted), width)
    while cap > _NARROWEST and sum(min(each, cap) for each in wanted) > room:
        cap -= 1
    return [min(each, max(cap, _NARROWEST)) for each in wanted]


def _boxed(grid: list[list[_Styled]], widths: list[int]) -> Iterator[str]:
    def rule(left: str, middle: str, right: str) -> str:
        return _painted(left + middle.join("─" * (each + 2) for each in widths) + right, _DIM)

    bar, between = _painted("│", _DIM), rule("├", "┼", "┤")
    rows = [[_fitted(cell, each) for cell, each in zip(row, widths, strict=True)] for row in grid]
    tall = any(len(cell) > 1 for row in rows for cell in row)
    yield rule("╭", "┬", "╮")
    for number, row in enumerate(rows):
        repeated = number > 1 and grid[number][0] == grid[number - 1][0]
        if number == 1 or (number and tall and not repeated):
            yield between
        if repeated:
            row[0] = ()
        for line in range(max(map(len, row))):
            texts = (cell[line] if line < len(cell) else " " * w for cell, w in zip(row, widths, strict=True))
            yield f"{bar} {f' {bar} '.join(texts)} {bar}"
    yield rule("╰", "┴", "╯")


@cache
def _fitted(cell: _Styled, width: int) -> tuple[str, ...]:
    clauses, style = cell
    lines = (line for clause in clauses for line in _wrapped(clause, width, "  "))
    return tuple(_painted(line, style) + " " * (width - cell_len(line)) for line in lines)


def _wrapped(text: str, width: int, indent: str) -> list[str]:
    if cell_len(text) <= width:
        return [text]
    lines: list[str] = []
    for word in text.split(" "):
        if lines and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            for piece in chop_cells(word, width - len(indent)):
                lines.append(indent * bool(lines) + piece)
    return lines
