"""The earlier arrows that could keep a later one from being tried, indexed by what they need."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cavort.analysis.logic import Atom, Formula
from cavort.machine.model import Rule


class Rival(NamedTuple):
    rule: Rule
    wins: Formula


class Rivals:
    """Most guards fail while every unknown is 0. Those are looked at only when one that they need is not."""

    def __init__(self) -> None:
        self._always: list[Rival] = []
        self._needing: dict[int, list[Rival]] = {}
        self._load: Counter[int] = Counter()

    def add(self, rival: Rival) -> None:
        """Add in written order."""
        if rival.wins.holds({}):
            self._always.append(rival)
            return
        for unknown in self._needs(rival.wins):
            self._needing.setdefault(unknown, []).append(rival)
            self._load[unknown] += 1

    def winning(self, values: Mapping[int, float], later: Rule) -> Iterator[Rival]:
        """Those written before a rule that win with these values."""
        for candidates in (self._always, *(self._needing.get(unknown, ()) for unknown in values)):
            for rival in candidates:
                if rival.rule.index >= later.index:
                    break
                if rival.wins.holds(values):
                    yield rival

    def _needs(self, failing: Formula) -> set[int]:
        """Unknowns of which one must differ from 0 for the formula to hold; the least crowded such."""
        if isinstance(failing, Atom):
            return {failing.unknown}
        options = [self._needs(part) for part in failing.parts if not part.holds({})]
        if failing.every:
            return min(options, key=lambda unknowns: sum(self._load[each] for each in unknowns))
        return set().union(*options)
