"""Which trigger lines of a controller made it come out as it did, and with what values."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cavort.base.diagnostics import Span
from cavort.devtools.explain import phrases
from cavort.devtools.explain.clauses import Reasons
from cavort.devtools.explain.report import Mark, shown, written
from cavort.model import terms
from cavort.model.terms import Expr
from cavort.mugen.explain.evaluator import Evaluator
from cavort.mugen.language.statedefs import Controller
from cavort.mugen.language.terms import Redirected

_MAX_GROUPS, _MAX_VALUES = 3, 4
_CLOCKS = ("time", "statetime", "animtime", "animelemtime")
_LETTERS = {"stand": "S", "crouch": "C", "air": "A", "down": "L", "idle": "I", "attack": "A", "hurt": "H"}
# A command that was not given is the likeliest sign that a controller is not the one that was meant.
_NO_COMMAND = 2.0


class _Test(NamedTuple):
    held: bool
    mark: Mark | None
    distance: float


def reasons(evaluator: Evaluator, controller: Controller) -> Reasons:
    always = _tests(evaluator, controller.always)
    groups = sorted((_tests(evaluator, group) for group in controller.groups), key=_remoteness)
    if not groups:
        return Reasons(False, (Mark(controller.section.span, "it has no trigger1, so it never runs"),), 100.0)
    distance = _remoteness(always) + _remoteness(groups[0])
    if held := not distance:
        told = [*always, *groups[0]]
    else:
        failed = groups[:_MAX_GROUPS] if _remoteness(groups[0]) else []
        told = [each for tests in (always, *failed) for each in tests if not each.held]
    marks = sorted((each.mark for each in told if each.mark), key=lambda mark: mark.span.line)
    return Reasons(held, tuple(marks), distance)


def _remoteness(tests: Sequence[_Test]) -> float:
    return sum(each.distance for each in tests)


def _tests(evaluator: Evaluator, lines: Sequence[Expr]) -> list[_Test]:
    found = []
    for term, span in (part for line in lines for part in _conjuncts(line)):
        value = evaluator(term)
        words, distance = _words(evaluator, term, value)
        evaluator.carry_out(term)
        found.append(_Test(bool(value), Mark(span, words) if words else None, 0.0 if value else distance))
    return found


def _conjuncts(line: Expr) -> list[tuple[Expr, Span]]:
    """Every term has the place of its whole line, so the parts are found again in the text."""
    if type(line) is not terms.Logic or line.operator != "and":
        return [(line, line.span)]
    text, cuts, depth = written(line.span), [-2], 0
    for found in re.finditer(r'"[^"]*"|[(\[]|[)\]]|&&', text):
        depth += (found[0] in "([") - (found[0] in ")]")
        if found[0] == "&&" and not depth:
            cuts.append(found.start())
    if len(cuts) != len(line.operands):
        return [(each, line.span) for each in line.operands]
    parts = []
    for term, cut, end in zip(line.operands, cuts, [*cuts[1:], len(text)], strict=True):
        part = text[cut + 2 : end]
        column = line.span.column + end - len(part.lstrip())
        parts.append((term, replace(line.span, column=column, length=len(part.strip()))))
    return parts


def _words(evaluator: Evaluator, term: Expr, value: object) -> tuple[str, float]:
    triggers = list(_triggers(term))
    if not triggers:
        return "" if value else "this never holds", 100.0
    words = ", ".join(list(dict.fromkeys(_was(evaluator, each) for each in triggers))[:_MAX_VALUES])
    if value is None:
        return f"{words}; one part without a value fails the whole", 1.0
    if not value and isinstance(term, terms.Compare) and _is_clock(term.left):
        ticks, bound = evaluator(term.left), evaluator(term.right)
        return words + phrases.ticks_off(ticks, term.operator, bound), phrases.distance(ticks, bound)
    lacks_command = any(_name_of(each) == "command" and not evaluator(each) for each in triggers)
    return words, _NO_COMMAND if lacks_command else 1.0


def _triggers(term: terms.Term) -> Iterator[Expr]:
    if isinstance(term, Redirected | terms.Call) and _name_of(term) not in ("abs", "floor", "ceil"):
        yield term
    else:
        for part in term.children():
            yield from _triggers(part)


def _name_of(term: Expr) -> str:
    if isinstance(term, Redirected):
        return _name_of(term.trigger)
    return term.function.name if isinstance(term, terms.Call) else ""


def _is_clock(term: Expr) -> bool:
    return _name_of(term) in _CLOCKS


def _was(evaluator: Evaluator, term: Expr) -> str:
    value, name = evaluator(term), _spelt(evaluator, term)
    if value is None:
        return f"{name} had no value"
    if _name_of(term) == "command":
        return f"{name} was {'on' if value else 'not on'}"
    if _name_of(term).endswith(("statetype", "movetype")):
        return f"{name} was {_LETTERS.get(value, value)}"
    return f"{name} was {shown(int(value) if isinstance(value, bool) else value)}"


def _spelt(evaluator: Evaluator, term: Expr) -> str:
    if isinstance(term, Redirected):
        return f"{_spelt(evaluator, term.player)}, {_spelt(evaluator, term.trigger)}"
    assert isinstance(term, terms.Call)
    name, given = term.function.name, ", ".join(shown(evaluator(each)) for each in term.arguments)
    if name == "command":
        return f"command {given}"
    own = re.search(rf"\b{re.escape(name)}(?!\w)", written(term.span), re.IGNORECASE)
    name = own[0] if own else name.replace("animelemtime", "AnimElemTime")
    return f"{name}({given})" if given and name.lower() != "hitdefattr" else name
