"""`command NAME = "NOTATION"`: a button that the fight kit presses when it sees the notation done."""

from __future__ import annotations

import ast
from dataclasses import replace

from cavort.base.diagnostics import did_you_mean, load_error
from cavort.language.resolve.calls import Calls
from cavort.language.resolve.scope import MachineScope, type_error
from cavort.language.syntax import CommandSyntax
from cavort.model.command_notation import NotationError, read_with_circles
from cavort.model.declarations import Variable
from cavort.model.limits import MAX_PRESS_WINDOW
from cavort.model.types import BOOLEAN

_OPTIONS = ("time", "buffer", "note")
# Long enough to forgive a press just before control returns, and too short to bring a move out by surprise.
_BUFFER = 4


def declare_command(work: MachineScope, written: CommandSyntax) -> None:
    model, name, code = work.model, written.name, written.notation
    if name.text in model.variables:
        raise load_error(name.span, "duplicate", f"`{name.text}` is also a variable of this machine")
    # Declared first, so that a mistake below is not echoed by each rule that names it.
    model.variables[name.text] = Variable(name.text, "command", BOOLEAN, 0.0, name.span)
    if work.project.has_unread_kit:
        return
    if not any(kit.command_buttons for kit in model.kits):
        raise type_error(name.span, "only a fighter has commands; add `uses fight` to the machine's line")
    span = code.span_of(code.node)
    if not (isinstance(code.node, ast.Constant) and isinstance(code.node.value, str)):
        raise type_error(span, 'a command is written in quotes, as in "D, DF, F, a"')
    options, note = _options(work, written)
    buffer = options.get("buffer", _BUFFER)
    try:
        ways = read_with_circles(name.text, code.node.value, options.get("time"), buffer)
    except NotationError as error:
        at = replace(span, column=span.column + 1 + error.offset, length=1)
        raise load_error(at, "syntax", str(error)) from None
    model.commands += ways
    window = buffer if any(each.steps for each in ways) else 0
    model.variables[name.text] = replace(model.variables[name.text], default=float(window), doc=note)


def _options(work: MachineScope, written: CommandSyntax) -> tuple[dict[str, int], str]:
    """Its numbers of ticks, and its note."""
    options, note = {}, ""
    for slot in written.options:
        key, value = slot.name.text, Calls.declare(work, slot).default
        if key not in _OPTIONS:
            hint = did_you_mean(key, _OPTIONS) or "; it takes `time`, `buffer` and `note`"
            raise load_error(slot.name.span, "unknown-name", f"a command has no `{key}`{hint}")
        if key == "note":
            if not isinstance(value, str):
                raise type_error(slot.name.span, 'a `note` is words for the move list, such as "flies far"')
            note = value
        elif isinstance(value, float) and 0 <= value <= MAX_PRESS_WINDOW:
            options[key] = int(value)
        else:
            raise load_error(slot.name.span, "limit", f"`{key}` must be from 0 to {MAX_PRESS_WINDOW} ticks")
    return options, note
