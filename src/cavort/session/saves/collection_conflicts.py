"""Merges a saved collection that two copies of a game have both changed. It works on the file's JSON."""

from __future__ import annotations

import json
from collections import Counter
from typing import Any, NamedTuple

from cavort.base.diagnostics import Span
from cavort.model import terms
from cavort.model.collections.operation import Operation
from cavort.model.statechart import Program
from cavort.model.terms import Const
from cavort.model.types import NUMBER
from cavort.session.saves.conflicts import Keep, resolve

_ABSENT = object()


class Ranking(NamedTuple):
    """How a game keeps a list of best scores or times."""

    descending: bool
    longest: int | None


def rankings(program: Program) -> dict[str, Ranking]:
    """There is none among several saved lists, since an item of one may belong to an item of another."""
    lists = [each for each in program.game.values() if each.saved and each.type.name == "list"]
    if len(lists) != 1 or lists[0].type.item != NUMBER:
        return {}
    target = terms.GameVar(Span(""), lists[0].type, lists[0].name)
    directions, lengths = set[bool](), set[int]()
    for value, _ in program.assigned_to_game(lists[0].name):
        match _operation(value):
            case "[:]", [whole, Const(value=None), Const(value=float(stop)), Const(value=None)] if stop > 0:
                value = whole
                lengths.add(int(stop))
        match _operation(value):
            case "sorted", [_, Const(value=None), Const(value=bool(descending))]:
                directions.add(descending)
            case name, _ if (
                name not in (".append", ".clear") and value != target and not isinstance(value, Const)
            ):
                return {}
    is_clear = len(directions) == 1 and len(lengths) <= 1
    return {target.name: Ranking(directions.pop(), max(lengths, default=None))} if is_clear else {}


def _operation(term: terms.Expr) -> tuple[str, list[terms.Expr]]:
    if isinstance(term, terms.Call) and isinstance(term.function, Operation):
        return term.function.name, list(term.arguments)
    return "", []


def merge(kind: str, ranking: Ranking | None, before: Any, ours: Any, theirs: Any) -> tuple[object, bool]:
    """The value to save, and whether it has all that a single copy of the game would have kept."""
    sides = before, ours, theirs
    if not all(isinstance(each, list) for each in sides):
        return ours, False
    if kind.startswith("set["):
        entries, is_whole = _merged_entries(*({json.dumps(each): True for each in side} for side in sides))
        return [json.loads(each) for each in entries], is_whole
    if kind.startswith("dict[") and all(isinstance(e, list) and len(e) == 2 for side in sides for e in side):
        entries, is_whole = _merged_entries(*({json.dumps(k): each for k, each in side} for side in sides))
        return [[json.loads(key), each] for key, each in entries.items()], is_whole
    if ranking and all(type(each) in (int, float) for side in sides for each in side):
        added = Counter(ours) - Counter(before)
        return sorted([*theirs, *added.elements()], reverse=ranking.descending)[: ranking.longest], True
    return ours, False


def _merged_entries(
    before: dict[str, Any], ours: dict[str, Any], theirs: dict[str, Any]
) -> tuple[dict[str, Any], bool]:
    merged, is_whole = {}, True
    for key in {**ours, **theirs}:
        old, mine, other = (side.get(key, _ABSENT) for side in (before, ours, theirs))
        if other not in (old, mine):
            # Of a number that neither had, such as a level's best time, nothing tells which way is on.
            mine, is_beaten = resolve(Keep.FURTHEST, None, old, mine, other)
            is_whole &= is_beaten
        if mine is not _ABSENT:
            merged[key] = mine
    return merged, is_whole
