"""Changes to a copy of a collection that nothing reads afterwards. In Python they reach the original."""

from __future__ import annotations

from collections.abc import Iterable

from cavort.base.diagnostics import Diagnostic, warning
from cavort.model import terms
from cavort.model.statechart import Model


def lost_changes(model: Model) -> list[Diagnostic]:
    if not any(map(_is_change, model.terms)):
        return []
    lost: list[terms.Assign] = []
    blocks = [rule.actions for rule in model.rules]
    for block in blocks + [block for state in model.states for block in state.blocks.values()]:
        _needed_before(block, set(), set(), lost)
    # Of several changes to one copy, the first is enough.
    first = {each.target.name: each for each in lost}
    in_loops = terms.loop_names(model.terms)
    return [_warning(each, each.target.name in in_loops) for each in first.values()]


def _warning(change: terms.Assign, is_item: bool) -> Diagnostic:
    name = change.target.name.rpartition("_")[0]
    cure = (
        "go through the indexes or keys, and change the item in its collection, as in `grid[i].append(0)`"
        if is_item
        else "change the variable that it came from, or assign it back"
    )
    message = f"`{name}` is a copy that nothing reads afterwards, so this change is lost"
    return warning(change.span, "unused", f"{message}; {cure}")


def _is_change(term: terms.Term) -> bool:
    """To a local collection. The statement that first names one has the span of that name."""
    return (
        isinstance(term, terms.Assign)
        and isinstance(term.target, terms.Local)
        and term.target.type.item is not None
        and term.span != term.target.span
    )


def _read(parts: Iterable[terms.Term]) -> set[str]:
    return {each.name for each in terms.walk(parts) if isinstance(each, terms.Local)}


def _needed_before(
    block: terms.Block, after: set[str], after_jump: set[str], lost: list[terms.Assign] | None
) -> set[str]:
    """The locals whose values may still be read when the block starts. This is liveness analysis."""
    needed = set(after)
    for place, line in reversed(list(enumerate(block))):
        match line:
            case terms.Assign(target=terms.Local(name=name)):
                # `let card = deck.pop()` first names the item, and is of use even if the rest is not.
                above = block[place - 1] if place else None
                gives_item = isinstance(above, terms.Assign) and above.target.name.startswith("popped_")
                is_lost = _is_change(line) and name not in needed and not gives_item
                if is_lost and lost is not None:
                    lost.append(line)
                needed.discard(name)
                needed |= _read([line.value]) - ({name} if is_lost else set())
            case terms.If():
                bodies = [line.otherwise, *(each.body for each in reversed(line.branches))]
                needed = _read(each.test for each in line.branches).union(
                    *[_needed_before(each, needed, after_jump, lost) for each in bodies]
                )
            case terms.For():
                own = {each.name for each in terms.names_of(line.target)}
                needed |= _needed_before(line.body, needed, needed, None) - own
                if lost is not None:
                    _needed_before(line.body, needed, needed, lost)
                needed |= _read([line.source])
            case terms.Break() | terms.Continue():
                needed = set(after_jump)
            case _:
                needed |= _read([line])
    return needed
