"""For coverage: a crowd runs as arrays, and tells no listener what it does."""

from __future__ import annotations

from cavort.kits.crowd.kit import started
from cavort.model.statechart import Program


def unmeasured(program: Program) -> dict[str, str]:
    return dict.fromkeys(started(program), "they run only as crowds")
