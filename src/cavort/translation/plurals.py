"""Which plural form a count takes in a language. The rules are those of Unicode's CLDR."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from cavort.translation.language_codes import with_parents

OTHER = "other"
FORMS = ("zero", "one", "two", "few", "many", OTHER)


class _Count(NamedTuple):
    """A number as it is written, under CLDR's names. For 1.50 they are None, 1, 2 and 50."""

    n: int | None  # the number, if it is whole
    i: int  # its digits before the point
    v: int  # how many there are after it
    f: int  # and those digits

    @property
    def bare(self) -> int | None:
        """The number, if it is written without a point."""
        return None if self.v else self.i


def _within(number: int | None, low: int, high: int, of: int = 0) -> bool:
    """With `of`, it is the remainder that counts."""
    return number is not None and low <= (number % of if of else number) <= high


def _ends(number: int | None, low: int, high: int) -> bool:
    """Whether its last digit is from `low` to `high`, unless it ends in one of the teens."""
    return _within(number, low, high, 10) and not _within(number, 11, 19, 100)


_Rule = dict[str, Callable[[_Count], object]]  # the first form that holds, or else `other`
_MILLIONS: _Rule = {"many": lambda c: c.bare and c.bare % 1_000_000 == 0}
_ONE: _Rule = {"one": lambda c: c.n == 1}
_BARE_ONE: _Rule = {"one": lambda c: c.bare == 1}
_ONE_TWO: _Rule = _ONE | {"two": lambda c: c.n == 2}
_ZERO_ONE_TWO: _Rule = {"zero": lambda c: c.n == 0} | _ONE_TWO
_BELOW_TWO: _Rule = {"one": lambda c: c.i < 2}
_RULES: dict[str, _Rule] = {
    "bo dz id ig ja jv km ko lo ms my su th to tok vi wo yo yue zh": {},
    "af az bg ce ckb el eo eu fo ha haw hu ka kk kl ku ky lb ml mn mr nb ne nn no om or ps rm sd so sq "
    "ta te tk tr ug uz xh": _ONE,
    "ast de en et fi fy ia nl sc sv sw ur yi": _BARE_ONE,
    "ca gl it pt-pt scn vec": _BARE_ONE | _MILLIONS,
    "es": _ONE | _MILLIONS,
    "fr pt": _BELOW_TWO | _MILLIONS,
    "ff hy kab": _BELOW_TWO,
    "ak ln mg pa ti wa": {"one": lambda c: c.n in (0, 1)},
    "am as bn fa gu hi kn zu": {"one": lambda c: c.i == 0 or c.n == 1},
    "si": {"one": lambda c: c.n in (0, 1) or (c.i, c.f) == (0, 1)},
    "da": {"one": lambda c: c.n == 1 or (c.f and c.i < 2)},
    "is": {"one": lambda c: _ends(int(str(c.f).rstrip("0") or c.i), 1, 1)},
    "mk": {"one": lambda c: _ends(c.bare, 1, 1) or _ends(c.f, 1, 1)},
    "ceb fil tl": {"one": lambda c: (c.f if c.v else c.i) % 10 not in (4, 6, 9)},
    "he": {"one": lambda c: c.bare == 1 or (c.i == 0 and c.v), "two": lambda c: c.bare == 2},
    "iu se": _ONE_TWO,
    "ru uk": {
        "one": lambda c: _ends(c.bare, 1, 1),
        "few": lambda c: _ends(c.bare, 2, 4),
        "many": lambda c: not c.v,
    },
    "be": {"one": lambda c: _ends(c.n, 1, 1), "few": lambda c: _ends(c.n, 2, 4), "many": lambda c: not c.f},
    "pl": _BARE_ONE | {"few": lambda c: _ends(c.bare, 2, 4), "many": lambda c: not c.v},
    "cs sk": _BARE_ONE | {"few": lambda c: _within(c.bare, 2, 4), "many": lambda c: c.v},
    "bs hr sr": {
        "one": lambda c: _ends(c.bare, 1, 1) or _ends(c.f, 1, 1),
        "few": lambda c: _ends(c.bare, 2, 4) or _ends(c.f, 2, 4),
    },
    "sl": {
        "one": lambda c: _within(c.bare, 1, 1, 100),
        "two": lambda c: _within(c.bare, 2, 2, 100),
        "few": lambda c: c.v or _within(c.i, 3, 4, 100),
    },
    "lt": {"one": lambda c: _ends(c.n, 1, 1), "few": lambda c: _ends(c.n, 2, 9), "many": lambda c: c.f},
    "lv": {
        "zero": lambda c: (not c.f and not _ends(c.n, 1, 9)) or (c.v == 2 and _within(c.f, 11, 19)),
        "one": lambda c: _ends(c.n, 1, 1) or c.f % 10 == 1,
    },
    "ro": _BARE_ONE | {"few": lambda c: c.v or c.n == 0 or _within(c.n, 1, 19, 100)},
    "ar": _ZERO_ONE_TWO
    | {"few": lambda c: _within(c.n, 3, 10, 100), "many": lambda c: _within(c.n, 11, 99, 100)},
    "mt": _ONE_TWO
    | {"few": lambda c: c.n == 0 or _within(c.n, 3, 10, 100), "many": lambda c: _within(c.n, 11, 19, 100)},
    "cy": _ZERO_ONE_TWO | {"few": lambda c: c.n == 3, "many": lambda c: c.n == 6},
    "ga": _ONE_TWO | {"few": lambda c: _within(c.n, 3, 6), "many": lambda c: _within(c.n, 7, 10)},
    "gd": {
        "one": lambda c: c.n in (1, 11),
        "two": lambda c: c.n in (2, 12),
        "few": lambda c: _within(c.n, 3, 19),
    },
}
_BY_LANGUAGE = {code: rule for codes, rule in _RULES.items() for code in codes.split()}


@cache
def _rule(language: str) -> _Rule | None:
    return next((_BY_LANGUAGE[each] for each in with_parents(language) if each in _BY_LANGUAGE), None)


def has_rule(language: str) -> bool:
    """One without has the forms `one` and `other`."""
    return _rule(language) is not None


def plural_form(language: str, written: str) -> str:
    """`written` is the count as the player reads it, since `1` and `1.0` take different forms."""
    whole, _, decimals = written.strip(" +-%").replace(",", "").partition(".")
    if not (whole + decimals).isdecimal():
        return OTHER
    i, f = int(whole), int(decimals or 0)
    count, rule = _Count(None if f else i, i, len(decimals), f), _rule(language)
    return next((form for form, holds in (_ONE if rule is None else rule).items() if holds(count)), OTHER)


@cache
def everyday_forms(language: str) -> dict[str, list[int]]:
    """The forms that whole counts take, each with those counts, up to 200."""
    counts: dict[str, list[int]] = {}
    for count in range(201):
        counts.setdefault(plural_form(language, str(count)), []).append(count)
    return counts
