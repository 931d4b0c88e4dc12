"""The lines `type "Ann"` and `scroll 3`. Unlike what is held, each lasts for one tick."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator

from cavort.base.diagnostics import load_error
from cavort.formats.input_script.writer import literal
from cavort.language.lexer import SourceText
from cavort.language.parse_expressions import syntax_error
from cavort.model.limits import MAX_SCROLL, MAX_TYPED

# An input may have either name, so it is what follows that makes such a line.
_STARTS = {"type": re.compile("[\"'“”„‘’]"), "scroll": re.compile(r"[-+.]?[0-9]")}
USAGE = {
    "type": 'to type, put the text in quotes: `type "Ann"`',
    "scroll": "to turn the wheel, give the steps: `scroll 3`",
}


def starts_line(word: str, after: SourceText) -> bool:
    return word in _STARTS and bool(_STARTS[word].match(after.text))


def typed_on(earlier: str, text: SourceText, read_value: Callable[[SourceText], object]) -> str:
    """With what `earlier` lines of the same tick have typed."""
    if not isinstance(more := read_value(text), str):
        raise syntax_error(text.span, USAGE["type"])
    if len(typed := unicodedata.normalize("NFC", earlier + more)) > MAX_TYPED:
        message = f"this is past the limit of {MAX_TYPED} characters in one tick; type the rest on the next"
        raise load_error(text.span, "limit", message)
    return typed


def scrolled_on(earlier: int, steps: SourceText) -> int:
    if not re.fullmatch("[-+]?[0-9]{1,20}", steps.text):
        raise syntax_error(steps.span, "`scroll` takes a whole number of steps, which is negative for up")
    if abs(total := earlier + int(steps.text)) > MAX_SCROLL:
        raise load_error(steps.span, "limit", f"this is past the limit of {MAX_SCROLL} steps in one tick")
    return total


def typing_lines(typed: str, scroll: int) -> Iterator[str]:
    """Without their tick."""
    if typed:
        yield f"type {literal(typed)}"
    if scroll:
        yield f"scroll {scroll}"
