"""A route may have either of two types, which the signature of `patrol` cannot say."""

from __future__ import annotations

from cavort.base.diagnostics import Diagnostic
from cavort.kits.steering.actions import patrol
from cavort.kits.steering.waypoints import ROUTE_FORMS
from cavort.model import terms
from cavort.model.statechart import Program
from cavort.model.types import NUMBER, STRING, list_of


def errors(program: Program) -> list[Diagnostic]:
    routes = {
        term.arguments[0].span: term.arguments[0].type
        for model in program.models.values()
        for term in model.terms
        if isinstance(term, terms.Call) and term.function.call is patrol
    }
    return [
        Diagnostic(span, "type", f"`route` must be {ROUTE_FORMS}, but it is {kind}")
        for span, kind in routes.items()
        if not (STRING.accepts(kind) or list_of(list_of(NUMBER)).accepts(kind))
    ]
