"""The methods of strings, and conversions to and from them."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable, Collection

from cavort.model import maths
from cavort.model.collections.operation import Operation, of_arguments, of_both, operation, quoted, whole
from cavort.model.maths import MachineError, require_length
from cavort.model.types import spell
from cavort.model.values import AnyText

_NUMBER = re.compile(r"\s*[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?\s*")


def _bounded(text: str) -> str:
    require_length(len(text))
    return text


@operation("str", of_arguments)
def as_string(value: object) -> str:
    return _bounded(spell(value))


@operation("float", of_arguments)
def as_number(value: float | str) -> float:
    if isinstance(value, str) and not (len(value) < 400 and _NUMBER.fullmatch(value)):
        raise MachineError(f"{quoted(value)} is not a number")
    return float(value)


@operation("int")
def as_whole(value: float | str) -> float:
    number = as_number.call(value)
    if not math.isfinite(number):
        raise MachineError(f"{spell(number)} cannot be made a whole number")
    return float(math.trunc(number))


@operation("in", of_arguments)
def holds(text: str, part: str) -> bool:
    return part in text


@operation("*", of_both)
def repeated(text: str, times: float) -> str:
    copies = max(0, whole(times, "the number of copies")) if text else 0
    require_length(len(text) * copies)
    return text * copies


@operation(".join", of_both)
def joined(separator: str, items: Collection[str]) -> str:
    require_length(sum(map(len, items)) + len(separator) * (len(items) - 1))
    return separator.join(items)


@operation(".join", of_both)
def joined_texts(separator: AnyText, items: Collection[AnyText]) -> AnyText:
    return maths.join(*[part for item in items for part in (separator, item)][1:])


@operation(".split", of_both)
def split(text: str, sep: str | None = None, maxsplit: float = -1.0) -> tuple[str, ...]:
    if sep == "":
        raise MachineError("`split` needs a separator that is not empty; for the characters, use `list(...)`")
    return tuple(text.split(sep, max(-1, min(whole(maxsplit, "`maxsplit`"), len(text)))))


@operation(".replace", of_both)
def replaced(text: str, old: str, new: str) -> str:
    require_length(len(text) + text.count(old) * (len(new) - len(old)))
    return text.replace(old, new)


@operation(".find", of_arguments)
def find(text: str, part: str) -> float:
    return float(text.find(part))


def _recasing(method: Callable[[str], str]) -> Operation:
    return operation(f".{method.__name__}", of_both)(lambda text: _bounded(method(text)))


def _stripping(method: Callable[[str, str | None], str]) -> Operation:
    return operation(f".{method.__name__}", of_arguments)(
        lambda text, characters=None: method(text, characters)
    )


def _testing(method: Callable[[str, str], bool]) -> Operation:
    return operation(f".{method.__name__}", of_arguments)(lambda text, part: method(text, part))


def _ordering(sign: str, holds: Callable[[str, str], bool]) -> Operation:
    return operation(sign)(lambda left, right: holds(left, right))


upper, lower, capitalize, title = map(_recasing, (str.upper, str.lower, str.capitalize, str.title))
strip, lstrip, rstrip = map(_stripping, (str.strip, str.lstrip, str.rstrip))
startswith, endswith = map(_testing, (str.startswith, str.endswith))
isdigit = operation(".isdigit", of_arguments)(lambda text: text.isascii() and text.isdigit())
ORDERINGS = {
    sign: _ordering(sign, test)
    for sign, test in {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}.items()
}
