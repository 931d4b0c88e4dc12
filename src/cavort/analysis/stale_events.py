"""Events sent together, of which the second throws an actor out of the state that the first entered."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from cavort.analysis.flow import Flow, entered_by, entered_with
from cavort.base.diagnostics import Diagnostic, warning
from cavort.model import terms
from cavort.model.control_flow import Conditions, Step, origin_of, run_together, steps_of, variables_set_by
from cavort.model.statechart import Kind, Model, Move, Rule, State
from cavort.model.types import ACTOR, BOOLEAN, NUMBER

# Of one block's sends to one recipient, how many after each are looked at.
_LOOK_AHEAD = 8


class _Sent(NamedTuple):
    send: terms.Send
    always: bool  # whenever the first of the batch is sent


class _Exit(NamedTuple):
    turn: int  # of the event, among the later ones
    state: State
    rule: Rule
    is_new: bool  # the rule came into force with the state


def stale_events(sender: Model, flow: Flow, receivers: Mapping[Model, Flow]) -> Iterator[Diagnostic]:
    if sum(isinstance(term, terms.Send) for term in sender.terms) < 2:
        return
    itself, others = _Receiver(sender, flow), [_Receiver(*each) for each in receivers.items()]
    for block, resting in _blocks(sender, flow):
        for to, first, conditions, later in _batches(steps_of(block), sender):
            if isinstance(to, terms.Self):
                yield from itself.stale(first, later, resting(), _about_states(conditions))
                continue
            machine = str(to.value) if isinstance(to, terms.Const) else to.type.machine
            for each in (each for each in others if machine in ("", *each.model.lineage)):
                yield from each.stale(first, later, [each.model.root], [])


def _blocks(model: Model, flow: Flow) -> Iterator[tuple[terms.Block, Callable[[], list[State]]]]:
    """Code that runs in one go, with the states in or inside which the machine then is."""
    for state in (each for each in model.states if each in flow.reachable):
        if "tick" in state.blocks:
            ticks = tuple(
                term for each in reversed(list(state.outward())) for term in each.blocks.get("tick", ())
            )
            yield ticks, partial(list, [state])
        if "enter" in state.blocks:
            yield state.blocks["enter"], partial(_after_entering, state, model)
        for rule in (each for each in state.rules if flow.solver.judge(each).may_fire):
            if rule.target:
                left = state.blocks.get("exit", ()) if _exits_owner(rule, rule.target) else ()
                block = (*left, *rule.actions, *rule.target.blocks.get("enter", ()))
                yield block, partial(_destinations, rule)
            else:
                yield rule.actions, partial(list, [model.root if rule.move is Move.POP else state])
        if "exit" in state.blocks:
            yield state.blocks["exit"], partial(_after_leaving, state, model)


def _exits_owner(rule: Rule, target: State) -> bool:
    return rule.move is not Move.PUSH and (target is rule.owner or not rule.owner.contains(target))


def _after_entering(state: State, model: Model) -> list[State]:
    transitions = (
        r for r in model.rules if r.target and state.contains(r.target) and not state.contains(r.owner)
    )
    inner = [each for rule in transitions for each in _destinations(rule) if state.contains(each)]
    return inner or _rests_among(entered_with(state))


def _after_leaving(state: State, model: Model) -> list[State]:
    transitions = (rule for each in model.beside(state) for rule in each.rules)
    return [each for rule in transitions for each in _destinations(rule) if not state.contains(each)]


def _destinations(rule: Rule) -> list[State]:
    """The innermost states in which a transition may come to rest, as far as its text tells."""
    if rule.move is Move.RESUME and rule.target:
        return [rule.target]
    return _rests_among(entered_by(rule))


def _rests_among(entered: list[State]) -> list[State]:
    found, pending = set(entered), list(entered)
    for state in pending:
        for rule in state.rules if state.kind is Kind.CHOICE else ():
            pending += (each for each in entered_by(rule) if each not in found)
            found.update(pending)
    return [each for each in pending if not each.children and each.kind is not Kind.CHOICE]


def _batches(
    steps: Sequence[Step], model: Model
) -> Iterator[tuple[terms.Expr, terms.Send, Conditions, list[_Sent]]]:
    """Each send after its recipient, with the sends that follow it there."""
    by_recipient: dict[terms.Expr, list[tuple[terms.Send, Step]]] = {}
    runs, written = [], variables_set_by(steps)
    for step in steps:
        if isinstance(send := step.term, terms.Send):
            for to in _recipients(origin_of(send.to, model, written), model):
                if to not in by_recipient:
                    runs.append((to, by_recipient.setdefault(to, [])))
                by_recipient[to].append((send, step))
        elif isinstance(step.term, terms.Assign):
            changed = step.term.target
            by_recipient = {to: run for to, run in by_recipient.items() if changed not in terms.walk([to])}
    for to, run in runs:
        for index, (first, step) in enumerate(run, 1):
            later = [
                _Sent(send, other.conditions <= step.conditions)
                for send, other in run[index : index + _LOOK_AHEAD]
                if run_together(step.conditions, other.conditions)
            ]
            if later:
                yield to, first, step.conditions, later


def _recipients(to: terms.Expr, model: Model) -> list[terms.Expr]:
    """What is sent to its own machine reaches the sender too."""
    itself = terms.Self(to.span, ACTOR)
    if isinstance(to, terms.Self):
        return [itself]
    return [to, itself] if isinstance(to, terms.Const) and to.value in model.lineage else [to]


def _about_states(conditions: Conditions) -> list[terms.Expr]:
    """Those that ask only `active`. They still hold as the next tick's events arrive."""
    return [
        test if holds else terms.Not(test.span, BOOLEAN, test)
        for test, _, holds in conditions
        if all(isinstance(each, terms.Active | terms.Not | terms.Logic) for each in terms.walk([test]))
    ]


class _Receiver:
    def __init__(self, model: Model, flow: Flow) -> None:
        self.model, self._flow, self._solver = model, flow, flow.solver
        self._in_force: dict[tuple[str, State], list[Rule]] = {}
        self._answers: dict[Hashable, _Exit | None] = {}  # many blocks send the same

    def stale(
        self, first: terms.Send, later: list[_Sent], resting: list[State], known: list[terms.Expr]
    ) -> Iterator[Diagnostic]:
        """`known` holds as the events arrive, with the machine in or inside one of the `resting` states."""
        question = (first, *later, *resting, *known)
        if question not in self._answers:
            transitions = (
                transition for state in resting for transition in self._firing(first, state, known)
            )
            answers = (
                self._exit(state, transition, later)
                for transition in transitions
                for state in _destinations(transition)
            )
            self._answers[question] = next(filter(None, answers), None)
        if answer := self._answers[question]:
            yield self._diagnostic(first, later[answer.turn].send, answer)

    def _transitions(self, send: terms.Send, state: State) -> list[Rule]:
        """Those on the event that may be tried while the state is active, in their order."""
        if (send.event, state) not in self._in_force:
            owners = (each for each in self.model.beside(state) if each in self._flow.reachable)
            rules = (r for each in owners for r in each.rules if r.event and r.event.name == send.event)
            transitions = (rule for rule in rules if rule.move is not Move.REACT)
            self._in_force[send.event, state] = sorted(transitions, key=lambda rule: rule.index)
        return self._in_force[send.event, state]

    def _firing(self, send: terms.Send, resting: State, known: list[terms.Expr]) -> Iterator[Rule]:
        for transition in self._transitions(send, resting):
            state = resting if transition.owner.contains(resting) else transition.owner
            ended = state.kind is Kind.FINAL and state.region == transition.owner.region
            if ended or not (transition.target and self._solver.judge(transition).may_fire):
                continue
            facts = [*known, *_aged(state.outward(), ">")]
            earlier = (each for each in self._transitions(send, state) if each.index < transition.index)
            shadowing = (each for each in earlier if each.owner.contains(state))
            if self._can(True, transition, send, state, facts) and all(
                self._can(False, each, send, state, facts) for each in shadowing
            ):
                yield transition

    def _exit(self, state: State, transition: Rule, later: list[_Sent]) -> _Exit | None:
        """How a later event is sure to end a state that the transition has just entered, if one is."""
        entered = [
            each
            for each in state.outward()
            if not each.contains(transition.owner) or each is transition.target
        ]
        if transition.target and transition.owner.contains(
            transition.target
        ):  # those between may have been active already
            entered = [each for each in entered if transition.target.contains(each)]
        young = _aged(entered, "==")
        for turn, (send, always) in enumerate(later if state.kind is not Kind.FINAL else ()):
            crowded = False  # a transition of a layer beside the state's may fire, and hold up the outer ones
            for rule in (
                each for each in self._transitions(send, state) if self._can(True, each, send, state, young)
            ):
                own_layer = rule.owner.region == state.region
                if not (rule.owner.contains(state) or own_layer):
                    crowded = True
                    continue
                sure = rule.owner.contains(state) and not self._can(False, rule, send, state, young)
                if not sure or (crowded and not own_layer):
                    return None
                if rule.move is Move.STAY:
                    break
                # An outer transition on an occasional event, such as a death, is meant to win.
                is_new = rule.owner in entered
                return (
                    _Exit(turn, state, rule, is_new)
                    if (always or is_new) and _leaves(rule, state, transition)
                    else None
                )
            if crowded:
                return None
        return None

    def _can(
        self, hold: bool, rule: Rule, send: terms.Send, state: State, known: Sequence[terms.Expr] = ()
    ) -> bool:
        """Whether the rule's condition can hold, or can fail, with the values that the event carries."""
        assert rule.event
        span, facts = rule.span, list(known)
        given = dict(zip(send.names, send.values, strict=True))
        for local, name in rule.bindings:
            parameter = next(each for each in rule.event.parameters if each.name == name)
            value = given.get(name, terms.Const(span, parameter.type, parameter.default))
            if isinstance(value, terms.Const):
                facts.append(
                    terms.Compare(span, BOOLEAN, "==", terms.Local(span, parameter.type, local), value)
                )
        return self._solver.can_hold(
            state, [*facts, rule.guard if hold else terms.Not(span, BOOLEAN, rule.guard)]
        )

    def _diagnostic(self, first: terms.Send, second: terms.Send, answer: _Exit) -> Diagnostic:
        _, state, rule, is_new = answer
        line = f"line {rule.span.line}" + (
            "" if rule.span.file == second.span.file else f" of {rule.span.file}"
        )
        cure = "give that arrow `if age > 0`" if is_new else "send this one a tick later"
        message = (
            f"`{second.event}` arrives on the same tick as the `{first.event}` sent before it, so "
            f"`{self.model.name}` enters `{state.name}` and leaves it again at once, by the arrow at "
            f"{line}; send only one of them, or {cure}"
        )
        return warning(second.span, "stale-event", message)


def _aged(states: Iterable[State], operator: str) -> list[terms.Expr]:
    """That the age of each compares so with 0."""
    ages = (terms.Age(each.span, NUMBER, each.index, named=False) for each in states)
    return [
        terms.Compare(age.span, BOOLEAN, operator, age, terms.Const(age.span, NUMBER, 0.0)) for age in ages
    ]


def _leaves(rule: Rule, state: State, entry: Rule) -> bool:
    if rule.move is Move.POP:
        return entry.move is Move.PUSH and rule.owner.region == state.region
    if rule.move is Move.PUSH or rule.target is None or state in _destinations(rule):
        return False
    return rule.target.contains(state) or not rule.target.coexists(state)
