"""What random play can find."""

from __future__ import annotations

import re
import traceback
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from cavort.base.diagnostics import CavortError, Diagnostic
from cavort.devtools.testing.kit_hooks import MonkeyHooks, ask
from cavort.runtime.actor import Actor
from cavort.runtime.simulation import Effect


@dataclass(frozen=True, slots=True)
class Failure:
    kind: Literal["fault", "stuck"]
    key: str  # its place and cause, whichever actor meets it and whenever
    text: str
    name: str  # for its file
    drawn: bool = False  # it shows only when a picture is drawn
    expect: str = ""  # what follows `expect` in a line that fails because of it
    wait: int = 0  # ticks from the last that was played to the one on which that is judged


def fault_of(error: Exception, *, drawn: bool = False) -> Failure:
    if not isinstance(error, CavortError):
        last = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{last.filename}:{last.lineno}"
        text = f"{where}: fault: cavort itself failed, with {type(error).__name__}: {error}"
        return Failure("fault", where, text, "crash", drawn)
    span, _, cause = str(error).partition("\n")[0].partition(": fault: ")
    # Causes quote values and actors' ids, which differ from one time to the next.
    key = f"{span}: {re.sub(r'`[^`]*`|-?[0-9][0-9.,e+]*', '', cause)}"
    actor: Actor | None = getattr(error, "actor", None)
    name = f"{actor.machine.name}-line-{getattr(error, 'line', 0)}" if actor else "game"
    return Failure("fault", key, str(error), name, drawn)


def failures_in(effects: Iterable[Effect]) -> Iterator[Failure]:
    """The warnings that a kit takes for failures."""
    for name, actor, values in effects:
        if name == "warning" and isinstance(warning := values[0], Diagnostic):
            yield from ask(actor.machine.model.kits, MonkeyHooks.failure_of, actor, warning)
