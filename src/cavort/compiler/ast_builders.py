"""Short ways to build Python syntax trees."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import Any

_LOAD = ast.Load()
_COMPARISONS = {
    "==": ast.Eq,
    "!=": ast.NotEq,
    "<": ast.Lt,
    "<=": ast.LtE,
    ">": ast.Gt,
    ">=": ast.GtE,
    "in": ast.In,
}
_OPERATORS = {"+": ast.Add, "-": ast.Sub, "*": ast.Mult, "/": ast.Div, "//": ast.FloorDiv, "%": ast.Mod}
_OPERATORS |= {"&": ast.BitAnd, "|": ast.BitOr}


def const(value: Any) -> ast.expr:
    return ast.Constant(value)


def name(identifier: str) -> ast.Name:
    return ast.Name(identifier, _LOAD)


def attribute(owner: ast.expr | str, member: str) -> ast.Attribute:
    return ast.Attribute(name(owner) if isinstance(owner, str) else owner, member, _LOAD)


def slot(member: str) -> ast.Attribute:
    """A slot of the running actor."""
    return attribute("a", member)


def local(identifier: str) -> ast.Name:
    """What holds a `Local` term."""
    return name(f"l_{identifier}")


def meter() -> ast.expr:
    """What counts the running actor's steps."""
    return item(attribute("w", "steps"), name("a"))


def metered(method: str, *arguments: ast.expr) -> ast.expr:
    return call(attribute(meter(), method), *arguments)


def item(owner: ast.expr, key: ast.expr) -> ast.Subscript:
    return ast.Subscript(owner, key, _LOAD)


def call(function: ast.expr | str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(name(function) if isinstance(function, str) else function, list(arguments), [])


def compare(left: ast.expr, operator: str, right: ast.expr) -> ast.expr:
    return ast.Compare(left, [_COMPARISONS[operator]()], [right])


def between(value: ast.expr, first: int, last: int) -> ast.expr:
    if first == last:
        return compare(value, "==", const(first))
    return ast.Compare(const(first), [ast.LtE(), ast.LtE()], [value, const(last)])


def binary(left: ast.expr, operator: str, right: ast.expr) -> ast.expr:
    return ast.BinOp(left, _OPERATORS[operator](), right)


def negation(test: ast.expr) -> ast.expr:
    return ast.UnaryOp(ast.Not(), test)


def all_of(tests: Sequence[ast.expr]) -> ast.expr:
    return tests[0] if len(tests) == 1 else ast.BoolOp(ast.And(), list(tests))


def any_of(tests: Sequence[ast.expr]) -> ast.expr:
    return tests[0] if len(tests) == 1 else ast.BoolOp(ast.Or(), list(tests))


def assign(target: ast.expr | str, value: ast.expr) -> ast.stmt:
    return ast.Assign([stored(name(target) if isinstance(target, str) else target)], value)


def stored(target: ast.expr) -> ast.expr:
    assert isinstance(target, ast.Name | ast.Attribute | ast.Subscript)
    target.ctx = ast.Store()
    return target


def when(test: ast.expr, body: Sequence[ast.stmt], otherwise: Sequence[ast.stmt] = ()) -> ast.stmt:
    return ast.If(test, list(body) or [ast.Pass()], list(otherwise))


def together(body: Sequence[ast.stmt]) -> ast.stmt:
    """Several statements as one. Python compiles the test away."""
    return when(const(True), body)


def once(body: Sequence[ast.stmt]) -> ast.stmt:
    """A block that `break` leaves. It keeps a long list of alternatives flat, and costs nothing."""
    return ast.While(const(True), [*body, ast.Break()], [])


def for_each_actor(body: Sequence[ast.stmt]) -> ast.stmt:
    return ast.For(stored(name("a")), name("actors"), list(body) or [ast.Pass()], [])


def function(title: str, parameters: Sequence[str], body: Sequence[ast.stmt]) -> ast.stmt:
    arguments = ast.arguments([], [ast.arg(each) for each in parameters], None, [], [], None, [])
    definition: dict[str, Any] = {"name": title, "args": arguments, "body": list(body) or [ast.Pass()]}
    return ast.FunctionDef(**definition, decorator_list=[])
