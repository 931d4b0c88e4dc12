"""The grammar of `.fsm` files.

Each rule of "root" reads to the end of its line, or to the colon after which a state's body may follow. So a
word such as `state` is a keyword only where a line starts, and a name elsewhere, as it is for the parser.
"""

from __future__ import annotations

from cavort.editors import words
from cavort.editors.code_grammar import bracketed, code_rules, quoted
from cavort.editors.patterns import ANY_GAP, GAP, LETTER, NAME, SPACE, STATE_NAME, before, word
from cavort.editors.rules import Grammar, Match, Part, Region, Role

_INFIX = word("and", "or", "if", "else", "for", "in", "is", f"not{SPACE}+in")
_PHASE = f"{word(*words.PHASES)}(?={SPACE}*:)"
# In no expression does one name follow another.
_NEW_LINE = f"^(?={SPACE}*(?:{word(*words.OPENERS)}{SPACE}+(?!{_INFIX}){LETTER}|{_PHASE}))"
_END = f"$|{_NEW_LINE}"
# `after = 3`, `after.clear()` and `after(3)` are actions, for a machine that has declared the name.
_ASSIGNS = rf"(?:\[[^\n>]*\]{SPACE}*)?[-+*/%|&]{{0,2}}=(?!=)"
_NOT_AN_ACTION = rf"(?!{SPACE}*(?:{_ASSIGNS}|\.(?![0-9])|\([^()\n]*\){SPACE}*(?:[;#]|$)))"

_ARROW: Part = ("->", Role.KEYWORD)
_COLON: Part = (":", Role.PUNCTUATION)
_COMMA = Match((",", Role.PUNCTUATION))


def _line(inside: str, *begin: Part) -> Region:
    return Region(Match(*begin), inside, Match((_END, Role.PLAIN)))


def _list(inside: str, keyword: str, role: Role = Role.DECLARATION) -> Region:
    """A keyword with names after it."""
    return _line(inside, (keyword, role), before(f"{SPACE}+{LETTER}"))


def _value(inside: str, end: str) -> Region:
    return Region(Match(("=", Role.OPERATOR)), inside, Match((end, Role.PLAIN)))


MACHINE: Grammar = {
    "root": [
        "comment",
        Region(
            Match((word("machine"), Role.DECLARATION), GAP, (STATE_NAME, Role.MACHINE)),
            "heading",
            Match((":|$", Role.PUNCTUATION)),
        ),
        Match((word("game"), Role.DECLARATION), ANY_GAP, _COLON),
        Match((word("extend"), Role.DECLARATION), GAP, before(word(*words.STATES))),
        Match((word(*words.BEFORE_VAR), Role.DECLARATION), GAP, before(word("var"))),
        Match(
            (word(*words.STATES), Role.DECLARATION),
            GAP,
            (STATE_NAME, Role.STATE),
            ANY_GAP,
            (":?", Role.PUNCTUATION),
        ),
        _list("variables", word(*words.VARIABLES)),
        _list("events", word("event")),
        _list("commands", word("command")),
        _list("ignored", word("ignore"), Role.KEYWORD),
        _line("signature", (word("def"), Role.DECLARATION), GAP, (NAME, Role.DEFINITION)),
        _line("signature", (word("on"), Role.KEYWORD), GAP, (NAME, Role.EVENT)),
        _line("code", (word(*words.CONDITIONS) + _NOT_AN_ACTION, Role.KEYWORD)),
        _line("code", (_PHASE, Role.KEYWORD)),
        # A line that is half written. Its first word is read here, or `_END` could match before it.
        _line("code", (f"{word(*words.OPENERS)}(?={SPACE}+{LETTER})", Role.KEYWORD)),
        _line("code", before(f"(?!{SPACE}).")),
    ],
    "heading": [
        "comment",
        Match((word("extends"), Role.DECLARATION), ANY_GAP, (f"{LETTER}*", Role.MACHINE)),
        Match((word("uses"), Role.DECLARATION)),
        Match((NAME, Role.KIT)),
        _COMMA,
    ],
    "variables": [
        Match((NAME, Role.DECLARED)),
        "type",
        _value("expression", f"(?=,)|{_END}"),
        _COMMA,
        "comment",
    ],
    "type": [Region(Match(_COLON), "type name", Match((f"(?=[=,)#;])|{_END}", Role.PLAIN)))],
    "type name": [
        Match((NAME, Role.MACHINE)),
        bracketed("type name", _NEW_LINE),
        Match(("[,.]", Role.PUNCTUATION)),
    ],
    "events": [Match((NAME, Role.EVENT)), bracketed("parameters", _NEW_LINE), _COMMA, "comment"],
    "parameters": [
        Match((NAME, Role.PARAMETER)),
        "type",
        _value("expression", f"(?=[,)])|{_NEW_LINE}"),
        _COMMA,
        "comment",
    ],
    "commands": [
        Match((NAME, Role.DECLARED)),
        bracketed("parameters", _NEW_LINE),
        _value("command", f"(?=,)|{_END}"),
        _COMMA,
        "comment",
    ],
    "command": [quoted('"', "notation", _NEW_LINE), quoted("'", "notation", _NEW_LINE), "expression"],
    "notation": [
        Match(("[0-9]+", Role.NUMBER)),
        Match((word(*words.DIRECTIONS, *words.BUTTONS), Role.KEY)),
        Match((NAME, Role.STRING)),
        Match(("[~/$>+|]", Role.OPERATOR)),
    ],
    "ignored": [Match((word("rest"), Role.KEYWORD)), "expression"],
    "signature": [bracketed("parameters", _NEW_LINE), _line("code", before(f"(?!{SPACE})."))],
    "code": [
        Match(_ARROW, ANY_GAP, (word(*words.MOVES_ALONE), Role.KEYWORD)),
        Match(_ARROW, ANY_GAP, (word(*words.MOVES_TO_A_STATE), Role.KEYWORD), GAP, (STATE_NAME, Role.STATE)),
        Match(_ARROW, ANY_GAP, (f"{LETTER}*", Role.STATE)),
        Region(
            Match((word("let"), Role.KEYWORD), GAP, (NAME, Role.DECLARED), ANY_GAP, _COLON),
            "type name",
            Match((f"(?=[=#;])|{_END}", Role.PLAIN)),
        ),
        Match((word("let"), Role.KEYWORD), GAP, (NAME, Role.DECLARED)),
        "expression",
    ],
    **code_rules(_NEW_LINE),
}
