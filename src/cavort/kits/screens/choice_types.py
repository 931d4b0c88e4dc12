"""The type of `menu_choice`, which is that of its value and its options."""

from __future__ import annotations

from dataclasses import replace

from cavort.base.diagnostics import load_error
from cavort.model import terms
from cavort.model.types import ID

_LABELS = 3  # its place among the parameters


def typed_by_value(call: terms.Call) -> terms.Call:
    kind, options = call.arguments[1].type, call.arguments[len(call.function.parameters) :]
    for option in options:
        given = option.type
        if given.name == "list" and given.item:
            if len(options) > 1:
                raise load_error(
                    option.span, "type", "give the options one by one, or as one list; `+` joins lists"
                )
            given = given.item
        if ID.accepts(given) and given.accepts(kind) and not kind.accepts(given):
            kind = given  # a string fits where text is wanted
        elif not kind.accepts(given):
            is_other = option.type.item and option.type.name != "list"
            hint = "; `sorted(...)` or a comprehension makes a list of it" if is_other else ""
            message = f"like the value, each option must be {kind}, but this is {option.type}{hint}"
            raise load_error(option.span, "type", message)
    labels = _written_length(call.arguments[_LABELS])
    count = _written_length(options[0]) if options and options[0].type.item else len(options)
    if labels and count and labels != count:
        raise load_error(call.arguments[_LABELS].span, "type", miscounted(labels, count))
    return replace(call, type=kind)


def miscounted(labels: int, options: int) -> str:
    return f"`labels` needs one label for each option, which makes {options}, but it has {labels}"


def _written_length(items: terms.Expr) -> int | None:
    if isinstance(items, terms.Const) and isinstance(items.value, tuple):
        return len(items.value)
    return len(items.parts) if isinstance(items, terms.Collection) else None
