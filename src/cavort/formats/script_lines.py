"""Parts of an input script as text: what `script.py` reads, written."""

from __future__ import annotations

import json

from cavort.formats.script import Sending
from cavort.machine.values import Value, spell


def literal(value: Value) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else spell(value)


def send_line(sending: Sending) -> str:
    """Without its tick."""
    values = [*map(literal, sending.positional), *(f"{k}={literal(v)}" for k, v in sending.named.items())]
    to = f" to {sending.machine.text}" if sending.machine else ""
    return f"send {sending.event.text}({', '.join(values)}){to}"
