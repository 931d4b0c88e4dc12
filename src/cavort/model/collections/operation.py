"""How the operations on collections are declared. Each is a pure function, which a `Call` term names."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from cavort.model.collections.steps import size_of
from cavort.model.declarations import Function, Parameter, Role
from cavort.model.maths import MachineError
from cavort.model.types import UNKNOWN, spell

Cost = Callable[..., int]  # from the result and the arguments to steps


@dataclass(frozen=True, slots=True, eq=False)
class Operation(Function):
    """Its name tells how it is written: `len`, the method `.get`, the operator `in`, `[]` or `[:]`.

    The resolver works out its types, which depend on its arguments.
    """

    cost: Cost | None = None  # None if its time does not depend on sizes
    peeks: bool = False  # it can read a draft as its first argument, and does not keep that
    view: Callable[..., Collection[Any]] | None = None  # the same items for a loop, without making a list


def operation(
    name: str, cost: Cost | None = None, **options: Any
) -> Callable[[Callable[..., Any]], Operation]:
    def declare(call: Callable[..., Any]) -> Operation:
        return Operation(name, Role.PURE, call, parameters_of(call), UNKNOWN, cost=cost, **options)

    return declare


def parameters_of(call: Callable[..., Any]) -> tuple[Parameter, ...]:
    return tuple(
        Parameter(each.name, UNKNOWN)
        if each.default is each.empty
        else Parameter(each.name, UNKNOWN, each.default, required=False)
        for each in inspect.signature(call).parameters.values()
        if each.kind is not each.VAR_POSITIONAL
    )


def of_arguments(_: object, *arguments: object) -> int:
    return sum(map(size_of, arguments))


def of_result(result: object, *_: object) -> int:
    return size_of(result)


def of_both(result: object, *arguments: object) -> int:
    return max(size_of(result), of_arguments(result, *arguments))


def length_of_first(_: object, first: Collection[object], *__: object) -> int:
    return len(first)


def length_of_result(result: Collection[object], *_: object) -> int:
    return len(result)


def whole(number: float, what: str) -> int:
    if not number.is_integer():
        raise MachineError(
            f"{what} must be a whole number, not {spell(number)}; round it, or divide with `//`"
        )
    return int(number)


def quoted(value: object) -> str:
    """A value for a message."""
    text = f'"{value}"' if isinstance(value, str) else spell(value)
    return text if len(text) <= 60 else f"{text[:57]}..."
