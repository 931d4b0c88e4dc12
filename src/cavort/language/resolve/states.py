"""The tree of states, and the rules and blocks in it."""

from __future__ import annotations

from dataclasses import replace

from cavort.base.diagnostics import Diagnostic, load_error
from cavort.language.resolve import operators
from cavort.language.resolve.actions import block
from cavort.language.resolve.calls import Calls, condition, resolve
from cavort.language.resolve.scope import MachineScope, Scope, type_error
from cavort.language.syntax import Code, Name, RuleSyntax, StateSyntax
from cavort.model import terms
from cavort.model.declarations import Event, Parameter
from cavort.model.statechart import Kind, Model, Move, Rule, State
from cavort.model.terms import Expr, Invalid
from cavort.model.types import NUMBER, UNKNOWN

Pairs = list[tuple[State, StateSyntax]]


def create_states(model: Model, written: StateSyntax, parent: State | None = None) -> Pairs:
    """Add a state and all inside it to the model, as yet without rules or blocks."""
    region, depth = len(model.regions), 0
    if parent and written.kind is not Kind.LAYER:
        region, depth = parent.region, parent.depth + 1
    state = State(
        len(model.states), written.name.text, written.kind, written.name.span, parent, region, depth
    )
    model.states.append(state)
    if depth == 0:
        model.regions.append(state)
    if parent:
        parent.children.append(state)
    pairs = [(state, written)]
    for child in written.children:
        pairs += create_states(model, child, state)
    state.last = len(model.states) - 1
    return pairs


def resolve_rules(work: MachineScope, pairs: Pairs) -> None:
    """Resolve every block and rule, and put the rules in the order in which they are tried."""
    turns: list[tuple[tuple[int, int], Rule]] = []
    for state, written in pairs:
        for phase, actions in written.blocks:
            statements = block(Scope(work, state, phase.text), actions)
            state.blocks[phase.text] = state.blocks.get(phase.text, ()) + statements
        state.ignores_rest = written.ignores_rest
        for name in written.ignored:
            with work.project.collecting_errors():
                _ignore(work, state, name)
        turns += [((each.generation, each.turn), _rule(work, state, each)) for each in written.rules]
    for index, (_, rule) in enumerate(sorted(turns, key=lambda turn: turn[0])):
        rule.index = index
        rule.owner.rules.append(rule)
        work.model.rules.append(rule)
    _check_unused_defs(work)


def _ignore(work: MachineScope, state: State, name: Name) -> None:
    known = {each.name for each in work.model.declared("input", "command", "sense")}
    if name.text in known:
        state.ignored.add(name.text)
    elif name.text == "rest":
        state.ignores_rest = True
    else:
        raise work.project.unknown(name.span, "input or sense", name.text, known)


def _rule(work: MachineScope, owner: State, written: RuleSyntax) -> Rule:
    scope = Scope(work, owner)
    always = operators.constant(True, written.span)
    rule = Rule(written.span, owner, always, written.move, None, label=written.label)
    work.start_line()
    if written.event:
        scope = replace(scope, names=_payload(work, rule, written.event, written.arguments))
    with work.project.collecting_errors():
        if written.condition:
            rule.guard = Invalid(written.span, always.type)
            rule.guard = (_timer if written.keyword == "after" else condition)(scope, written.condition)
    with work.project.collecting_errors():
        if written.target:
            rule.target = scope.state_named(written.target.text, written.target.span)
            rule.target_span = written.target.span
    rule.actions = block(scope, written.actions)
    return rule


def _timer(scope: Scope, code: Code) -> Expr:
    ticks = operators.require(resolve(scope, code), NUMBER, "the time of `after`")
    age = terms.Age(ticks.span, NUMBER, scope.lasting_state.index, named=False)
    return operators.compare(">=", age, ticks, ticks.span)


def _payload(work: MachineScope, rule: Rule, name: Name, arguments: list[Name]) -> dict[str, Expr]:
    """What the names after `on EVENT` stand for: the value so named, or else the one in that place."""
    names: dict[str, Expr] = {each.text: Invalid(each.span, UNKNOWN) for each in arguments}
    event = work.model.events.get(name.text)
    if event is None and work.project.has_unread_kit:
        event = Event(name.text, tuple(Parameter(each.text, UNKNOWN) for each in arguments))
    rule.event = event or Event(name.text)
    with work.project.collecting_errors():
        if event is None:
            hint = f" in this machine; add `event {name.text}`" if name.text in work.project.events else ""
            if variable := work.model.variables.get(name.text):
                test = f"pressed({name.text})" if variable.kind == "input" else name.text
                hint = f"; for the {variable.kind}, write `when {test}`"
            elif error := work.project.unknown_event(name.text, name.span, work.model):
                raise error
            raise work.project.unknown(name.span, "event", name.text, work.model.events, hint)
        by_name = {each.name: each for each in event.parameters}
        for position, argument in enumerate(arguments):
            if position >= len(event.parameters):
                carried = ", ".join(by_name) or "nothing"
                raise type_error(argument.span, f"too many names: `{event.name}` carries {carried}")
            parameter = by_name.get(argument.text, event.parameters[position])
            if any(parameter.name == taken for _, taken in rule.bindings):
                raise load_error(argument.span, "duplicate", f"the event's `{parameter.name}` is named twice")
            names[argument.text] = local = work.new_local(argument.text, parameter.type, argument.span)
            rule.bindings += ((local.name, parameter.name),)
    return names


def _check_unused_defs(work: MachineScope) -> None:
    for name, definition in work.defs.items():
        if name not in work.expanded:
            names = {each.name.text: Invalid(each.name.span, UNKNOWN) for each in definition.parameters}
            scope = Scope(work, work.model.root, "any", names, (name,))
            work.start_line()
            if isinstance(definition.body, Code):
                Calls(scope, definition.body).source(definition.body.node)
            else:
                block(scope, definition.body)


def check_choices(pairs: Pairs, diagnostics: list[Diagnostic]) -> None:
    """`else` ends every choice, and stands nowhere else."""
    for state, written in pairs:
        rules = sorted(written.rules, key=lambda rule: (rule.generation, rule.turn))
        for rule in rules:
            if rule.keyword == "else" and state.kind is not Kind.CHOICE:
                message = "`else ->` belongs in a `choice`; in a state, write `when true ->`"
                diagnostics.append(Diagnostic(rule.span, "structure", message))
            elif rule.keyword == "else" and rule is not rules[-1]:
                diagnostics.append(
                    Diagnostic(rule.span, "structure", "`else` must be the last arrow of its choice")
                )
            elif state.kind is Kind.CHOICE and (rule.event or rule.move not in (Move.GO, Move.RESUME)):
                message = "a choice holds only `when` and `else` arrows, to a state or to `resume` one"
                diagnostics.append(Diagnostic(rule.span, "structure", message))
        if (
            state.kind is Kind.CHOICE
            and not written.damaged
            and all(rule.keyword != "else" for rule in rules)
        ):
            message = f"the choice `{state.name}` must end with `else -> STATE`, since it cannot wait"
            diagnostics.append(Diagnostic(state.span, "structure", message))
