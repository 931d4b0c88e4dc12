"""Uses of constant collections that are sure to fault, such as an index past the end."""

from __future__ import annotations

from collections.abc import Iterator

from cavort.analysis.string_values import literal_values
from cavort.base.diagnostics import Diagnostic, warning
from cavort.model import terms
from cavort.model.collections import reading
from cavort.model.control_flow import steps_of
from cavort.model.maths import MachineError
from cavort.model.statechart import Model

_LOOKUPS = (reading.item_at, reading.item_for, reading.index_of)


def certain_faults(model: Model) -> Iterator[Diagnostic]:
    if not any(isinstance(term, terms.Call) and term.function in _LOOKUPS for term in model.terms):
        return
    blocks = [
        *(each for state in model.states for each in state.blocks.values()),
        *(rule.actions for rule in model.rules),
    ]
    code = [
        *(step.term for block in blocks for step in steps_of(block)),
        *(rule.guard for rule in model.rules),
    ]
    for term in _running(code):
        match term:
            case terms.Call(arguments=[terms.Const() as container, key]) if term.function in _LOOKUPS:
                # A data table's keys are checked with its cells.
                keys = [] if container.type.item and container.type.item.table else literal_values(key, model)
                try:
                    for each in keys:
                        term.function.call(container.value, each.value)
                except MachineError as error:
                    yield warning(term.span, "fault", f"the game will stop here with a fault: {error}")


def _running(code: list[terms.Term]) -> Iterator[terms.Term]:
    """As `walk`, less what a constant rules out."""
    for term in code:
        yield term
        match term:
            case terms.Conditional(test=terms.Const(value=holds)):
                code.append(term.then if holds else term.otherwise)
            case terms.Logic():
                for each in term.operands:
                    if isinstance(each, terms.Const) and each.value == (term.operator == "or"):
                        break
                    code.append(each)
            case _:
                code += term.children()
