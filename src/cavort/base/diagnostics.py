"""Spans in users' files, the diagnostics about them, and the exceptions that carry those to the user."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from cavort.base.messages import columns

# A longer line, such as minified JSON, is shown only around its caret.
_EXCERPT_WIDTH = 160
_SUGGESTION = "did you mean"
_ALLOW = re.compile(r"#\s*allow\b:?([\w\s,-]+)[^\"']*$")


@dataclass(frozen=True, slots=True)
class Span:
    """A spot in a file. Lines and columns count characters from 1; line 0 means the whole file."""

    file: str
    line: int = 0
    column: int = 1
    length: int = 1
    text: str = field(default="", compare=False, repr=False)
    cell: str = ""  # in a spreadsheet, such as C4
    hint: str = field(default="", compare=False, repr=False)  # a likely cause of any `type` error here

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}" if self.line else self.file

    def excerpt(self) -> str:
        """The line itself with carets under the spot, or nothing if the line is not known."""
        if not self.text.strip():
            return ""
        start = self.column - 1
        cut = max(0, start - _EXCERPT_WIDTH // 2) if len(self.text) > _EXCERPT_WIDTH else 0
        cut = max(cut, min(start, len(self.text) - len(self.text.lstrip())))
        shown = "".join(c if c.isprintable() else " " for c in self.text[cut : cut + _EXCERPT_WIDTH])
        start -= cut
        carets = "^" * max(1, columns(shown[start : start + self.length]))
        return f"    {shown.rstrip()}\n    {' ' * columns(shown[:start])}{carets}"


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One thing wrong in a user's file. Errors stop a game from loading; warnings do not."""

    span: Span
    code: str
    message: str
    severity: Literal["error", "warning"] = "error"

    def __post_init__(self) -> None:
        # A spreadsheet shows no lines or columns of text, so whoever finds a fault, it names the cell.
        if self.span.cell and not self.message.startswith(prefix := f"cell {self.span.cell}: "):
            object.__setattr__(self, "message", prefix + self.message)
        if self.span.hint and self.code == "type" and self.span.hint not in self.message:
            object.__setattr__(self, "message", f"{self.message}; {self.span.hint}")

    @property
    def allowed(self) -> bool:
        """Whether it is a warning whose line ends in a comment such as `# allow: trap, forgotten`."""
        comment = _ALLOW.search(self.span.text) if self.severity == "warning" else None
        return comment is not None and self.code in re.findall(r"[\w-]+", comment[1])

    @property
    def is_near_miss(self) -> bool:
        """Whether it suggests a known name, so that the unknown one is likely to be a misspelling."""
        return _SUGGESTION in self.message

    def __str__(self) -> str:
        head = f"{self.span}: {self.severity}: {self.message} [{self.code}]"
        return f"{head}\n{self.span.excerpt()}".rstrip()


def warning(span: Span, code: str, message: str) -> Diagnostic:
    return Diagnostic(span, code, message, "warning")


def in_file_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Sorted by place, and each only once: a line in a base machine is met again in every child."""
    return sorted(dict.fromkeys(diagnostics), key=lambda f: (f.span.file, f.span.line, f.span.column))


class CavortError(Exception):
    """Something that the game's author can mend. The message says where and why."""


class OptionError(CavortError):
    """A command's option does not suit the file that it was given."""


class LoadError(CavortError):
    """Files could not be loaded. `diagnostics` lists every mistake that was found."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = in_file_order(diagnostics)
        super().__init__("\n".join(map(str, self.diagnostics)))


def load_error(span: Span, code: str, message: str) -> LoadError:
    """A `LoadError` with one diagnostic."""
    return LoadError([Diagnostic(span, code, message)])


@contextmanager
def collecting_errors(diagnostics: list[Diagnostic]) -> Iterator[None]:
    """Note the mistakes that end the block, and go on after it."""
    try:
        yield
    except LoadError as error:
        diagnostics += error.diagnostics


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a slip for."""
    by_case = {candidate.casefold(): candidate for candidate in sorted(known, reverse=True)}
    name = name.casefold()[:80]
    # Of names such as `world/Cave`, the folder is often forgotten, and sharing it is no likeness.
    folder, _, last = name.rpartition("/")
    by_last: dict[str, list[str]] = {}
    for each in by_case:
        by_last.setdefault(each.rpartition("/")[2], []).append(each)
    if close := difflib.get_close_matches(last, by_last, n=1, cutoff=0.65):
        return by_case[difflib.get_close_matches(name, by_last[close[0]], n=1, cutoff=0.0)[0]]
    elsewhere = [each for each in by_case if folder not in (each, each.rpartition("/")[0])]
    close = difflib.get_close_matches(name, elsewhere, n=1, cutoff=0.65)
    return by_case[close[0]] if close else None


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A clause to end a message with, or nothing if no known name is near."""
    match = nearest(name, known)
    return f"; {_SUGGESTION} `{match}`?" if match else ""


def not_one_of(name: str, value: object, choices: Sequence[str]) -> str:
    words = [f'"{each}"' for each in choices]
    listed = f"{', '.join(words[:-1])} or {words[-1]}"
    return f'`{name}` is {listed}, not "{value}"{did_you_mean(str(value), choices)}'
