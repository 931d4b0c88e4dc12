"""`--record`: a run written down as an input script while it is played."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TextIO

from cavort.app.cues import Hold
from cavort.app.session import Session
from cavort.formats.script import VERBS, VERSION
from cavort.machine.values import Value, spell


class Recorder:
    def __init__(self, file: TextIO, session: Session) -> None:
        self._file, self._session = file, session
        self._last = Hold()
        self._ticks = 0
        self._write(f"version {VERSION}\nseed {session.seed}")
        self._write_values("", session.start)

    def note(self, hold: Hold, shared: Mapping[str, Value]) -> None:
        """Call before the tick, so that the one that fails is in the file too."""
        tick = self._session.world.tick
        self._ticks = tick + 1
        if hold != self._last:
            self._last = hold
            self._write_hold(tick)
        for edit in self._session.cues.edits.get(tick, ()):
            line = edit.assignment
            self._write_values(f"{tick} ", {each.name.text: each.value for each in line.shared})
            if own := ", ".join(f"{each.name.text} = {_literal(each.value)}" for each in line.own):
                self._write(f"{tick} set {f'{line.machine.text}: ' if line.machine else ''}{own}")
        self._write_values(f"{tick} ", shared)
        for delivery in self._session.cues.deliveries.get(tick, ()):
            sending = delivery.sending
            values = [
                *map(_literal, sending.positional),
                *(f"{k}={_literal(v)}" for k, v in sending.named.items()),
            ]
            to = f" to {sending.machine.text}" if sending.machine else ""
            self._write(f"{tick} send {sending.event.text}({', '.join(values)}){to}")

    def finish(self) -> None:
        """A last line gives the script its length."""
        if self._ticks:
            self._write_hold(self._ticks - 1)

    def _write_values(self, when: str, values: Mapping[str, Value]) -> None:
        for name, value in values.items():
            self._write(f"{when}set game.{name} = {_literal(value)}")

    def _write_hold(self, tick: int) -> None:
        values = {**self._last.axes, **self._last.senses}
        items = [
            *(f"{name}=true" if name in VERBS else name for name in sorted(self._last.buttons)),
            *(f"{name}={_literal(value)}" for name, value in values.items()),
        ]
        self._write(f"{tick} {' '.join(items) or '-'}")

    def _write(self, line: str) -> None:
        print(line, file=self._file, flush=True)


def _literal(value: Value) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else spell(value)
