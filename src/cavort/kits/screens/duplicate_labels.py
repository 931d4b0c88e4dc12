"""Items that share an id: whether a machine's handlers tell them apart by where they are written."""

from __future__ import annotations

import builtins
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from cavort.base.diagnostics import Diagnostic
from cavort.kits.screens.item_ids import asked_id, item_id, may_be
from cavort.kits.screens.menu import ItemId
from cavort.model import terms
from cavort.model.control_flow import origin_of
from cavort.model.statechart import Model, State
from cavort.model.types import spell


class _Mention(NamedTuple):
    """An item, or a question about one."""

    call: terms.Term
    id: terms.Expr
    is_item: bool
    loop: terms.For | None  # the innermost that it is in


@lru_cache(maxsize=64)
def handled_in_place(model: Model, state: State, trigger: str, id: ItemId) -> bool:
    """Whether each `trigger` in `tick:` stands below an item of its own, and none is shared by several."""
    code = (term for each in model.beside(state) for term in each.blocks.get("tick", ()))
    items: list[_Mention] = []
    handlers = 0
    for is_item, run in groupby(_mentions(model, code, trigger, id), lambda each: each.is_item):
        if is_item:
            items = list(run)
        elif items:
            asked, last, made = list(run), items[-1], [each.id for each in items]
            if len(items) > 1 and ({each.id for each in asked} != {last.id} or made.count(last.id) > 1):
                return False
            # In the item's loop, one handler stands for one at each turn. Outside, it serves them all.
            if last.loop and not any(each is asked[0].call for each in terms.walk(last.loop.body)):
                return False
            handlers += 2 if last.loop else 1
    return handlers > 1


def clash(model: Model, state: State, id: ItemId) -> Diagnostic | None:
    """The warning for a menu that has the id twice, if handlers for different items all take a choice."""
    states = model.beside(state)
    ticks = [term for each in states for term in each.blocks.get("tick", ())]
    rules = [term for each in states for rule in each.rules for term in (rule.guard, *rule.actions)]
    mentions = list(_mentions(model, ticks, "chosen", id))
    items = [each for each in mentions if each.is_item]
    shared = [] if handled_in_place(model, state, "chosen", id) else [m for m in mentions if not m.is_item]
    asked = {each.id for each in (*shared, *_mentions(model, rules, "chosen", id))}
    are_several = len({each.id for each in items}) > 1 or any(each.loop for each in items)
    if not are_several or (max(len(shared), len(asked)) < 2 and not any(each.loop for each in shared)):
        return None  # ids that are written alike are the checker's business, and one handler is no clash
    message = (
        f"two items of this menu have come to be named `{spell(id)}`, so `chosen` cannot tell which the "
        "player meant; give each an `id=` of its own"
    )
    computed = [each for each in items if not isinstance(each.id, terms.Const)]
    return Diagnostic((computed or items)[-1].call.span, "duplicate-label", message, "warning")


def _mentions(model: Model, code: Iterable[terms.Term], trigger: str, id: ItemId) -> Iterator[_Mention]:
    inside = list(terms.walk(code))
    outer_first = (each for each in inside if isinstance(each, terms.For))
    loops = {builtins.id(each): loop for loop in outer_first for each in terms.walk(loop.body)}
    for term in inside:
        item = item_id(term)
        if (given := item or asked_id(term, trigger)) and may_be(written := origin_of(given, model), id):
            yield _Mention(term, written, item is not None, loops.get(builtins.id(term)))
