"""What a kit can add to `cavort check`."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Any, Protocol

from cavort.analysis.flow import Flow
from cavort.analysis.project_info import ProjectInfo
from cavort.base.diagnostics import Diagnostic
from cavort.model.kit_hooks import HookModule
from cavort.model.statechart import Model, Program


class CheckHooks(Protocol):
    """A kit's `checks` module defines any of these."""

    @staticmethod
    def machine_warnings(model: Model, program: Program, flow: Flow) -> Iterable[Diagnostic]:
        """Asked for each machine that uses the kit. A line that several inherit is reported once."""

    @staticmethod
    def program_warnings(
        program: Program, info: ProjectInfo, abstract: Collection[str]
    ) -> Iterable[Diagnostic]:
        """Asked once. `abstract` names the machines that are only extended, and so need not be complete."""

    @staticmethod
    def game_warnings(game: Any) -> Iterable[Diagnostic]:
        """Asked once, with the loaded `Game`, for what needs its fonts, texts or bindings."""

    @staticmethod
    def started_machines(program: Program) -> set[str]:
        """The machines that the kit starts without a `spawn`."""

    @staticmethod
    def floats(model: Model) -> bool:
        """Whether the machine ignores the kit's `gravity_variable`."""

    @staticmethod
    def is_ground(model: Model) -> bool:
        """Whether the machine's actors may hold others up. Without an answer, its `solid` tells."""


ask = HookModule("checks")
