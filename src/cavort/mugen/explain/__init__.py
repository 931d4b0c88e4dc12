"""For `cavort why`: a character runs its own states, so it explains them itself."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cavort.mugen.explain.report import explain
from cavort.mugen.runtime.fighter_driver import character_driver
from cavort.mugen.runtime.player import Player
from cavort.runtime.library import Machine

if TYPE_CHECKING:
    from cavort.devtools.explain.kit_hooks import OnChange

__all__ = ["explain", "report_changes", "state_names"]


def state_names(actor: Player) -> list[str]:
    numbers = {*actor.character.statedefs, *actor.state_character.statedefs}
    return [str(each) for each in sorted(numbers) if each >= 0]


def report_changes(machine: Machine, on_change: OnChange | None) -> None:
    if driver := character_driver(machine):
        driver.on_change = on_change
