"""The value of any part of a rule's condition, at this moment."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from typing import Any, NamedTuple

from cavort.compiler.ast_builders import assign, attribute, call, const, local
from cavort.compiler.compiler import Generated
from cavort.compiler.emitter import Emitter
from cavort.compiler.rules import bind_payload
from cavort.model.maths import cause_of
from cavort.model.statechart import Rule
from cavort.model.terms import Expr, free_locals
from cavort.runtime.actor import Actor, Payload


class Faulty(NamedTuple):
    """Stands for the value of a term that cannot be worked out now."""

    cause: str


class Evaluator:
    """Conditions change nothing: rolls are hashes, and presses are used only by firing."""

    def __init__(self, actor: Actor, rule: Rule, payload: Payload, code: dict[int, Generated]) -> None:
        """`code` keeps what has been compiled, by the identity of the term."""
        self.actor, self.rule, self._payload, self._code = actor, rule, payload, code
        self.names: Mapping[str, object] = {}  # those of the comprehensions that it stands in

    def knowing(self, names: Mapping[str, object]) -> Evaluator:
        """For the parts of a comprehension, on one of its turns."""
        inner = Evaluator(self.actor, self.rule, self._payload, self._code)
        inner.names = {**self.names, **names}
        return inner

    def can_read(self, term: Expr) -> bool:
        """Whether it stands inside all the comprehensions whose names the term uses."""
        return all(name in self.names for name in self._loop_names(term))

    def _loop_names(self, term: Expr) -> list[str]:
        of_event = dict(self.rule.bindings)
        return [name for name in free_locals([term]) if name not in of_event]

    def __call__(self, term: Expr) -> Any:
        if id(term) not in self._code:
            emitter = Emitter(self.actor.machine.model, self.actor.machine.slots)
            looped = (
                assign(local(each), call(attribute("names", "__getitem__"), const(each)))
                for each in self._loop_names(term)
            )
            body = [*bind_payload(self.rule, emitter.unit), *looped, ast.Return(emitter.value(term))]
            emitter.define("value", body, term.span, "payload", "names")
            self._code[id(term)] = emitter.unit.compile()["value"]
        try:
            with self.actor.sim.separate_step_budget():
                return self._code[id(term)](
                    self.actor, self.actor.sim, self.actor.now, self._payload, self.names
                )
        except Exception as error:  # a game's own trigger may raise anything when asked out of turn
            return Faulty(cause_of(error))
