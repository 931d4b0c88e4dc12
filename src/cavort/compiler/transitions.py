"""The code of a transition that fires: exits, its own actions, then enters."""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from typing import Any, Protocol

from cavort.compiler import layout
from cavort.compiler.ast_builders import assign, call, const, name, slot
from cavort.compiler.dispatch import Lines
from cavort.compiler.emitter import PARAMETERS, Emitter
from cavort.model import terms
from cavort.model.statechart import Kind, Move, Rule, State


class Transitions(Protocol):
    """Follows the transitions whose way is known only at run time."""

    def leave(self, actor: Any, now: float, rule: Rule, /) -> State:
        """Leave what the transition leaves. Gives the innermost state that stays active."""

    def arrive(self, actor: Any, now: float, rule: Rule, base: State, /) -> int:
        """Enter what the transition enters. Gives the regions that changed, as bits."""


def block_title(state: State, phase: str) -> str:
    return f"{state.name}.{phase}" if state.parent else phase


class TransitionWriter(ABC):
    """Writes the transitions whose way is fixed. A subclass knows how to follow the others."""

    def __init__(self, emitter: Emitter) -> None:
        self._emitter = emitter

    @abstractmethod
    def departure(self, rule: Rule) -> Lines:
        """Up to the end of the transition's actions. It leaves the state that stays active in `base`."""

    @abstractmethod
    def arrival(self, rule: Rule) -> Lines:
        """The rest. It leaves the regions that changed in `changed`, as bits."""

    @abstractmethod
    def _run(self, state: State, phase: str) -> Lines:
        """An `enter` or `exit` block."""

    def whole(self, rule: Rule) -> Lines:
        """A whole transition of a machine without layers."""
        if way := self._fixed_way(rule):
            return self._inline(rule, *way)
        return [*self.departure(rule), *self.arrival(rule)]

    def use_presses(self, rule: Rule) -> Lines:
        buffered = self._emitter.slots.buffered
        if not buffered:
            return []
        used = {
            term.name
            for term in terms.walk([rule.guard])
            if isinstance(term, terms.Buffered) or (isinstance(term, terms.Button) and term.edge == "pressed")
        } & buffered
        return self._emitter.use_presses(frozenset(used)) if used else []

    def _fixed_way(self, rule: Rule) -> tuple[list[State], State, list[State]] | None:
        """The states left, the one that stays and those entered, if they are the same every time."""
        model, slots, owner, target = self._emitter.model, self._emitter.slots, rule.owner, rule.target
        if slots.pushes or slots.remembering or model.owns_scenes or rule.move not in (Move.GO, Move.AGAIN):
            return None
        assert target
        base = owner.around(target)
        if base is owner and target.parent is not owner:
            return None
        if any(state.blocks.get("exit") for state in model.inside(owner)[1:]):
            return None
        entering = [state for state in target.outward() if not state.contains(base)][::-1]
        while entering[-1].children:
            entering.append(entering[-1].children[0])
        if entering[-1].kind is Kind.CHOICE:
            return None
        return [state for state in owner.outward() if not state.contains(base)], base, entering

    def _inline(self, rule: Rule, leaving: list[State], base: State, entering: list[State]) -> Lines:
        lines = self.use_presses(rule)
        if self._emitter.slots.looks_back:
            lines.append(assign(slot(layout.before(0)), slot(layout.leaf(0))))
        for state in leaving:
            if state.blocks.get("exit"):
                lines += [rest_in(state), *self._run(state, "exit")]
        if rule.actions:
            lines += [rest_in(base), *self._emitter.block(rule.actions)]
        for state in entering:
            lines.append(assign(slot(layout.entered(state)), name("now")))
            if state.blocks.get("enter"):
                lines += [rest_in(state), *self._run(state, "enter")]
            elif state is entering[-1]:
                lines.append(rest_in(state))
        return lines


class DynamicTransitions(TransitionWriter):
    """Leaves the other transitions to the runtime, and calls a function for each block."""

    def __init__(self, emitter: Emitter, transitions: Transitions) -> None:
        super().__init__(emitter)
        self._leave, self._arrive = transitions.leave, transitions.arrive

    def departure(self, rule: Rule) -> Lines:
        outside = self._emitter.unit.outside
        leave = assign("base", call(outside(self._leave), name("a"), name("now"), outside(rule)))
        return [*self.use_presses(rule), *self._keeping_age(rule, leave), *self._emitter.block(rule.actions)]

    def _keeping_age(self, rule: Rule, leave: ast.stmt) -> Lines:
        """Suspended states that exit on the way take over the slot from which the actions read `age`."""
        ages = (term for term in terms.walk(rule.actions) if isinstance(term, terms.Age) and not term.named)
        if not (self._emitter.slots.pushes and (age := next(ages, None))):
            return [leave]
        entered = layout.entered(self._emitter.model.states[age.state])
        return [assign("entered", slot(entered)), leave, assign(slot(entered), name("entered"))]

    def arrival(self, rule: Rule) -> Lines:
        outside = self._emitter.unit.outside
        arrive = call(outside(self._arrive), name("a"), name("now"), outside(rule), name("base"))
        return [assign("changed", arrive)]

    def _run(self, state: State, phase: str) -> Lines:
        return [ast.Expr(call(block_title(state, phase), *map(name, PARAMETERS)))]


def rest_in(state: State) -> ast.stmt:
    return assign(slot(layout.leaf(state.region)), const(state.index))
