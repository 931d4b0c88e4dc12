"""Formulas about variable numbers, and a search for values that satisfy them.

Booleans, strings, buttons and states are all numbered, so the only fact is "this variable is in that set".
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from math import inf

# The numbers from the first bound up to the second, from the third up to the fourth, and so on.
Bounds = tuple[float, ...]
Domains = dict[int, Bounds]  # what each variable may still be

EVERYTHING: Bounds = (-inf, inf)


def complement(bounds: Bounds) -> Bounds:
    bounds = bounds[1:] if bounds[:1] == (-inf,) else (-inf, *bounds)
    return bounds[:-1] if bounds[-1:] == (inf,) else (*bounds, inf)


def intersection(a: Bounds, b: Bounds) -> Bounds:
    if len(a) == 2 == len(b):
        low, high = a[0] if a[0] > b[0] else b[0], a[1] if a[1] < b[1] else b[1]
        return (low, high) if low < high else ()
    common: list[float] = []
    i = j = 0
    while i < len(a) and j < len(b):
        low, high = max(a[i], b[j]), min(a[i + 1], b[j + 1])
        if low < high:
            common += (low, high)
        if a[i + 1] < b[j + 1]:
            i += 2
        else:
            j += 2
    return tuple(common)


def contains(bounds: Bounds, value: float) -> bool:
    return bisect_right(bounds, value) % 2 == 1


class Atom:
    __slots__ = ("bounds", "variable")
    size = 1

    def __init__(self, variable: int, bounds: Bounds) -> None:
        self.variable, self.bounds = variable, bounds

    def negated(self) -> Formula:
        return Atom(self.variable, complement(self.bounds))

    def holds(self, values: Mapping[int, float]) -> bool:
        """A variable without a value is 0."""
        return bisect_right(self.bounds, values.get(self.variable, 0.0)) % 2 == 1


class Junction:
    """All of its parts, or any of them."""

    __slots__ = ("_negation", "every", "parts", "size")

    def __init__(self, every: bool, parts: Sequence[Formula]) -> None:
        self.every, self.parts = every, parts
        self.size: int = 1 + sum([part.size for part in parts])
        self._negation: Formula | None = None

    def negated(self) -> Formula:
        if self._negation is None:
            self._negation = _join(not self.every, (part.negated() for part in self.parts))
        return self._negation

    def holds(self, values: Mapping[int, float]) -> bool:
        for part in self.parts:
            if part.holds(values) != self.every:
                return not self.every
        return self.every


Formula = Atom | Junction
TRUE, FALSE = Junction(True, ()), Junction(False, ())


def all_of(parts: Iterable[Formula]) -> Formula:
    return _join(True, parts)


def any_of(parts: Iterable[Formula]) -> Formula:
    return _join(False, parts)


def either(test: Formula, then: Formula, otherwise: Formula) -> Formula:
    return any_of([all_of([test, then]), all_of([test.negated(), otherwise])])


def _join(every: bool, parts: Iterable[Formula]) -> Formula:
    kept: list[Formula] = []
    for part in parts:
        if isinstance(part, Atom) or (part.parts and part.every != every):
            kept.append(part)
        elif part.every == every:
            kept += part.parts
        else:
            return part
    if not kept:
        return TRUE if every else FALSE
    return kept[0] if len(kept) == 1 else Junction(every, kept)


class UndecidedError(Exception):
    """The search ran out of steps."""


class SatSolver:
    """Narrows each variable as far as the goals force it, then tries each branch of the shortest `or`."""

    def __init__(self, ranges: Mapping[int, Bounds]) -> None:
        self._ranges = ranges
        self.steps_left = 0

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise UndecidedError

    def solve(self, goals: Sequence[Formula]) -> dict[int, float] | None:
        """Values for which all goals hold, as many as possible 0 and left out; None if there are none."""
        branches: list[tuple[Sequence[Formula], Domains]] = [(goals, {})]
        while branches:
            goals, inherited = branches.pop()
            domains = dict(inherited)
            choices = self._narrow(list(goals), domains)
            if choices is None:
                continue
            if not choices:
                return {key: bounds[0] for key, bounds in domains.items() if not contains(bounds, 0.0)}
            shortest = min(choices, key=lambda choice: len(choice.parts))
            rest = [choice for choice in choices if choice is not shortest]
            first, *others = shortest.parts
            branches.append(([*rest, first.negated(), any_of(others)], domains))
            branches.append(([*rest, first], domains))
        return None

    def _narrow(self, pending: list[Formula], domains: Domains) -> list[Junction] | None:
        """The `or`s that are still open, or None at a contradiction."""
        choices: list[Junction] = []
        while pending:
            while pending:
                goal = pending.pop()
                self.spend(1)
                if isinstance(goal, Atom):
                    domains[goal.variable] = intersection(self._domain(goal, domains), goal.bounds)
                    if not domains[goal.variable]:
                        return None
                elif goal.every:
                    pending += goal.parts
                else:
                    choices.append(goal)
            waiting, choices = choices, []
            for choice in waiting:
                self.spend(choice.size)
                left = self._simplified(choice, domains)
                if left is FALSE:
                    return None
                if isinstance(left, Junction) and not left.every:
                    choices.append(left)
                elif left is not TRUE:
                    pending.append(left)
        return choices

    def _simplified(self, formula: Formula, domains: Domains) -> Formula:
        if isinstance(formula, Junction):
            return _join(formula.every, (self._simplified(part, domains) for part in formula.parts))
        domain = self._domain(formula, domains)
        allowed = intersection(domain, formula.bounds)
        return FALSE if not allowed else TRUE if allowed == domain else formula

    def _domain(self, atom: Atom, domains: Domains) -> Bounds:
        return domains.get(atom.variable) or self._ranges.get(atom.variable, EVERYTHING)
