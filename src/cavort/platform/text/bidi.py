"""The order of a line that mixes directions: Unicode's algorithm (UAX #9), less embeddings and isolates."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar

from cavort.base.text_direction import is_right_to_left

T = TypeVar("T")

_OPENING, _CLOSING = "([{（［｛", ")]}）］｝"
MIRRORED = str.maketrans("()[]{}<>«»‹›", ")(][}{><»«›‹")
_KNOWN = frozenset(("L", "R", "AL", "EN", "AN", "ES", "ET", "CS"))


def levels(letters: Sequence[str]) -> list[int]:
    """For each cluster of a line, an even number if it runs from left to right, and else an odd one."""
    kinds = [unicodedata.bidirectional(each[0]) for each in letters]
    if {"R", "AL", "AN"}.isdisjoint(kinds):
        return [0] * len(letters)
    base = "R" if is_right_to_left("".join(letters)) else "L"
    kinds = _with_numbers([each if each in _KNOWN else "ON" for each in kinds], base)
    _resolve_brackets(letters, kinds, base)
    for start, end in _stretches(kinds, "ON"):
        before, after = (_side(kinds[at]) if 0 <= at < len(kinds) else base for at in (start - 1, end))
        kinds[start:end] = [before if before == after else base] * (end - start)
    return [1 if kind == "R" else 0 if kind == base else 2 for kind in kinds]


def reordered(runs: Sequence[T], run_levels: Sequence[int]) -> list[T]:
    """From left to right."""
    order = list(zip(runs, run_levels, strict=True))
    for level in (2, 1):
        groups = ((turns, list(group)) for turns, group in groupby(order, lambda each, n=level: each[1] >= n))  # type: ignore[misc]
        order = [each for turns, group in groups for each in (group[::-1] if turns else group)]
    return [run for run, _ in order]


def _with_numbers(kinds: list[str], base: str) -> list[str]:
    """Rules W2 to W7: separators and signs join the numbers beside them. Leaves L, R, EN, AN and ON."""
    strong, strongs = base, []
    for at, kind in enumerate(kinds):
        strong = kind if kind in ("L", "R", "AL") else strong
        strongs.append(strong)
        kinds[at] = "AN" if (kind, strong) == ("EN", "AL") else "R" if kind == "AL" else kind
    for at in range(1, len(kinds) - 1):
        before, kind, after = kinds[at - 1 : at + 2]
        if before == after and (before, kind) in (("EN", "ES"), ("EN", "CS"), ("AN", "CS")):
            kinds[at] = before
    for start, end in _stretches(kinds, "ET"):
        if "EN" in kinds[max(start - 1, 0) : end + 1]:
            kinds[start:end] = ["EN"] * (end - start)
    return [
        "ON" if kind in ("ES", "ET", "CS") else "L" if (kind, strong) == ("EN", "L") else kind
        for kind, strong in zip(kinds, strongs, strict=True)
    ]


def _resolve_brackets(letters: Sequence[str], kinds: list[str], base: str) -> None:
    """Rule N0: both brackets of a pair run the same way."""
    pairs, unclosed = [], list[tuple[str, int]]()
    for at, letter in enumerate(letters):
        if letter in _OPENING:
            unclosed = [*unclosed[-62:], (_CLOSING[_OPENING.index(letter)], at)]
        elif matches := [depth for depth, (closing, _) in enumerate(unclosed) if closing == letter]:
            pairs.append((unclosed[matches[-1]][1], at))
            del unclosed[matches[-1] :]
    for start, end in sorted(pairs):
        if inside := {_side(each) for each in kinds[start:end] if each != "ON"}:
            before = next((_side(each) for each in reversed(kinds[:start]) if each != "ON"), base)
            kinds[start] = kinds[end] = base if base in inside else before


def _side(kind: str) -> str:
    return "L" if kind == "L" else "R"


def _stretches(kinds: list[str], wanted: str) -> list[tuple[int, int]]:
    groups = (
        list(places) for kind, places in groupby(range(len(kinds)), kinds.__getitem__) if kind == wanted
    )
    return [(places[0], places[-1] + 1) for places in groups]
