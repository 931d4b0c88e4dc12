"""The warnings of `cavort check`. Each says what the player will meet, and how to mend it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from cavort.analysis import names
from cavort.analysis.animations import endless_states
from cavort.analysis.certain_faults import certain_faults
from cavort.analysis.decimal_commas import front_end_warnings
from cavort.analysis.flow import Flow
from cavort.analysis.kit_hooks import CheckHooks, ask
from cavort.analysis.lost_changes import lost_changes
from cavort.analysis.project_info import ProjectInfo
from cavort.analysis.solver import GuardSolver, Judgement, Verdict
from cavort.analysis.stale_events import stale_events
from cavort.analysis.string_values import possible_spawns
from cavort.analysis.unhandled_inputs import forgotten
from cavort.base.diagnostics import Diagnostic, Span, in_file_order, warning
from cavort.base.gc import without_gc
from cavort.base.messages import enumeration
from cavort.model import terms
from cavort.model.statechart import Kind, Model, Move, Program, Rule, State

# Shown only with --strict: most machines have some on purpose, until their `ignore` lines are written.
STRICT_CODES = ("forgotten",)

# These say that a line is of no use. That is so only if it is of no use to any machine that inherits it.
_USELESS = ("unreachable", "impossible", "shadowed", "empty-stack", "unused")
_MOST_NAMED = 12
_REASONS = {
    "": "this condition can never hold",
    "acted": "a state has acted once before its arrows are first tried, so `age` is at least 1 here",
    "never": "the animation that plays here loops, so `finished` never holds",
    "resting": "this condition holds only in states in which the rule is not tried",
}


@without_gc()
def check_program(program: Program, project_info: ProjectInfo | None = None) -> list[Diagnostic]:
    project_info = project_info or ProjectInfo()
    models = list(program.models.values())
    outside = {
        *project_info.mentioned,
        *(term.name for term in program.terms() if isinstance(term, terms.Field)),
    }
    outside |= {name for model in models for kit in model.kits for name in kit.observed}
    diagnostics = [
        *front_end_warnings(program),
        *names.unhandled_events(program),
        *names.unknown_tags(program),
        *_table_warnings(program, project_info),
        *names.unknown_machines(program),
        *names.unused_game_values(program, outside),
    ]
    abstract = only_extended(program, project_info.started)
    flows = {model: Flow(model, GuardSolver(model, endless_states(model, project_info))) for model in models}
    running = {model: flow for model, flow in flows.items() if model.name not in abstract}
    found = {
        model: [
            *_check_model(model, flow, project_info),
            *names.unused_variables(model, outside),
            *stale_events(model, flow, running),
            *chain(*ask(model.kits, CheckHooks.machine_warnings, model, program, flow)),
        ]
        for model, flow in flows.items()
    }
    having = Counter(span for model in models for span in _spans(model))
    agreeing = Counter((each.span, each.code) for model in models for each in set(found[model]))
    said = set()
    for model in models:
        for each in found[model]:
            key = each.span, each.code
            if each.code in _USELESS:
                if agreeing[key] >= having[each.span] and key not in said:
                    diagnostics.append(each)
            elif model.name not in abstract and (each.code == "missing" or key not in said):
                diagnostics.append(each)
            else:
                continue
            said.add(key)
    dead = {(each.span, each.code) for each in diagnostics if each.code == "impossible"}
    from_kits = ask(program.kits, CheckHooks.program_warnings, program, project_info, abstract)
    diagnostics += (each for each in chain(*from_kits) if (each.span, each.code) not in dead)
    return in_file_order(each for each in diagnostics if not each.allowed)


def _table_warnings(program: Program, project_info: ProjectInfo) -> Iterator[Diagnostic]:
    if program.tables:
        from cavort.analysis.data_tables.checks import table_warnings  # other games start sooner

        yield from table_warnings(program, project_info)


def only_extended(program: Program, started: Collection[str] | None) -> set[str]:
    """Machines that a game uses only as bases. They need not be complete."""
    if started is None:
        return set()
    spawns = (each for model in program.models.values() for each in possible_spawns(model))
    bases = {name for model in program.models.values() for name in model.lineage[1:]}
    bases.difference_update(*ask(program.kits, CheckHooks.started_machines, program))
    return bases - {*started, *(each.machine for each in spawns)}


def _spans(model: Model) -> set[Span]:
    declared = (each.span for each in model.variables.values() if each.span)
    return {*declared, *(state.span for state in model.states), *(rule.span for rule in model.rules)}


def _check_model(model: Model, flow: Flow, project_info: ProjectInfo) -> Iterator[Diagnostic]:
    for rule in model.rules:
        yield from _rule_diagnostics(rule, flow.solver.judge(rule))
    for rule in flow.empty_pops:
        message = "nothing is ever pushed under this state, so `pop` will leave the player where they are"
        yield warning(rule.span, "empty-stack", f"{message}; come here with `push`, or name a state to go to")
    for state in model.states:
        if state not in flow.reachable and state.parent in flow.reachable:
            yield warning(state.span, "unreachable", _unreachable(model, state))
    yield from _traps(flow)
    for state, missed in forgotten(model).items():
        ignore = ", ".join(missed) if len(missed) <= _MOST_NAMED else "rest"
        message = (
            f"in `{state.name}` nothing reads {_listed(missed)}, though arrows elsewhere do, so the player "
            f"gets no response here; add an arrow, or write `ignore {ignore}`"
        )
        yield warning(state.span, "forgotten", message)
    yield from names.missing_names(model, project_info)
    yield from names.impossible_animations(model, project_info)
    yield from certain_faults(model)
    yield from lost_changes(model)


def _rule_diagnostics(rule: Rule, judgement: Judgement) -> Iterator[Diagnostic]:
    never = (
        "its actions never run" if rule.move in (Move.REACT, Move.STAY) else "the player never goes this way"
    )
    if judgement.verdict is Verdict.UNDECIDED:
        message = "this condition is too tangled to decide, so it counts as possible and may hide a mistake"
        yield warning(rule.span, "undecided", f"{message}; split it among several arrows or a `choice`")
    elif judgement.verdict is Verdict.IMPOSSIBLE:
        cure = "set `loop = false` in the sheet, or use `after`" if judgement.because == "never" else ""
        message = (
            f"{_REASONS[judgement.because]}, and {never}; {cure or 'mend the condition, or remove the rule'}"
        )
        yield warning(rule.span, "impossible", message)
    elif judgement.verdict is Verdict.SHADOWED and not _is_required(rule):
        winners = judgement.winners
        lines = _listed([_line(each.span, rule.span) for each in winners], quote="")
        who = f"the arrow at {lines} always" if len(winners) == 1 else f"one of the arrows at {lines} always"
        if judgement.because == "timer":
            message = f"{who} leaves the state before this holds, so {never}; change one of the times"
        else:
            message = f"{who} wins first, so {never}; move this one above, or narrow the other's condition"
        yield warning(rule.span, "shadowed", message)


def _is_required(rule: Rule) -> bool:
    """A choice must end in `else`, even if the transitions before it leave nothing over."""
    return rule.owner.kind is Kind.CHOICE and rule is rule.owner.rules[-1]


def _line(span: Span, seen_from: Span) -> str:
    where = f"cell {span.cell}" if span.cell else f"line {span.line}"
    return where + ("" if span.file == seen_from.file else f" of {span.file}")


def _unreachable(model: Model, state: State) -> str:
    transitions = [rule for rule in model.rules if rule.target and state.contains(rule.target)]
    transitions = [rule for rule in transitions if not state.contains(rule.owner)]
    if not transitions:
        return (
            f"no arrow leads to `{state.name}`, so the player will never see it; add one, or remove the state"
        )
    lines = _listed([_line(rule.span, state.span) for rule in transitions], quote="")
    return f"the player never sees `{state.name}`: what leads to it ({lines}) can never fire; mend that first"


def _traps(flow: Flow) -> Iterator[Diagnostic]:
    for state in flow.dead_ends:
        message = f"no arrow can leave `{state.name}`, so whoever gets here is stuck for good"
        cure = (
            "name another state in one of its cells"
            if state.span.cell
            else f"add a way out, or write `final {state.name}:`"
        )
        yield warning(state.span, "trap", f"{message}; {cure}")
    for group in flow.groups_without_input():
        if not set(group) <= set(flow.dead_ends):
            message = (
                f"{_listed([state.name for state in group])} lead only to each other and read no input, so "
                "the player loses control for good; add an arrow out of them, or end in a `final` state"
            )
            yield warning(group[0].span, "trap", message)


def _listed(items: Iterable[str], quote: str = "`") -> str:
    words = [f"{quote}{item}{quote}" for item in dict.fromkeys(items)]
    if len(words) > _MOST_NAMED:
        words[_MOST_NAMED:] = [f"{len(words) - _MOST_NAMED} more"]
    return enumeration(words)
