"""An answer, laid out in the overlay's proportional font."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cavort.devtools.debugger.ui.view_state import Sentence
from cavort.devtools.debugger.ui.widgets import width_of
from cavort.platform.text.font_chain import BUILT_IN


class Row(NamedTuple):
    text: str
    kind: str
    indent: int = 0
    underlines: Sequence[tuple[int, int]] = ()


def laid_out(answer: Sequence[Sentence], width: int) -> list[Row]:
    rows: list[Row] = []
    source, shift, underlines = "", 0, list[tuple[int, int]]()
    for at, (text, kind, span) in enumerate(answer):
        if kind == "source":
            source, marked = text, next((each.span for each in answer[at + 1 : at + 2] if each.span), (0, 0))
            # A line that is too long is moved left, to show what is marked.
            shift = max(width_of(text[: marked[1]]) - width, 0)
            cut = next(n for n in range(len(text) + 1) if width_of(text[:n]) >= shift) if shift else 0
            shift, underlines = width_of(text[:cut]), []
            rows.append(Row(text[cut:], kind, 0, underlines))
        elif kind == "mark" and span:
            left, right = (width_of(source[:column] + "|") - width_of("|") - shift for column in span)
            underlines.append((left, right - 1))
            words = text.lstrip(" ^")
            indent = max(min(left, width - width_of(words)), 0)
            rows += [Row(line, kind, indent) for line in BUILT_IN.wrap(words, width - indent)]
        else:
            rows += [Row(line, kind) for line in BUILT_IN.wrap(text, width)]
    return rows
