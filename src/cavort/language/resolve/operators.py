"""The typing rules of operators. Each makes a term, and works it out at once if it is constant."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from cavort.base.diagnostics import LoadError, Span, load_error
from cavort.language.resolve.collections.folding import is_constant
from cavort.language.resolve.collections.porting_hints import SUBSET
from cavort.language.resolve.ids import narrowed
from cavort.language.resolve.scope import type_error
from cavort.model import maths, terms
from cavort.model.collections import reading
from cavort.model.terms import Const, Expr, Invalid
from cavort.model.types import ACTOR, BOOLEAN, ID, NUMBER, STRING, TEXT, UNKNOWN, Type, Value, merged, type_of
from cavort.model.values import Row

# Nothing may depend on the words of a `tr`, since a run is the same in every language.
NO_WORDS_YET = "; it has no words until it is drawn"
_EMPTY = {"list": "[]", "set": "set()", "dict": "{}"}


def constant(value: Value, span: Span) -> Const:
    if isinstance(value, float) and not math.isfinite(value):
        raise load_error(span, "limit", "this number is too large")
    return Const(span, type_of(value), value)


def _constant_of(term: Expr, value: Value) -> Const:
    """Text stays text, though it comes to a plain string."""
    if term.type.item or term.type.table:
        return Const(term.span, term.type, value)
    found = constant(value, term.span)
    return replace(found, type=TEXT) if term.type == TEXT else found


def fold(term: Expr, operands: Sequence[Expr], work_out: Callable[..., Value]) -> Expr:
    if any(isinstance(operand, Invalid) for operand in operands):
        return Invalid(term.span, term.type)
    if not all(isinstance(operand, Const) for operand in operands):
        return term
    try:
        return _constant_of(term, work_out(*(each.value for each in operands if isinstance(each, Const))))
    except OverflowError:
        raise load_error(term.span, "limit", "this number is too large") from None
    except (ZeroDivisionError, ValueError, maths.MachineError):
        # It may stand behind a condition that a constant switches off.
        return term


def as_number(value: Expr) -> Expr:
    if value.type == BOOLEAN:
        return conditional(value, constant(1.0, value.span), constant(0.0, value.span), value.span)
    return require(value, NUMBER, "this")


def none_as(wanted: Type, value: Expr) -> Expr:
    """`none` is no actor, but where a row is wanted it is no row."""
    if wanted.name == "row" and isinstance(value, Const) and value.type == ACTOR:
        return Const(value.span, wanted, Row(table=wanted.table))
    return value


def as_condition(value: Expr) -> Expr:
    """A number holds unless it is 0, an actor or row unless it is none, and a collection unless empty."""
    if value.type.item:
        value = fold(terms.Call(value.span, NUMBER, reading.length, (value,)), (value,), reading.length.call)
    if value.type == NUMBER or value.type.name in (ACTOR.name, "row"):
        return compare("!=", value, constant(0.0 if value.type == NUMBER else None, value.span), value.span)
    return require(value, BOOLEAN, "a condition", "; compare it with `==`")


def described(value: Expr) -> str:
    """Its type, but for `none` and empty collections, whose types say too little."""
    if isinstance(value, Const) and value.type == ACTOR:
        return "`none`"
    return f"an empty {value.type.name}" if _is_empty(value) else str(value.type)


def _is_empty(value: Expr) -> bool:
    return isinstance(value, Const) and value.type.item == UNKNOWN and not value.value


def conversion(value: Expr, wanted: Type) -> str:
    """A hint for a value that stands where another kind of collection is wanted."""
    kind = value.type
    if not wanted.item or kind.name == wanted.name:
        return ""
    if _is_empty(value) or (isinstance(value, Const) and kind == ACTOR):
        return f"; an empty {wanted.name} is written `{_EMPTY[wanted.name]}`"
    if kind.item and not wanted.key:
        if wanted.item.accepts(kind.item) and kind.key and wanted.name == "list":
            return "; write `.values()` or `.keys()` after it"
        if wanted.item.accepts(kind.key or kind.item):
            return f"; convert it with `{wanted.name}(...)`"
    return ""


def require(value: Expr, wanted: Type, what: str, hint: str = "") -> Expr:
    value = none_as(wanted, narrowed(value, wanted))
    if not wanted.accepts(value.type):
        if value.type == TEXT and wanted == STRING:
            hint = f"{NO_WORDS_YET}, so use its key here"
        elif value.type == TEXT and wanted == NUMBER:
            hint = f"{NO_WORDS_YET}, so it can only be joined with `+`, and compared with `==`"
        hint = hint or conversion(value, wanted)
        raise type_error(value.span, f"{what} must be {wanted}, but it is {described(value)}{hint}")
    return value


def arithmetic(operator: str, left: Expr, right: Expr, span: Span) -> Expr:
    if operator == "+" and {STRING, TEXT} & {left.type, right.type}:
        hint = '; to put a value in text, write f"...{value}"'
        if NUMBER in (left.type, right.type):  # a table's column may have been meant to hold numbers
            hint += "".join(
                f"; {each.span.hint}" for each in (left, right) if each.type == STRING and each.span.hint
            )
        sides = [
            side if side.type in (TEXT, ID) else require(side, STRING, "this", hint) for side in (left, right)
        ]
        return text(sides, ["", ""], span)
    if operator == "+" and left.type == right.type == UNKNOWN:
        term = terms.Arithmetic(span, UNKNOWN, operator, left, right)  # of numbers or of text
        return fold(term, (left, right), maths.ARITHMETIC[operator])
    left, right = as_number(left), as_number(right)
    return fold(
        terms.Arithmetic(span, NUMBER, operator, left, right), (left, right), maths.ARITHMETIC[operator]
    )


def negative(operand: Expr, span: Span) -> Expr:
    operand = as_number(operand)
    return fold(terms.Negative(span, NUMBER, operand), (operand,), lambda value: -value)


def unequal(left: Expr, right: Expr, span: Span) -> LoadError:
    hint = conversion(right, left.type) or conversion(left, right.type)
    return type_error(
        span, f"this compares {described(left)} with {described(right)}, which are never equal{hint}"
    )


def compare(operator: str, left: Expr, right: Expr, span: Span) -> Expr:
    if operator not in ("==", "!=") and (kind := left.type if left.type.item else right.type).item:
        cure = SUBSET if left.type.name == right.type.name == "set" else "for its size, write `len(...)`"
        raise type_error(span, f"{kind} has no `{operator}`; {cure}")
    if {left.type, right.type} == {NUMBER, BOOLEAN} or operator not in ("==", "!="):
        left, right = as_number(left), as_number(right)
    left, right = none_as(right.type, left), none_as(left.type, right)
    if not (left.type.accepts(right.type) or right.type.accepts(left.type)):
        raise unequal(left, right, span)
    return fold(
        terms.Compare(span, BOOLEAN, operator, left, right), (left, right), maths.COMPARISONS[operator]
    )


def negation(operand: Expr, span: Span) -> Expr:
    operand = as_condition(operand)
    return fold(terms.Not(span, BOOLEAN, operand), (operand,), lambda value: not value)


def logic(operator: str, operands: Sequence[Expr], span: Span) -> Expr:
    tests = tuple(map(as_condition, operands))
    if len(tests) == 1:
        return tests[0]
    combine = all if operator == "and" else any
    return fold(terms.Logic(span, BOOLEAN, operator, tests), tests, lambda *values: combine(values))


def conditional(test: Expr, then: Expr, otherwise: Expr, span: Span) -> Expr:
    test = as_condition(test)
    then, otherwise = none_as(otherwise.type, then), none_as(then.type, otherwise)
    # A string fits where text is wanted, so either may come first.
    kind = then.type if then.type.accepts(otherwise.type) else otherwise.type
    if not kind.accepts(then.type):
        require(otherwise, then.type, "like the value before `if`, this")
    kind = ACTOR if kind.name == ACTOR.name and then.type != otherwise.type else kind
    kind = merged(then.type, otherwise.type) if kind.item else kind
    term = terms.Conditional(span, kind, test, then, otherwise)
    if isinstance(test, Const):
        chosen, other = (then, otherwise) if test.value else (otherwise, then)
        if isinstance(chosen, Const) and is_constant(other):  # as in `1 / n if n else 0`
            return _constant_of(term, chosen.value)
    return fold(term, (test, then, otherwise), lambda holds, a, b: a if holds else b)


def text(parts: Sequence[Expr], formats: Sequence[str], span: Span) -> Expr:
    for part, form in zip(parts, formats, strict=True):
        if form and part.type == TEXT:
            raise type_error(part.span, f"text cannot be padded{NO_WORDS_YET}, so place it with `align=`")
    kinds = {part.type for part, form in zip(parts, formats, strict=True) if not form}
    kind = TEXT if TEXT in kinds else ID if ID in kinds else STRING  # an id may turn out to be text
    term = terms.Text(span, kind, tuple(parts), tuple(formats))
    return fold(term, parts, lambda *values: maths.join(*map(maths.formatted, values, formats)))
