"""Menus that never show, items that are missing, and items that cannot be told apart."""

from __future__ import annotations

from collections.abc import Iterator

from cavort.analysis.names import arguments_of, named_in
from cavort.base.diagnostics import Diagnostic, did_you_mean, warning
from cavort.model import terms
from cavort.model.control_flow import Conditions, origin_of, run_together, steps_of, variables_set_by
from cavort.model.statechart import Model


def idle_menus(model: Model) -> Iterator[Diagnostic]:
    for state in model.states:
        for term in terms.walk(state.blocks.get("enter", ())):
            if terms.built_in_name(term) == "menu":
                message = "a menu shows only on the ticks on which it is made, so the player will not see it"
                yield warning(term.span, "missing", f"{message}; move this and its items to `tick:`")


def missing_items(model: Model) -> Iterator[Diagnostic]:
    for kind, name, _ in named_in(model):
        if kind == "item":
            yield from _missing_item(model, name)


def _missing_item(model: Model, name: terms.Const) -> Iterator[Diagnostic]:
    labels = [
        argument
        for term in model.terms
        for parameter, argument in arguments_of(term)
        if parameter.names == "label"
    ]
    known = {str(each.value) for label in labels for each in terms.constants(label)}
    hint = did_you_mean(str(name.value), known)
    # A label that is worked out may come to any text, so beside one only a near miss is suspect.
    if name.value not in known and (hint or all(map(_is_constant, labels))):
        message = f"no menu of `{model.name}` has an item `{name.value}`, so this never holds"
        yield warning(name.span, "missing", message + (hint or "; add it with `menu_item`"))


def _is_constant(term: terms.Expr) -> bool:
    if isinstance(term, terms.Conditional):
        return _is_constant(term.then) and _is_constant(term.otherwise)
    return isinstance(term, terms.Const)


def duplicate_labels(model: Model) -> Iterator[Diagnostic]:
    """Only labels that `chosen` or `highlighted` asks for count: sliders, say, need none of their own."""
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
                    alike = menu.setdefault(label, [])
                    earlier = next((each for each, when in alike if run_together(when, conditions)), None)
                    if earlier and origin_of(label, model) in asked:
                        yield _diagnostic(call, earlier, label)
                    alike.append((call, conditions))
            # A label that reads this variable is another from here on.
            if isinstance(step.term, terms.Assign):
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


def _diagnostic(call: terms.Call, earlier: terms.Call, label: terms.Expr) -> Diagnostic:
    named = f"the label `{label.value}`" if isinstance(label, terms.Const) else "this label"
    where = "" if earlier.span == call.span else f", at line {earlier.span.line}"
    message = (
        f"this menu has an item with {named} already{where}, so only an `if chosen(...)` directly below "
        "each can tell them apart, and no arrow can; give each a label of its own"
    )
    return warning(call.span, "duplicate-label", message)
