"""`tr(...)`, and what may be done with the text that it gives."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from cavort.base.diagnostics import Span
from cavort.language.resolve import operators
from cavort.language.resolve.scope import type_error
from cavort.model import terms
from cavort.model.terms import Const, Expr
from cavort.model.tr_function import tr_with
from cavort.model.types import BOOLEAN, ID, STRING, TEXT

if TYPE_CHECKING:
    from cavort.language.resolve.calls import Calls

_USAGE = 'write `tr("KEY", name=value, ...)`, with a name for each value'


def tr(calls: Calls, node: ast.Call | None, span: Span) -> Expr:
    assert node
    if len(node.args) != 1:
        raise type_error(calls.span(node.args[1]) if node.args else span, _USAGE)
    key, values = calls.value(node.args[0]), {}
    if key.type == TEXT:
        raise type_error(key.span, "this is text already, so it needs no `tr`; a key is a plain string")
    key = operators.require(key, STRING, "the key")
    for each in node.keywords:
        if each.arg is None or each.arg in values:
            raise type_error(calls.span(each), f"`{each.arg}` is given twice" if each.arg else _USAGE)
        value = values[each.arg] = calls.value(each.value)
        if not any(kind.accepts(value.type) for kind in (BOOLEAN, ID)):
            message = f"`{each.arg}` must be a number, a string or text, but it is {value.type}"
            raise type_error(value.span, message)
    call = terms.Call(span, TEXT, tr_with(tuple(values)), (key, *values.values()))
    result = operators.fold(call, call.arguments, call.function.call)
    if isinstance(result, Const):
        calls.scope.project.folded_messages.append(call)
    return result
