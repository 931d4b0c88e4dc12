"""What `cavort check` asks about crowds."""

from __future__ import annotations

from cavort.kits.crowd.kit import started
from cavort.model.statechart import Program


def started_machines(program: Program) -> set[str]:
    return started(program)
