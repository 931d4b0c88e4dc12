"""The words that a game's Python gives its machines, for all that must not run it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cavort.base.diagnostics import Span
from cavort.model.declarations import Kit, UnreadKit, UnreadWords
from cavort.project.static_python.evaluator import Evaluator
from cavort.project.static_python.kits import read_kits
from cavort.project.static_python.stand_ins import stand_in
from cavort.project.static_python.symbols import Definition, Installed, alternatives
from cavort.project.user_kits import installed_kit
from cavort.runtime.builtins.filters import PREFIX
from cavort.runtime.python_hooks import pixel_filter


@dataclass(frozen=True, slots=True)
class PythonSource:
    functions: list[Callable[..., Any]]  # marked stand-ins with the true signatures; they cannot be run
    kits: list[Kit]  # stand-ins too
    unread: UnreadWords
    may_have_more_kits: bool
    files: list[Path]
    uses_packages: bool  # so some words' code may be out of sight

    def find_kit(self, name: str, span: Span) -> Kit | None:
        kit = installed_kit(name, span)
        if kit is None and self.may_have_more_kits:
            return UnreadKit(name, "only running game.py would tell whether it has such a kit")
        return kit


def read_python(folder: Path) -> PythonSource:
    """Raises `LoadError` for a syntax error in game.py, or in a module of the game's that it imports."""
    evaluator = Evaluator(folder)
    evaluator.evaluate_game()
    kits = list(read_kits(evaluator))
    functions, read, unread = [], set(), set(evaluator.maybe_marked)
    for symbol in list(evaluator.game.names.values()):
        if isinstance(symbol, Definition) and symbol.markers and (function := stand_in(symbol, evaluator)):
            for marker in symbol.markers:
                marker(function)
            functions.append(function)
            read.add(symbol)
            continue
        for each in alternatives(symbol):
            if isinstance(each, Definition):
                evaluator.hidden.add(each)
            elif isinstance(each, Installed) and each.may_hold_words and "." in each.name:
                unread.add(each.last)
    names = {*unread, *(PREFIX + each for each in unread)}
    names |= {_word(each) for each in evaluator.hidden - read if each.markers}
    spelled = None if evaluator.imports_unseen_names else frozenset(evaluator.spelled)
    words = UnreadWords(frozenset(names), evaluator.may_make_any_word, spelled)
    more_kits = evaluator.may_make_any_kit or evaluator.may_make_any_word or bool(unread)
    return PythonSource(functions, kits, words, more_kits, evaluator.files, evaluator.uses_packages)


def _word(definition: Definition) -> str:
    return (PREFIX if pixel_filter in definition.markers else "") + definition.node.name
