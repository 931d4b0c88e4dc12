"""Which of the parser's doubts about decimal commas stand, now that it is known what each call takes."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence

from cavort.base.diagnostics import Diagnostic
from cavort.language.decimal_commas import SplitArgument
from cavort.model.declarations import Parameter
from cavort.model.statechart import Model, Program
from cavort.model.types import NUMBER, STRING, Type

# Many write a point or a size without a space, as in `0,8, 64,32`.
_PAIRS = {
    ("x", "y"),
    ("left", "top"),
    ("right", "bottom"),
    ("width", "height"),
    ("zone_width", "zone_height"),
}


def front_end_warnings(program: Program) -> Iterator[Diagnostic]:
    for each in program.warnings:
        if not isinstance(each, SplitArgument):
            yield each
        elif each.call and _could_be_one(each.call, each.index, program.models[each.machine], program):
            yield Diagnostic(each.span, each.code, each.message, each.severity)


def _could_be_one(call: ast.Call, index: int, model: Model, program: Program) -> bool:
    """Whether the call is still right with the arguments at `index` and after it joined."""
    signature = _signature(call.func.id, model, program) if isinstance(call.func, ast.Name) else None
    if signature is None:
        return False
    parameters, more = signature
    if not more and tuple(each.name for each in parameters[index : index + 2]) in _PAIRS:
        return False
    joined = [*call.args[: index + 1], *call.args[index + 2 :]]
    named = {each.arg for each in call.keywords}
    if any(each.required and each.name not in named for each in parameters[len(joined) :]):
        return False
    moved = zip(joined[index + 1 :], parameters[index + 1 :], strict=False)
    return all(_fits(value, parameter.type) for value, parameter in moved)


def _signature(name: str, model: Model, program: Program) -> tuple[Sequence[Parameter], bool] | None:
    """The parameters of a function or an event, and whether any number of values may follow them."""
    if function := model.functions.get(name):
        return function.parameters, function.more is not None
    events = [each.events[name].parameters for each in program.models.values() if name in each.known_events]
    return (max(events, key=len), False) if events else None


def _fits(value: ast.expr, wanted: Type) -> bool:
    if isinstance(value, ast.JoinedStr | ast.Constant):
        is_text = isinstance(value, ast.JoinedStr) or isinstance(value.value, str)
        return wanted.accepts(STRING if is_text else NUMBER)
    return True
