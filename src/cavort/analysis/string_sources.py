"""Follows an expression back through variables, loops and collections to the strings that it is made of."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto

from cavort.analysis.string_values import given_to
from cavort.base.diagnostics import Span
from cavort.model import terms
from cavort.model.collections.changes import Change
from cavort.model.collections.operation import Operation
from cavort.model.data_table import cell_of
from cavort.model.statechart import Model, Program
from cavort.model.tr_function import is_tr
from cavort.model.values import LocalizedText, Message, Row

# For each machine and variable, the values that levels give it.
Placed = Mapping[tuple[str, str], Sequence[tuple[object, Span]]]


class _Step(Enum):
    EACH = auto()  # what a loop gives: a list's items, or a dict's keys
    INDEXED = auto()  # what an index gives: a list's items, or a dict's values


# From a value to the part of it that is wanted. A number or a string is one index.
_Path = tuple[_Step | float | str, ...]
_Source = tuple[terms.Expr, _Path]
_Variable = terms.Var | terms.GameVar | terms.Local
_LONGEST_PATH = 8
_SAME_ITEMS = ("[:]", "sorted", "reversed", "shuffled", "list", "set", ".keys", "*", "str")


class StringSources:
    """Each variable is followed once, so a string is found once and a cycle ends."""

    def __init__(self, program: Program, placed: Placed) -> None:
        self._program, self._placed = program, placed
        self._seen: set[tuple[_Variable, str, _Path]] = set()

    def of(self, wanted: terms.Expr, model: Model) -> Iterator[tuple[str, Span]]:
        pending: list[tuple[terms.Expr, _Path, Model]] = [(wanted, (), model)]
        while pending:
            term, path, model = pending.pop()
            path = path or ((_Step.EACH,) if term.type.item else ())
            if isinstance(term, terms.Const):
                yield from ((each, _place_of(each, term, model)) for each in _strings_in(term.value, path))
            elif isinstance(term, terms.RowField) and term.row.type.table:
                table = model.tables[term.row.type.table]
                for row, cell in zip(table.rows, table.columns[term.name].cells, strict=True):
                    yield from ((each, cell) for each in _strings_in(row[term.name], path))
            elif not isinstance(term, _Variable):
                pending += [(*each, model) for each in _passed_on(term, path)]
            elif (
                key := (term, "" if isinstance(term, terms.GameVar) else model.name, path)
            ) not in self._seen:
                self._seen.add(key)
                pending += self._given_to(term, path, model) if len(path) <= _LONGEST_PATH else ()
                placed = self._placed.get((model.name, term.name), ()) if isinstance(term, terms.Var) else ()
                yield from ((each, span) for value, span in placed for each in _strings_in(value, path))

    def _given_to(
        self, term: _Variable, path: _Path, model: Model
    ) -> Iterator[tuple[terms.Expr, _Path, Model]]:
        if isinstance(term, terms.Local):
            yield from ((each, path, model) for each in model.local_values.get(term.name, ()))
            for loop in (each for each in model.terms if isinstance(each, terms.For | terms.Clause)):
                yield from (
                    (loop.source, (_Step.EACH, *way, *path), model) for way in _ways(loop.target, term)
                )
            return
        variable = (model.variables if isinstance(term, terms.Var) else self._program.game).get(term.name)
        if variable and variable.span:
            yield terms.Const(variable.span, variable.type, variable.default), path, model
        if isinstance(term, terms.Var):
            given = given_to(term.name, model, self._program)
        else:
            given = self._program.assigned_to_game(term.name)
        yield from ((value, path, author) for value, author in given)


def _place_of(string: str, term: terms.Const, model: Model) -> Span:
    """A `const` has been replaced by its value, so it is looked for by that."""
    if found := cell_of(string, model.tables):
        return found[0]
    declared = (each.span for each in model.declared("const") if each.span and each.default == term.value)
    return term.span if string in term.span.text else next(declared, term.span)


def _ways(target: terms.Target, name: terms.Local) -> Iterator[_Path]:
    """Where in a loop's item the name is."""
    if isinstance(target, tuple):
        yield from ((float(at), *way) for at, part in enumerate(target) for way in _ways(part, name))
    elif target == name:
        yield ()


def _passed_on(term: terms.Expr, path: _Path) -> Sequence[_Source]:
    """The parts of an expression whose strings may be in the wanted part of its result."""
    if isinstance(term, terms.Conditional):
        return (term.then, path), (term.otherwise, path)
    if isinstance(term, terms.Text | terms.Arithmetic):
        return [(each, ()) for each in term.children() if isinstance(each, terms.Expr)]
    if isinstance(term, terms.Collection | terms.Comprehension):
        is_dict = term.type.name == "dict"
        parts = term.parts[path[:1] != (_Step.EACH,) :: 2] if is_dict else term.parts
        return [(each, path[1:]) for each in parts]
    if is_tr(term):
        return [(each, ()) for each in term.arguments[1:]]
    if isinstance(term, terms.Call) and isinstance(term.function, Change):
        return _put_in(term, path)
    if isinstance(term, terms.Call) and isinstance(term.function, Operation):
        return _read_from(term.function.name, term.arguments, path)
    return ()


def _put_in(change: terms.Call, path: _Path) -> Sequence[_Source]:
    given = {
        each.name: value for each, value in zip(change.function.parameters, change.arguments, strict=False)
    }
    inner = path[len(change.arguments) - len(given) :]  # past the indexes of the part that is changed
    if "values" in given:
        return [(given["values"], inner)]
    name = "key" if "key" in given and inner[:1] == (_Step.EACH,) else "value"
    adds = "value" in given and change.function.name not in (".remove", ".discard")
    return [(given[name], inner[1:])] if adds and inner else []


def _read_from(name: str, arguments: Sequence[terms.Expr], path: _Path) -> Sequence[_Source]:
    first, part, rest = arguments[0], path[1] if len(path) > 1 else None, path[2:]
    if name in ("[]", ".get"):
        index = arguments[1].value if isinstance(arguments[1], terms.Const) else None
        step = index if isinstance(index, str | float) else _Step.INDEXED
        return [(first, (step, *path)), *((each, path) for each in arguments[2:])]
    if name in ("pick", ".pop"):
        return [(first, (_Step.EACH if name == "pick" else _Step.INDEXED, *path))]
    if name in _SAME_ITEMS or name == ".values":
        return [(first, (_Step.INDEXED if name == ".values" else _Step.EACH, *path[1:]))]
    if name in ("+", ".join"):
        return [(each, (_Step.EACH, *path[1:])) for each in arguments]
    if name == ".items" and part in (0, 1):
        return [(first, (_Step.INDEXED if part else _Step.EACH, *rest))]
    if name == "enumerate" and part == 1:
        return [(first, (_Step.EACH, *rest))]
    if name == "zip":
        return [(each, (_Step.EACH, *rest)) for at, each in enumerate(arguments) if at == part]
    return ()


def _strings_in(value: object, path: _Path = ()) -> Iterator[str]:
    """A table's rows are followed only where a column is read."""
    step = path[0] if path else _Step.EACH
    parts: Sequence[object] = ()
    if isinstance(value, str):
        yield value
    elif isinstance(value, Message):
        parts = [given for _, given in value.arguments]
    elif isinstance(value, LocalizedText):
        parts = value.parts
    elif isinstance(value, tuple):
        parts = [
            each for at, each in enumerate(value) if isinstance(step, _Step) or step in (at, at - len(value))
        ]
    elif isinstance(value, Mapping) and not isinstance(value, Row):
        parts = (
            [*value]
            if step is _Step.EACH
            else [*value.values()]
            if step is _Step.INDEXED
            else [value.get(step)]
        )
    for each in parts:
        yield from _strings_in(each, path[1:])
