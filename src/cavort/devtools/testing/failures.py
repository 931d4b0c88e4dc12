"""What random play can find."""

from __future__ import annotations

import re
import traceback
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from cavort.base.diagnostics import CavortError, Diagnostic
from cavort.runtime.actor import Actor
from cavort.runtime.simulation import Effect

# The warnings of a M.U.G.E.N character that change the course of a match. The rest are about looks.
_FREED = "has been freed"
_ASTRAY = ("which does not exist", "loop, and are cut off")


@dataclass(frozen=True, slots=True)
class Problem:
    kind: Literal["fault", "stuck"]
    key: str  # its place and cause, whichever actor meets it and whenever
    text: str
    name: str  # for its file
    drawn: bool = False  # it shows only when a picture is drawn
    expect: str = ""  # what follows `expect` in a line that fails because of it
    wait: int = 0  # ticks from the last that was played to the one on which that is judged


def fault_of(error: Exception, *, drawn: bool = False) -> Problem:
    if not isinstance(error, CavortError):
        last = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{last.filename}:{last.lineno}"
        text = f"{where}: fault: cavort itself failed, with {type(error).__name__}: {error}"
        return Problem("fault", where, text, "crash", drawn)
    span, _, cause = str(error).partition("\n")[0].partition(": fault: ")
    # Causes quote values and actors' ids, which differ from one time to the next.
    key = f"{span}: {re.sub(r'`[^`]*`|-?[0-9][0-9.,e+]*', '', cause)}"
    actor: Actor | None = getattr(error, "actor", None)
    name = f"{actor.machine.name}-line-{getattr(error, 'line', 0)}" if actor else "game"
    return Problem("fault", key, str(error), name, drawn)


def complaints(effects: Iterable[Effect]) -> Iterator[Problem]:
    """M.U.G.E.N's characters never fault: the match goes on, with a warning."""
    for effect in effects:
        if effect.name != "warning" or not isinstance(diagnostic := effect.values[0], Diagnostic):
            continue
        player, key = effect.actor, f"{diagnostic.span}: {diagnostic.message}"
        state = "-".join(re.findall(r"states? (-?[0-9]+)", diagnostic.message)[-1:])
        name = f"{player.machine.name}-state-{state}"
        if diagnostic.message.endswith(_FREED):
            # A machine's name means its likeliest actor, so the second player is asked through the match.
            expect = f"{player.machine.name}: stateno != {state}" if player.id == 1 else "match: p2.ctrl"
            yield Problem(
                "stuck", key, f"{diagnostic.span}: stuck: {diagnostic.message}", name, False, expect, -1
            )
        elif any(words in diagnostic.message for words in _ASTRAY):
            text = f"{diagnostic.span}: fault: {diagnostic.message}\n{diagnostic.span.excerpt()}".rstrip()
            yield Problem("fault", key, text, name)
