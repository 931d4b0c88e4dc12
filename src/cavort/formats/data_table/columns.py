"""A column's name and type: from its header, or else from its cells."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import PurePath

from cavort.base.csv_cells import Cell
from cavort.base.diagnostics import Diagnostic, LoadError, did_you_mean, load_error
from cavort.formats.data_table.booleans import boolean, plain_boolean
from cavort.formats.data_table.numbers import amount, numeral
from cavort.model.data_table import field_name
from cavort.model.limits import MAX_ERRORS
from cavort.model.types import BOOLEAN, NUMBER, STRING, Type, list_of

_SINGLE = {"str": STRING, "float": NUMBER, "int": NUMBER, "bool": BOOLEAN}
_TYPES = _SINGLE | {f"list[{name}]": list_of(each) for name, each in _SINGLE.items()}


def read_header(cell: Cell) -> tuple[str, Type | None]:
    """As in `Max HP` or `code:str`. Raises `LoadError`."""
    title, _, written = (each.strip() for each in cell.text.partition(":"))
    written = written.replace(" ", "").lower()
    if not (name := field_name(title)):
        raise load_error(cell.span, "syntax", "a column's name needs a letter or a digit")
    if written and written not in _TYPES:
        hint = (
            did_you_mean(written, _TYPES) or "; write `str`, `float`, `bool`, or a list such as `list[str]`"
        )
        raise load_error(cell.span, "type", f"a column cannot have the type `{written}`{hint}")
    return name, _TYPES.get(written)


def infer_type(header: Cell, cells: Sequence[Cell]) -> tuple[Type, str]:
    """The type, and the reason for it. A slip among numbers or booleans is a `LoadError`, not a string."""
    filled = [cell for cell in cells if cell.text]
    file, title = PurePath(header.span.file).name, header.text.rstrip(": ")
    if not filled:
        return STRING, f"the column is empty in {file}, so give its header a type, as in `{title}:float`"
    not_numbers = [cell for cell in filled if not numeral(cell.text)]
    not_booleans = [cell for cell in filled if plain_boolean(cell.text) is None]
    if not not_numbers:
        if code := next((cell for cell in filled if (found := numeral(cell.text)) and found.is_code), None):
            cure = f"name the column `{title}:str` to keep it as written, or `{title}:float` for a number"
            raise load_error(code.span, "type", f"`{code.text}` would lose digits as a number; {cure}")
        return NUMBER, f"the column holds numbers in {file}; for strings, name it `{title}:str`"
    if not not_booleans:
        return BOOLEAN, f"the column holds true and false in {file}; for strings, name it `{title}:str`"
    are_slips = len(not_numbers) < len(filled) and all(re.match(r"\W?\d", each.text) for each in not_numbers)
    for odd, wanted in ((not_numbers, "a number"), (not_booleans, "true or false")):
        if len(odd) * 2 <= len(filled) or (are_slips and odd is not_numbers):
            cure = f"mend it, or name the column `{title}:str` if it holds text"
            message = f"is not {wanted}, as other cells of its column are; {cure}"
            raise LoadError(
                Diagnostic(each.span, "type", f"`{each.text}` {message}") for each in odd[:MAX_ERRORS]
            )
    if all(boolean(cell.text) is not None for cell in filled):
        return STRING, f"to read the words in this column of {file} as true and false, name it `{title}:bool`"
    if all(amount(cell.text) for cell in filled):
        return STRING, f"to read the money in this column of {file} as numbers, name it `{title}:float`"
    first = not_numbers[0]
    return (
        STRING,
        f"the column holds strings, such as `{first.text[:40]}` in cell {first.span.cell} of {file}",
    )
