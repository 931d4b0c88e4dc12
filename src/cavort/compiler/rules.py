"""The Decide phase: one pass over rules in written order.

Without layers, the first transition that fires ends the pass. With them, the local `done` has a bit for
each region that is finished with it, and `moved` one for each whose states changed.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence

from cavort.compiler import ast_builders, layout
from cavort.compiler.ast_builders import assign, call, const, name, slot, when
from cavort.compiler.dispatch import Lines, by_button, by_state, needed_buttons
from cavort.compiler.emitter import Emitter
from cavort.compiler.transitions import TransitionWriter
from cavort.compiler.unit import Unit
from cavort.model.statechart import Kind, Move, Rule, State


class DecideWriter:
    """`finish` gives the code that ends the pass of a machine without layers, told whether it moved."""

    def __init__(self, emitter: Emitter, firing: TransitionWriter, finish: Callable[[bool], Lines]) -> None:
        self._emitter, self._firing, self._finish = emitter, firing, finish
        self._model, self._slots = emitter.model, emitter.slots
        self._hiding: dict[State, int] = {}  # the first transition of each block that can hide the later ones
        self._finals = [state for state in self._model.states if state.kind is Kind.FINAL]

    def over(self, transitions: Sequence[Rule]) -> Lines:
        for rule in transitions:
            if _may_find_target_active(rule):
                self._hiding.setdefault(rule.owner, rule.index)
        lines = [assign(_hidden(state), const(False)) for state in self._hiding if self._hides_any(state)]
        lines += by_state(self._model.root, [(rule.owner, rule) for rule in transitions], self._transitions)
        if self._slots.layered:
            return lines
        # A final state has no transitions itself, so it needs a test only where an outer state has some.
        outer = {rule.owner for rule in transitions}
        finals = [state for state in self._finals if not outer.isdisjoint(state.outward())]
        return [when(_rests_in(finals), self._finish(False)), *lines] if finals else lines

    def _hides_any(self, state: State) -> bool:
        return any(rule.event is None and rule.index > self._hiding[state] for rule in state.rules)

    def _transitions(self, rules: list[Rule]) -> Lines:
        if not self._emitter.indexes_buttons:
            return [line for rule in rules for line in self._transition(rule)]
        return by_button(
            [(needed_buttons(rule.guard), self._transition(rule)) for rule in rules], self._in_use
        )

    def _in_use(self) -> ast.expr:
        busy = self._emitter.pad("busy")
        if not self._slots.buffered:
            return busy
        with_buffered = call(ast_builders.attribute(self._emitter.pad("busy"), "union"), slot("presses"))
        return ast.IfExp(slot("presses"), with_buffered, busy)

    def _transition(self, rule: Rule) -> Lines:
        tests = self._in_force(rule)
        if rule.index > self._hiding.get(rule.owner, rule.index):
            tests.append(ast_builders.negation(name(_hidden(rule.owner))))
        if rule.move is Move.POP:
            regions = sorted({state.region for state in rule.owner.outward()})
            stacks = [slot(layout.stack(region)) for region in regions]
            tests.append(ast_builders.any_of(stacks) if self._slots.pushes else const(False))
        tests.append(self._emitter.value(rule.guard))
        body = self._fire_in_layers(rule) if self._slots.layered else self._fire(rule)
        if rule.target and _may_find_target_active(rule):
            body = [
                when(self._emitter.is_active(rule.target), [assign(_hidden(rule.owner), const(True))], body)
            ]
        return [
            *bind_payload(rule, self._emitter.unit),
            self._emitter.unit.at(when(ast_builders.all_of(tests), body), rule.span),
        ]

    def _in_force(self, rule: Rule) -> list[ast.expr]:
        if not self._slots.layered:
            return []
        owner = rule.owner
        needed = 1 << owner.region
        if rule.target and owner.contains(rule.target):
            needed |= _bits([state for state in rule.target.outward() if owner.contains(state)])
        tests = [ast_builders.negation(ast_builders.binary(name("done"), "&", const(needed)))]
        if finals := [
            state for state in self._finals if state.region == owner.region and owner.contains(state)
        ]:
            tests.append(ast_builders.negation(_rests_in(finals)))
        return tests

    def _stay(self, rule: Rule) -> Lines:
        return [*self._firing.use_presses(rule), *self._emitter.block(rule.actions)] if rule.actions else []

    def _fire(self, rule: Rule) -> Lines:
        if rule.move is Move.STAY:
            return [*self._stay(rule), *self._finish(False)]
        return [*self._firing.whole(rule), *self._finish(True)]

    def _fire_in_layers(self, rule: Rule) -> Lines:
        # A transition of an enclosing state that is written further down is a fallback, so it is not tried.
        finished = _bits(list(rule.owner.outward()))
        if rule.move is Move.STAY:
            inner = _bits(self._model.inside(self._model.regions[rule.owner.region]))
            return [*self._stay(rule), _add("done", const(finished | inner))]
        done = _add("done", ast_builders.binary(name("changed"), "|", const(finished)))
        changed = _add("moved", name("changed"))
        return [*self._firing.departure(rule), *self._firing.arrival(rule), changed, done]


def bind_payload(rule: Rule, unit: Unit) -> Lines:
    if rule.event is None:
        return []
    defaults = {each.name: each.default for each in rule.event.parameters}
    get = ast_builders.attribute("payload", "get")
    return [
        assign(ast_builders.local(local), call(get, const(key), unit.constant(defaults[key])))
        for local, key in rule.bindings
    ]


def _may_find_target_active(rule: Rule) -> bool:
    return rule.yields_if_active and rule.target is not None and rule.owner.contains(rule.target)


def _hidden(state: State) -> str:
    return f"hidden{state.index}"


def _bits(states: Sequence[State]) -> int:
    return sum({1 << state.region for state in states})


def _add(mask: str, bits: ast.expr) -> ast.stmt:
    return assign(mask, ast_builders.binary(name(mask), "|", bits))


def _rests_in(states: Sequence[State]) -> ast.expr:
    leaf = name(layout.leaf(states[0].region))
    if len(states) == 1:
        return ast_builders.compare(leaf, "==", const(states[0].index))
    return ast_builders.compare(leaf, "in", const(frozenset(state.index for state in states)))
