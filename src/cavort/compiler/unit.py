"""One generated module: its functions, the objects they use, and the way back to the user's lines."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from types import TracebackType
from typing import Any, TypeVar

from cavort.base.diagnostics import Span
from cavort.compiler import ast_builders

Node = TypeVar("Node", bound=ast.expr | ast.stmt)

# A Python function belongs to one file, but a machine that extends another spans several. The lines of
# further files are numbered on from multiples of this, which no file within the size limit reaches.
_LINES_PER_FILE = 10_000_000
_UNIT = "__unit__"


class Unit:
    def __init__(self, home: Span) -> None:
        self._home = home
        self._files = {home.file: 0}
        self._lines: dict[int, Span] = {}
        self.definitions: list[ast.stmt] = []
        self._outside: dict[int, str] = {}
        self._globals: dict[str, Any] = {"__builtins__": {}, _UNIT: self}

    def at(self, node: Node, span: Span) -> Node:
        """Mark a node with the user's line, so that errors and profiles point there."""
        line = span.line + _LINES_PER_FILE * self._files.setdefault(span.file, len(self._files))
        self._lines[line] = span
        node.lineno = node.end_lineno = line
        node.col_offset = span.column - 1
        node.end_col_offset = node.col_offset + span.length
        return node

    def outside(self, value: object) -> ast.Name:
        """A name by which generated code can use a Python object."""
        label = self._outside.setdefault(id(value), f"g{len(self._outside)}")
        self._globals[label] = value
        return ast_builders.name(label)

    def constant(self, value: object) -> ast.expr:
        is_simple = value is None or isinstance(value, float | int | str)
        return ast_builders.const(value) if is_simple else self.outside(value)

    def define(self, title: str, parameters: Sequence[str], body: Sequence[ast.stmt], span: Span) -> None:
        self.definitions.append(self.at(ast_builders.function(title, parameters, body), span))

    def compile(self) -> dict[str, Any]:
        """The functions, by title."""
        module = ast.fix_missing_locations(ast.Module(self.definitions, []))
        self.definitions = []
        exec(compile(module, self._home.file, "exec"), self._globals)
        return self._globals

    def _span(self, line: int, start: int | None, end: int | None) -> Span:
        span = self._lines.get(line, self._home)
        return span if start is None or end is None else replace(span, column=start + 1, length=end - start)


def span_of(trace: TracebackType) -> Span | None:
    """Where in a machine a frame of a traceback stands, if it is generated code."""
    unit = trace.tb_frame.f_globals.get(_UNIT)
    if not isinstance(unit, Unit):
        return None
    _, _, start, end = next(islice(trace.tb_frame.f_code.co_positions(), trace.tb_lasti // 2, None))
    return unit._span(trace.tb_lineno, start, end)
