"""The mistakes in crowds that stop a game from loading."""

from __future__ import annotations

from cavort.base.diagnostics import Diagnostic, collecting_errors
from cavort.kits.crowd.kit import calls_in, spawn_crowd, state_named
from cavort.model import terms
from cavort.model.maths import MachineError
from cavort.model.statechart import Program


def errors(program: Program) -> list[Diagnostic]:
    """All that is wrong with the crowds that a program starts, and with the states that it names in them."""
    diagnostics: list[Diagnostic] = []
    for term, model in calls_in(program):
        if term.function.call is spawn_crowd:
            from cavort.kits.crowd.kernel import kernel_of

            with collecting_errors(diagnostics):
                kernel_of(model, program)
            continue
        for name in terms.constants(term.arguments[1]):
            try:
                state_named(model, str(name.value))
            except MachineError as error:
                diagnostics.append(Diagnostic(name.span, "unknown-name", str(error)))
    return diagnostics
