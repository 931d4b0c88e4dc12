"""The limits on the positions, sizes and modes of all that is drawn."""

from __future__ import annotations

from typing import get_args

from cavort.base.diagnostics import did_you_mean
from cavort.model.maths import MachineError

# Larger than any level, and well inside what SDL's coordinates hold.
_FARTHEST = 1e8


def require_drawable(*values: object) -> None:
    if not all(abs(value) < _FARTHEST for value in values if isinstance(value, float)):
        raise MachineError(f"positions and sizes to draw must be below {_FARTHEST:,.0f}")


def require_choice(what: str, given: str, literal: object) -> None:
    """A written string is checked as the game loads, but a computed one only here."""
    if given not in (choices := get_args(literal)):
        raise MachineError(f'`{what}` cannot be "{given}"{did_you_mean(given, choices)}')
