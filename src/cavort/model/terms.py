"""Expressions and statements of the model: every name resolved, every type known, every `def` expanded.

Terms compare equal by meaning, wherever they were written.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields

from cavort.base.diagnostics import Span
from cavort.model.declarations import Function
from cavort.model.types import Type, Value


@dataclass(frozen=True, slots=True)
class Term:
    span: Span = field(compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Expr(Term):
    type: Type = field(repr=False)


@dataclass(frozen=True, slots=True)
class Invalid(Expr):
    """Stands in for a mistake. A model that holds one is never run."""


@dataclass(frozen=True, slots=True)
class Const(Expr):
    value: Value

    @property
    def number(self) -> float:
        assert isinstance(self.value, float)
        return self.value


@dataclass(frozen=True, slots=True)
class Var(Expr):
    """A variable or sense of the running actor."""

    name: str


@dataclass(frozen=True, slots=True)
class GameVar(Expr):
    name: str


@dataclass(frozen=True, slots=True)
class Local(Expr):
    """A `let`, or a value of the event being handled. Names are unique in a machine."""

    name: str


@dataclass(frozen=True, slots=True)
class Self(Expr):
    pass


@dataclass(frozen=True, slots=True)
class Field(Expr):
    """Another actor's variable, as it was at the end of the last tick."""

    actor: Expr
    name: str


@dataclass(frozen=True, slots=True)
class IsA(Expr):
    actor: Expr
    machine: str


@dataclass(frozen=True, slots=True)
class Button(Expr):
    name: str
    edge: str  # held, pressed or released


@dataclass(frozen=True, slots=True)
class Buffered(Expr):
    """`pressed(name, within=...)`."""

    name: str
    within: Expr
    command: bool = False  # a fighter's, which is written by its name alone


@dataclass(frozen=True, slots=True)
class Axis(Expr):
    name: str
    default: float


@dataclass(frozen=True, slots=True)
class Age(Expr):
    state: int
    named: bool  # `age(STATE)` is 0 while that is not active; a bare `age` needs no such test


@dataclass(frozen=True, slots=True)
class Active(Expr):
    state: int


@dataclass(frozen=True, slots=True)
class Previous(Expr):
    state: int
    region: int  # whose last arrow is meant


@dataclass(frozen=True, slots=True)
class Since(Expr):
    condition: Expr


@dataclass(frozen=True, slots=True)
class Random(Expr):
    """From 0 up to, but not including, 1."""

    site: int


@dataclass(frozen=True, slots=True)
class Arithmetic(Expr):
    operator: str
    left: Expr
    right: Expr


@dataclass(frozen=True, slots=True)
class Negative(Expr):
    operand: Expr


@dataclass(frozen=True, slots=True)
class Compare(Expr):
    operator: str
    left: Expr
    right: Expr


@dataclass(frozen=True, slots=True)
class Not(Expr):
    operand: Expr


@dataclass(frozen=True, slots=True)
class Logic(Expr):
    operator: str  # and, or
    operands: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Conditional(Expr):
    test: Expr
    then: Expr
    otherwise: Expr


@dataclass(frozen=True, slots=True)
class Text(Expr):
    """Values joined into a string, each in its format."""

    parts: tuple[Expr, ...]
    formats: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Call(Expr):
    function: Function
    arguments: tuple[Expr, ...]  # one for each parameter, in order
    state: int = 0  # for a placed function


@dataclass(frozen=True, slots=True)
class Spawn(Expr):
    machine: str
    names: tuple[str, ...]
    values: tuple[Expr, ...]
    state: int


@dataclass(frozen=True, slots=True)
class Statement(Term):
    pass


Block = tuple[Statement, ...]


@dataclass(frozen=True, slots=True)
class Assign(Statement):
    target: Var | GameVar | Local
    value: Expr


@dataclass(frozen=True, slots=True)
class Do(Statement):
    call: Expr


@dataclass(frozen=True, slots=True)
class Branch(Term):
    test: Expr
    body: Block


@dataclass(frozen=True, slots=True)
class If(Statement):
    branches: tuple[Branch, ...]
    otherwise: Block


@dataclass(frozen=True, slots=True)
class Send(Statement):
    event: str
    names: tuple[str, ...]
    values: tuple[Expr, ...]
    to: Expr  # an actor, or a constant string: every actor of that machine


def built_in_name(term: Term) -> str:
    """The name of the engine's own function that a term calls, if any. A game's own may share it."""
    return term.function.name if isinstance(term, Call) and not term.function.foreign else ""


def constants(term: Expr) -> list[Const]:
    """The written values that an expression may come to."""
    if isinstance(term, Conditional):
        return [*constants(term.then), *constants(term.otherwise)]
    return [term] if isinstance(term, Const) else []


def children(term: Term) -> list[Term]:
    found: list[Term] = []
    for name in _CHILD_FIELDS[type(term)]:
        value = getattr(term, name)
        found.extend(value) if isinstance(value, tuple) else found.append(value)
    return found


def walk(terms: Iterable[Term]) -> Iterator[Term]:
    """The terms and all that is inside them, each before its parts, in written order."""
    pending = list(terms)[::-1]
    while pending:
        term = pending.pop()
        yield term
        if _CHILD_FIELDS[type(term)]:
            pending.extend(children(term)[::-1])


def height(term: Term) -> int:
    """How deep a term nests: 1 if it has no parts."""
    level, depth = [term], 0
    while level:
        level, depth = [child for each in level for child in children(each)], depth + 1
    return depth


class _ChildFields(dict[type[Term], tuple[str, ...]]):
    """For each kind of term, the fields that hold terms, as its annotations tell."""

    def __missing__(self, kind: type[Term]) -> tuple[str, ...]:
        holders = ("Expr", "Block", "Branch", "Local")
        self[kind] = tuple(each.name for each in fields(kind) if any(w in str(each.type) for w in holders))
        return self[kind]


_CHILD_FIELDS = _ChildFields()
