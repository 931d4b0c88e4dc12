"""The words that a machine is given: built-in functions, kits, and a game's own Python.

A function's Python signature is its declaration, so the two cannot drift apart.
"""

from __future__ import annotations

import inspect
import typing
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Annotated, Any

from cavort.base.diagnostics import Span
from cavort.model.types import ACTOR, BOOLEAN, NUMBER, STRING, UNKNOWN, Type, Value, type_of

# The engine follows these `game.` values in any game that declares them.
ENGINE_VALUES = {"sound_volume": NUMBER, "music_volume": NUMBER, "fullscreen": BOOLEAN}

# A parameter that is a word of actors' `tags`, or the name of a machine.
Tag = Annotated[str, "tag"]


class Role(Enum):
    PURE = "function"  # depends only on its arguments
    TRIGGER = "trigger"  # looks at the world and changes nothing
    ACTION = "action"  # changes something; not in conditions or `draw`
    PAINT = "drawing action"  # only in `draw`


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    type: Type
    default: Value = None
    required: bool = True
    # What a string names ("animation", "level"), so that it can be checked. A "machine" is written bare.
    names: str = ""
    choices: tuple[str, ...] = ()  # the only strings allowed


@dataclass(frozen=True, slots=True, eq=False)
class Function:
    """All but pure ones get the running actor first; `placed` ones then the index of the calling state."""

    name: str
    role: Role
    call: Callable[..., Any]
    parameters: tuple[Parameter, ...]
    returns: Type | None
    doc: str = ""
    more: Type | None = None  # the type of any further arguments
    placed: bool = False
    bare: bool = False  # written without brackets, as `finished` is
    foreign: bool = False  # the game's own Python, which may look at any actor


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    kind: str  # var, const, sense, input or command
    type: Type
    default: Value  # of a command: for how many ticks it is buffered
    span: Span | None = None  # None if it comes from a kit
    doc: str = ""
    saved: bool = False  # a `game.` value that is kept between runs
    choices: tuple[str, ...] = ()  # the only strings allowed


@dataclass(frozen=True, slots=True)
class Event:
    name: str
    parameters: tuple[Parameter, ...] = ()
    span: Span | None = None
    doc: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Kit:
    name: str
    doc: str = ""
    variables: tuple[Variable, ...] = ()
    events: tuple[Event, ...] = ()
    functions: tuple[Function, ...] = ()
    buttons: tuple[Variable, ...] = ()  # inputs that only the kit reads, to find a machine's commands
    reserved_ids: int = 0  # so many of the first ids are the kit's to give out
    # State that the kit keeps on each actor, out of machines' sight: slot names and first values.
    slots: Mapping[str, object] = field(default_factory=dict)
    # Variables that the kit holds itself, by their slots' names. They are not in snapshots.
    properties: Mapping[str, property] = field(default_factory=dict)
    # Called with a level's object and the level; gives variables' values, in place of the usual position.
    place: Callable[..., Mapping[str, object]] | None = None
    # Variables that the kit's triggers read of other actors, as those were at the end of the last tick.
    observes: tuple[str, ...] = ()
    # Whether what a state starts is frozen while that is suspended, and goes when it exits.
    owns: bool = False
    sorts_by_y: bool = False  # whether, among actors of the same `z`, the lower is drawn in front
    start: Callable[..., None] | None = None  # called with an actor before its first states are entered
    # Each is called with the simulation and the kit's waking actors: `sense` before any machine runs,
    # `move` in the Move phase, and `settle` at the very end of the tick, after removals.
    sense: Callable[..., None] | None = None
    move: Callable[..., None] | None = None
    settle: Callable[..., None] | None = None
    report: Callable[..., None] | None = None  # called with an actor and its row of a trace, to add to that
    # In place of a sprite: given an actor and the camera, it yields things to draw, each after its `z`.
    pictures: Callable[..., Iterable[tuple[float, Any]]] | None = None
    # For the debug overlay: given the kit's visible actors of one room, it yields shapes in level pixels,
    # such as the `Line` and `Text` of runtime/draw_commands.py. It changes nothing.
    sketch: Callable[..., Iterable[Any]] | None = None
    package: str = ""  # the Python package that holds its hooks for tools; see `hooks`
    # Modules without which it cannot run, each with advice on how to install it.
    requires: Mapping[str, str] = field(default_factory=dict)
    optional: tuple[str, ...] = ()  # modules that it uses if they are installed


def hooks(kits: Iterable[Kit], name: str) -> list[ModuleType]:
    """The modules of this name in these kits' packages. Each is imported only when a tool asks for it.

    `validate` has `errors(program)`, which refuse a game as it loads. `checks` is for `cavort check`,
    `hot_reload` for reloading, `render` for the painter, `explain` for `why`, `monkey` for random play,
    and `debugger` for the debugger.
    """
    names = dict.fromkeys(f"{kit.package}.{name}" for kit in kits if kit.package)
    return [import_module(each) for each in names if find_spec(each)]


@dataclass(frozen=True, slots=True)
class UnreadWords:
    """What a game's Python may define, with signatures that only running it would tell. Any use fits."""

    names: frozenset[str] = frozenset()
    any_name: bool = False  # there may be more
    spelled: frozenset[str] | None = None  # the likely names of those, if the source gives a clue

    def may_replace(self, name: str) -> bool:
        """Whether one may stand in place of the known word of this name."""
        return self.any_name and (self.spelled is None or name in self.spelled)


@dataclass(frozen=True, slots=True)
class Vocabulary:
    functions: Mapping[str, Function]
    kits: Mapping[str, Kit]
    unread: UnreadWords = UnreadWords()


def variable(name: str, default: Value, doc: str, kind: str = "var") -> Variable:
    return Variable(name, kind, type_of(default), _as_value(default), None, doc)


def one_of(name: str, choices: Iterable[str], doc: str, kind: str = "var") -> Variable:
    """A string that is one of these, the first to begin with."""
    allowed = tuple(choices)
    return Variable(name, kind, STRING, allowed[0], None, doc, choices=allowed)


def sense(name: str, default: Value, doc: str) -> Variable:
    return variable(name, default, doc, "sense")


def event(name: str, doc: str, **payload: Value) -> Event:
    parameters = (Parameter(key, type_of(value), _as_value(value), False) for key, value in payload.items())
    return Event(name, tuple(parameters), None, doc)


def pure(call: Callable[..., Any], *names: str, doc: str = "") -> Function:
    """A function of numbers. Give `names` if it has no signature to read, or one that is not for users."""
    if not names:
        return declare(call, Role.PURE)
    parameters = tuple(Parameter(name, NUMBER) for name in names if not name.startswith("*"))
    more = NUMBER if len(parameters) < len(names) else None
    return Function(call.__name__, Role.PURE, call, parameters, NUMBER, doc, more)


def declare(
    call: Callable[..., Any], role: Role, *, name: str = "", placed: bool = False, bare: bool = False
) -> Function:
    """Describe a Python function from its signature. Raises `TypeError` if a machine cannot call it."""
    hints = typing.get_type_hints(call, include_extras=True)
    declared = list(inspect.signature(call).parameters.values())
    given = 0 if role is Role.PURE else 1 + placed
    if len(declared) < given or (given and _TYPES.get(hints.get(declared[0].name))):
        raise TypeError("its first parameter must be the actor that calls it")
    parameters, more = [], None
    for each in declared[given:]:
        if each.name not in hints or each.kind in (each.KEYWORD_ONLY, each.VAR_KEYWORD):
            raise TypeError(f"`{each.name}` must be an ordinary parameter with a type: {_TYPE_NAMES}")
        hint = hints[each.name]
        choices = typing.get_args(hint) if typing.get_origin(hint) is typing.Literal else ()
        kind, names = _read_hint(type(choices[0]) if choices else hint)
        if each.kind is each.VAR_POSITIONAL:
            more = kind
        elif each.default is each.empty:
            parameters.append(Parameter(each.name, kind, names=names, choices=choices))
        elif kind.accepts(type_of(each.default)) and isinstance(each.default, Value | int):
            parameters.append(Parameter(each.name, kind, _as_value(each.default), False, names, choices))
        else:
            raise TypeError(f"the default of `{each.name}` must be {kind}")
    result = hints.get("return", type(None))
    returns = None if result is type(None) else _read_hint(result)[0]
    if returns is None and role is Role.TRIGGER:
        raise TypeError(f"a trigger needs a return type: {_TYPE_NAMES}")
    name = name or call.__name__.lstrip("_")
    return Function(
        name, role, call, tuple(parameters), returns, inspect.getdoc(call) or "", more, placed, bare
    )


_TYPES: dict[object, Type] = {float: NUMBER, int: NUMBER, bool: BOOLEAN, str: STRING, object: UNKNOWN}
_TYPE_NAMES = "float, int, bool, str or cavort.Actor"


def _read_hint(hint: Any) -> tuple[Type, str]:
    names = ""
    if typing.get_origin(hint) is typing.Annotated:
        hint, names = typing.get_args(hint)
    if hint in _TYPES:
        return _TYPES[hint], names
    # Actor is defined above this package, so it is known by name.
    if {getattr(each, "__name__", "") for each in typing.get_args(hint) or [hint]} - {"NoneType"} == {
        "Actor"
    }:
        return ACTOR, names
    raise TypeError(f"machines have no type like `{getattr(hint, '__name__', hint)}`; use {_TYPE_NAMES}")


def _as_value(value: Value) -> Value:
    return float(value) if type(value) is int else value
