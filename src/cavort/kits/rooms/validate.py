"""What keeps a game that uses rooms from loading."""

from __future__ import annotations

from collections.abc import Iterator

from cavort.base.diagnostics import Diagnostic
from cavort.model import terms
from cavort.model.statechart import Program


def errors(program: Program) -> Iterator[Diagnostic]:
    extended = {name for model in program.models.values() for name in model.lineage if name != model.name}
    for model in (e for e in program.models.values() if not e.owns_scenes and e.name not in extended):
        for term in (each for each in model.terms if terms.built_in_name(each) == "open_room"):
            message = "a room belongs to a screen's state; write `uses screens, rooms`, or call `go_to_room`"
            yield Diagnostic(term.span, "type", message)
