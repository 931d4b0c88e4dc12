"""Merges a saved collection that two copies of a game have both changed. It works on the file's JSON."""

from __future__ import annotations

import json
from collections import Counter
from typing import Any

from cavort.model.statechart import Program
from cavort.session.saves.conflicts import Keep, resolve

_ABSENT = object()


def ranked_lists(program: Program) -> dict[str, int | None]:
    return {}


def merge(
    kind: str, keep: Keep, longest: int | None, before: Any, ours: Any, theirs: Any
) -> tuple[object, bool]:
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
    if keep is Keep.RANKED and all(type(each) in (int, float) for side in sides for each in side):
        directions = [
            way for way in (False, True) if all(side == sorted(side, reverse=way) for side in sides)
        ]
        if len(directions) == 1:
            added = Counter(ours) - Counter(before)
            return sorted([*theirs, *added.elements()], reverse=directions[0])[:longest], True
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
