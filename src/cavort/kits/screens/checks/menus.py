"""Menus that never show, items that are missing, and items that cannot be told apart."""

from __future__ import annotations

from collections.abc import Iterator

from cavort.analysis.names import named_in
from cavort.base.diagnostics import Diagnostic, did_you_mean, warning
from cavort.kits.screens.item_ids import argument_of, asked_id, item_id, may_be
from cavort.model import terms
from cavort.model.control_flow import Conditions, origin_of, run_together, steps_of, variables_set_by
from cavort.model.statechart import Model, Program
from cavort.model.types import spell

_TRIGGERS = "chosen", "highlighted"


def idle_menus(model: Model) -> Iterator[Diagnostic]:
    for state in model.states:
        for term in terms.walk(state.blocks.get("enter", ())):
            if terms.built_in_name(term) == "menu":
                message = "a menu shows only on the ticks on which it is made, so the player will not see it"
                yield warning(term.span, "missing", f"{message}; move this and its items to `tick:`")


def missing_items(model: Model, program: Program) -> Iterator[Diagnostic]:
    for kind, name, _ in named_in(model):
        if kind == "item":
            yield from _missing_item(model, program, name)


def _missing_item(model: Model, program: Program, name: terms.Const) -> Iterator[Diagnostic]:
    items = [(term, id) for term in model.terms if isinstance(term, terms.Call) and (id := item_id(term))]
    written = [each.value for _, id in items for each in terms.constants(id)]
    if name.value in written:
        return
    shown, hint = spell(name.value), ""
    if isinstance(name.value, str):
        hint = did_you_mean(shown, (each for each in written if isinstance(each, str)))
    # An id that is worked out may come to much, so beside one only a near miss is suspect.
    computed = [id for _, id in items if may_be(id, name.value)]
    if computed and (not hint or any(map(_has_fixed_start, computed)) or _is_held(name.value, program)):
        return
    if any(
        isinstance(call.arguments[0], terms.Const) and may_be(call.arguments[0], name.value)
        for call, _ in items
    ):
        hint = "; the item with this label has an `id=`, and goes by that"
    elif shown in map(spell, written):
        hint = "; a number and a string are different ids"
    message = f"no menu of `{model.name}` has an item `{shown}`, so this never holds"
    yield warning(name.span, "missing", message + (hint or "; add it with `menu_item`"))


def _has_fixed_start(id: terms.Expr) -> bool:
    return not may_be(id, "")


def _is_held(value: object, program: Program) -> bool:
    """Whether a collection or a data table has it, so that a loop may make an item of it."""
    models = program.models.values()
    variables = (*program.game.values(), *(each for model in models for each in model.variables.values()))
    found: list[object] = [each.default for each in variables]
    for term in (term for model in models for term in model.terms if not asked_id(term, *_TRIGGERS)):
        found += (each.value for each in term.children() if isinstance(each, terms.Const))
    while found:
        if (each := found.pop()) == value:
            return True
        if isinstance(each, tuple | dict):
            found += [*each, *(each.values() if isinstance(each, dict) else ())]
    return False


def duplicate_labels(model: Model) -> Iterator[Diagnostic]:
    """Only ids that `chosen` or `highlighted` asks for count: sliders, say, need none of their own."""
    asked = {origin_of(id, model) for term in model.terms if (id := asked_id(term, *_TRIGGERS))}
    for state in (each for each in model.states if asked and each.blocks.get("tick")):
        # An inner state's items join the menu of a state around it.
        code = [term for each in reversed(list(state.outward())) for term in each.blocks.get("tick", ())]
        menu: dict[terms.Expr, list[tuple[terms.Call, Conditions]]] = {}
        steps = steps_of(code)
        # Where a turn of a loop may end early, what runs together is not known.
        unsure = {each.turn for each in terms.walk(code) if isinstance(each, terms.For) and _may_stop(each)}
        changed = variables_set_by(steps)
        for step in steps:
            for call in (each for each in terms.walk([step.term]) if isinstance(each, terms.Call)):
                if terms.built_in_name(call) == "menu":
                    menu = {}
                elif (given := item_id(call)) and (
                    conditions := _when_enabled(call, step.conditions)
                ) is not None:
                    id = origin_of(given, model, changed)
                    is_sure = unsure.isdisjoint(test for test, _, _ in conditions)
                    alike = menu.setdefault(id, []) if is_sure else []
                    earlier = next((each for each, when in alike if run_together(when, conditions)), None)
                    if earlier and origin_of(id, model) in asked:
                        yield _diagnostic(call, earlier, id)
                    alike.append((call, conditions))
            # An id that reads this variable is another from here on.
            if isinstance(step.term, terms.Assign):
                menu = {key: each for key, each in menu.items() if step.term.target not in terms.walk([key])}


def repeated_labels(model: Model) -> Iterator[Diagnostic]:
    """Items that each turn of a loop makes alike, if an arrow asks for them."""
    rules = terms.walk(rule.guard for rule in model.rules)
    asked = {origin_of(id, model) for term in rules if (id := asked_id(term, *_TRIGGERS))}
    for loop in (each for each in model.terms if asked and isinstance(each, terms.For)):
        turns = loop.source.value if isinstance(loop.source, terms.Const) else ()
        if _may_stop(loop) or not (isinstance(turns, tuple | dict) and len(turns) > 1):
            continue
        for call in terms.walk(each.term for each in steps_of(loop.body) if not each.conditions):
            if not (isinstance(call, terms.Call) and (given := item_id(call))):
                continue
            id = origin_of(given, model)
            if (
                isinstance(id, terms.Const)
                and id in asked
                and _when_enabled(call, frozenset()) == frozenset()
            ):
                yield _diagnostic(call, call, id)


def _may_stop(loop: terms.For) -> bool:
    return any(isinstance(each, terms.Break | terms.Continue) for each in terms.walk(loop.body))


def _when_enabled(call: terms.Call, conditions: Conditions) -> Conditions | None:
    """When the player can choose the item. None if it is never enabled."""
    enabled = argument_of(call, "enabled")
    if isinstance(enabled, terms.Const):
        return conditions if enabled.value else None
    return conditions | {(enabled, 0, True)} if enabled else conditions


def _diagnostic(call: terms.Call, earlier: terms.Call, id: terms.Expr) -> Diagnostic:
    what = "id" if argument_of(call, "id") else "label"
    named = f"the {what} `{spell(id.value)}`" if isinstance(id, terms.Const) else f"this {what}"
    where = "" if earlier.span == call.span else f", at line {earlier.span.line}"
    message = (
        f"this menu has an item with {named} already{where}, so only an `if chosen(...)` directly below "
        "each can tell them apart, and no arrow can; give each an `id=` of its own"
    )
    return warning(call.span, "duplicate-label", message)
