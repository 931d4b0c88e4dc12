"""What a kit can tell `cavort why` and the log of transitions."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Protocol

from cavort.model.kit_hooks import HookModule

if TYPE_CHECKING:
    from cavort.base.diagnostics import Span
    from cavort.devtools.explain.history import History
    from cavort.devtools.explain.report import Line
    from cavort.runtime.actor import Actor
    from cavort.runtime.library import Machine

    # Called just before a change, with the source, the target, and the line that asks for it.
    OnChange = Callable[[Actor, str, str, Span | None], None]


class CommandHistory(Protocol):
    def record(self, actor: Actor) -> None:
        """Called on each tick on which the actor runs, before its rules are tried."""

    def why_not(self, actor: Actor, command: str, memory: int) -> str:
        """What went wrong with the best try in the last `memory` ticks, or "" if there was none."""


class ExplainHooks(Protocol):
    """A kit's `explain` module defines any of these. The first three are for one with its own states."""

    @staticmethod
    def state_names(actor: Actor) -> Collection[str]:
        """The states that can be asked about."""

    @staticmethod
    def explain(history: History, tick: int, subject: Actor, name: str, state: str | None) -> list[Line]:
        """The whole answer, in which the actor is called `name`. The history is at the tick."""

    @staticmethod
    def report_changes(machine: Machine, on_change: OnChange | None) -> None:
        """From now on, tell of each change of state of the machine's actors. None stops that."""

    @staticmethod
    def missed_events(history: History, tick: int, subject: Actor, wanted: Collection[str]) -> list[Line]:
        """Why those of the kit's events that are `wanted` did not come. It may leave the history anywhere."""

    @staticmethod
    def command_history() -> CommandHistory:
        """A new one, for an actor whose commands this kit reads."""


ask = HookModule("explain")
