"""Input scripts (`.inputs`): what is held on each tick, events to send, values to set, and what to expect."""

from __future__ import annotations

import ast
import math
import re
import unicodedata
import warnings
from dataclasses import dataclass, field
from pathlib import Path

from cavort.machine.findings import Finding, LoadError, Place, did_you_mean, noting, refusal
from cavort.machine.limits import MAX_ERRORS
from cavort.machine.lines import Line, Span, read_lines
from cavort.machine.parse_code import (
    first_word,
    parse_code,
    parse_name,
    parse_signature,
    parse_slot,
    syntax_error,
)
from cavort.machine.source import read_text
from cavort.machine.syntax import Code, Name
from cavort.machine.values import Value

VERSION = 1
# A day of play with a change on every tick is smaller.
MAX_FILE_BYTES = 100_000_000
# Four hours at the usual rate; a later tick is a slip of the finger that would look like a hang.
MAX_TICK = 1_000_000
# The most that Python turns into a number, so any seed that `--seed` takes can be recorded.
_MAX_DIGITS = 4300

# After a tick, these start a line of their own kind. An input of such a name is held as `set=true`.
VERBS = ("expect", "send", "set")

_WORDS: dict[str, Value] = {"true": True, "false": False, "none": None}
_ITEM = re.compile(r"(?=[^\s,])([^\s,=]*)(?:\s*=\s*([^\s,]*(?:,[0-9]+)?))?")


@dataclass(frozen=True, slots=True)
class Setting:
    """A button or sense that is named, with its value if one is given."""

    name: Name
    value: Value = True


@dataclass(frozen=True, slots=True)
class Sending:
    event: Name
    positional: tuple[Value, ...]
    named: dict[str, Value]
    machine: Name | None


@dataclass(frozen=True, slots=True)
class Expectation:
    condition: Code
    machine: Name | None


@dataclass(frozen=True, slots=True)
class Assignment:
    shared: tuple[Setting, ...]  # `game.` values, named without that
    own: tuple[Setting, ...]  # one actor's variables
    machine: Name | None


@dataclass(slots=True)
class Script:
    seed: int | None = None
    length: int = 0  # in ticks
    holds: dict[int, list[Setting]] = field(default_factory=dict)
    start: list[Assignment] = field(default_factory=list)  # before the first screen starts
    sets: dict[int, list[Assignment]] = field(default_factory=dict)
    sends: dict[int, list[Sending]] = field(default_factory=dict)
    expects: dict[int, list[Expectation]] = field(default_factory=dict)


def read_script(path: Path) -> Script:
    return parse_script(read_text(path, MAX_FILE_BYTES), str(path))


def parse_script(text: str, file: str) -> Script:
    script, findings = Script(), list[Finding]()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for line in read_lines(text, file, findings, nested=False):
            if not line.broken and len(findings) < MAX_ERRORS:
                with noting(findings):
                    _read_line(line, script)
    if findings:
        raise LoadError(findings)
    return script


def _read_line(line: Line, script: Script) -> None:
    first, rest = line.span().partition(r"\s")
    rest = rest or first.cut(len(first.text))
    if first.text == "seed":
        script.seed = _whole(rest, "a seed", signed=True)
        return
    if first.text == "version":
        if (version := _whole(rest, "a version")) > VERSION:
            message = f"this file has version {version} of the format, and this cavort reads up to {VERSION}"
            raise refusal(rest.place, "version", f"{message}; update cavort")
        return
    if first.text == "set":
        script.start.append(assignment := _assignment(rest))
        if assignment.own:
            message = "before the start there are no actors; put a tick first, or name a `game.` value"
            raise syntax_error(assignment.own[0].name.place, message)
        return
    tick = _whole(first, "a line starts with a tick, which")
    if tick > MAX_TICK:
        raise refusal(first.place, "limit", f"the tick is past the limit of {MAX_TICK:,}")
    script.length = max(script.length, tick + 1)
    word, after = first_word(rest)
    if word in VERBS and re.match("=(?!=)", after.text):
        script.holds[tick] = _settings(rest)
    elif word == "set":
        script.sets.setdefault(tick, []).append(_assignment(after))
    elif word == "expect":
        script.expects.setdefault(tick, []).append(_expectation(after))
    elif word == "send":
        script.sends.setdefault(tick, []).append(_sending(after))
    elif not rest:
        raise syntax_error(rest.after, "name what is held from this tick on, or write `-` for nothing")
    elif re.search("[(<>]|==", rest.line.unquoted[rest.start : rest.end]):
        hint = did_you_mean(word, VERBS) or "; write `expect` or `send` before it"
        raise syntax_error(rest.place, f"this is not a list of what is held{hint}")
    else:
        script.holds[tick] = _settings(rest)


def _whole(span: Span, what: str, *, signed: bool = False) -> int:
    if not re.fullmatch(f"{'-?' if signed else ''}[0-9]{{1,{_MAX_DIGITS}}}", span.text):
        raise syntax_error(span.place, f"{what} is a whole number{'' if signed else ', from 0 up'}")
    return int(span.text)


def _settings(span: Span) -> list[Setting]:
    if span.text in "-–—":
        return []
    settings = []
    for found in _ITEM.finditer(span.line.unquoted[span.start : span.end]):
        written = span.cut(*found.span(1))
        if not written:
            raise syntax_error(written.place, "a name is missing before this `=`")
        name = Name(unicodedata.normalize("NFKC", written.text), written.place)
        value = True if found[2] is None else _literal(parse_code(span.cut(*found.span(2))))
        settings.append(Setting(name, value))
    return settings


def _expectation(span: Span) -> Expectation:
    machine, condition = span.partition(":")
    if condition is None:
        return Expectation(parse_code(span), None)
    return Expectation(parse_code(condition), parse_name(machine, "a machine"))


def _assignment(span: Span) -> Assignment:
    head, after = span.partition(":")
    machine, items = (None, span) if after is None else (parse_name(head, "a machine"), after)
    shared, own = list[Setting](), list[Setting]()
    for item in items.split(",") or [items]:
        target, value = item.partition("=")
        if not value or value.text.startswith("="):
            hint = "; a fraction has a point, not a comma" if item.text.isdigit() else ""
            raise syntax_error(item.place if item else span.after, f"write `NAME = VALUE`{hint}")
        owner, name = target.partition(r"\.")
        if name is not None and owner.text != "game":
            message = f"for an actor's variable, write `set {owner.text}: {name.text} = ...`"
            raise syntax_error(target.place, message)
        setting = Setting(
            parse_name(target if name is None else name, "a variable"), _literal(parse_code(value))
        )
        (own if name is None else shared).append(setting)
    return Assignment(tuple(shared), tuple(own), machine)


def _sending(span: Span) -> Sending:
    message, machine = span.partition(r"\sto\b")
    event, arguments = parse_signature(message, "an event")
    positional, named = [], {}
    for argument in arguments:
        if "=" not in argument.line.unquoted[argument.start : argument.end]:
            positional.append(_literal(parse_code(argument)))
            continue
        slot = parse_slot("value", argument)
        if slot.name.text in named:
            raise syntax_error(slot.name.place, f"`{slot.name.text}` is given twice")
        assert slot.value
        named[slot.name.text] = _literal(slot.value)
    return Sending(
        event, tuple(positional), named, None if machine is None else parse_name(machine, "a machine")
    )


def _literal(code: Code) -> Value:
    node = code.node
    if isinstance(node, ast.Name) and node.id in _WORDS:
        return _WORDS[node.id]
    place: Place = code.span.place
    if isinstance(node, ast.Tuple):
        raise syntax_error(place, "write a decimal point, not a comma")
    try:
        assert isinstance(node, ast.expr)
        value = ast.literal_eval(node)
        if isinstance(value, bool):
            return value
        if isinstance(value, str):
            return unicodedata.normalize("NFC", value)
        if math.isfinite(value):
            return float(value)
    except (ValueError, TypeError, OverflowError, RecursionError):
        pass
    raise syntax_error(place, 'a value is a number, a "string", `true` or `false`')
