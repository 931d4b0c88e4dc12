"""Items that share a label: whether a machine's handlers tell them apart by where they are written."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from cavort.base.diagnostics import Diagnostic
from cavort.model import terms
from cavort.model.control_flow import origin_of
from cavort.model.statechart import Model, State


class _Mention(NamedTuple):
    """An item, or a question about one."""

    call: terms.Call
    label: terms.Expr
    is_item: bool


@lru_cache(maxsize=64)
def handled_in_place(model: Model, state: State, trigger: str, label: str) -> bool:
    """Whether each `trigger` in `tick:` stands below an item of its own, and none is shared by several."""
    code = (term for each in model.beside(state) for term in each.blocks.get("tick", ()))
    items: list[terms.Expr] = []
    handlers = 0
    for is_item, run in groupby(_mentions(model, code, trigger, label), lambda each: each.is_item):
        labels = [each.label for each in run]
        if is_item:
            items = labels
        elif len(items) > 1 and (set(labels) != {items[-1]} or items.count(items[-1]) > 1):
            return False
        else:
            handlers += bool(items)
    return handlers > 1


def clash(model: Model, state: State, label: str) -> Diagnostic | None:
    """The warning for a menu that has the label twice, if handlers for different items all take a choice."""
    states = model.beside(state)
    ticks = [term for each in states for term in each.blocks.get("tick", ())]
    rules = [term for each in states for rule in each.rules for term in (rule.guard, *rule.actions)]
    mentions = list(_mentions(model, ticks, "chosen", label))
    items = [each for each in mentions if each.is_item]
    shared = [] if handled_in_place(model, state, "chosen", label) else [m for m in mentions if not m.is_item]
    asked = {each.label for each in (*shared, *_mentions(model, rules, "chosen", label))}
    if len({each.label for each in items}) < 2 or max(len(shared), len(asked)) < 2:
        return None  # labels that are written alike are the checker's business, and one handler is no clash
    message = (
        f"two items of this menu have come to be named `{label}`, so `chosen` cannot tell which the player "
        "meant; number the labels, or put each item's `if chosen(...)` directly below it"
    )
    computed = [each for each in items if not isinstance(each.label, terms.Const)]
    return Diagnostic((computed or items)[-1].call.span, "duplicate-label", message, "warning")


def _mentions(model: Model, code: Iterable[terms.Term], trigger: str, label: str) -> Iterator[_Mention]:
    for term in terms.walk(code):
        if isinstance(term, terms.Call) and terms.built_in_name(term) and term.arguments:
            is_item = any(each.names == "label" for each in term.function.parameters)
            if is_item or term.function.name == trigger:
                written = origin_of(term.arguments[0], model)
                if re.fullmatch(_pattern(written), label, re.DOTALL):
                    yield _Mention(term, written, is_item)


def _pattern(term: terms.Expr) -> str:
    """Matches all that the term may come to."""
    match term:
        case terms.Const(value=str(text)):
            return re.escape(text)
        case terms.Conditional():
            return f"(?:{_pattern(term.then)}|{_pattern(term.otherwise)})"
        case terms.Text() if not any(term.formats[:1]) and isinstance(term.parts[0], terms.Const):
            return f"{_pattern(term.parts[0])}.*"
    return ".*"
