"""Ids, such as a menu's `cursor`. One may be a number, a string or text, so only a run tells if it fits."""

from __future__ import annotations

from functools import cache
from typing import Any

from cavort.model import terms
from cavort.model.declarations import Function, Parameter, Role
from cavort.model.maths import MachineError
from cavort.model.types import ID, Type, spell, type_of


def narrowed(value: terms.Expr, wanted: Type) -> terms.Expr:
    """An id, or a collection of them, as the type that is wanted. Any other value stays as it is."""
    if value.type.holds(ID) and value.type.accepts(wanted) and not wanted.accepts(value.type):
        return terms.Call(value.span, wanted, _narrowing(wanted), (value,))
    return value


@cache
def _narrowing(wanted: Type) -> Function:
    def narrow(value: object) -> object:
        _require(value, wanted)
        return value

    # It has no name, since it is not written.
    return Function("", Role.PURE, narrow, (Parameter("id", ID),), wanted)


def _require(value: Any, wanted: Type) -> None:
    if wanted.item:
        for each in value.values() if wanted.key else value:
            _require(each, wanted.item)
    elif not wanted.accepts(kind := type_of(value)):
        found = f"the id `{spell(value)}` is {kind}" if value != "" else "the menu has no items"
        raise MachineError(f"{found}, and {wanted} is needed here; test it first, with `==` or `in`")
