"""For the debugger: without numba, a game with a crowd looks as if it has hung."""

from __future__ import annotations

from importlib.util import find_spec

from cavort.kits.crowd.kit import started
from cavort.model.statechart import Program


def warning(program: Program) -> str | None:
    if started(program) and not find_spec("numba"):
        return "This crowd is over 100 times slower than it should be. Cure: pip install numba"
    return None
