"""What of the language a crowd cannot run, line by line."""

from __future__ import annotations

from collections.abc import Iterator

from cavort.analysis.string_values import possible_spawns
from cavort.base.diagnostics import Diagnostic, Span
from cavort.kits.crowd.limits import MAX_LAYERS, MAX_RULES, MAX_STATES
from cavort.model import maths, terms
from cavort.model.collections.operation import Operation
from cavort.model.statechart import Model, Move, Program
from cavort.model.types import ACTOR, STRING, TEXT, Type

SEARCHES = ("nearest", "count_near")
_WORDS = {*(each.name for each in maths.FUNCTIONS), *SEARCHES, "distance_to", "remove"}
_NO_TEXT = "members hold numbers, booleans and each other, but no text"
_NO_ROWS = "members hold no rows; put the cell in a `const`, as in `data.units[KEY].speed`"


def refusals(model: Model, program: Program) -> list[Diagnostic]:
    """One for each line."""
    lines: dict[tuple[str, int], Diagnostic] = {}
    for span, reason in (*_of_structure(model), *_of_terms(model, program)):
        lines.setdefault((span.file, span.line), refused(model, span, reason))
    return list(lines.values())


def refused(model: Model, span: Span, reason: str) -> Diagnostic:
    return Diagnostic(span, "crowd", f"`{model.name}` cannot run as a crowd: {reason}")


def _of_structure(model: Model) -> Iterator[tuple[Span, str]]:
    for kit in model.named_kits:
        if kit.name != "steering":
            yield model.span, f"it uses the `{kit.name}` kit, and a crowd has only `steering`"
    sizes = (len(model.states) - 1, len(model.rules), len(model.regions) - 1)
    for what, size, most in zip(
        ("states", "rules", "layers"), sizes, (MAX_STATES, MAX_RULES, MAX_LAYERS), strict=True
    ):
        if size > most:
            yield model.span, f"it has {size:,} {what}, and the limit is {most:,}"
    controller = model.variables.get("controller")
    if controller and controller.kind != "const":
        yield controller.span or model.span, "all members share one controller, so make this a `const`"
    for variable in model.declared("var", "sense"):
        if reason := _of_type(variable.type):
            yield variable.span or model.span, reason
    for rule in model.rules:
        if rule.event:
            yield rule.span, "members get no events; test a `game.` value or a sense with `when`"
        elif rule.move is Move.PUSH:
            yield rule.span, "members have no stack to `push` on; `resume` can bring one back to a state"


def _of_terms(model: Model, program: Program) -> Iterator[tuple[Span, str]]:
    tags = {id(term.arguments[0]) for term in model.terms if isinstance(term, terms.Call) and searches(term)}
    for term in model.terms:
        if reason := _of_tag(term, model, program) if id(term) in tags else _of_term(term, model):
            yield term.span, reason


def searches(term: terms.Term) -> bool:
    return terms.built_in_name(term) in SEARCHES


def _of_term(term: terms.Term, model: Model) -> str:
    match term:
        case terms.Call() if reasons := [each for each in map(_of_part, (term, *term.arguments)) if each]:
            return reasons[0]
        case _ if reason := _of_part(term):
            return reason
        case terms.Call() if isinstance(term.function, Operation) and term.arguments[0].type == STRING:
            return _NO_TEXT
        case terms.Call() if terms.built_in_name(term) not in _WORDS:
            return f"`{term.function.name}` works only for ordinary actors"
        case terms.Spawn():
            return "members cannot `spawn`"
        case terms.RowField():
            return _NO_ROWS
        case terms.Send():
            return "members cannot `send`; others can read a member's variables instead"
        case terms.Assign(target=terms.GameVar(name=name)):
            return f"members run side by side, so they can read `game.{name}` but not change it"
        case terms.GameVar() if term.type.name == ACTOR.name:
            return f"`game.{term.name}` is an actor outside the crowd; keep its numbers in `game.` values"
        case terms.Field() if term.name not in {v.name for v in model.declared("var", "sense", "const")}:
            return f"members see only each other, and they have no `{term.name}`"
        case terms.Field() if model.variables[term.name].type.name != term.type.name:
            return f"members see only each other, and their `{term.name}` is not {term.type}"
        case _ if isinstance(term, terms.Expr) and term.type == STRING:
            return _NO_TEXT
    return ""


def _of_part(term: terms.Term) -> str:
    if isinstance(term, terms.For | terms.Comprehension):
        return "members cannot run loops"
    return _of_type(term.type) if isinstance(term, terms.Expr) else ""


def _of_type(kind: Type) -> str:
    if kind.item:
        return "members cannot use lists, sets or dicts"
    return {TEXT.name: _NO_TEXT, "row": _NO_ROWS}.get(kind.name, "")


def _of_tag(term: terms.Term, model: Model, program: Program) -> str:
    if not isinstance(term, terms.Const):
        return "the tag must be a constant"
    tag = str(term.value)
    for other in program.models.values():
        tags = other.variables.get("tags")
        changeable = tags is not None and tags.type == STRING and tags.kind != "const"
        if other is not model and (changeable or _answers_to(other, tag)):
            return f'members see only each other, but "{tag}" can also mean an actor of `{other.name}`'
        if any(each.machine == model.name for each in possible_spawns(other)):
            return f'members see only each other, but "{tag}" can also mean one that `{other.name}` spawns'
    return "" if _answers_to(model, tag) else f'members see only each other, and none of them is a "{tag}"'


def _answers_to(model: Model, tag: str) -> bool:
    tags = model.variables.get("tags")
    return tag in model.lineage or (tags is not None and tag in str(tags.default).split())
