"""The words that a game's Python gives its machines, for all that must not run it."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import FunctionType
from typing import Any

from cavort.model.declarations import UnreadWords
from cavort.project.static_python.annotations import as_type
from cavort.project.static_python.evaluator import Follower
from cavort.project.static_python.symbols import Definition, Installed, Known, Undefined, alternatives
from cavort.runtime.builtins.filters import PREFIX
from cavort.runtime.python_hooks import pixel_filter


@dataclass(frozen=True, slots=True)
class PythonSource:
    functions: list[Callable[..., Any]]  # marked stand-ins with the true signatures; they cannot be run
    unread: UnreadWords
    files: list[Path]
    uses_packages: bool  # so some words' code may be out of sight


def read_python(folder: Path) -> PythonSource:
    """Raises `LoadError` for a syntax error in game.py, or in a module of the game's that it imports."""
    follower = Follower(folder)
    follower.follow_game()
    functions, read, unread = [], set(), set(follower.maybe_marked)
    for symbol in list(follower.game.names.values()):
        if isinstance(symbol, Definition) and symbol.markers and (function := _stand_in(symbol, follower)):
            functions.append(function)
            read.add(symbol)
            continue
        for each in alternatives(symbol):
            if isinstance(each, Definition):
                follower.hidden.add(each)
            elif isinstance(each, Installed) and each.may_hold_words and "." in each.name:
                unread.add(each.last)
    names = {*unread, *(PREFIX + each for each in unread)}
    names |= {_word(each) for each in follower.hidden - read if each.markers}
    spelled = None if follower.imports_unseen_names else frozenset(follower.spelled)
    words = UnreadWords(frozenset(names), follower.may_make_any_word, spelled)
    return PythonSource(functions, words, follower.files, follower.uses_packages)


def _word(definition: Definition) -> str:
    return (PREFIX if pixel_filter in definition.markers else "") + definition.node.name


def _stand_in(definition: Definition, follower: Follower) -> Callable[..., Any] | None:
    """None unless the whole signature can be read. The engine then judges it as it would the function."""
    node = definition.node
    defaults = {name: each.value for name, each in definition.defaults.items() if isinstance(each, Known)}
    if (
        isinstance(node, ast.ClassDef)
        or not definition.is_as_written
        or defaults.keys() != definition.defaults.keys()
    ):
        return None
    parameters = [
        inspect.Parameter(each.arg, kind, default=defaults.get(each.arg, inspect.Parameter.empty))
        for each, kind in _parameters(node.args)
    ]
    needless = [each.name for each in parameters[:1]] + ["return"] * (pixel_filter in definition.markers)
    annotations: dict[str, object] = {}
    for name, written in definition.annotations.items():
        match as_type(written, partial(follower.lookup, definition.module)):
            case Known(value):
                annotations[name] = value
            case Undefined(missing) if not follower.may_make_any_word:
                annotations[name] = missing  # a bare name, which `typing` will fail to find
            case _ if name not in needless:
                return None
    line = min(each.lineno for each in (node, *node.decorator_list))
    code = _never_run.__code__.replace(co_filename=str(definition.module.file), co_firstlineno=line)
    function = FunctionType(code, {}, node.name)
    function.__doc__, function.__annotations__ = ast.get_docstring(node), annotations
    vars(function)["__signature__"] = inspect.Signature(parameters)
    for marker in definition.markers:
        marker(function)
    return function


def _parameters(args: ast.arguments) -> Iterator[tuple[ast.arg, Any]]:
    kinds = inspect.Parameter
    for group, kind in (
        (args.posonlyargs, kinds.POSITIONAL_ONLY),
        (args.args, kinds.POSITIONAL_OR_KEYWORD),
        ([args.vararg], kinds.VAR_POSITIONAL),
        (args.kwonlyargs, kinds.KEYWORD_ONLY),
        ([args.kwarg], kinds.VAR_KEYWORD),
    ):
        yield from ((each, kind) for each in group if each)


def _never_run(*_: object) -> None:
    raise RuntimeError("this game was opened without running its Python, so it cannot be played")
