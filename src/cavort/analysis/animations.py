"""States in which `finished` cannot hold, because every animation that may play there loops."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from cavort.analysis.project_info import ProjectInfo
from cavort.model import terms
from cavort.model.declarations import Role
from cavort.model.statechart import Model, Move, State


def endless_states(model: Model, project_info: ProjectInfo) -> dict[State, terms.Expr]:
    """Each with the term `finished`, as the machine asks it."""
    names = project_info.sheet_names(model)
    finished = next((term for term in _calls(model.terms, "finished")), None)
    if not (names and project_info.sheets and finished and project_info.knows_sheets_of(model)):
        return {}
    sheets = [project_info.sheets[name] for name in names]
    asking = (s for s in model.states if any(_calls(terms.walk(rule.guard for rule in s.rules), "finished")))
    return {state: finished for state in asking if all(_only_loops(model, state, each) for each in sheets)}


def animations_in(code: Iterable[terms.Term]) -> Iterator[terms.Call]:
    """The calls that start one of the actor's own animations, which is their first argument."""
    for term in code:
        if isinstance(term, terms.Call) and not term.function.foreign and term.function.role is Role.ACTION:
            yield from (term for first in term.function.parameters[:1] if first.names == "animation")


def _only_loops(model: Model, state: State, loops: Mapping[str, bool]) -> bool:
    anchor = next((each for each in state.outward() if _plays_on_entry(each)), None)
    # With layers or a stack, a state far from this one may have played last.
    if anchor is None or len(model.regions) > 1 or any(rule.move is Move.PUSH for rule in model.rules):
        code: list[terms.Term] = model.terms
        if anchor is None and not next(iter(loops.values())):
            return False
    else:
        code = list(terms.walk(_running_within(model, anchor)))
    played = (call.arguments[0] for call in animations_in(code))
    return all(isinstance(name, terms.Const) and loops.get(str(name.value), False) for name in played)


def _plays_on_entry(state: State) -> bool:
    steps = (each.call for each in state.blocks.get("enter", ()) if isinstance(each, terms.Do))
    return any(animations_in(steps))


def _running_within(model: Model, anchor: State) -> Iterator[terms.Term]:
    """The code that may run from the anchor's entry until it is left."""
    for state in model.inside(anchor):
        for phase, block in state.blocks.items():
            if state is not anchor or phase != "exit":
                yield from block
    for state in list(anchor.outward())[1:]:
        yield from state.blocks.get("tick", ())
    for state in {*anchor.outward(), *model.inside(anchor)}:
        for rule in state.rules:
            inward = rule.target is None or (anchor.contains(rule.target) and rule.target is not anchor)
            if inward:
                yield from rule.actions


def _calls(parts: Iterable[terms.Term], name: str) -> Iterator[terms.Call]:
    for term in parts:
        if isinstance(term, terms.Call) and terms.built_in_name(term) == name:
            yield term
