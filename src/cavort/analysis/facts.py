"""What the checker is told about the game around its machines."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from cavort.machine.model import Model


@dataclass(frozen=True, slots=True)
class Facts:
    """For a lone machine there are no files to know of, so the first three are None."""

    sheets: Mapping[str, Mapping[str, bool]] | None = None  # for each animation, whether it loops
    files: Mapping[str, Collection[str]] | None = None  # names, by what they name: "level", "sound"
    started: Collection[str] | None = None  # the first screen, and the machines that levels place
    # For other kinds of names, such as colours: what is wrong with one, or nothing.
    judges: Mapping[str, Callable[[str], str]] = field(default_factory=dict)
    mentioned: Collection[str] = ()  # words that game.py or a level uses

    def sheet_names(self, model: Model) -> list[str] | None:
        """The sheets that the machine's actors may show; None if that is not known."""
        if self.sheets is None:
            return None
        if sprite := model.variables.get("sprite"):
            return [name for name in self.sheets if sprite.kind != "const" or name == sprite.default]
        return [name for name in model.lineage if name in self.sheets][:1]
