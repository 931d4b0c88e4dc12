"""Functions that have the signatures of a game's own, but none of their code."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable, Iterator
from functools import partial
from types import FunctionType
from typing import Any

from cavort.project.static_python.annotations import as_type
from cavort.project.static_python.evaluator import Evaluator
from cavort.project.static_python.symbols import Definition, Known, Undefined
from cavort.runtime.python_hooks import pixel_filter


def stand_in(definition: Definition, evaluator: Evaluator) -> Callable[..., Any] | None:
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
        match as_type(written, partial(evaluator.lookup, definition.module)):
            case Known(value):
                annotations[name] = value
            case Undefined(missing) if not evaluator.may_make_any_word:
                annotations[name] = missing  # a bare name, which `typing` will fail to find
            case _ if name not in needless:
                return None
    line = min(each.lineno for each in (node, *node.decorator_list))
    code = never_run.__code__.replace(co_filename=str(definition.module.file), co_firstlineno=line)
    function = FunctionType(code, {}, node.name)
    function.__doc__, function.__annotations__ = ast.get_docstring(node), annotations
    vars(function)["__signature__"] = inspect.Signature(parameters)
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


def never_run(*_: object) -> None:
    raise RuntimeError("this game was opened without running its Python, so it cannot be played")
