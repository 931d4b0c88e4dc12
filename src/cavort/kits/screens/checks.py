"""Menus whose items cannot be told apart."""

from __future__ import annotations

from collections.abc import Iterator

from cavort.analysis.names import warning
from cavort.base.diagnostics import Diagnostic
from cavort.model import terms
from cavort.model.control_flow import Conditions, origin_of, run_together, steps_of, variables_set_by
from cavort.model.statechart import Model


def duplicate_labels(model: Model) -> Iterator[Diagnostic]:
    """Only labels that `chosen` or `highlighted` asks for count: sliders, say, need none of their own."""
    if not model.owns_scenes:
        return
    asked = {
        origin_of(term.arguments[0], model)
        for term in model.terms
        if isinstance(term, terms.Call) and terms.built_in_name(term) in ("chosen", "highlighted")
    }
    for state in (each for each in model.states if asked and each.blocks.get("tick")):
        # An inner state's items join the menu of a state around it.
        code = [term for each in reversed(list(state.outward())) for term in each.blocks.get("tick", ())]
        menu: dict[terms.Expr, list[tuple[terms.Call, Conditions]]] = {}
        steps = steps_of(code)
        changed = variables_set_by(steps)
        for step in steps:
            for call in (each for each in terms.walk([step.term]) if isinstance(each, terms.Call)):
                if terms.built_in_name(call) == "menu":
                    menu = {}
                elif (conditions := _when_enabled(call, step.conditions)) is not None:
                    label = origin_of(call.arguments[0], model, changed)
                    twins = menu.setdefault(label, [])
                    twin = next((each for each, when in twins if run_together(when, conditions)), None)
                    if twin and origin_of(label, model) in asked:
                        yield _diagnostic(call, twin, label)
                    twins.append((call, conditions))
            if isinstance(
                step.term, terms.Assign
            ):  # a label that reads this variable is another from here on
                menu = {key: each for key, each in menu.items() if step.term.target not in terms.walk([key])}


def _when_enabled(call: terms.Call, conditions: Conditions) -> Conditions | None:
    """When the player can choose the item. None if it is no item, or is never enabled."""
    parameters = call.function.parameters
    if not (terms.built_in_name(call) and parameters and parameters[0].names == "label"):
        return None
    for parameter, argument in zip(parameters, call.arguments, strict=False):
        if parameter.name == "enabled":
            if not isinstance(argument, terms.Const):
                conditions |= {(argument, 0, True)}
            elif not argument.value:
                return None
    return conditions


def _diagnostic(call: terms.Call, twin: terms.Call, label: terms.Expr) -> Diagnostic:
    named = f"the label `{label.value}`" if isinstance(label, terms.Const) else "this label"
    where = "" if twin.span == call.span else f", at line {twin.span.line}"
    message = (
        f"this menu has an item with {named} already{where}, so only an `if chosen(...)` directly below "
        "each can tell them apart, and no arrow can; give each a label of its own"
    )
    return warning(call.span, "duplicate-label", message)
