"""`tr`, as a function of the model. Each list of names for its values makes a function of its own."""

from __future__ import annotations

from functools import cache
from typing import Any, TypeGuard

from cavort.model import terms
from cavort.model.declarations import Function, Parameter, Role
from cavort.model.maths import bounded_text
from cavort.model.types import STRING, TEXT, UNKNOWN
from cavort.model.values import LocalizedText, Message


@cache
def tr_with(names: tuple[str, ...]) -> Function:
    def tr(key: str, *values: Any) -> LocalizedText:
        # Sorted, so that the order in which they are written does not make two texts unequal.
        return bounded_text(LocalizedText((Message(key, tuple(sorted(zip(names, values, strict=True)))),)))

    parameters = Parameter("key", STRING), *(Parameter(name, UNKNOWN) for name in names)
    return Function("tr", Role.PURE, tr, parameters, TEXT)


def is_tr(term: terms.Term) -> TypeGuard[terms.Call]:
    return isinstance(term, terms.Call) and term.function.name == "tr" and term.function.role is Role.PURE
