"""States that are missing or that nothing leads to, and triggers that never hold."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from cavort.analysis.flow import Flow
from cavort.analysis.solver import GuardSolver
from cavort.base.diagnostics import Diagnostic, Span, warning
from cavort.model import terms
from cavort.model.statechart import Model, Move, Rule, State
from cavort.model.terms import Expr
from cavort.model.types import BOOLEAN
from cavort.mugen.character import Character
from cavort.mugen.language.statedefs import Controller
from cavort.mugen.statechart import UNDEFINED

# M.U.G.E.N's screens and other characters may send anyone to these.
_RESERVED = (range(192), range(5000, 6000))
# Finding the fewest lines to blame takes a search for each.
_MAX_TO_WEED = 40
# Of `triggerall` lines times numbered triggers, each of which is a search. More are not looked into.
_MAX_PAIRS = 2_000


def check_flow(character: Character, model: Model) -> Iterator[Diagnostic]:
    solver, lent = GuardSolver(model), custom_states(character, model)
    controllers = _controllers(character)
    for rule in model.rules:
        if rule.target and int(rule.target.name) not in character.statedefs and solver.judge(rule).may_fire:
            in_lent = rule.owner.parent and int(rule.owner.name) in lent
            if not _means_anothers(rule, controllers[rule.span], bool(in_lent)):
                message = f"there is no state {rule.target.name}"
                yield warning(rule.target_span or rule.span, "missing", message)
    for controller in controllers.values():
        yield from _impossible(controller, solver, model.root)
    yield from _unreachable(model, Flow(model, solver).reachable)


def custom_states(character: Character, model: Model) -> set[int]:
    """Those that a victim may run, with its own actions and its own states to go back to."""
    controllers = _controllers(character)
    arrows = [
        (rule, controllers[rule.span].kind.name) for rule in model.rules if rule.target and rule.span.line
    ]
    starts = [rule.target for rule, kind in arrows if rule.move is Move.SEND and kind != "Helper"]
    onward = {rule for rule, kind in arrows if kind == "ChangeState"}
    return {int(each.name) for each in _closure(filter(None, starts), onward)}


def _controllers(character: Character) -> dict[Span, Controller]:
    return {each.section.span: each for state in character.statedefs.values() for each in state.controllers}


def _closure(starts: Iterable[State], arrows: set[Rule]) -> set[State]:
    pending = list(found := set(starts))
    while pending:
        fresh = {rule.target for rule in pending.pop().rules if rule.target and rule in arrows} - found
        found |= fresh
        pending += fresh
    return found


def _means_anothers(rule: Rule, controller: Controller, lent: bool) -> bool:
    """Whether the number is that of one of the opponent's own states."""
    if controller.kind.name == "SelfState":
        return lent
    lends = controller.arguments.get("p2getp1state", (None,))[0]
    return (
        rule.move is Move.SEND and lends is not None and not (isinstance(lends, terms.Const) and lends.value)
    )


def is_switched_off(conditions: Sequence[Expr]) -> bool:
    """By a line such as `trigger1 = 0`, which is on purpose, or by one that could not be read."""
    parts = list(terms.walk(conditions))
    return any(isinstance(each, terms.Const) and each.type == BOOLEAN and not each.value for each in parts)


def _impossible(controller: Controller, solver: GuardSolver, root: State) -> Iterator[Diagnostic]:
    if controller.kind.name == "Null" or len(controller.always) * len(controller.groups) > _MAX_PAIRS:
        return
    for number, group in enumerate(controller.groups, start=1):
        lines = [*controller.always, *group]
        if solver.can_hold(root, lines) or is_switched_off(lines):
            continue
        # The fewest lines that contradict each other.
        for line in list(lines) if len(lines) <= _MAX_TO_WEED else ():
            if not solver.can_hold(root, others := [each for each in lines if each is not line]):
                lines = others
        *earlier, last = sorted((each.span for each in lines), key=lambda span: span.line)[-_MAX_TO_WEED:]
        if not any(isinstance(each, terms.Call) for each in terms.walk(lines)):
            continue  # such as `1 = 0`
        cause = "this can never hold"
        if earlier:
            cause += (
                f" together with line{'s' * (len(earlier) > 1)} {', '.join(str(p.line) for p in earlier)}"
            )
        whole = len(controller.groups) == 1 or all(any(a is b for b in controller.always) for a in lines)
        loss = f"the {controller.kind.name} never runs" if whole else f"`trigger{number}` is of no use"
        yield warning(last, "impossible", f"{cause}, so {loss}")


def _unreachable(model: Model, reachable: set[State]) -> Iterator[Diagnostic]:
    """Of states that lead to each other, only the first is named."""
    arrows = set(model.rules)
    reserved = [each for each in model.states[1:] if any(int(each.name) in block for block in _RESERVED)]
    # A reserved state may be entered from outside, so all that it leads to may be too.
    outside = _closure((each for each in reserved if each not in reachable), arrows) - reachable
    if any(rule.computed for state in outside for rule in state.rules):
        return
    seen = reachable | outside
    lost = [each for each in model.states if each not in seen and each.title != UNDEFINED]
    led_to = {rule.target for state in lost for rule in state.rules if rule.target is not state}
    for state in sorted(lost, key=led_to.__contains__):
        if state not in seen:
            behind = {each for each in _closure([state], arrows) - seen if each.title != UNDEFINED}
            seen |= behind
            message = f"nothing that can run leads to state {state.name}"
            message += f"; nor to {len(behind) - 1} more behind it" if len(behind) > 1 else ""
            yield warning(state.span, "unreachable", message)
