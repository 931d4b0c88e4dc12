"""How a controller is declared.

Each parameter has a letter for each of its values: i for an integer, f for a float, l for a length, which
arrives in ring pixels, and w for a word. Alone, q is a text, a an attribute and h hit flags. A leading r is
the `S` or `F` that says whose sound or animation is meant. Several values arrive as a tuple of those given.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

Call = TypeVar("Call", bound=Callable[..., Any])


@dataclass(frozen=True, eq=False)
class ControllerKind:
    name: str
    call: Callable[..., Any] | None  # given the player, and each parameter with `_` for `.`
    parameters: Mapping[str, str]
    needs: tuple[str, ...] = ()
    inert: tuple[str, ...] = ()  # parameters that are accepted without effect; "*" if the whole is
    placed: bool = False  # it gets its own place after the player, for warnings
    leaves: bool = False  # it gives True if the state's later controllers are not to run


KINDS: dict[str, ControllerKind] = {}


def read_parameters(written: str) -> dict[str, str]:
    """From "value:i pos:ll"."""
    return dict(each.split(":") for each in written.split())


def declare(
    name: str, call: Callable[..., Any] | None, written: str = "", inert: str = "", **traits: bool
) -> None:
    """A parameter that must be given ends in `!`."""
    needs = tuple(each.partition(":")[0] for each in written.split() if each.endswith("!"))
    parameters = read_parameters(written.replace("!", ""))
    KINDS[name.lower()] = ControllerKind(name, call, parameters, needs, tuple(inert.split()), **traits)


def controller(name: str, written: str = "", inert: str = "", **traits: bool) -> Callable[[Call], Call]:
    def note(call: Call) -> Call:
        declare(name, call, written, inert, **traits)
        return call

    return note
