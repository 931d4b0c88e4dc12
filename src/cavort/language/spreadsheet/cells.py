"""What one cell says: a name, a heading, or where the machine goes."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Container
from dataclasses import dataclass

from cavort.base.csv_cells import Cell, fold
from cavort.base.diagnostics import Diagnostic, LoadError, load_error
from cavort.language.lexer import Line, SourceText, read_lines
from cavort.language.parse_expressions import parse_code, parse_name, syntax_error
from cavort.language.spreadsheet.limits import MAX_CELL_LENGTH

Heading = frozenset[str]  # the inputs or senses that must all hold; empty for `none`

_MOVES = ("push", "again", "resume", "clear")
_DASHES = ("-", "–", "—", "−")
_STRING = r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""


@dataclass(frozen=True, slots=True)
class Branch:
    move: str  # one of `_MOVES`, `pop`, `stay`, or nothing for a plain arrow
    state: str = ""
    condition: str = ""
    loose: bool = False  # the condition needs brackets beside an `and`
    buttons: tuple[str, ...] = ()  # what it asks `pressed` or `released` about
    names: tuple[str, ...] = ()  # all that it mentions


Outcome = tuple[Branch, ...]  # the first that holds is taken; with none, the machine stays


def state_name(cell: Cell, text: str) -> str:
    name = _name(cell, text, "a state", numbered=True)
    if name in ("pop", "stay"):
        raise syntax_error(cell.span, f"`{name}` is a word of the language, and cannot name a state")
    return name


def heading(cell: Cell, what: str) -> list[str]:
    """The names in `floor + wall`, in written order."""
    if cell.word in ("none", *_DASHES):
        return []
    return list(dict.fromkeys(_name(cell, part, what) for part in cell.word.split("+")))


def outcome(cell: Cell, own: str, states: Container[str]) -> Outcome:
    if cell.word in _DASHES:
        return ()
    _check_readable(cell)
    # Strings keep their case.
    text = "".join(part if i % 2 else fold(part) for i, part in enumerate(re.split(_STRING, cell.text)))
    rest: SourceText | None = _span(cell, text)
    separator = r"[,;] ?else\b" if re.search(r"[,;] ?else\b", text) else r" else\b"
    if re.match(r"else\b", text):
        raise syntax_error(cell.span, "a comma has split this from the cell before; put the two in quotes")
    branches: list[Branch] = []
    while rest is not None:
        if branches and not branches[-1].condition:
            raise syntax_error(cell.span, "`else` needs an `if` before it, as in `a if CONDITION, else b`")
        part, rest = rest.partition(separator)
        target, condition = part.partition(r"(?:^| )if\b")
        move, state = _target(cell, target.text, own, states)
        branches.append(Branch(move, state) if condition is None else _guarded(move, state, condition))
    while branches and branches[-1].move == "stay":
        branches.pop()
    return tuple(branches)


def _target(cell: Cell, text: str, own: str, states: Container[str]) -> tuple[str, str]:
    if text in ("stay", *_DASHES):
        return "stay", ""
    if text == "pop":
        return "pop", ""
    move, _, rest = text.partition(" ")
    whole = text.replace(" ", "_")
    if move in _MOVES and whole not in states:
        state = state_name(cell, rest)
        if state == own and move in ("push", "resume"):
            message = f"`{own}` is active already; write `again {own}` to re-enter it, or `stay`"
            raise load_error(cell.span, "structure", message)
        return move, state
    if move in _MOVES and (other := rest.replace(" ", "_")) in states:
        message = f"this may be the state `{whole}`, or a `{move}` of `{other}`; rename one of the two"
        raise syntax_error(cell.span, message)
    name = state_name(cell, text)
    return ("stay", "") if name == own else ("", name)


def _guarded(move: str, state: str, condition: SourceText) -> Branch:
    """The condition must be one whole expression, so that it cannot reach out of its rule."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        node = parse_code(condition).node
    if "->" in condition.line.outline[condition.start : condition.end]:
        raise syntax_error(condition.span, "`->` does not belong in a condition")
    tight = isinstance(node, ast.Name | ast.Call | ast.Compare | ast.UnaryOp | ast.Attribute | ast.Constant)
    tight |= isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And)
    names, buttons = [], []
    for each in ast.walk(node):
        match each:
            case ast.Name(id=name):
                names.append(name)
            case ast.Call(func=ast.Name(id="pressed" | "released"), args=[ast.Name(id=name), *_]):
                buttons.append(name)
    return Branch(move, state, condition.text, not tight, tuple(buttons), tuple(names))


def _name(cell: Cell, text: str, what: str, *, numbered: bool = False) -> str:
    _check_readable(cell)
    name = "_".join(text.split())
    line = Line(cell.span.file, 1, [name], name, starts=[0], span_source=lambda _: cell.span)
    return parse_name(line.source_text(), what, numbered=numbered).text


def _span(cell: Cell, text: str) -> SourceText:
    diagnostics: list[Diagnostic] = []
    lines = read_lines(text, cell.span.file, diagnostics, nested=False, span_source=lambda _: cell.span)
    if diagnostics:
        raise LoadError(diagnostics)
    if not lines or len(lines[0].code) < len(text):
        raise syntax_error(cell.span, "a `#` note belongs in a column of its own, to the right of the table")
    return lines[0].source_text()


def _check_readable(cell: Cell) -> None:
    if len(cell.text) > MAX_CELL_LENGTH:
        raise load_error(
            cell.span, "limit", f"this is longer than the limit of {MAX_CELL_LENGTH:,} characters"
        )
    if cell.is_error:
        message = f"`{cell.text}` is a spreadsheet's error; mend the formula and save the table again"
        raise syntax_error(cell.span, message)
    if cell.text.startswith("="):
        raise syntax_error(cell.span, "this is a formula; save the table with the values of its cells")
