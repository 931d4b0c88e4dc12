"""Names that a machine can have, but that would come back from a spreadsheet as another machine."""

from __future__ import annotations

from collections.abc import Iterable

from cavort.base.csv_cells import fold
from cavort.base.diagnostics import Span, load_error
from cavort.language.spreadsheet.table import _NOTES


def require_readable(states: Iterable[str], inputs: Iterable[str], senses: Iterable[str], span: Span) -> None:
    inputs = list(inputs)
    cure = "rename it, or choose another --format"
    if note := next((name for name in inputs if fold(name) in _NOTES), None):
        raise load_error(span, "duplicate", f"a spreadsheet's column `{note}` is read back as notes; {cure}")
    for names in (states, (*inputs, *senses)):
        seen: dict[str, str] = {}
        for name in names:
            if (first := seen.setdefault(fold(name), name)) != name:
                message = f"a spreadsheet ignores case, so `{name}` would be read back as `{first}`"
                raise load_error(span, "duplicate", f"{message}; {cure}")
