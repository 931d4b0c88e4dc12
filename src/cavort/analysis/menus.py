"""Menus whose items cannot be told apart."""

from __future__ import annotations

from collections.abc import Iterator

from cavort.analysis.names import warning
from cavort.machine import terms
from cavort.machine.findings import Finding
from cavort.machine.model import Model
from cavort.machine.steps import Conditions, origin_of, run_together, steps_of


def duplicate_labels(model: Model) -> Iterator[Finding]:
    """Only labels that `chosen` or `highlighted` asks for count: sliders, say, need none of their own."""
    if not model.owns:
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
        for step in steps_of(code):
            for call in (each for each in terms.walk([step.term]) if isinstance(each, terms.Call)):
                if terms.built_in_name(call) == "menu":
                    menu = {}
                elif item := _item(call, step.conditions, model):
                    label, conditions = item
                    twins = menu.setdefault(label, [])
                    twin = next((each for each, when in twins if run_together(when, conditions)), None)
                    if twin and label in asked:
                        yield _finding(call, twin, label)
                    twins.append((call, conditions))
            if isinstance(
                step.term, terms.Assign
            ):  # a label that reads this variable is another from here on
                menu = {key: each for key, each in menu.items() if step.term.target not in terms.walk([key])}


def _item(call: terms.Call, conditions: Conditions, model: Model) -> tuple[terms.Expr, Conditions] | None:
    """Its label, and when the player can choose it. None if it is no item, or is never enabled."""
    parameters = call.function.parameters
    if not (terms.built_in_name(call) and parameters and parameters[0].names == "label"):
        return None
    for parameter, argument in zip(parameters, call.arguments, strict=False):
        if parameter.name == "enabled":
            if not isinstance(argument, terms.Const):
                conditions |= {argument}
            elif not argument.value:
                return None
    return origin_of(call.arguments[0], model), conditions


def _finding(call: terms.Call, twin: terms.Call, label: terms.Expr) -> Finding:
    named = f"the label `{label.value}`" if isinstance(label, terms.Const) else "this label"
    where = "" if twin.place == call.place else f", at line {twin.place.line}"
    message = (
        f"this menu has an item with {named} already{where}, so only an `if chosen(...)` directly below "
        "each can tell them apart, and no arrow can; give each a label of its own"
    )
    return warning(call.place, "duplicate-label", message)
