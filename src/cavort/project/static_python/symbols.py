"""What a name in a game's Python stands for, as far as its source tells."""

from __future__ import annotations

import ast
import builtins
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from cavort.runtime.python_hooks import action, pixel_filter, trigger

Marker = Callable[[Callable[..., Any]], object]

_MARKERS: dict[str, Marker] = {"trigger": trigger, "action": action, "pixel_filter": pixel_filter}
# None of these holds a marked function, or makes one.
_WITHOUT_WORDS = {*sys.stdlib_module_names, "cavort", "numba", "numpy", "PIL", "pygame", "typing_extensions"}


@dataclass(frozen=True, slots=True)
class Known:
    """A literal or a type."""

    value: object


@dataclass(frozen=True, slots=True)
class Undefined:
    name: str


@dataclass(frozen=True, slots=True)
class OneOf:
    """Any of these. With none, it is a value that only running could tell."""

    choices: tuple[Symbol, ...] = ()


@dataclass(frozen=True, slots=True)
class Installed:
    """Something from outside the game, by its dotted name."""

    name: str

    @property
    def last(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def is_cavort(self) -> bool:
        return self.name.partition(".")[0] == "cavort"

    @property
    def marker(self) -> Marker | None:
        return _MARKERS.get(self.last) if self.is_cavort else None

    @property
    def may_hold_words(self) -> bool:
        return self.name.partition(".")[0] not in _WITHOUT_WORDS


@dataclass(eq=False, slots=True)
class Module:
    """One of the game's own."""

    name: str
    file: Path | None
    folder: Path | None = None  # of a package
    names: dict[str, Symbol] = field(default_factory=dict)
    postpones_annotations: bool = False

    def as_now(self) -> Module:
        return replace(self, names=dict(self.names))

    def lookup(self, name: str) -> Symbol:
        if name in self.names:
            return self.names[name]
        return Installed(f"builtins.{name}") if hasattr(builtins, name) else Undefined(name)


@dataclass(eq=False, slots=True)
class Definition:
    """A `def` or a `class`."""

    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
    module: Module
    is_as_written: bool  # it is sure to be defined, and nothing has wrapped or changed it
    markers: list[Marker] = field(default_factory=list)
    defaults: dict[str, Symbol] = field(default_factory=dict)
    annotations: dict[str, Symbol] = field(default_factory=dict)  # a string is read once the module has ended
    scope: Module | None = None  # of a class: its module as it was then


@dataclass(frozen=True, eq=False, slots=True)
class Expression:
    """A tuple, or a call of `cavort.Kit` or `cavort.event`. It does not run the functions that it holds."""

    node: ast.expr
    module: Module  # as it was then
    makes: str  # "tuple", "Kit" or "event"


Symbol = Known | Undefined | OneOf | Installed | Module | Definition | Expression
UNKNOWN = OneOf()


def alternatives(symbol: Symbol) -> tuple[Symbol, ...]:
    return symbol.choices if isinstance(symbol, OneOf) else (symbol,)
