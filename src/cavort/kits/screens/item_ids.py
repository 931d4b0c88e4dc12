"""The ids of menus' items, as far as a machine's text tells."""

from __future__ import annotations

from cavort.model import terms
from cavort.model.types import UNKNOWN, type_of


def argument_of(call: terms.Call, name: str) -> terms.Expr | None:
    pairs = zip(call.function.parameters, call.arguments, strict=False)
    given = next((argument for parameter, argument in pairs if parameter.name == name), None)
    return None if isinstance(given, terms.Const) and given.value is None else given


def item_id(term: terms.Term) -> terms.Expr | None:
    """What the item goes by, if the term makes one."""
    if not (isinstance(term, terms.Call) and terms.built_in_name(term)):
        return None
    is_item = any(each.names == "label" for each in term.function.parameters[:1])
    return argument_of(term, "id") or term.arguments[0] if is_item else None


def asked_id(term: terms.Term, *triggers: str) -> terms.Expr | None:
    """The id that it asks about, if the term is one of these triggers."""
    is_asked = isinstance(term, terms.Call) and terms.built_in_name(term) in triggers
    return argument_of(term, "label") if isinstance(term, terms.Call) and is_asked else None


def may_be(term: terms.Expr, id: object) -> bool:
    match term:
        case terms.Const():
            return term.value == id
        case terms.Conditional():
            return may_be(term.then, id) or may_be(term.otherwise, id)
        case terms.Text() if isinstance(id, float):
            return False
        case terms.Text(parts=[terms.Const(value=str(start)), *_], formats=["", *_]) if isinstance(id, str):
            return id.startswith(start)
    return term.type == UNKNOWN or term.type.accepts(type_of(id))
