"""A game's kits, rebuilt from source with their true declarations and with code that cannot be run."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from cavort.base.diagnostics import Span, load_error
from cavort.model import declarations
from cavort.model.annotations import is_complete
from cavort.model.declarations import CALLBACKS, Kit, KitActorType, UnreadKit, Variable
from cavort.project.static_python.annotations import read_annotation
from cavort.project.static_python.evaluator import Evaluator
from cavort.project.static_python.stand_ins import never_run, stand_in
from cavort.project.static_python.symbols import (
    Definition,
    Expression,
    Installed,
    Known,
    Module,
    Symbol,
    alternatives,
)
from cavort.runtime.faults import python_span
from cavort.runtime.kit import KitActor

_DECLARATIONS = ("var", "const", "sense", "input", "event")
_ARITHMETIC = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
# Loading a kit's hooks would run the game's code, and the others matter only to a running game.
_NOT_READ = ("doc", "package", "requires", "optional", "trace")


class _UnreadableError(Exception):
    def __init__(self, node: ast.AST, module: Module) -> None:
        super().__init__(f"{module.file}:{getattr(node, 'lineno', 1)}")


def read_kits(evaluator: Evaluator) -> Iterator[Kit]:
    """Those among the names of game.py. Raises `LoadError` for a mistake in one."""
    reader, seen = _Reader(evaluator), set()
    for symbol in list(evaluator.game.names.values()):
        for each in alternatives(symbol):
            if isinstance(each, Expression) and each.makes == "Kit" and each not in seen:
                seen.add(each)
                yield from reader.kit(each, is_sure=each is symbol)


class _Reader:
    def __init__(self, evaluator: Evaluator) -> None:
        self._follower = evaluator
        self._classes: dict[Definition, type] = {}

    def kit(self, made: Expression, is_sure: bool) -> Iterator[Kit]:
        call, module = made.node, made.module
        assert isinstance(call, ast.Call)
        name = None
        try:
            written = [*call.args[:1], *(each.value for each in call.keywords if each.arg == "name")]
            name = self._value(written[0], module) if written else None
            if not is_sure or any(isinstance(each, ast.Starred) for each in call.args):
                raise _UnreadableError(call, module)
            options = {}
            for each in call.keywords:
                if each.arg is None or each.arg in ("properties", "spawn_values"):
                    raise _UnreadableError(each.value, module)
                if each.arg in CALLBACKS:
                    options[each.arg] = self._callback(each.value, module)
                elif each.arg not in ("name", *_NOT_READ):
                    options[each.arg] = self._value(each.value, module)
            kit = _call(Kit, [name, *("" for _ in call.args[1:])], options, call, module)
            vars(kit)["span"] = _span(call, module)
            yield kit
        except _UnreadableError as where:
            if isinstance(name, str) and name.isidentifier():
                yield UnreadKit(name, f"what {where} gives is known only when it runs")
            else:
                self._follower.may_make_any_kit = True

    def _callback(self, node: ast.expr, module: Module) -> object:
        """Only whether there is one matters, so one that cannot be read is no obstacle."""
        with suppress(_UnreadableError):
            return self._value(node, module)
        return never_run

    def _value(self, node: ast.expr, module: Module) -> Any:
        match node:
            case ast.Tuple(items) | ast.List(items):
                values = [self._value(each, module) for each in items]
                return values if isinstance(node, ast.List) else tuple(values)
            case ast.Set(items):
                return _call(set, [[self._value(each, module) for each in items]], {}, node, module)
            case ast.Dict(keys, items) if all(keys):
                written = zip(filter(None, keys), items, strict=True)
                pairs = [(self._value(key, module), self._value(each, module)) for key, each in written]
                return _call(dict, [pairs], {}, node, module)
            case ast.Subscript():
                return self._type(node, module)
            case ast.BinOp(left, sign, right) if type(sign) in _ARITHMETIC:
                sides = self._value(left, module), self._value(right, module)
                if all(isinstance(each, int | float) and abs(each) < 1e100 for each in sides):
                    with suppress(ZeroDivisionError):
                        return _ARITHMETIC[type(sign)](*sides)
            case ast.Call(called):
                symbol = self._follower.lookup(module, called)
                if symbol == Installed("builtins.set") and not (node.args or node.keywords):
                    return set()
                if isinstance(symbol, Installed) and symbol.is_cavort and symbol.last in _DECLARATIONS:
                    return self._declaration(symbol.last, node, module)
            case _:
                return self._symbol(self._follower.lookup(module, node), node, module)
        raise _UnreadableError(node, module)

    def _type(self, node: ast.expr, module: Module) -> object:
        if isinstance(hint := read_annotation(node, partial(self._follower.lookup, module)), Known):
            return hint.value
        raise _UnreadableError(node, module)

    def _symbol(self, symbol: Symbol, node: ast.expr, module: Module) -> Any:
        match symbol:
            case Known(value):
                return value
            case Expression(written, home) if symbol.makes != "Kit":
                return self._value(written, home)
            case Installed(is_cavort=True, last="KitActor"):
                return KitActor
            case Definition(node=ast.ClassDef() as written):
                # Code that is not followed may have changed it.
                if symbol.is_as_written and not written.keywords and symbol not in self._follower.hidden:
                    if symbol not in self._classes:
                        self._classes[symbol] = self._class(symbol, written)
                    return self._classes[symbol]
            case Definition() if function := stand_in(symbol, self._follower):
                return function
        raise _UnreadableError(node, module)

    def _declaration(self, name: str, call: ast.Call, module: Module) -> object:
        if any(isinstance(each, ast.Starred) for each in call.args) or not all(k.arg for k in call.keywords):
            raise _UnreadableError(call, module)
        # The second argument of each is its description, which may be computed.
        arguments = ["" if at == 1 else self._value(each, module) for at, each in enumerate(call.args)]
        for each in (*call.args, *(each.value for each in call.keywords)):
            # A list that has a name may have been filled since.
            if isinstance(each, ast.Name | ast.Attribute) and self._follower.lookup(module, each) == Known(
                ()
            ):
                raise _UnreadableError(each, module)
        named = (each for each in call.keywords if each.arg != "doc" or name == "event")
        keywords = {str(each.arg): self._value(each.value, module) for each in named}
        return _call(getattr(declarations, name), arguments, keywords, call, module)

    def _class(self, definition: Definition, node: ast.ClassDef) -> type:
        module = definition.scope or definition.module
        bases = tuple(self._value(each, module) for each in node.bases)
        annotations: dict[str, object] = {}
        members: dict[str, object] = {"__annotations__": annotations}
        for line in node.body:
            match line:
                case ast.AnnAssign(ast.Name(name), _, None):
                    annotations[name] = object
                case ast.AnnAssign(ast.Name(name), _, ast.expr() as value) | ast.Assign(
                    [ast.Name(name)], value
                ):
                    members[name] = member = self._member(name, value, module)
                    is_open = isinstance(member, Variable) and not is_complete(member.type)
                    if is_open and isinstance(line, ast.AnnAssign):
                        annotations[name] = self._type(line.annotation, module)
                case ast.FunctionDef(name):
                    members[name] = never_run
                case ast.Pass() | ast.Expr(ast.Constant()):
                    pass
                case _:
                    raise _UnreadableError(line, module)
        kind = KitActorType if any(isinstance(each, KitActorType) for each in bases) else type
        made: type = _call(kind, [node.name, bases, members], {}, node, module)
        return made

    def _member(self, name: str, value: ast.expr, module: Module) -> object:
        try:
            return self._value(value, module)
        except _UnreadableError:
            if name.startswith("v_"):
                raise
            return None  # machines cannot see it


def _call(
    function: Callable[..., Any], given: list[Any], named: dict[str, Any], node: ast.AST, module: Module
) -> Any:
    """Call one of the engine's own functions, which judges the arguments as it would in a running game."""
    try:
        return function(*given, **named)
    except (TypeError, NameError) as error:
        raise load_error(_span(node, module), "python", f"{type(error).__name__}: {error}") from None


def _span(node: ast.AST, module: Module) -> Span:
    return python_span(str(module.file), getattr(node, "lineno", 0))
