"""The terms that differ in a crowd: an actor is its index, and all else that comes in is a number.

`a` is a copy of the running member, and `w` a tuple of what members see of each other.
"""

from __future__ import annotations

import ast
from functools import reduce
from typing import assert_never

from cavort.compiler import ast_builders, layout
from cavort.compiler.ast_builders import assign, call, const, name, slot, when
from cavort.compiler.emitter import Emitter
from cavort.compiler.layout import Layout
from cavort.kits.crowd import spatial_grid
from cavort.kits.crowd.limits import MAX_VALUES
from cavort.model import random, terms
from cavort.model.statechart import Model
from cavort.model.terms import Expr
from cavort.model.types import BOOLEAN

ALIVE, GRID = "alive", "grid"
Given = terms.GameVar | terms.Button | terms.Axis


class TooLargeError(Exception):
    pass


def last_press(button: str) -> str:
    return f"b_{button}"


class ArrayEmitter(Emitter):
    indexes_buttons = False

    def __init__(self, model: Model, slots: Layout) -> None:
        super().__init__(model, slots)
        self.given: dict[Given, str] = {}  # what is the same for all members, and the slot that holds each
        self.seen: dict[str, int] = {}  # where `w` holds the grid, and the copy of each variable's slot
        self._values_written = 0

    def buffer_presses(self) -> list[ast.stmt]:
        lines: list[ast.stmt] = []
        for button in sorted(self.slots.buffered):
            last = last_press(button)
            ago = ast_builders.binary(name("now"), "-", slot(last))
            forget = when(
                ast_builders.compare(ago, ">", const(self.slots.press_window)), self._forget(button)
            )
            pressed = self.value(terms.Button(self.model.span, BOOLEAN, button, "pressed"))
            lines.append(when(pressed, [assign(slot(last), name("now"))], [forget]))
        return lines

    def use_presses(self, buttons: frozenset[str]) -> list[ast.stmt]:
        return [line for button in sorted(buttons) for line in self._forget(button)]

    def _forget(self, button: str) -> list[ast.stmt]:
        return [assign(slot(last_press(button)), const(layout.NEVER))]

    def _value(self, term: Expr) -> ast.expr:
        self._values_written += 1
        if self._values_written > MAX_VALUES:
            raise TooLargeError
        match term:
            case terms.Const(value=None):
                return const(spatial_grid.NOBODY)
            case terms.Arithmetic(operator="*"):  # without the `:=` of a square, which numba mistypes
                return ast_builders.binary(self.value(term.left), "*", self.value(term.right))
            case terms.Self():
                return slot("i")
            case terms.GameVar() | terms.Button() | terms.Axis():
                return slot(self.given.setdefault(term, f"given{len(self.given)}"))
            case terms.Field():
                return self._field(term)
            case terms.IsA():
                somebody = ast_builders.compare(self.value(term.actor), "!=", const(spatial_grid.NOBODY))
                return ast_builders.all_of([somebody, const(term.machine in self.model.lineage)])
            case terms.Buffered():
                ago = ast_builders.binary(name("now"), "-", slot(last_press(term.name)))
                return ast_builders.compare(ago, "<=", self.value(term.within))
            case terms.Previous() if self.slots.layered:
                state = self.model.states[term.state]
                leaf = slot(layout.before_of(term.region, state.region))
                return ast_builders.between(leaf, state.index, state.last)
            case terms.Random():
                who = ast_builders.binary(slot("first_id"), "+", slot("i"))
                return call(self.unit.outside(random.roll), slot("key"), who, slot("tick"), const(term.site))
            case terms.Call():
                return self._call(term)
            case terms.Const() | terms.Var() | terms.Local() | terms.Arithmetic() | terms.Negative():
                return super()._value(term)
            case terms.Compare() | terms.Not() | terms.Logic() | terms.Conditional():
                return super()._value(term)
            case terms.Age() | terms.Active() | terms.Previous() | terms.Since():
                return super()._value(term)
            case (
                terms.Text()
                | terms.RowField()
                | terms.Spawn()
                | terms.Collection()
                | terms.Comprehension()
                | terms.Invalid()
                | terms.Extension()
            ):
                raise AssertionError(f"a crowd cannot run {term}, and `refusals` should have said so")
            case _:
                assert_never(term)

    def _compare(self, term: terms.Compare) -> ast.expr:
        return ast_builders.compare(self.value(term.left), term.operator, self.value(term.right))

    def _seen(self, what: str) -> ast.expr:
        return ast_builders.item(name("w"), const(self.seen.setdefault(what, len(self.seen))))

    def _field(self, term: terms.Field) -> ast.expr:
        other = call(self.unit.outside(spatial_grid.somebody), self.value(term.actor))
        declared = self.model.variables[term.name]
        if declared.kind != "const":
            return ast_builders.item(self._seen(layout.own(term.name)), other)
        value = self.value(terms.Const(term.span, term.type, declared.default))
        return ast_builders.item(ast.Tuple([other, value], ast.Load()), const(1))

    def _call(self, term: terms.Call) -> ast.expr:
        word, outside = term.function.name, self.unit.outside
        axes = layout.own("x"), layout.own("y")
        if word == "distance_to":
            other = self.value(term.arguments[0])
            return call(outside(spatial_grid.distance_to), *map(self._seen, axes), *map(slot, axes), other)
        if word in ("nearest", "count_near"):
            search = spatial_grid.nearest if word == "nearest" else spatial_grid.count_near
            within = self.value(term.arguments[1])
            return call(outside(search), self._seen(GRID), slot("i"), *map(slot, axes), within)
        if word in ("min", "max"):
            return reduce(lambda a, b: call(outside(term.function.call), a, b), self._values(term.arguments))
        return super()._value(term)

    def _statement(self, term: terms.Statement) -> ast.stmt:
        match term:
            case terms.Do() if terms.built_in_name(term.call) == "remove":
                return assign(slot(ALIVE), const(False))
            case terms.Assign() | terms.Do() | terms.If():
                return super()._statement(term)
            case terms.Send() | terms.For() | terms.Break() | terms.Continue():
                raise AssertionError(f"a crowd cannot run {term}, and `refusals` should have said so")
            case _:
                assert_never(term)
