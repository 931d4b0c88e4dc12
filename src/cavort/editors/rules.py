"""What a grammar is made of. Its patterns must mean the same to Python and to TextMate's Oniguruma."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple


class Role(Enum):
    """What a piece of text is. The value is its TextMate scope, chosen so that common themes colour it."""

    PLAIN = ""
    COMMENT = "comment.line.number-sign"
    ALLOWANCE = "keyword.other.allow"
    DECLARATION = "storage.type"
    KEYWORD = "keyword.control"
    LOGIC = "keyword.operator.expression.logical"
    OPERATOR = "keyword.operator"
    PUNCTUATION = "punctuation.separator"
    BRACKET = "punctuation.section.brackets"
    MACHINE = "entity.name.type.machine"
    KIT = "entity.name.namespace.kit"
    STATE = "entity.name.type.state"
    EVENT = "entity.name.function.event"
    DEFINITION = "entity.name.function"
    CALL = "support.function"
    DECLARED = "variable.other.declared"
    PARAMETER = "variable.parameter"
    NAME = "variable.other.readwrite"
    OWNER = "variable.language"
    LITERAL = "constant.language"
    NUMBER = "constant.numeric"
    TICK = "constant.numeric.tick"
    STRING = "string.quoted"
    STRING_PREFIX = "storage.type.string"
    ESCAPE = "constant.character.escape"
    FIELD = "constant.character.format.placeholder"
    KEY = "constant.language.key"


# A pattern without groups of its own, and what it matches.
Part = tuple[str, Role]


class Match:
    """Parts that follow each other on one line."""

    def __init__(self, *parts: Part) -> None:
        self.pattern = "".join(f"({pattern})" for pattern, _ in parts)
        self.roles = [role for _, role in parts]


class Region(NamedTuple):
    """Text between two matches, perhaps on several lines. The end is tried before the rules inside."""

    begin: Match
    inside: str  # the name of a list of rules
    end: Match
    role: Role = Role.PLAIN  # of what no rule inside matches


# A string stands for the list of that name. The first rule that matches wins.
Rule = Match | Region | str
# Reading starts with the list "root".
Grammar = dict[str, list[Rule]]
