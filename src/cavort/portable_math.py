"""Maths for a game's Python that gives the same bits on every platform, which Python's `math` does not."""

from cavort.model.portable_math import (
    acos,
    asin,
    atan,
    atan2,
    cos,
    direction,
    dist,
    exp,
    hypot,
    log,
    pow,
    sin,
    tan,
    total,
)

__all__ = [
    "acos",
    "asin",
    "atan",
    "atan2",
    "cos",
    "direction",
    "dist",
    "exp",
    "hypot",
    "log",
    "pow",
    "sin",
    "tan",
    "total",
]
