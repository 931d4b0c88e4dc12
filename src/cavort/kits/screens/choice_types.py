"""The type of `menu_choice`, which is that of its value and its options."""

from __future__ import annotations

from dataclasses import replace

from cavort.base.diagnostics import load_error
from cavort.model import terms
from cavort.model.types import ID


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
    return replace(call, type=kind)
