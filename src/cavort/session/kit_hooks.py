"""What a kit can tell a session."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, Protocol

from cavort.model.kit_hooks import HookModule

if TYPE_CHECKING:
    from cavort.model.statechart import Model
    from cavort.runtime.actor import Actor
    from cavort.runtime.scenes import Scene
    from cavort.runtime.simulation import Simulation


class TextField(NamedTuple):
    box: tuple[float, float, float, float]  # in the view; an input method shows its choices beside it
    editing: bool  # whether Escape has anything to cancel


class SessionHooks(Protocol):
    """A kit's `session` module defines any of these."""

    @staticmethod
    def is_setting(function_name: str) -> bool:
        """Whether a saved value that is set from this function is a player's choice."""

    @staticmethod
    def text_field(scene: Scene) -> TextField | None:
        """The field that is to get what the player types, if the scene has one now."""

    @staticmethod
    def state_expectation(actor: Actor) -> str | None:
        """A condition on its state, for the test that `replay --test` writes."""

    @staticmethod
    def unknown_machine_hint(name: str, models: Iterable[Model]) -> str | None:
        """Advice for an input script that names no machine."""


ask = HookModule("session")


def text_field_of(sim: Simulation) -> TextField | None:
    scenes = (scene for scene in sim.scenes if scene.states and not scene.suspended)
    fields = (each for scene in scenes for each in ask(sim.actor_table.kits, SessionHooks.text_field, scene))
    return next(fields, None)
