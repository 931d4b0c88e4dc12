"""Expressions and statements of the model: every name resolved, every type known, every `def` expanded.

Terms compare equal by meaning, wherever they were written.

`Expr` and `Statement` are closed unions. A `match` that must handle every kind ends in `assert_never`, so
after adding a kind to its union, mypy lists the code that has to learn of it.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cavort.base.diagnostics import Span
from cavort.model.declarations import Function
from cavort.model.types import Type, Value


@dataclass(frozen=True, slots=True)
class _Term:
    span: Span = field(compare=False, repr=False)

    @abstractmethod  # for mypy only, since `ABC` would slow every `isinstance`
    def children(self) -> tuple[Term, ...]:
        """The terms directly inside it, in written order."""


@dataclass(frozen=True, slots=True)
class _Expr(_Term):
    type: Type = field(repr=False)


@dataclass(frozen=True, slots=True)
class _Leaf(_Expr):
    def children(self) -> tuple[Term, ...]:
        return ()


@dataclass(frozen=True, slots=True)
class Invalid(_Leaf):
    """Stands in for a mistake. A model that holds one is never run."""


@dataclass(frozen=True, slots=True)
class Const(_Leaf):
    value: Value

    @property
    def number(self) -> float:
        assert isinstance(self.value, float)
        return self.value


@dataclass(frozen=True, slots=True)
class Var(_Leaf):
    """A variable or sense of the running actor."""

    name: str


@dataclass(frozen=True, slots=True)
class GameVar(_Leaf):
    name: str


@dataclass(frozen=True, slots=True)
class Local(_Leaf):
    """A `let`, a name of a loop, or a value of the event being handled. Names are unique in a machine."""

    name: str


@dataclass(frozen=True, slots=True)
class Self(_Leaf):
    pass


@dataclass(frozen=True, slots=True)
class Field(_Expr):
    """Another actor's variable, as it was at the end of the last tick."""

    actor: Expr
    name: str

    def children(self) -> tuple[Term, ...]:
        return (self.actor,)


@dataclass(frozen=True, slots=True)
class RowField(_Expr):
    """One cell of a data table's row."""

    row: Expr
    name: str

    def children(self) -> tuple[Term, ...]:
        return (self.row,)


@dataclass(frozen=True, slots=True)
class IsA(_Expr):
    actor: Expr
    machine: str

    def children(self) -> tuple[Term, ...]:
        return (self.actor,)


@dataclass(frozen=True, slots=True)
class Button(_Leaf):
    name: str
    edge: str  # held, pressed or released


@dataclass(frozen=True, slots=True)
class Buffered(_Expr):
    """`pressed(name, within=...)`."""

    name: str
    within: Expr
    command: bool = False  # a fighter's, which is written by its name alone

    def children(self) -> tuple[Term, ...]:
        return (self.within,)


@dataclass(frozen=True, slots=True)
class Axis(_Leaf):
    name: str
    default: float


@dataclass(frozen=True, slots=True)
class Age(_Leaf):
    state: int
    named: bool  # `age(STATE)` is 0 while that is not active; a bare `age` needs no such test


@dataclass(frozen=True, slots=True)
class Active(_Leaf):
    state: int


@dataclass(frozen=True, slots=True)
class Previous(_Leaf):
    state: int
    region: int  # whose last transition is meant


@dataclass(frozen=True, slots=True)
class Since(_Expr):
    condition: Expr

    def children(self) -> tuple[Term, ...]:
        return (self.condition,)


@dataclass(frozen=True, slots=True)
class Random(_Expr):
    """From 0 up to, but not including, 1."""

    site: int
    turns: tuple[Local, ...] = ()  # of the loops and comprehensions around it, outermost first

    def children(self) -> tuple[Term, ...]:
        return self.turns


@dataclass(frozen=True, slots=True)
class Arithmetic(_Expr):
    operator: str
    left: Expr
    right: Expr

    def children(self) -> tuple[Term, ...]:
        return self.left, self.right


@dataclass(frozen=True, slots=True)
class Negative(_Expr):
    operand: Expr

    def children(self) -> tuple[Term, ...]:
        return (self.operand,)


@dataclass(frozen=True, slots=True)
class Compare(_Expr):
    operator: str
    left: Expr
    right: Expr

    def children(self) -> tuple[Term, ...]:
        return self.left, self.right


@dataclass(frozen=True, slots=True)
class Not(_Expr):
    operand: Expr

    def children(self) -> tuple[Term, ...]:
        return (self.operand,)


@dataclass(frozen=True, slots=True)
class Logic(_Expr):
    operator: str  # and, or
    operands: tuple[Expr, ...]

    def children(self) -> tuple[Term, ...]:
        return self.operands


@dataclass(frozen=True, slots=True)
class Conditional(_Expr):
    test: Expr
    then: Expr
    otherwise: Expr

    def children(self) -> tuple[Term, ...]:
        return self.test, self.then, self.otherwise


@dataclass(frozen=True, slots=True)
class Text(_Expr):
    """Values joined into a string, each in its format."""

    parts: tuple[Expr, ...]
    formats: tuple[str, ...]

    def children(self) -> tuple[Term, ...]:
        return self.parts


@dataclass(frozen=True, slots=True)
class Call(_Expr):
    function: Function
    arguments: tuple[Expr, ...]  # one for each parameter, in order
    state: int = 0  # for a placed function

    def children(self) -> tuple[Term, ...]:
        return self.arguments


@dataclass(frozen=True, slots=True)
class Spawn(_Expr):
    machine: str
    names: tuple[str, ...]
    values: tuple[Expr, ...]
    state: int

    def children(self) -> tuple[Term, ...]:
        return self.values


@dataclass(frozen=True, slots=True)
class Collection(_Expr):
    """A list, set or dict that is written out. Its type tells which."""

    parts: tuple[Expr, ...]  # of a dict, each key followed by its value

    def children(self) -> tuple[Term, ...]:
        return self.parts


Target = Local | tuple["Target", ...]  # a loop's name for an item, or its names for the parts of one


@dataclass(frozen=True, slots=True)
class Clause(_Term):
    """One `for ... in ... if ...` of a comprehension."""

    target: Target
    turn: Local  # counts from 0, for the rolls inside
    source: Expr
    tests: tuple[Expr, ...]

    def children(self) -> tuple[Term, ...]:
        return self.source, *self.tests


@dataclass(frozen=True, slots=True)
class Comprehension(_Expr):
    kind: str  # list, set or dict; or `any` or `all` of a generator, which stop as soon as they know
    clauses: tuple[Clause, ...]
    parts: tuple[Expr, ...]  # the item or, for a dict, the key and the value

    def children(self) -> tuple[Term, ...]:
        return *self.parts, *self.clauses


@dataclass(frozen=True, slots=True)
class Extension(_Expr):
    """The base of a front end's own kinds of expression, which that front end must compile itself.

    Analysis takes one for an unknown value. One that changes something is listed in `Model.effects`.
    """


# fmt: off
Expr = (
    Invalid | Const | Var | GameVar | Local | Self | Field | RowField | IsA
    | Button | Buffered | Axis | Age | Active | Previous | Since | Random
    | Arithmetic | Negative | Compare | Not | Logic | Conditional | Text | Call | Spawn
    | Collection | Comprehension | Extension
)
# fmt: on


@dataclass(frozen=True, slots=True)
class Assign(_Term):
    target: Var | GameVar | Local
    value: Expr

    def children(self) -> tuple[Term, ...]:
        return self.target, self.value


@dataclass(frozen=True, slots=True)
class Do(_Term):
    call: Expr

    def children(self) -> tuple[Term, ...]:
        return (self.call,)


@dataclass(frozen=True, slots=True)
class Branch(_Term):
    test: Expr
    body: Block

    def children(self) -> tuple[Term, ...]:
        return self.test, *self.body


@dataclass(frozen=True, slots=True)
class If(_Term):
    branches: tuple[Branch, ...]
    otherwise: Block

    def children(self) -> tuple[Term, ...]:
        return self.branches + self.otherwise


@dataclass(frozen=True, slots=True)
class Send(_Term):
    event: str
    names: tuple[str, ...]
    values: tuple[Expr, ...]
    to: Expr  # an actor, or a constant string: every actor of that machine

    def children(self) -> tuple[Term, ...]:
        return *self.values, self.to


@dataclass(frozen=True, slots=True)
class For(_Term):
    target: Target
    turn: Local  # counts from 0, for the rolls inside
    source: Expr
    body: Block

    def children(self) -> tuple[Term, ...]:
        return self.source, *self.body


@dataclass(frozen=True, slots=True)
class Break(_Term):
    def children(self) -> tuple[Term, ...]:
        return ()


@dataclass(frozen=True, slots=True)
class Continue(_Term):
    def children(self) -> tuple[Term, ...]:
        return ()


Statement = Assign | Do | If | Send | For | Break | Continue
Block = tuple[Statement, ...]
Term = Expr | Statement | Branch | Clause


def built_in_name(term: Term) -> str:
    """The name of the engine's own function that a term calls, if any. A game's own may share it."""
    return term.function.name if isinstance(term, Call) and not term.function.foreign else ""


def constants(term: Expr) -> list[Const]:
    """The written values that an expression may come to."""
    if isinstance(term, Conditional):
        return [*constants(term.then), *constants(term.otherwise)]
    return [term] if isinstance(term, Const) else []


def walk(terms: Iterable[Term]) -> Iterator[Term]:
    """The terms and all that is inside them, each before its parts, in written order."""
    pending = list(terms)[::-1]
    while pending:
        term = pending.pop()
        yield term
        pending += term.children()[::-1]


def names_of(target: Target) -> list[Local]:
    return [target] if isinstance(target, Local) else [each for part in target for each in names_of(part)]


def loop_names(inside: Iterable[Term]) -> set[str]:
    """The locals that the loops among these terms set."""
    loops = (each for each in inside if isinstance(each, For | Clause))
    return {each.name for loop in loops for each in (loop.turn, *names_of(loop.target))}


def free_locals(terms: Iterable[Term]) -> list[str]:
    """The locals that these terms use, less those of their own loops."""
    inside = list(walk(terms))
    bound = loop_names(inside)
    return list({each.name: None for each in inside if isinstance(each, Local) and each.name not in bound})


def height(term: Term) -> int:
    """How deep a term nests: 1 if it has no parts."""
    level: list[Term] = [term]
    depth = 0
    while level:
        level, depth = [child for each in level for child in each.children()], depth + 1
    return depth
