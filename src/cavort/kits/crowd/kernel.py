"""A model to two loops over arrays. The code generator writes one actor's tick; this gives it its data.

A member's slots are copied into `a`, and back only when its tick is complete. So a member whose
tick was broken off is untouched, and can be run again.
"""

from __future__ import annotations

import ast
import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import FunctionType
from typing import Any, NamedTuple, cast
from weakref import WeakKeyDictionary

from cavort.base.diagnostics import LoadError
from cavort.compiler import ast_builders, layout
from cavort.compiler.ast_builders import assign, call, const, name, slot, when
from cavort.compiler.compiler import FunctionWriter
from cavort.compiler.dispatch import Lines
from cavort.compiler.layout import Layout
from cavort.compiler.static_transitions import CHANGED, StaticTransitions
from cavort.compiler.unit import Unit
from cavort.kits.crowd import spatial_grid
from cavort.kits.crowd.emitter import ALIVE, ArrayEmitter, Given, TooLargeError, last_press
from cavort.kits.crowd.limits import MAX_VALUES
from cavort.kits.crowd.unsupported import refusals, refused
from cavort.model.statechart import Model, Program
from cavort.model.types import BOOLEAN

# Then come the columns.
PARAMETERS = ("first", "last", "cursor", "now", "tick", "key", "first_id", "given", "w")
_STEADY = {"tick": "float64", "key": "int64", "first_id": "int64"}
_VARIABLE_KINDS = {"number": "float64", "boolean": "bool", "actor": "int32"}
_STATE_KIND = "int16"


class Column(NamedTuple):
    kind: str  # as numpy and numba spell it
    default: object


@dataclass(frozen=True, slots=True, eq=False)
class Loop:
    """Runs the members from `first` up to `last`, and keeps the index of the running one in `cursor`."""

    function: FunctionType
    digest: str  # of all that its code depends on
    written: frozenset[str]


@dataclass(frozen=True, slots=True, eq=False)
class Kernel:
    start: Loop
    step: Loop
    columns: Mapping[str, Column]  # by slot
    seen: tuple[str, ...]  # slots, and perhaps GRID
    given: tuple[Given, ...]


_KERNELS: WeakKeyDictionary[Model, Kernel] = WeakKeyDictionary()


def kernel_of(model: Model, program: Program) -> Kernel:
    """Raises `LoadError` if a crowd cannot run the machine."""
    if model not in _KERNELS:
        if diagnostics := refusals(model, program):
            raise LoadError(diagnostics)
        try:
            _KERNELS[model] = _build(model)
        except (TooLargeError, RecursionError):
            reason = f"it is too large; the limit is {MAX_VALUES:,} values and operations, with defs expanded"
            raise LoadError([refused(model, model.span, reason)]) from None
    return _KERNELS[model]


class Blank:
    """Makes the place for a copy of one member."""

    def __init__(self, kinds: Mapping[str, str]) -> None:
        self.kinds = kinds
        self._class = type("Member", (), {"__slots__": tuple(kinds)})

    def __call__(self) -> object:
        return self._class()

    def __repr__(self) -> str:
        return repr(self.kinds)


class _Body:
    """One member's code, and the slots that it uses, itself or in the functions that it calls."""

    def __init__(self, lines: Lines, unit: Unit) -> None:
        self.lines = lines
        self.read: set[str] = set()
        self.written: set[str] = set()
        pieces = {each.name: each for each in unit.definitions if isinstance(each, ast.FunctionDef)}
        pending = list(lines)
        while pending:
            for node in ast.walk(pending.pop()):
                if isinstance(node, ast.Attribute):
                    (self.written if isinstance(node.ctx, ast.Store) else self.read).add(node.attr)
                elif isinstance(node, ast.Name) and node.id in pieces:
                    pending.append(pieces.pop(node.id))
                elif isinstance(node, ast.Constant) and isinstance(members := node.value, frozenset):
                    node.value = cast("Any", tuple(sorted(members)))  # numba has no constant sets


def _build(model: Model) -> Kernel:
    emitter = ArrayEmitter(model, Layout(model))
    firing, unit = StaticTransitions(emitter), emitter.unit
    bodies = {
        "start": _Body(firing.start(), unit),
        "step": _Body(FunctionWriter(emitter, firing).tick(), unit),
    }
    passing = {"i": "int64", CHANGED: "int64", **_STEADY}
    passing |= {each: _VARIABLE_KINDS[term.type.name] for term, each in emitter.given.items()}
    columns = _columns(emitter, bodies.values(), passing)
    unread = dict.fromkeys(sorted(bodies["start"].written | bodies["step"].written), "float64")
    blank = Blank(unread | passing | {key: each.kind for key, each in columns.items()})
    parameters = [*PARAMETERS, *map(_array, columns)]
    for title, body in bodies.items():
        begin = assign("a", call(unit.outside(blank)))
        unit.define(title, parameters, [begin, *_loop(body, columns, emitter)], model.span)
    trees = [ast.dump(each) for each in unit.definitions]
    names = unit.compile()
    outside = [(key, getattr(each, "__qualname__", each)) for key, each in names.items() if callable(each)]
    start, step = (
        Loop(
            names[title],
            hashlib.sha256(repr((title, outside, trees)).encode()).hexdigest(),
            frozenset(body.written & columns.keys()),
        )
        for title, body in bodies.items()
    )
    return Kernel(start, step, columns, tuple(emitter.seen), tuple(emitter.given))


def _columns(emitter: ArrayEmitter, bodies: Iterable[_Body], passing: Iterable[str]) -> dict[str, Column]:
    """Variables and leaves; and of the other slots, only those that something reads."""
    model, slots = emitter.model, emitter.slots
    columns = {
        layout.own(each.name): Column(kind, spatial_grid.NOBODY if each.default is None else each.default)
        for each in model.declared("var", "sense")
        if (kind := _VARIABLE_KINDS.get(each.type.name))
    }
    leaves = map(layout.leaf, range(len(model.regions)))
    columns |= dict.fromkeys(leaves, Column(_STATE_KIND, layout.INACTIVE))
    clocks = {each: slots.defaults[each] for each in slots.clocks}
    clocks |= dict.fromkeys(map(last_press, slots.buffered), layout.NEVER)
    for body in bodies:
        if ALIVE in body.written:
            columns[ALIVE] = Column("bool", True)
        for each in sorted(body.read.difference(columns, passing)):
            timed = each in clocks
            columns[each] = Column("float64", clocks[each]) if timed else Column(_STATE_KIND, layout.INACTIVE)
    return columns


def _loop(body: _Body, columns: Mapping[str, Column], emitter: ArrayEmitter) -> Lines:
    def cell(column: str) -> ast.expr:
        return ast_builders.item(name(_array(column)), name("i"))

    lines = [assign(slot(each), name(each)) for each in _STEADY]
    for number, (term, each) in enumerate(emitter.given.items()):
        value = ast_builders.item(name("given"), const(number))
        lines.append(
            assign(
                slot(each), ast_builders.compare(value, "!=", const(0.0)) if term.type == BOOLEAN else value
            )
        )
    turn = [assign(ast_builders.item(name("cursor"), const(0)), name("i")), assign(slot("i"), name("i"))]
    if ALIVE in columns:
        turn.append(when(ast_builders.negation(cell(ALIVE)), [ast.Continue()]))
    turn += [assign(slot(each), cell(each)) for each in columns if each in body.read | body.written]
    turn += body.lines
    turn += [assign(cell(each), slot(each)) for each in columns if each in body.written]
    members = call(emitter.unit.outside(range), name("first"), name("last"))
    return [*lines, ast.For(ast_builders.stored(name("i")), members, turn, [])]


def _array(column: str) -> str:
    return f"all_{column}"
