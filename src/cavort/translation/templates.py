"""The text of one cell, split into its words and what is to be filled in."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from cavort.model.maths import NUMBER_FORMAT, STRING_FORMAT

_TOKEN = re.compile(r"(\{\{|\}\}|\\\\n|\\n|\{[^{}]*\}|[{}])")
_ESCAPES = {"{{": "{", "}}": "}", "\\n": "\n", "\\\\n": "\\n"}
_CONTROL = re.compile(r"\{\s*key\s*:\s*([^\W\d][\w.]*)\s*\}")
_PLACEHOLDER = re.compile(r"\{\s*([^\W\d]\w*)\s*(?::\s*(\S*?)\s*)?\}")


class Placeholder(NamedTuple):
    """`{n}` or `{n:03}`."""

    name: str
    form: str
    written: str


class Control(NamedTuple):
    """`{key:jump}`."""

    input: str


class Stray(NamedTuple):
    """Braces that mean nothing, and are shown as they are."""

    written: str


Piece = str | Placeholder | Control | Stray


@lru_cache(maxsize=1024)
def pieces_of(template: str) -> tuple[Piece, ...]:
    split = enumerate(_TOKEN.split(template))
    return tuple(_piece(each) if index % 2 else each for index, each in split if each)


def _piece(token: str) -> Piece:
    if token in _ESCAPES:
        return _ESCAPES[token]
    if control := _CONTROL.fullmatch(token):
        return Control(control[1])
    if found := _PLACEHOLDER.fullmatch(token):
        form = found[2] or ""
        if NUMBER_FORMAT.fullmatch(form) or STRING_FORMAT.fullmatch(form):
            return Placeholder(found[1], form, token)
    return Stray(token)
