"""Comments, strings and expressions, which machines and scripts share."""

from __future__ import annotations

from cavort.editors import words
from cavort.editors.patterns import ANY_GAP, NAME, SPACE, word
from cavort.editors.rules import Grammar, Match, Region, Role, Rule

_DIGITS = "[0-9][0-9_]*"
_NUMBER = rf"0[xXoObB][0-9a-fA-F_]+|(?:{_DIGITS}\.?[0-9_]*|\.{_DIGITS})(?:[eE][-+]?{_DIGITS})?"
_ESCAPE = r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|N\{[-\w ]+\}|[0-7]{1,3}|[\\'\"abfnrtv])"
_PREFIXES = {"text": "[uU]?", "raw-text": "[rR]", "f-text": "[fF]", "raw-f-text": "[fF][rR]|[rR][fF]"}


def quoted(quote: str, inside: str, new_line: str, prefix: str = "") -> Region:
    """A string. One that is never closed ends with its line."""
    begin = Match((prefix, Role.STRING_PREFIX), (quote, Role.STRING))
    return Region(begin, inside, Match((f"{quote}|$|{new_line}", Role.STRING)), Role.STRING)


def bracketed(inside: str, new_line: str) -> Region:
    return Region(Match((r"[(\[{]", Role.BRACKET)), inside, Match((rf"[)\]}}]|{new_line}", Role.BRACKET)))


def code_rules(new_line: str) -> Grammar:
    """`new_line` matches before a line that cannot continue another, so an open bracket spoils no more."""
    strings: list[Rule] = [
        quoted(quote, inside, new_line, prefix)
        for inside, prefix in _PREFIXES.items()
        for quote in ('"""', "'''", '"', "'")
    ]
    return {
        "comment": [Region(Match(("#", Role.COMMENT)), "remark", Match(("$", Role.PLAIN)), Role.COMMENT)],
        "remark": [
            Match(
                (f"(?<=#){SPACE}*", Role.COMMENT),
                (r"allow\b:?[-\w \t,]*\w(?=[^\"'\n]*$)", Role.ALLOWANCE),
            )
        ],
        "expression": [
            "comment",
            *strings,
            bracketed("arguments", new_line),
            Match((_NUMBER, Role.NUMBER)),
            Match((word(*words.CONTROL), Role.KEYWORD)),
            Match((word(*words.LOGIC), Role.LOGIC)),
            Match((word(*words.LITERALS), Role.LITERAL)),
            Match((word(*words.OWNERS), Role.OWNER)),
            Match((rf"(?<!\.){words.TABLES}(?=\.)", Role.OWNER)),
            Match((rf"{NAME}(?={SPACE}*\()", Role.CALL)),
            Match((NAME, Role.NAME)),
            Match((r"(?:\*\*|//|[-+*/%<>=|&])=?|!=", Role.OPERATOR)),
            Match(("[,.:;]", Role.PUNCTUATION)),
        ],
        "arguments": [Match((NAME, Role.PARAMETER), ANY_GAP, ("=(?!=)", Role.OPERATOR)), "expression"],
        "text": [Match((_ESCAPE, Role.ESCAPE))],
        "raw-text": [Match((r"\\[\\'\"]", Role.STRING))],
        "f-text": ["text", "fields"],
        "raw-f-text": ["raw-text", "fields"],
        "fields": [
            Match((r"\{\{|\}\}", Role.ESCAPE)),
            Region(Match((r"\{", Role.FIELD)), "field", Match((rf"\}}|$|{new_line}", Role.FIELD))),
        ],
        "field": [Match((r":[^}\n]*", Role.FIELD)), "expression"],
    }
