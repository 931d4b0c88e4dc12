"""Writes values and `send` lines in the form that `parser.py` reads."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cavort.model.types import spell
from cavort.model.values import FrozenDict, OrderedSet

if TYPE_CHECKING:
    from cavort.formats.input_script.parser import Send


def literal(value: object) -> str:
    """It is read back as the very same value."""
    if isinstance(value, str):
        return f'"{"".join(map(_escaped, value))}"'
    if isinstance(value, tuple):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, OrderedSet):
        return f"{{{', '.join(map(literal, value))}}}" if value else "set()"
    if isinstance(value, FrozenDict):
        return f"{{{', '.join(f'{literal(key)}: {literal(each)}' for key, each in value.items())}}}"
    return "-0.0" if repr(value) == "-0.0" else spell(value)  # `atan2` tells the two zeros apart


def _escaped(character: str) -> str:
    if character in '"\\':
        return f"\\{character}"
    return character if character.isprintable() else character.encode("unicode_escape").decode()


def send_line(send: Send) -> str:
    """Without its tick."""
    values = [*map(literal, send.positional), *(f"{k}={literal(v)}" for k, v in send.named.items())]
    to = f" to {send.machine.text}" if send.machine else ""
    return f"send {send.event.text}({', '.join(values)}){to}"
