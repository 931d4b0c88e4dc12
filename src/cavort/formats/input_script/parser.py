"""Input scripts (`.inputs`): what is held on each tick, events to send, values to set, and what to expect."""

from __future__ import annotations

import ast
import math
import re
import unicodedata
import warnings
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from cavort.base.diagnostics import Diagnostic, LoadError, Span, collecting_errors, did_you_mean, load_error
from cavort.base.files import read_text
from cavort.formats.input_script.collection_literals import STARTS_COLLECTION, read_collection
from cavort.formats.input_script.lexer import STRING, script_rows
from cavort.formats.input_script.slots import SlotSetting, slot_setting
from cavort.formats.input_script.typing_lines import scrolled_on, starts_line, typed_on
from cavort.language.lexer import Line, SourceText
from cavort.language.parse_expressions import (
    first_word,
    parse_code,
    parse_name,
    parse_signature,
    syntax_error,
)
from cavort.language.syntax import Code, Name
from cavort.model.limits import MAX_ERRORS, MAX_LINE_LENGTH
from cavort.model.types import Value

# Version 2 adds typing, the mouse wheel and collections.
VERSION = 2
RECORDING_HEADING = "# cavort recording"
# For a file that does not start as the engine starts its own, which grow for as long as someone plays.
MAX_FILE_BYTES = 100_000_000
# Ticks without a line: four hours at the usual rate. More is a slip that would look like a hang.
MAX_GAP = 1_000_000
# A recording of version 1 that was saved after a fault has no lines for the ticks when nothing changed.
_MAX_OLD_GAP = 50 * MAX_GAP
# The most that Python turns into a number, so any seed that `--seed` takes can be recorded.
_MAX_DIGITS = 4300

# After a tick, these start a line of their own kind. An input of such a name is held as `set=true`.
VERBS = ("expect", "send", "set")

_WORDS: dict[str, Value] = {"true": True, "false": False, "none": None}
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,19})(\.[0-9]{1,40})?(e[-+]?[0-9]{1,2})?")
_ENGINES_START = re.compile(rf"{RECORDING_HEADING} |version [12]\r?\nseed ".encode())
_ITEM = re.compile(r"(?=[^\s,])([^\s,=]*)(?:\s*=\s*([^\s,]*(?:,[0-9]+)?))?")


@dataclass(frozen=True, slots=True)
class Setting:
    """A button or sense that is named, with its value if one is given."""

    name: Name
    value: Value = True


@dataclass(frozen=True, slots=True)
class Send:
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
    slots: tuple[SlotSetting, ...] = ()


@dataclass(slots=True)
class Script:
    seed: int | None = None
    length: int = 0  # in ticks
    holds: dict[int, list[Setting]] = field(default_factory=dict)
    start: list[Assignment] = field(default_factory=list)  # before the first screen starts
    sets: dict[int, list[Assignment]] = field(default_factory=dict)
    sends: dict[int, list[Send]] = field(default_factory=dict)
    expects: dict[int, list[Expectation]] = field(default_factory=dict)
    typed: dict[int, str] = field(default_factory=dict)
    scrolls: dict[int, int] = field(default_factory=dict)
    is_old_recording: bool = False  # of version 1
    reloaded: bool = False  # it was recorded across several versions of its game


def read_script(path: Path) -> Script:
    return parse_script(read_text(path, size_limit(path)), str(path))


def size_limit(path: Path) -> int:
    with suppress(OSError, ValueError):
        if path.is_file() and (size := path.stat().st_size) > MAX_FILE_BYTES:
            with path.open("rb") as file:
                if _ENGINES_START.search(file.read(32)):
                    return 2 * size  # it may still be growing
    return MAX_FILE_BYTES


def parse_script(text: str, file: str) -> Script:
    diagnostics: list[Diagnostic] = []
    is_old = text.startswith(f"{RECORDING_HEADING} 1\n")
    reader = _Reader(_MAX_OLD_GAP if is_old else MAX_GAP)
    reader.script.is_old_recording = is_old
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for line in script_rows(text, file, diagnostics):
            if len(diagnostics) >= MAX_ERRORS:
                break
            if not line.broken:
                with collecting_errors(diagnostics):
                    reader.read(line)
    with collecting_errors(diagnostics):
        reader.check_gaps()
    if diagnostics:
        raise LoadError(diagnostics)
    return reader.script


class _Reader:
    def __init__(self, max_gap: int) -> None:
        self.script = Script()
        self._max_gap = max_gap
        self._reach = max_gap  # the latest tick that is near enough to the lines read so far
        self._far: dict[int, Span] = {}  # lines may come in any order, so these are judged at the end
        # A recording holds the same few names millions of times.
        self._names: dict[tuple[str, type], Name] = {}

    def read(self, line: Line) -> None:
        script = self.script
        first, rest = line.source_text().partition(r"\s")
        rest = rest or first.cut(len(first.text))
        if first.text == "seed":
            script.seed = _whole(rest, "a seed", signed=True)
        elif first.text == "version":
            if (version := _whole(rest, "a version")) > VERSION:
                message = (
                    f"this file has version {version} of the format, and this cavort reads up to {VERSION}"
                )
                raise load_error(rest.span, "version", f"{message}; update cavort")
        elif first.text == "set":
            script.start.append(assignment := _assignment(rest))
            if assignment.own:
                message = "before the start there are no actors; put a tick first, or name a `game.` value"
                raise syntax_error(assignment.own[0].name.span, message)
        else:
            tick = _whole(first, "a line starts with a tick, which")
            if tick > self._reach:
                self._far.setdefault(tick, first.span)
            else:
                self._reach = max(self._reach, tick + self._max_gap)
            script.length = max(script.length, tick + 1)
            self._read_tick(tick, rest)

    def check_gaps(self) -> None:
        for tick, span in sorted(self._far.items()):
            if tick > self._reach:
                message = f"the tick is past the limit of {self._max_gap:,} ticks after the one before it"
                raise load_error(span, "limit", message)
            self._reach = max(self._reach, tick + self._max_gap)

    def _read_tick(self, tick: int, rest: SourceText) -> None:
        script, (word, after) = self.script, first_word(rest)
        # `set=true` holds an input, and so does `set·up`: a name may have more than letters in it.
        longer = rest.text[: len(word) + 1]
        if word in VERBS and (re.match("=(?!=)", after.text) or (longer != word and longer.isidentifier())):
            script.holds[tick] = self._settings(rest)
        elif word == "set":
            script.sets.setdefault(tick, []).append(_assignment(after))
        elif word == "expect":
            script.expects.setdefault(tick, []).append(_expectation(after))
        elif word == "send":
            script.sends.setdefault(tick, []).append(_send(after))
        elif word == "type" and starts_line(word, after):
            script.typed[tick] = typed_on(script.typed.get(tick, ""), after, _value)
        elif starts_line(word, after):
            script.scrolls[tick] = scrolled_on(script.scrolls.get(tick, 0), after)
        elif not rest:
            raise syntax_error(rest.after, "name what is held from this tick on, or write `-` for nothing")
        elif re.search(r"(?<!=set)(?<!= set)\(|[<>]|==", rest.line.unquoted[rest.start : rest.end]):
            hint = did_you_mean(word, VERBS) or "; write `expect` or `send` before it"
            raise syntax_error(rest.span, f"this is not a list of what is held{hint}")
        else:
            script.holds[tick] = self._settings(rest)

    def _settings(self, source_text: SourceText) -> list[Setting]:
        if source_text.text in "-–—":
            return []
        settings = []
        for found in _ITEM.finditer(source_text.line.outline[source_text.start : source_text.end]):
            written = source_text.cut(*found.span(1))
            if not written:
                raise syntax_error(written.span, "a name is missing before this `=`")
            value = True if found[2] is None else _value(source_text.cut(*found.span(2)))
            if (key := (written.text, type(value))) not in self._names or isinstance(value, tuple | dict):
                self._names[key] = Name(unicodedata.normalize("NFKC", written.text), written.span)
            settings.append(Setting(self._names[key], value))
        return settings


def _whole(source_text: SourceText, what: str, *, signed: bool = False) -> int:
    if not re.fullmatch(f"{'-?' if signed else ''}[0-9]{{1,{_MAX_DIGITS}}}", source_text.text):
        raise syntax_error(source_text.span, f"{what} is a whole number{'' if signed else ', from 0 up'}")
    return int(source_text.text)


def _expectation(source_text: SourceText) -> Expectation:
    machine, condition = source_text.partition(":")
    if condition is None:
        return Expectation(parse_code(_short(source_text)), None)
    return Expectation(parse_code(_short(condition)), parse_name(machine, "a machine"))


def _assignment(source_text: SourceText) -> Assignment:
    head, after = source_text.partition(":")
    machine, items = (None, source_text) if after is None else (parse_name(head, "a machine"), after)
    shared, own, slots = list[Setting](), list[Setting](), list[SlotSetting]()
    for item in items.split(",") or [items]:
        target, value = item.partition("=")
        if not value or value.text.startswith("="):
            hint = "; a fraction has a point, not a comma" if item.text.isdigit() else ""
            raise syntax_error(item.span if item else source_text.after, f"write `NAME = VALUE`{hint}")
        if in_slot := slot_setting(target, value, _value):
            slots.append(in_slot)
            continue
        owner, name = target.partition(r"\.")
        if name is not None and owner.text != "game":
            message = f"for an actor's variable, write `set {owner.text}: {name.text} = ...`"
            raise syntax_error(target.span, message)
        setting = Setting(parse_name(target if name is None else name, "a variable"), _value(value))
        (own if name is None else shared).append(setting)
    return Assignment(tuple(shared), tuple(own), machine, tuple(slots))


def _send(source_text: SourceText) -> Send:
    message, machine = source_text.partition(r"\sto\b")
    event, arguments = parse_signature(message, "an event")
    positional, named = [], {}
    for argument in arguments:
        if (at := argument.line.unquoted.find("=", argument.start, argument.end) - argument.start) < 0:
            positional.append(_value(argument))
            continue
        name = parse_name(argument.cut(0, at).strip(), "this value")
        if name.text in named:
            raise syntax_error(name.span, f"`{name.text}` is given twice")
        named[name.text] = _value(argument.cut(at + 1).strip())
    return Send(
        event, tuple(positional), named, None if machine is None else parse_name(machine, "a machine")
    )


def _short(source_text: SourceText) -> SourceText:
    """Keeps Python's expression parser quick. Strings cost it little."""
    if len(source_text.text) > MAX_LINE_LENGTH and len(STRING.sub("", source_text.text)) > MAX_LINE_LENGTH:
        raise load_error(
            source_text.span, "limit", f"this is longer than the limit of {MAX_LINE_LENGTH:,} characters"
        )
    return source_text


def _value(source_text: SourceText) -> Value:
    # Most are plain numbers, which need no parser. The whole number -0 is 0.
    if _NUMBER.fullmatch(text := source_text.text) and text != "-0":
        return float(text)
    if STARTS_COLLECTION.match(text):
        return cast("Value", read_collection(source_text, _value))
    if "\\" not in text and STRING.fullmatch(text) and "\0" not in text:
        return unicodedata.normalize("NFC", text[1:-1])
    return _literal(parse_code(_short(source_text)))


def _literal(code: Code) -> Value:
    node = code.node
    if isinstance(node, ast.Name) and node.id in _WORDS:
        return _WORDS[node.id]
    span: Span = code.source_text.span
    if isinstance(node, ast.Tuple):
        raise syntax_error(span, "write a decimal point, not a comma")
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
    raise syntax_error(
        span, 'a value is a number, a "string", `true`, `false`, or a list, set or dict of those'
    )
