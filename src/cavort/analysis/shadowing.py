"""The earlier transitions that could keep a later one from being tried, indexed by what they need."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import inf, nextafter
from typing import NamedTuple

from cavort.analysis.sat import EVERYTHING, Atom, Formula
from cavort.model.statechart import Rule

# A variable that must differ from 0, or a variable and the one value that it must have.
Need = int | tuple[int, float]


class EarlierRule(NamedTuple):
    rule: Rule
    wins: Formula


class EarlierRules:
    """Most guards fail while every variable is 0. Those are looked at only when one that they need is not."""

    def __init__(self) -> None:
        self._always: list[EarlierRule] = []
        self._needing: dict[Need, list[EarlierRule]] = {}

    def add(self, earlier: EarlierRule) -> None:
        """Add in written order."""
        if earlier.wins.holds({}):
            self._always.append(earlier)
            return
        for need in self._needs(earlier.wins):
            self._needing.setdefault(need, []).append(earlier)

    def winning(self, values: Mapping[int, float], later: Rule) -> Iterator[EarlierRule]:
        """Those written before a rule that win with these values."""
        met: list[Need] = [*values, *values.items()]
        for candidates in (self._always, *[self._needing[need] for need in met if need in self._needing]):
            for earlier in candidates:
                if earlier.rule.index >= later.index:
                    break
                if earlier.wins.holds(values):
                    yield earlier

    def _needs(self, failing: Formula) -> set[Need]:
        """Needs of which one must be met for the formula to hold; the least crowded such."""
        if isinstance(failing, Atom):
            low, high = failing.bounds if len(failing.bounds) == 2 else EVERYTHING
            # Only variables that count have bounds a whole step apart.
            single = low > -inf and high in (low + 1, nextafter(low, inf))
            return {(failing.variable, low) if single else failing.variable}
        options = [self._needs(part) for part in failing.parts if not part.holds({})]
        if failing.every:
            return min(options, key=lambda needs: sum(len(self._needing.get(each, ())) for each in needs))
        return set().union(*options)
