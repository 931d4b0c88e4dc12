"""What a kit can add to `cavort check`, by defining any of these functions in its `checks` module."""

from __future__ import annotations

from collections.abc import Collection

from cavort.analysis.flow import Flow
from cavort.analysis.project_info import ProjectInfo
from cavort.base.diagnostics import Diagnostic
from cavort.model.declarations import ask_kits
from cavort.model.statechart import Model, Program


def machine_warnings(model: Model, program: Program, flow: Flow) -> list[Diagnostic]:
    """Asked for each machine that uses the kit. A line that several machines inherit is reported once."""
    answers = ask_kits(model.kits, "checks", "machine_warnings", model, program, flow)
    return [each for answer in answers for each in answer]


def program_warnings(program: Program, info: ProjectInfo, abstract: Collection[str]) -> list[Diagnostic]:
    """Asked once. `abstract` names the machines that are only extended, and so need not be complete."""
    answers = ask_kits(program.kits, "checks", "program_warnings", program, info, abstract)
    return [each for answer in answers for each in answer]


def started_machines(program: Program) -> set[str]:
    """The machines that the kit starts without a `spawn`."""
    return set[str]().union(*ask_kits(program.kits, "checks", "started_machines", program))
