"""The strings that a machine's variables and expressions can hold, as far as its text tells."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice, product
from operator import itemgetter
from typing import Any, NamedTuple

from cavort.analysis.loops import LoopFacts, loop_facts
from cavort.model import terms
from cavort.model.collections import building, reading
from cavort.model.maths import MachineError
from cavort.model.statechart import Model, Program
from cavort.model.types import Type, type_of

# Of an f-string's outcomes. With more, they count as not known.
_MOST = 64
# Of a collection's items, or of the ways to index one.
_MOST_ITEMS = 2_000
_REORDERING = (
    building.backward,
    building.as_list,
    building.as_set,
    building.keys_of,
    reading.in_order,
    reading.shuffled,
)
_CHOOSING = (reading.sliced, building.intersection, building.difference)
_TAKING_ONE = (reading.smallest, reading.largest, reading.item_to_pop)


class PossibleValues(NamedTuple):
    """What a variable may hold. Without `complete`, it may hold more."""

    values: tuple[terms.Const, ...]
    complete: bool
    # Those of them that the machine may pass over, as it may a placeholder in a list.
    doubtful: frozenset[terms.Const] = frozenset()

    @property
    def sure(self) -> list[terms.Const]:
        return [each for each in self.values if each not in self.doubtful]

    def doubted(self, applies: bool = True) -> PossibleValues:
        return self._replace(doubtful=frozenset(self.values)) if applies else self


def values_of(term: terms.Expr, model: Model) -> PossibleValues:
    """The written values that an expression may come to, also by way of a `let`, a loop or an index."""
    return _Values(model, None).of(term)


def literal_values(term: terms.Expr, model: Model) -> list[terms.Const]:
    """The same, less the doubtful."""
    return values_of(term, model).sure


def assignments(code: Iterable[terms.Term], name: str) -> Iterator[terms.Assign]:
    for term in code:
        if isinstance(term, terms.Assign) and isinstance(term.target, terms.Var) and term.target.name == name:
            yield term


@lru_cache(maxsize=256)
def spawns_by_name(model: Model) -> tuple[terms.Call, ...]:
    """The spawns whose first argument is a string that is worked out in the run."""
    calls = (each for each in model.terms if isinstance(each, terms.Call))
    return tuple(each for each in calls if terms.built_in_name(each) == "spawn")


def possible_spawns(model: Model, machines: Iterable[str] = ()) -> Iterator[terms.Spawn]:
    """One by name counts once for each name that it can have. Where that is open, those are `machines`."""
    yield from model.spawns
    for call in spawns_by_name(model):
        possible, names = (
            values_of(call.arguments[0], model),
            [each.name for each in call.function.parameters[1:]],
        )
        written = (str(each.value) for each in possible.values)
        for machine in dict.fromkeys((*written, *(() if possible.complete else machines))):
            yield terms.Spawn(call.span, call.type, machine, tuple(names), call.arguments[1:], call.state)


def spawned_with(model: Model, name: str, models: Iterable[Model]) -> Iterator[tuple[terms.Expr, Model]]:
    """What any `spawn` gives the machine's variable, and the machine that does so."""
    for other in models:
        for spawn in possible_spawns(other, [model.name]):
            if spawn.machine == model.name and name in spawn.names:
                yield spawn.values[spawn.names.index(name)], other


def given_to(name: str, model: Model, program: Program) -> Iterator[tuple[terms.Expr, Model]]:
    """What the machine assigns to its variable or is spawned with, and the machine that wrote that."""
    yield from ((each.value, model) for each in assignments(model.terms, name))
    yield from spawned_with(model, name, program.models.values())


def markers_of(program: Program) -> set[object]:
    """Values that machines look out for, such as "end"."""
    tests = (each for each in program.terms() if isinstance(each, terms.Compare))
    return {side.value for each in tests for side in each.children() if isinstance(side, terms.Const)}


def possible_values(
    model: Model, name: str, models: Iterable[Model], placed: Iterable[str] = ()
) -> PossibleValues:
    """Its first value comes first. `placed` is what levels give it."""
    variable = model.variables[name]
    span = variable.span or model.span
    first = PossibleValues(
        tuple(terms.Const(span, variable.type, each) for each in (variable.default, *placed)), True
    )
    given = (_Values(other, None).of(value) for value, other in spawned_with(model, name, models))
    start = _joined([first, *given])
    changes = list(assignments(model.terms, name))
    # `f"{sprite}_alt"` is followed only as the actor starts. Elsewhere it may be done again and again.
    at_start = next(assignments(terms.walk(model.root.blocks.get("enter", ())), name), None)
    outcomes = (
        _Values(model, (name, start) if each is at_start else None).of(each.value) for each in changes
    )
    return _joined([start, *outcomes])


def _joined(parts: Iterable[PossibleValues]) -> PossibleValues:
    parts = list(parts)
    values = dict.fromkeys(value for part in parts for value in part.values)
    doubtful = frozenset(values).difference(*(part.sure for part in parts))
    return PossibleValues(tuple(values), all(part.complete for part in parts), doubtful)


def _found(sources: PossibleValues, parts_of: Callable[[Any], Iterable[Any]]) -> PossibleValues:
    """The parts of each of these values."""
    found = [PossibleValues((), sources.complete)]
    room = _MOST_ITEMS
    for source in sources.values:
        parts = list(islice(parts_of(source.value), room + 1))
        values = tuple(terms.Const(source.span, type_of(each), each) for each in parts[:room])
        found.append(PossibleValues(values, len(parts) <= room).doubted(source in sources.doubtful))
        room -= len(values)
    return _joined(found)


class _Values:
    def __init__(self, model: Model, known: tuple[str, PossibleValues] | None) -> None:
        self._model, self._known = model, known
        self._locals: dict[str, PossibleValues] = {}

    @property
    def _loops(self) -> LoopFacts:
        return loop_facts(self._model)

    def of(self, term: terms.Expr) -> PossibleValues:
        match term:
            case terms.Const():
                # A data table's cells are checked with their own places.
                return _UNKNOWN if term.type.holds(_ROW) else PossibleValues((term,), True)
            case terms.Conditional(test=terms.Const(value=holds)):
                return self.of(term.then if holds else term.otherwise)
            case terms.Conditional():
                return _joined([self.of(term.then), self.of(term.otherwise)])
            case terms.Var() if self._known and self._known[0] == term.name:
                return self._known[1]
            case terms.Var() if term.type.item and (variable := self._model.variables[term.name]).span:
                first = terms.Const(variable.span, term.type, variable.default)
                return self.of(first)._replace(complete=False).doubted()
            case terms.Local():
                if term.name not in self._locals:
                    # Counted before it is followed, since a long chain of `let`s would overflow the stack.
                    self._locals[term.name] = _UNKNOWN
                    self._locals[term.name] = self._local(term) if len(self._locals) <= _MOST else _UNKNOWN
                return self._locals[term.name]
            case terms.Call(function=reading.item_at | reading.item_for | reading.item_or):
                return self._indexed(term)
            case terms.Call(function=reading.pick, arguments=[items, _, weights]):
                return self._items(items).doubted(not _is_none(weights) or self._loops.tests(items))
            case terms.Call() if term.function in _TAKING_ONE:
                return self._items(term.arguments[0])._replace(complete=False).doubted()
            case terms.Text() if self._known and not any(term.formats):
                return self._text(term)
        return _UNKNOWN

    def _local(self, term: terms.Local) -> PossibleValues:
        if len(given := self._model.local_values.get(term.name, [])) == 1:
            possible = self.of(given[0])
            is_written_out = len(terms.constants(given[0])) == len(possible.values)
            return possible.doubted(not is_written_out and self._loops.guards(term))
        if (name := self._loops.names.get(term.name)) is None:
            return _UNKNOWN
        return self._unpacked(name.source, name.path).doubted(name.may_be_skipped)

    def _unpacked(self, source: terms.Expr, path: tuple[int, ...]) -> PossibleValues:
        """That part of each item."""
        match source, path:
            case terms.Call(function=building.enumerated), (1, *inner):
                return self._unpacked(source.arguments[0], tuple(inner))
            case terms.Call(function=building.zipped), (place, *inner):
                return self._unpacked(
                    source.arguments[place], tuple(inner)
                ).doubted()  # another may be shorter
            case terms.Call(function=building.items_of, arguments=[entries]), (place, *inner):
                possible, path = self._contents(entries) if place else self._items(entries), tuple(inner)
            case _:
                possible = self._items(source)
        for place in path:
            possible = _found(possible, itemgetter(slice(place, place + 1)))
        return possible

    def _items(self, term: terms.Expr) -> PossibleValues:
        """What a loop over the term would meet."""
        match term:
            case terms.Collection():
                return _joined(map(self.of, term.parts[:: 2 if term.type.key else 1]))
            case terms.Comprehension():
                return self.of(term.parts[0])
            case terms.Call(function=building.values_of):
                return self._contents(term.arguments[0])
            case terms.Call(function=building.concatenated | building.union):
                return _joined(map(self._items, term.arguments))
            case terms.Call() if term.function in (*_REORDERING, *_CHOOSING):
                return self._items(term.arguments[0]).doubted(term.function in _CHOOSING)
        return _found(self.of(term), iter)

    def _contents(self, term: terms.Expr) -> PossibleValues:
        """What an index or a key may give."""
        if not term.type.key:
            return self._items(term)
        if isinstance(term, terms.Collection):
            return _joined(map(self.of, term.parts[1::2]))
        return _found(self.of(term), dict.values)

    def _indexed(self, term: terms.Call) -> PossibleValues:
        container, index, *default = term.arguments
        indexes = self.of(index)
        is_tested = self._loops.tests(container) or self._loops.tests(index)
        if indexes.complete and (containers := self.of(container)).values:

            def items(value: object) -> Iterator[object]:
                for each in indexes.values[: _MOST_ITEMS // len(containers.values)]:
                    with suppress(MachineError):
                        yield (reading.item_for if container.type.key else reading.item_at).call(
                            value, each.value
                        )

            is_whole = len(indexes.values) * len(containers.values) <= _MOST_ITEMS
            possible = _found(containers._replace(complete=containers.complete and is_whole), items)
            # Which index goes with which collection is not followed.
            is_sure = not indexes.doubtful and 1 in (len(indexes.values), len(containers.values))
            possible = possible.doubted(not is_sure or self._loops.tests(term))
        else:
            possible = self._contents(container).doubted(is_tested or isinstance(index, terms.Const))
            if not container.type.key:  # a list that is counted from 1 starts with a placeholder
                possible = possible._replace(doubtful=possible.doubtful | {*possible.values[:1]})
        return _joined([possible, *(self.of(each).doubted(is_tested) for each in default)])

    def _text(self, term: terms.Text) -> PossibleValues:
        parts = [self.of(each) for each in term.parts]
        outcomes = list(islice(product(*(each.values for each in parts)), _MOST + 1))
        if len(outcomes) > _MOST or not all(isinstance(e.value, str) for pieces in outcomes for e in pieces):
            return _UNKNOWN
        texts = ("".join(str(each.value) for each in pieces) for pieces in outcomes)
        values = tuple(terms.Const(term.span, term.type, text) for text in texts)
        return PossibleValues(values, all(each.complete for each in parts))


_UNKNOWN = PossibleValues((), False)
_ROW = Type("row")


def _is_none(term: terms.Expr) -> bool:
    return isinstance(term, terms.Const) and term.value is None
