"""The limit on the positions and sizes of all that is drawn."""

from __future__ import annotations

from cavort.model.maths import MachineError

# Larger than any level, and well inside what SDL's coordinates hold.
_FARTHEST = 1e8


def require_drawable(*values: object) -> None:
    if not all(abs(value) < _FARTHEST for value in values if isinstance(value, float)):
        raise MachineError(f"positions and sizes to draw must be below {_FARTHEST:,.0f}")
