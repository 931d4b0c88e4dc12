"""A second compilation of a machine, which tells listeners what it does and otherwise behaves the same."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from cavort.base.diagnostics import Span
from cavort.compiler import ast_builders
from cavort.compiler.compiler import Compiled, FunctionWriter, Generated, compile_with
from cavort.compiler.dispatch import Lines
from cavort.compiler.emitter import Emitter
from cavort.compiler.transitions import DynamicTransitions
from cavort.devtools.explain.kit_hooks import ExplainHooks, ask
from cavort.model.statechart import Move, Rule, State
from cavort.model.terms import Expr
from cavort.runtime.actor import Actor, Payload
from cavort.runtime.library import Machine
from cavort.runtime.simulation import Simulation
from cavort.runtime.transitions import Transitions


class Listener:
    """Hears nothing, until a subclass does."""

    def running(self, sim: Simulation) -> None:
        """The machine has its turn in a tick, even if none of its actors is awake."""

    def deciding(self, actor: Actor) -> None:
        """Its senses are up to date, and its events have yet to be handled."""

    def tried(self, actor: Actor, rule: Rule, held: bool, payload: Payload) -> None:
        """The rule's condition has been worked out, and nothing has come of it yet."""

    def moved(self, actor: Actor, source: str, target: str, span: Span | None, rule: Rule | None) -> None:
        pass

    def entered(self, actor: Actor, state: State) -> None:
        pass


class Instrumentation:
    """A machine's instrumented code, and who listens to it."""

    def __init__(self, machine: Machine) -> None:
        self.listeners: tuple[Listener, ...] = ()
        self.transitions = _Transitions(machine, self)
        self.code = _compile(machine, self)
        self._under_way: tuple[Rule, str] | None = None  # an arrow that has yet to arrive, and its source

    def run(self, loop: Generated, actors: list[Actor], sim: Simulation, now: float) -> None:
        for each in self.listeners:
            each.running(sim)
        loop(actors, sim, now)

    def deciding(self, actor: Actor) -> None:
        self._under_way = None  # a fault may have cut one short
        for each in self.listeners:
            each.deciding(actor)

    def tried(self, actor: Actor, rule: Rule, held: bool, payload: Payload) -> bool:
        for each in self.listeners:
            each.tried(actor, rule, held, payload)
        if held and rule.move in (Move.STAY, Move.REACT):
            self.moved(actor, actor.state, actor.state, rule.span, rule)
        return held

    def departing(self, actor: Actor, rule: Rule) -> None:
        self.arrived(actor)  # the arrow that led to a choice ends there
        self._under_way = rule, actor.state

    def arrived(self, actor: Actor) -> None:
        if self._under_way:
            (rule, source), self._under_way = self._under_way, None
            self.moved(actor, source, actor.state, rule.span, rule)

    def moved(
        self, actor: Actor, source: str, target: str, span: Span | None, rule: Rule | None = None
    ) -> None:
        for each in self.listeners:
            each.moved(actor, source, target, span, rule)

    def enter(self, state: State, block: Generated | None, actor: Actor, *rest: object) -> object:
        for each in self.listeners:
            each.entered(actor, state)
        return block(actor, *rest) if block else None


@contextmanager
def instrumented(machine: Machine, listener: Listener, *, alone: bool = False) -> Iterator[None]:
    """With `alone`, those who listen already hear nothing meanwhile."""
    own = vars(machine)
    instrumentation: Instrumentation = own.get("instrumentation") or own.setdefault(
        "instrumentation", Instrumentation(machine)
    )
    # These two are cached properties, which may not have been asked for yet.
    usual: dict[str, object] = {key: own[key] for key in ("code", "transitions") if key in own}
    others = instrumentation.listeners
    instrumentation.listeners = (listener,) if alone else (*others, listener)
    own.update(code=instrumentation.code, transitions=instrumentation.transitions)
    ask(machine.model.kits, ExplainHooks.report_changes, machine, instrumentation.moved)
    try:
        yield
    finally:
        instrumentation.listeners = others
        del own["code"], own["transitions"]
        own.update(usual)
        if not others:
            ask(machine.model.kits, ExplainHooks.report_changes, machine, None)


class _Transitions(Transitions):
    def __init__(self, machine: Machine, instrumentation: Instrumentation) -> None:
        super().__init__(machine)
        self._tap = instrumentation

    def start(self, actor: Actor, now: float) -> None:
        super().start(actor, now)
        self._tap.arrived(actor)

    def leave(self, actor: Actor, now: float, rule: Rule) -> State:
        self._tap.departing(actor, rule)
        return super().leave(actor, now, rule)

    def arrive(self, actor: Actor, now: float, rule: Rule, base: State) -> int:
        changed = super().arrive(actor, now, rule, base)
        self._tap.arrived(actor)
        return changed


class _Emitter(Emitter):
    indexes_buttons = False  # so that every rule in force is heard to be tried

    def __init__(self, machine: Machine, instrumentation: Instrumentation) -> None:
        super().__init__(machine.model, machine.slots)
        self.instrumentation = instrumentation
        self._guarded = {id(rule.guard): rule for rule in machine.model.rules}

    def value(self, term: Expr) -> ast.expr:
        value, outside = super().value(term), self.unit.outside
        if (rule := self._guarded.get(id(term))) is None:
            return value
        payload = ast_builders.name("payload") if rule.event else outside({})
        return ast_builders.call(
            outside(self.instrumentation.tried), ast_builders.name("a"), outside(rule), value, payload
        )


class _TransitionWriter(DynamicTransitions):
    def whole(self, rule: Rule) -> Lines:
        """None is written inline, so `_Transitions` sees them all."""
        return [*self.departure(rule), *self.arrival(rule)]


class _Writer(FunctionWriter):
    _emitter: _Emitter

    def _decide(self) -> Lines:
        tell = ast_builders.call(
            self._emitter.unit.outside(self._emitter.instrumentation.deciding), ast_builders.name("a")
        )
        return [ast.Expr(tell), *super()._decide()]


def _compile(machine: Machine, instrumentation: Instrumentation) -> Compiled:
    emitter = _Emitter(machine, instrumentation)
    made = compile_with(emitter, _Writer(emitter, _TransitionWriter(emitter, instrumentation.transitions)))
    enters = {
        each: partial(instrumentation.enter, each, made.blocks["enter"].get(each))
        for each in machine.model.states
    }
    return Compiled(
        partial(instrumentation.run, made.run),
        {**made.blocks, "enter": enters},
        {state: partial(instrumentation.enter, state, choose) for state, choose in made.choices.items()},
        made.handlers,
    )
