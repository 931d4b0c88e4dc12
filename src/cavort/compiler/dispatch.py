"""Code that runs only what belongs to the active states, and only rules whose buttons are in use."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple, TypeVar

from cavort.compiler import ast_builders, layout
from cavort.compiler.ast_builders import const, name
from cavort.compiler.collections import takes_steps
from cavort.model import terms
from cavort.model.statechart import State

Item = TypeVar("Item")
Lines = list[ast.stmt]

# Up to this many alternatives are tested one after another; more are halved.
_CHAIN = 4
_MANY = 8
# Fewer button rules than this in a row are quicker to try than to look up.
_INDEX_FROM = 4
_INDEX_FAN_OUT = 8


def by_state(state: State, items: Sequence[tuple[State, Item]], emit: Callable[[list[Item]], Lines]) -> Lines:
    """Code that meets the items of active states in their order. It reads each region's leaf as a local."""
    lines: Lines = []
    for own, run in groupby(items, key=lambda item: item[0] is state):
        if own:
            lines += emit([item for _, item in run])
        elif state.layered:
            for layer, inner in groupby(run, key=lambda item: state.child_toward(item[0])):
                lines += by_state(layer, list(inner), emit)
        else:
            children: dict[State, list[tuple[State, Item]]] = {}
            for item in run:
                children.setdefault(state.child_toward(item[0]), []).append(item)
            ordered = sorted(children, key=lambda child: child.index)
            cases = [
                _Case(each, len(children[each]), by_state(each, children[each], emit)) for each in ordered
            ]
            lines += _one_of(cases) if len(cases) <= _MANY else _one_of_many(state, cases)
    return lines


class _Case(NamedTuple):
    state: State
    items: int
    body: Lines


def _one_of_many(parent: State, cases: Sequence[_Case]) -> Lines:
    """Actors mostly wait in the state with the most rules, or in one with none. Those are found at once."""
    leaf = name(layout.leaf(parent.region))
    hub = max(cases, key=lambda case: case.items)
    others = [case for case in cases if case is not hub]
    search = _one_of(others)
    if len(cases) < len(parent.children):
        inside = frozenset(index for each, _, _ in others for index in range(each.index, each.last + 1))
        search = [ast_builders.when(ast_builders.compare(leaf, "in", const(inside)), search)]
    return [ast_builders.when(ast_builders.between(leaf, hub.state.index, hub.state.last), hub.body, search)]


def _one_of(cases: Sequence[_Case]) -> Lines:
    if not cases:
        return []
    first, _, body = cases[0]
    leaf = name(layout.leaf(first.region))
    if len(cases) <= _CHAIN:
        return [
            ast_builders.when(ast_builders.between(leaf, first.index, first.last), body, _one_of(cases[1:]))
        ]
    half = len(cases) // 2
    lower = ast_builders.compare(leaf, "<", const(cases[half].state.index))
    return [ast_builders.when(lower, _one_of(cases[:half]), _one_of(cases[half:]))]


def needed_buttons(guard: terms.Expr) -> frozenset[str]:
    """Buttons of which one must be in use for the guard to hold. Empty if it can hold without any."""
    if isinstance(guard, terms.Button | terms.Buffered) and not takes_steps(guard):
        return frozenset([guard.name])
    if isinstance(guard, terms.Logic):
        if guard.operator == "and":
            # What takes steps is never skipped, or a run would differ when `why` watches it.
            free = takewhile(lambda each: not takes_steps(each), guard.operands)
            return min(filter(None, map(needed_buttons, free)), key=len, default=frozenset())
        parts = [needed_buttons(each) for each in guard.operands]
        if all(parts):
            return frozenset().union(*parts)
    return frozenset()


def by_button(rules: Sequence[tuple[frozenset[str], Lines]], in_use: Callable[[], ast.expr]) -> Lines:
    """Rules in their order. Each run of button rules becomes a tree that skips those of idle buttons."""
    lines: Lines = []
    for needs_button, grouped in groupby(rules, key=lambda rule: bool(rule[0])):
        run = list(grouped)
        if needs_button and len(run) >= _INDEX_FROM:
            lines += [ast_builders.assign("busy", in_use()), ast_builders.when(name("busy"), _index(run))]
        else:
            lines += [line for _, body in run for line in body]
    return lines


def _index(rules: Sequence[tuple[frozenset[str], Lines]]) -> Lines:
    if len(rules) <= _INDEX_FAN_OUT:
        return [line for _, body in rules for line in body]
    size = max(_INDEX_FAN_OUT, -(-len(rules) // _INDEX_FAN_OUT))
    lines: Lines = []
    for start in range(0, len(rules), size):
        part = rules[start : start + size]
        buttons = frozenset().union(*(needed for needed, _ in part))
        idle = ast_builders.call(ast_builders.attribute(const(buttons), "isdisjoint"), name("busy"))
        lines.append(ast_builders.when(ast_builders.negation(idle), _index(part)))
    return lines
