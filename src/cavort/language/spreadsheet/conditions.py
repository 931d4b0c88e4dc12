"""Short conditions that hold for some of a table's rows or columns, and not for the others."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from cavort.language.spreadsheet.cells import Heading


@dataclass(frozen=True, slots=True)
class Literal:
    name: str
    holds: bool


@dataclass(frozen=True, slots=True)
class Group:
    word: str  # `and` or `or`
    parts: frozenset[Condition]


Condition = Literal | Group
TRUE, FALSE = Group("and", frozenset()), Group("or", frozenset())
# Headings by priority, each with whether the condition is to hold when it wins: None if either will do.
Wishes = tuple[tuple[Heading, bool | None], ...]


def by_priority(headings: Iterable[Heading]) -> list[Heading]:
    """As given, but `none` comes last, and a combination before its parts, which would otherwise hide it."""
    ordered: list[Heading] = [frozenset()]
    for names in filter(None, headings):
        ordered.insert(next(i for i, other in enumerate(ordered) if other < names), names)
    return ordered


@lru_cache(maxsize=4096)
def condition_for(wishes: Wishes) -> Condition | None:
    """Split on one name after another. None if any condition will do."""
    wanted = {wish for _, wish in wishes} - {None}
    if len(wanted) < 2:
        return None if not wanted else TRUE if True in wanted else FALSE
    name = min(wishes[0][0])
    held = condition_for(_reachable((names - {name}, wish) for names, wish in wishes))
    free = condition_for(_reachable((names, wish) for names, wish in wishes if name not in names))
    if held is None or free is None or held == free:
        return held or free
    yes, no = Literal(name, True), Literal(name, False)
    if held == TRUE:
        return join("or", yes, free)
    if free == TRUE:
        return join("or", no, held)
    return join("or", join("and", yes, held), join("and", no, free))


def _reachable(wishes: Iterable[tuple[Heading, bool | None]]) -> Wishes:
    kept: dict[Heading, bool | None] = {}
    for names, wish in wishes:
        kept.setdefault(names, wish)
        if not names:
            break
    return tuple(kept.items())


def join(word: str, *conditions: Condition) -> Condition:
    parts: set[Condition] = set()
    for each in conditions:
        parts |= each.parts if isinstance(each, Group) and each.word == word else {each}
    decisive = FALSE if word == "and" else TRUE
    if decisive in parts:
        return decisive
    return parts.pop() if len(parts) == 1 else Group(word, frozenset(parts))


def names_in(condition: Condition) -> set[str]:
    if isinstance(condition, Literal):
        return {condition.name}
    return {name for part in condition.parts for name in names_in(part)}


def spell(condition: Condition, order: Sequence[str], *, inner: bool = False) -> str:
    """The condition as text: what must hold first, then what must not, each in the table's order."""
    if isinstance(condition, Literal):
        return condition.name if condition.holds else f"not {condition.name}"
    literals = [part for part in condition.parts if isinstance(part, Literal)]
    literals.sort(key=lambda each: order.index(each.name))
    parts = [each.name for each in literals if each.holds]
    denied = [each.name for each in literals if not each.holds]
    if len(denied) > 1 and condition.word == "and":
        parts.append(f"not ({' or '.join(denied)})")
    else:
        parts += [f"not {name}" for name in denied]
    parts += sorted(spell(part, order, inner=True) for part in condition.parts if isinstance(part, Group))
    text = f" {condition.word} ".join(parts)
    return f"({text})" if inner and len(parts) > 1 else text
