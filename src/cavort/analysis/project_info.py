"""What the checker is told about the game around its machines."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from cavort.model.statechart import Model


@dataclass(frozen=True, slots=True)
class ProjectInfo:
    """For a lone machine there are no files to know of, so the first three are None."""

    sheets: Mapping[str, Mapping[str, bool]] | None = None  # for each animation, whether it loops
    files: Mapping[str, Collection[str]] | None = None  # names, by what they name: "level", "sound"
    started: Collection[str] | None = None  # the first screen, and the machines that levels place
    # For other kinds of names, such as colours: what is wrong with one, or nothing.
    validators: Mapping[str, Callable[[str], str]] = field(default_factory=dict)
    mentioned: Collection[str] = ()  # words that game.py or a level uses
    boxes: Mapping[str, Mapping[str, Collection[str]]] = field(
        default_factory=dict
    )  # of each sheet's animations
    # For each machine whose `sprite` the game's files tell: all that it can be, its first value first.
    sprites: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def knows_sheets_of(self, model: Model) -> bool:
        """Whether the machine's actors always show one of its `sheet_names`."""
        if model.name in self.sprites:
            return all(name in (self.sheets or ()) for name in self.sprites[model.name])
        return "sprite" not in model.variables or model.variables["sprite"].kind == "const"

    def sheet_names(self, model: Model) -> list[str] | None:
        """Those that its actors may show: all, if its `sprite` cannot be told. None if no files are known."""
        if self.sheets is None:
            return None
        if model.name in self.sprites:
            return [name for name in self.sprites[model.name] if name in self.sheets]
        if sprite := model.variables.get("sprite"):
            return [name for name in self.sheets if sprite.kind != "const" or name == sprite.default]
        return [name for name in model.lineage if name in self.sheets][:1]
