"""A `.fsm` file as it was written, before any name is looked up."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field, replace

from cavort.base.diagnostics import Diagnostic, Span
from cavort.language.lexer import SourceText
from cavort.model.statechart import Kind, Move


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    span: Span


@dataclass(frozen=True, slots=True)
class Code:
    """An expression or simple statement, parsed by Python."""

    source_text: SourceText
    node: ast.AST
    hints: tuple[tuple[ast.AST, str], ...] = ()  # for `Span.hint`

    def span_of(self, node: ast.AST) -> Span:
        span = self.source_text.line.span(*self.bounds_of(node))
        for hinted, hint in self.hints:
            if hinted is node:
                return replace(span, hint=hint)
        return span

    def bounds_of(self, node: ast.AST) -> tuple[int, int]:
        """Where the node starts and ends in its line."""
        start, end = getattr(node, "col_offset", 0), getattr(node, "end_col_offset", 0)
        text = self.source_text.text
        if not text.isascii():  # Python counts bytes
            data = text.encode(errors="replace")
            start, end = (len(data[:offset].decode(errors="ignore")) for offset in (start, end))
        if start >= len(text):
            return self.source_text.start, self.source_text.end
        return self.source_text.start + start, self.source_text.start + end


@dataclass(frozen=True, slots=True)
class Let:
    name: Name
    value: Code
    type: Code | None = None


@dataclass(frozen=True, slots=True)
class ForLoop:
    span: Span
    target: Code
    source: Code
    body: list[Action]


@dataclass(slots=True)
class IfChain:
    span: Span
    branches: list[tuple[Code, list[Action]]]
    otherwise: list[Action] | None = None


Action = Code | Let | IfChain | ForLoop


@dataclass(frozen=True, slots=True)
class Slot:
    """`NAME [: TYPE] [= VALUE]`: a variable, or a parameter of an event or `def`."""

    kind: str
    name: Name
    type: Code | None
    value: Code | None


@dataclass(frozen=True, slots=True)
class EventSyntax:
    name: Name
    parameters: list[Slot]


@dataclass(frozen=True, slots=True)
class Def:
    name: Name
    parameters: list[Slot]
    body: Code | list[Action]  # a value, or actions


@dataclass(frozen=True, slots=True)
class CommandSyntax:
    name: Name
    options: list[Slot]
    notation: Code


Declaration = Slot | EventSyntax | Def | CommandSyntax


@dataclass(slots=True)
class RuleSyntax:
    span: Span
    keyword: str  # when, after, on or else
    label: str
    condition: Code | None = None
    event: Name | None = None
    arguments: list[Name] = field(default_factory=list)
    move: Move = Move.REACT
    target: Name | None = None
    actions: list[Action] = field(default_factory=list)
    turn: int = 0  # rules of one generation are tried from the lowest
    generation: int = 0  # how many `extends` away from the machine being built it was written


@dataclass(slots=True)
class StateSyntax:
    kind: Kind
    name: Name
    extension: bool = False
    damaged: bool = False  # a line of it could not be read, so nothing is to be missed in it
    children: list[StateSyntax] = field(default_factory=list)
    rules: list[RuleSyntax] = field(default_factory=list)
    blocks: list[tuple[Name, list[Action]]] = field(default_factory=list)  # named by phase
    ignored: list[Name] = field(default_factory=list)
    ignores_rest: bool = False


@dataclass(slots=True)
class MachineSyntax:
    body: StateSyntax
    base: Name | None = None
    kits: list[Name] = field(default_factory=list)
    declarations: list[Declaration] = field(default_factory=list)
    kept: list[Name] = field(default_factory=list)


@dataclass(slots=True)
class FileSyntax:
    machines: list[MachineSyntax] = field(default_factory=list)
    game: list[Slot] = field(default_factory=list)
    stored: list[tuple[str, Name]] = field(default_factory=list)  # of `game`, each with `saved` or `slot`
    # Words on lines that could not be read. They may have been declared there, so they are not "unknown".
    doubtful: set[str] = field(default_factory=set)
    warnings: list[Diagnostic] = field(default_factory=list)
