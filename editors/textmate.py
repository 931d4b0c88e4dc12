"""Writes the VS Code extension's TextMate grammars: `python -m editors.textmate`."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from cavort.editors.machine_grammar import MACHINE
from cavort.editors.rules import Grammar, Match, Role, Rule
from cavort.editors.script_grammar import SCRIPT

FOLDER = Path(__file__).parent / "vscode" / "syntaxes"
GRAMMARS = {"cavort": MACHINE, "cavort-inputs": SCRIPT}


def files() -> dict[Path, str]:
    return {FOLDER / f"{name}.tmLanguage.json": _file(name, grammar) for name, grammar in GRAMMARS.items()}


def _file(name: str, grammar: Grammar) -> str:
    content = {
        "comment": "Made from src/cavort/editors by `python -m editors.textmate`.",
        "name": name,
        "scopeName": f"source.{name}",
        "patterns": [_rule("root")],
        "repository": {key: {"patterns": [_rule(each) for each in rules]} for key, rules in grammar.items()},
    }
    return json.dumps(content, indent=2) + "\n"


def _rule(rule: Rule) -> dict[str, Any]:
    if isinstance(rule, str):
        return {"include": f"#{rule}"}
    if isinstance(rule, Match):
        return {"match": rule.pattern, "captures": _captures(rule)}
    return {
        **({} if rule.role is Role.PLAIN else {"contentName": _scope(rule.role)}),
        "begin": rule.begin.pattern,
        "beginCaptures": _captures(rule.begin),
        "end": rule.end.pattern,
        "endCaptures": _captures(rule.end),
        "patterns": [_rule(rule.inside)],
    } | _embedded(rule.begin)


def _embedded(begin: Match) -> dict[str, str]:
    """Between an f-string's braces, this scope makes themes and editors treat the text as code again."""
    return {"contentName": "meta.embedded.line.cavort"} if Role.FIELD in begin.roles else {}


def _captures(match: Match) -> dict[str, dict[str, str]]:
    roles = enumerate(match.roles, 1)
    return {str(group): {"name": _scope(role)} for group, role in roles if role is not Role.PLAIN}


def _scope(role: Role) -> str:
    return f"{role.value}.cavort"


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8", newline="\n")
