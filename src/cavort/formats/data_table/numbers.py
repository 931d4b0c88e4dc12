"""Numbers as spreadsheets write them in any country. `1,000` means what the file's other numbers say."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from cavort.base.csv_cells import Cell
from cavort.base.diagnostics import load_error

# Full-width digits and signs, and the minus signs of word processors.
_PLAIN = {0xFF00 + at: 0x20 + at for at in range(1, 0x5F)} | dict.fromkeys(map(ord, "−–"), ord("-"))
_CURRENCY = re.compile(r" ?[$€£¥￥₹₽₩] ?")
_NUMBER = re.compile(r"([-+]?)([0-9.,][0-9.,'’ ]*?)(?:[eE]([-+]?[0-9]{1,3}))? ?(%?)")
# For each decimal mark, the digits before and after it. India groups them in twos.
_DIGITS = {
    mark: re.compile(
        rf"([0-9]*|[1-9][0-9]{{0,2}}(?:[{other}'’ ][0-9]{{3}})+"
        rf"|[1-9][0-9]?(?:[{other}][0-9]{{2}})+[{other}][0-9]{{3}})"
        rf"(?:[{mark}]([0-9]*))?"
    )
    for mark, other in (".,", ",.")
}
_LONGEST = 60


class Numeral(NamedTuple):
    """What a cell may mean."""

    by_mark: dict[str, float]  # for each decimal mark with which it can be read
    digits: str  # with their marks
    is_percent: bool

    @property
    def mark(self) -> str:
        """The decimal mark that it shows its file to use, if it does."""
        return next(iter(self.by_mark)) if len(self.by_mark) == 1 else ""

    @property
    def is_code(self) -> bool:
        """Whether it would lose digits as a number, as `007` would."""
        return bool(re.match("0[0-9]", self.digits)) or (self.digits.isdigit() and int(self.digits) > 2**53)


@lru_cache(maxsize=4096)
def numeral(text: str) -> Numeral | None:
    found = _NUMBER.fullmatch(text.translate(_PLAIN)) if len(text) <= _LONGEST else None
    if not found:
        return None
    sign, digits, exponent, percent = found.groups()
    by_mark = {}
    for mark, pattern in _DIGITS.items():
        if (parts := pattern.fullmatch(digits)) and (parts[1] or parts[2]):
            whole = "".join(filter(str.isdigit, parts[1]))
            power = int(exponent or 0) - 2 * bool(percent)
            by_mark[mark] = float(f"{sign}{whole}.{parts[2] or 0}e{power}") + 0.0
    if exponent and len(set(by_mark.values())) > 1:  # thousands are never marked before an exponent
        by_mark = {mark: value for mark, value in by_mark.items() if mark in digits}
    return Numeral(by_mark, digits, bool(percent)) if by_mark else None


def amount(text: str) -> Numeral | None:
    """A number that may have a currency's sign."""
    return numeral(_CURRENCY.sub("", text))


def marks_of(numerals: Iterable[Numeral]) -> set[str]:
    return {each.mark for each in numerals} - {""}


def number(cell: Cell, written: Numeral, marks: set[str], separator: str) -> float:
    """`marks` are the decimal marks that the numbers around it plainly use. Raises `LoadError`."""
    values = written.by_mark
    if len(set(values.values())) == 1:
        value = next(iter(values.values()))
    elif len(marks) == 1:
        value = values[next(iter(marks))]
    else:
        mark = written.digits[-4]
        # `1.125` is a plain fraction in its own kind of file, but nobody types the last 0 of `1.500`.
        if marks or mark != ("," if separator == ";" else ".") or written.digits.endswith("0"):
            large, small = written.digits.replace(mark, ""), written.digits.rstrip("0").rstrip(mark)
            small += "0" * (small == written.digits)
            message = f"`{cell.text}` may have a decimal mark or a mark for thousands"
            raise load_error(cell.span, "type", f"{message}; write `{large}` or `{small}`")
        value = values[mark]
    if not math.isfinite(value):
        raise load_error(cell.span, "limit", "this number is too large")
    return value
