"""`saved var`, `slot var` and `kept var`, and `slot(n).NAME`."""

from __future__ import annotations

import ast
from collections.abc import Iterable, MutableMapping
from dataclasses import replace
from typing import TYPE_CHECKING

from cavort.base.diagnostics import Diagnostic, Span, did_you_mean, load_error
from cavort.language.resolve import operators
from cavort.language.resolve.scope import Scope, type_error
from cavort.language.syntax import Name
from cavort.model import terms
from cavort.model.contents import innermost
from cavort.model.declarations import Variable
from cavort.model.saves import is_built_in
from cavort.model.types import NUMBER, STRING

if TYPE_CHECKING:
    from cavort.language.resolve.expressions import Expressions

SLOT_USAGE = "name one of the slot's variables, as in `slot(1).gold`"
_CANNOT_BE_STORED = {
    "actor": "an actor cannot be saved; hold a number or a string that stands for it",
    "text": "translated text cannot be saved; hold its key as a string, and call `tr` where it is drawn",
    "row": "a row cannot be saved, since its table may be edited; hold its key, and look the row up",
}


def mark_stored(
    variables: MutableMapping[str, Variable], marks: Iterable[tuple[str, Name]], errors: list[Diagnostic]
) -> None:
    """Each mark is the word before a `var`. A machine that declares its base's again leaves it `kept`."""
    for word, name in marks:
        if found := variables.get(name.text):
            variables[name.text] = replace(
                found, saved=word == "saved", slot=word == "slot", kept=word == "kept"
            )
            if message := _CANNOT_BE_STORED.get(innermost(found.type).name):
                errors.append(Diagnostic(name.span, "type", message))


def is_slot(scope: Scope, name: str) -> bool:
    """Whether a call of this name is the engine's `slot`."""
    if name != "slot" or name in scope.work.defs or name in scope.project.unread.names:
        return False
    return is_built_in(scope.model, name)


def slot_variable(resolver: Expressions, node: ast.Attribute, span: Span) -> terms.Expr | None:
    """None if this is no `slot(n).NAME`."""
    scope, call = resolver.scope, node.value
    if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and is_slot(scope, call.func.id)):
        return None
    variable = scope.project.game.get(node.attr)
    if not (variable and variable.slot):
        if scope.project.unread.may_replace("slot"):
            return None
        if node.attr in scope.project.doubtful:
            raise scope.project.unknown(span, "game value", node.attr, ())
        known = [name for name, each in scope.project.game.items() if each.slot]
        hint = "" if variable else did_you_mean(node.attr, known)
        hint = hint or f"; declare it in the `game:` block as `slot var {node.attr} = ...`"
        raise load_error(span, "unknown-name", f"there is no `slot var {node.attr}`{hint}")
    given = [*call.args, *(each.value for each in call.keywords)]
    if len(given) != 1 or any(each.arg != "number" for each in call.keywords):
        raise type_error(resolver.span(call), f"write `slot(NUMBER).{node.attr}`")
    number = operators.require(resolver.value(given[0]), NUMBER, "a slot's number")
    arguments = number, terms.Const(span, STRING, variable.name)
    return terms.Call(span, variable.type, scope.model.functions["slot"], arguments)
