"""Text as it is shown: with the names of keys filled in, and fitted to a width."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from cavort.platform.render2d import font

_KEY = re.compile(r"\{key:([\w.]+)\}")
_ELLIPSIS = "..."


def with_keys(text: str, label: Callable[[str], str]) -> str:
    return _KEY.sub(lambda found: label(found[1]), text) if "{key:" in text else text


@lru_cache(maxsize=256)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    """Lines no wider than `width`, broken at spaces where there are any."""
    return tuple(line for paragraph in text[: font.MAX_SIDE].split("\n") for line in _wrap(paragraph, width))


@lru_cache(maxsize=256)
def shortened(text: str, width: int) -> str:
    """One line no wider than `width`, ending in dots if it was cut."""
    text = text[: font.MAX_SIDE].replace("\n", " ")
    if font.measure(text)[0] <= width:
        return text
    return text[: _fitting(text, width - font.measure(_ELLIPSIS)[0] - 1)].rstrip() + _ELLIPSIS


def _wrap(text: str, width: int) -> Iterator[str]:
    while (end := _fitting(text, width)) < len(text):
        space = text.rfind(" ", 0, end + 1)
        end = space if space > 0 else end
        yield text[:end].rstrip(" ")
        text = text[end:].lstrip(" ")
        if not text:
            return
    yield text


def _fitting(text: str, width: int) -> int:
    """How many characters fit; at least one, so that wrapping always gets on."""
    low, high = 1, min(len(text), max(width, 1))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if font.measure(text[:middle])[0] <= width else (low, middle - 1)
    return low
