"""Ids, such as a menu's `cursor`. One may be a number, a string or text, so only a run tells if it fits."""

from __future__ import annotations

from cavort.model import terms
from cavort.model.declarations import Function, Parameter, Role
from cavort.model.maths import MachineError
from cavort.model.types import ID, NUMBER, STRING, TEXT, Type, spell, type_of


def _narrowing(wanted: Type) -> Function:
    def narrow(id: object) -> object:
        if not wanted.accepts(kind := type_of(id)):
            found = f"the id `{spell(id)}` is {kind}" if id != "" else "there is no item, so the id is empty"
            raise MachineError(f"{found}, and {wanted} is needed here; test it first, with `==` or `in`")
        return id

    # It has no name, since it is not written.
    return Function("", Role.PURE, narrow, (Parameter("id", ID),), wanted)


_NARROWINGS = {each: _narrowing(each) for each in (NUMBER, STRING, TEXT)}


def narrowed(value: terms.Expr, wanted: Type) -> terms.Expr:
    """An id as the type that is wanted, with a fault if it has another. Any other value stays as it is."""
    if value.type == ID and wanted in _NARROWINGS:
        return terms.Call(value.span, wanted, _NARROWINGS[wanted], (value,))
    return value
