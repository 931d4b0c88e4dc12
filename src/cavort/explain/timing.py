"""How far a comparison was from holding."""

from __future__ import annotations

import math

from cavort.explain.lines import counted, shown

MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_WORDS = {"<": "below ", "<=": "at most ", ">": "above ", ">=": "at least ", "==": ""}


def ticks_off(ticks: float, operator: str, bound: float) -> str:
    """For a clock of whole ticks that failed `ticks OPERATOR bound`, the end of a sentence."""
    if operator == "!=" or not math.isfinite(bound):
        return ""
    nearest = {
        "<": math.ceil(bound) - 1,
        "<=": math.floor(bound),
        ">": math.floor(bound) + 1,
        ">=": math.ceil(bound),
    }.get(operator, bound)
    return f": {counted(abs(ticks - nearest))} too {'late' if ticks > nearest else 'early'}"


def amount_off(value: float, operator: str, bound: float, bound_name: str = "") -> str:
    """The same, for any other number."""
    if operator == "!=":
        return f", and so was {bound_name}" if bound_name else ""
    limit = f"{bound_name}, {shown(bound)}" if bound_name else shown(bound)
    gap = f" (off by {shown(abs(value - bound))})" if bound not in (0, value) and operator != "==" else ""
    return f", and had to be {_WORDS[operator]}{limit}{gap}"


def remoteness(value: float, bound: float) -> float:
    """From a half up to 1, so that a near miss counts for less than a plain no."""
    gap = abs(value - bound) / (abs(bound) + 10.0)
    return 1.0 - 0.5 / (1.0 + gap) if math.isfinite(gap) else 1.0
