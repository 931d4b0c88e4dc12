"""The earlier arrows that could keep a later one from being tried, indexed by what they need."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import inf, nextafter
from typing import NamedTuple

from cavort.analysis.sat import EVERYTHING, Atom, Formula
from cavort.model.statechart import Rule

# An unknown that must differ from 0, or an unknown and the one value that it must have.
Need = int | tuple[int, float]


class EarlierRule(NamedTuple):
    rule: Rule
    wins: Formula


class EarlierRules:
    """Most guards fail while every unknown is 0. Those are looked at only when one that they need is not."""

    def __init__(self) -> None:
        self._always: list[EarlierRule] = []
        self._needing: dict[Need, list[EarlierRule]] = {}

    def add(self, rival: EarlierRule) -> None:
        """Add in written order."""
        if rival.wins.holds({}):
            self._always.append(rival)
            return
        for need in self._needs(rival.wins):
            self._needing.setdefault(need, []).append(rival)

    def winning(self, values: Mapping[int, float], later: Rule) -> Iterator[EarlierRule]:
        """Those written before a rule that win with these values."""
        met: list[Need] = [*values, *values.items()]
        for candidates in (self._always, *[self._needing[need] for need in met if need in self._needing]):
            for rival in candidates:
                if rival.rule.index >= later.index:
                    break
                if rival.wins.holds(values):
                    yield rival

    def _needs(self, failing: Formula) -> set[Need]:
        """Needs of which one must be met for the formula to hold; the least crowded such."""
        if isinstance(failing, Atom):
            low, high = failing.bounds if len(failing.bounds) == 2 else EVERYTHING
            # Only unknowns that count have bounds a whole step apart.
            single = low > -inf and high in (low + 1, nextafter(low, inf))
            return {(failing.unknown, low) if single else failing.unknown}
        options = [self._needs(part) for part in failing.parts if not part.holds({})]
        if failing.every:
            return min(options, key=lambda needs: sum(len(self._needing.get(each, ())) for each in needs))
        return set().union(*options)
