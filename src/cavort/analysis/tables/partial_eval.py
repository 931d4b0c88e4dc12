"""Partial evaluation: what is left of a condition once some of what it reads is known."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from cavort.base.diagnostics import LoadError
from cavort.language.resolve import operators
from cavort.language.resolve.collections.folding import folded
from cavort.model import terms
from cavort.model.collections import reading
from cavort.model.collections.steps import Steps
from cavort.model.declarations import Role
from cavort.model.statechart import Model, State
from cavort.model.terms import Const, Expr
from cavort.model.types import BOOLEAN

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


@dataclass(frozen=True, slots=True)
class Assumptions:
    """What a cell takes as given."""

    fixed: frozenset[str] = frozenset()  # the buttons and boolean senses whose values are known
    on: frozenset[str] = frozenset()  # those of them that are held and just pressed, or true
    spent: frozenset[str] = frozenset()  # buttons whose press a transition has used up
    state: State | None = None  # the innermost active state; None while a transition is under way


def is_active(asked: State, innermost: State) -> bool | None:
    """Whether `asked` is active while `innermost` is. None if that is up to another layer."""
    if asked.contains(innermost):
        return True
    shared = next(each for each in asked.outward() if each.contains(innermost))
    if not shared.layered:
        return False
    return True if asked.parent is shared else None


def assume(term: Expr, given: Assumptions, model: Model) -> Expr:
    """The term with all that is known put in, and worked out as far as that goes."""
    known = _known(term, given, model)
    if known is not None:
        return Const(term.span, BOOLEAN, known)
    try:
        return _rebuilt(term, given, model)
    except LoadError:  # a number or text grows past its limit, which is for the run to report
        return term


def _known(term: Expr, given: Assumptions, model: Model) -> bool | None:
    match term:
        case terms.Button(edge="released"):
            return False if term.name in given.on else None
        case terms.Buffered() if term.name in given.spent:
            return False
        case terms.Button() | terms.Buffered() | terms.Var() if term.name in given.fixed:
            return term.name in given.on
        case terms.Active() if given.state:
            return is_active(model.states[term.state], given.state)
    return None


def _rebuilt(term: Expr, given: Assumptions, model: Model) -> Expr:
    def part(inner: Expr) -> Expr:
        return assume(inner, given, model)

    span = term.span
    match term:
        case terms.Logic():
            return joined(term.operator, map(part, term.operands), term)
        case terms.Not():
            inner = part(term.operand)
            return operators.negation(inner, span) if isinstance(inner, terms.Compare) else negated(inner)
        case terms.Compare():
            return _compared(term.operator, part(term.left), part(term.right))
        case terms.Arithmetic():
            return operators.arithmetic(term.operator, part(term.left), part(term.right), span)
        case terms.Negative():
            return operators.negative(part(term.operand), span)
        case terms.Conditional():
            test = part(term.test)
            if isinstance(test, Const):
                return part(term.then if test.value else term.otherwise)
            return replace(term, test=test, then=part(term.then), otherwise=part(term.otherwise))
        case terms.Text():
            return operators.text([part(each) for each in term.parts], term.formats, span)
        case terms.Call(function=reading.any_holds | reading.all_hold, arguments=[items]) if (
            items.type.item == BOOLEAN
        ):
            is_any = term.function is reading.any_holds
            match items := part(items):
                case terms.Collection():
                    return joined("or" if is_any else "and", items.parts, term)
                case terms.Comprehension(parts=[Const(value=value)]) if value != is_any:
                    return Const(span, BOOLEAN, value)
            return folded(replace(term, arguments=(items,)), Steps())
        case terms.Call(function=function):
            call = replace(term, arguments=tuple(map(part, term.arguments)))
            return operators.fold(call, call.arguments, function.call) if function.role is Role.PURE else call
        case terms.Collection():
            return folded(replace(term, parts=tuple(map(part, term.parts))), Steps())
        case terms.Comprehension(kind="any" | "all") if isinstance(
            test := part(term.parts[0]), Const
        ) and test.value != (term.kind == "any"):
            return test
        case terms.Comprehension():
            clauses = (
                replace(each, source=part(each.source), tests=tuple(map(part, each.tests)))
                for each in term.clauses
            )
            return folded(replace(term, clauses=tuple(clauses), parts=tuple(map(part, term.parts))), Steps())
        case terms.Since() if given.state and holds(part(term.condition)):
            return operators.constant(0.0, span)
        case terms.Age(named=True) if given.state:
            if is_active(model.states[term.state], given.state) is False:
                return operators.constant(0.0, span)
    return term


def _compared(operator: str, left: Expr, right: Expr) -> Expr:
    if left.type == right.type == BOOLEAN and operator in ("==", "!="):
        for known, other in ((left, right), (right, left)):
            if isinstance(known, Const):
                return other if known.value == (operator == "==") else negated(other)
    return operators.compare(operator, left, right, left.span)


def holds(term: Expr) -> bool:
    return isinstance(term, Const) and bool(term.value)


def fails(term: Expr) -> bool:
    return isinstance(term, Const) and not term.value


def negated(term: Expr) -> Expr:
    if isinstance(term, terms.Not):
        return term.operand
    if isinstance(term, terms.Compare) and not isinstance(term.left, terms.Random):
        return replace(term, operator=_OPPOSITES[term.operator])
    return operators.negation(term, term.span)


def joined(operator: str, operands: Iterable[Expr], origin: Expr) -> Expr:
    """`and` or `or` of the operands, less those that change nothing. `origin` lends its span."""
    decisive = operator == "or"
    kept: list[Expr] = []
    for each in operands:
        if isinstance(each, Const):
            if bool(each.value) == decisive:
                return each
        elif isinstance(each, terms.Logic) and each.operator == operator:
            kept += each.operands
        else:
            kept.append(each)
    if len(kept) > 1:
        return operators.logic(operator, list(dict.fromkeys(kept)), origin.span)
    return kept[0] if kept else Const(origin.span, BOOLEAN, not decisive)
