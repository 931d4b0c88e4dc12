"""The Pygments lexers. Pygments finds them through the package's entry points."""

from __future__ import annotations

from typing import Any

from pygments.lexer import RegexLexer, bygroups, include
from pygments.token import Comment, Keyword, Name, Number, Operator, Punctuation, String, Text, Whitespace

from cavort.editors.machine_grammar import MACHINE
from cavort.editors.rules import Grammar, Match, Role
from cavort.editors.script_grammar import SCRIPT

TOKENS = {
    Role.PLAIN: Whitespace,
    Role.COMMENT: Comment.Single,
    Role.ALLOWANCE: Comment.Preproc,
    Role.DECLARATION: Keyword.Declaration,
    Role.KEYWORD: Keyword,
    Role.LOGIC: Operator.Word,
    Role.OPERATOR: Operator,
    Role.PUNCTUATION: Punctuation,
    Role.BRACKET: Punctuation,
    Role.MACHINE: Name.Class,
    Role.KIT: Name.Namespace,
    Role.STATE: Name.Class,
    Role.EVENT: Name.Decorator,
    Role.DEFINITION: Name.Function,
    Role.CALL: Name.Function,
    Role.DECLARED: Name.Variable,
    Role.PARAMETER: Name.Attribute,
    Role.NAME: Name,
    Role.OWNER: Name.Builtin.Pseudo,
    Role.LITERAL: Keyword.Constant,
    Role.NUMBER: Number,
    Role.TICK: Name.Label,
    Role.STRING: String,
    Role.STRING_PREFIX: String.Affix,
    Role.ESCAPE: String.Escape,
    Role.FIELD: String.Interpol,
    Role.KEY: String.Symbol,
}


def _states(grammar: Grammar) -> dict[str, list[Any]]:
    """Pygments' table: a state for each list of rules, and one for each region."""
    states: dict[str, list[Any]] = {}
    for name, rules in grammar.items():
        entries = states[f"rules of {name}"] = []
        for number, rule in enumerate(rules):
            if isinstance(rule, str):
                entries.append(include(f"rules of {rule}"))
            elif isinstance(rule, Match):
                entries.append(_entry(rule))
            else:
                region = f"{name} {number}"
                entries.append((*_entry(rule.begin), region))
                states[region] = [(*_entry(rule.end), "#pop"), *_inside(rule.inside, rule.role)]
    return {**states, "root": _inside("root", Role.PLAIN)}


def _entry(match: Match) -> tuple[str, Any]:
    return match.pattern, bygroups(*(TOKENS[role] for role in match.roles))  # type: ignore[no-untyped-call]


def _inside(rules: str, role: Role) -> list[Any]:
    # As TextMate does, step over what no rule matches. Mistakes are for `cavort check` to name.
    others = [(r"\n|[ \t]+", Whitespace), (".", Text)] if role is Role.PLAIN else [(r"\w+|.", TOKENS[role])]
    return [include(f"rules of {rules}"), *others]


class MachineLexer(RegexLexer):
    """cavort's machines."""

    name = "cavort"
    aliases = ["cavort", "fsm"]  # noqa: RUF012
    filenames = ["*.fsm"]  # noqa: RUF012
    tokens = _states(MACHINE)


class ScriptLexer(RegexLexer):
    """cavort's input scripts."""

    name = "cavort inputs"
    aliases = ["cavort-inputs"]  # noqa: RUF012
    filenames = ["*.inputs"]  # noqa: RUF012
    tokens = _states(SCRIPT)
