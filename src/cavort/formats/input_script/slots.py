"""The parts of `set` lines that fill saved games: `slot(1).gold = 5`, `slot(1) = {...}`, `slot(1) = none`."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from dataclasses import dataclass

from cavort.base.diagnostics import load_error
from cavort.formats.input_script.writer import literal
from cavort.language.lexer import SourceText
from cavort.language.parse_expressions import parse_name, syntax_error
from cavort.language.syntax import Name
from cavort.model.limits import MAX_SLOT_NUMBER
from cavort.model.stored_values import Slot
from cavort.model.types import Value

_TARGET = re.compile(r"slot\s*\(\s*(.*?)\s*\)\s*(?:\.(.*))?")


@dataclass(frozen=True, slots=True)
class SlotSetting:
    """One variable of a slot or, without a name, all of it."""

    number: int
    name: Name | None = None
    value: Value = None
    slot: Slot | None = None

    def __str__(self) -> str:
        if self.name:
            return f"slot({self.number}).{self.name.text} = {literal(self.value)}"
        return f"slot({self.number}) = {json.dumps(self.slot.to_json()) if self.slot else 'none'}"


def slot_setting(
    target: SourceText, value: SourceText, read_value: Callable[[SourceText], Value]
) -> SlotSetting | None:
    """None if the target is no slot."""
    if not (found := _TARGET.fullmatch(target.text)):
        return None
    if not (re.fullmatch("[0-9]{1,9}", found[1]) and int(found[1]) <= MAX_SLOT_NUMBER):
        message = f"a slot is a whole number from 0 to {MAX_SLOT_NUMBER}"
        raise load_error(target.cut(*found.span(1)).span, "range", message)
    number = int(found[1])
    if found[2] is not None:
        return SlotSetting(number, parse_name(target.cut(*found.span(2)), "a variable"), read_value(value))
    if value.text == "none":
        return SlotSetting(number)
    try:
        return SlotSetting(number, slot=Slot.from_json(json.loads(value.text)))
    except (json.JSONDecodeError, RecursionError):
        cause = "it is not JSON"
    except ValueError as error:
        cause = str(error)
    message = f"a whole slot is `none`, or an object as in save.json, but {cause}"
    raise syntax_error(value.span, f"{message}; for one variable, write `slot({number}).NAME = VALUE`")
