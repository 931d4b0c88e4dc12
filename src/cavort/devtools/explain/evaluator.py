"""The value of any part of a rule's condition, at this moment."""

from __future__ import annotations

import ast
from typing import Any, NamedTuple

from cavort.compiler.compiler import Generated
from cavort.compiler.emitter import Emitter
from cavort.compiler.rules import bind_payload
from cavort.model.maths import cause_of
from cavort.model.statechart import Rule
from cavort.model.terms import Expr
from cavort.runtime.actor import Actor, Payload


class Faulty(NamedTuple):
    """Stands for the value of a term that cannot be worked out now."""

    cause: str


class Evaluator:
    """Conditions change nothing: rolls are hashes, and presses are used only by firing."""

    def __init__(self, actor: Actor, rule: Rule, payload: Payload, code: dict[int, Generated]) -> None:
        """`code` keeps what has been compiled, by the identity of the term."""
        self.actor, self.rule, self._payload, self._code = actor, rule, payload, code

    def __call__(self, term: Expr) -> Any:
        if id(term) not in self._code:
            emitter = Emitter(self.actor.machine.model, self.actor.machine.slots)
            body = [*bind_payload(self.rule, emitter.unit), ast.Return(emitter.value(term))]
            emitter.define("value", body, term.span, "payload")
            self._code[id(term)] = emitter.unit.compile()["value"]
        try:
            with self.actor.sim.own_allowance():
                return self._code[id(term)](self.actor, self.actor.sim, self.actor.now, self._payload)
        except Exception as error:  # a game's own trigger may raise anything when asked out of turn
            return Faulty(cause_of(error))
