"""Keeping the engine's members of a public class out of sight."""

from __future__ import annotations

from collections.abc import Callable


def showing(*names: str) -> Callable[[object], list[str]]:
    """A `__dir__` that lists only these. `__init__.pyi` does the same for type checkers and editors."""
    return lambda _: list(names)
