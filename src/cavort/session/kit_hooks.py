"""What a kit can tell a session."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Protocol

from cavort.model.kit_hooks import HookModule

if TYPE_CHECKING:
    from cavort.model.statechart import Model
    from cavort.runtime.actor import Actor


class SessionHooks(Protocol):
    """A kit's `session` module defines any of these."""

    @staticmethod
    def is_setting(function_name: str) -> bool:
        """Whether a saved value that is set from this function is a player's choice."""

    @staticmethod
    def state_expectation(actor: Actor) -> str | None:
        """A condition on its state, for the test that `replay --test` writes."""

    @staticmethod
    def unknown_machine_hint(name: str, models: Iterable[Model]) -> str | None:
        """Advice for an input script that names no machine."""


ask = HookModule("session")
