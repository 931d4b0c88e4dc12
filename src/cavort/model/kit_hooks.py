"""How a tool calls the functions that kits define for it, in the modules that `hooks` finds."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple, ParamSpec, TypeVar

from cavort.model.declarations import Kit, hooks

P = ParamSpec("P")
T = TypeVar("T")


@lru_cache(maxsize=1024)  # tools ask on every frame, and about every actor
def _functions(kits: tuple[Kit, ...], module: str, function: str) -> list[Callable[..., Any]]:
    return [getattr(each, function) for each in hooks(kits, module) if hasattr(each, function)]


def ask_kits(kits: Iterable[Kit], module: str, function: str, *arguments: object) -> list[Any]:
    """The answers of the kits that have this hook, less any that is None."""
    found = _functions(tuple(kits), module, function)
    return [answer for each in found if (answer := each(*arguments)) is not None]


class HookModule(NamedTuple):
    """`ask_kits` with types: a hook is given as a static method of the protocol that describes the module."""

    name: str

    def __call__(
        self, kits: Iterable[Kit], hook: Callable[P, T | None], /, *arguments: P.args, **_: P.kwargs
    ) -> list[T]:
        return ask_kits(kits, self.name, hook.__name__, *arguments)
