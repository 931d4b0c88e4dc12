"""Python's expression trees to terms. Whatever is not listed here is refused, so no file reaches Python."""

from __future__ import annotations

import ast
import re
import unicodedata
from abc import ABC, abstractmethod
from copy import copy
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from typing import Self

from cavort.base.diagnostics import LoadError, Span, load_error
from cavort.language.resolve import data_tables, operators, saves
from cavort.language.resolve.collections import folding, kinds, literals, loops, operations, porting_hints
from cavort.language.resolve.scope import MachineScope, Scope, type_error
from cavort.language.syntax import Code, Slot
from cavort.model import terms
from cavort.model.declarations import Variable
from cavort.model.maths import NUMBER_FORMAT, STRING_FORMAT
from cavort.model.terms import Const, Expr, Invalid
from cavort.model.types import ACTOR, BOOLEAN, ID, NUMBER, STRING, UNKNOWN, Type, Value, merged

_OPERATORS: dict[type[ast.AST], str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.Pow: "**", ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
    **{ast.BitOr: "|", ast.BitAnd: "&"},
}
_LITERALS: dict[str, Value] = {"true": True, "false": False, "none": None}
_FOREIGN: dict[type[ast.AST], str] = {
    ast.Lambda: "machines have no `lambda`; use `def`, or a trigger in game.py",
    ast.NamedExpr: "machines have no `:=`; use `let` in a block of actions",
    ast.Starred: "machines have no `*` before a list; join lists with `+`, or pass the list itself",
    ast.Tuple: f"only one value belongs here, and {kinds.NO_TUPLES}; a list is written `[a, b]`",
}


class Expressions(ABC):
    """Resolves the parts of one piece of code. `Calls` adds what is written with brackets."""

    def __init__(self, scope: Scope, code: Code) -> None:
        self.scope = scope
        self.code = code
        self._inside_text: Span | None = None

    @abstractmethod
    def call(self, name: str, node: ast.Call | None, span: Span) -> Expr: ...

    @abstractmethod
    def method(self, owner: Expr, node: ast.Call, name: str, span: Span) -> Expr: ...

    def within(self, scope: Scope) -> Self:
        """For a part of the same code in which names mean something else."""
        inner = copy(self)
        inner.scope = scope
        return inner

    def span(self, node: ast.AST) -> Span:
        # Python 3.11 gives no true positions inside an f-string.
        return self._inside_text or self.code.span_of(node)

    def value(self, node: ast.AST) -> Expr:
        """The term for a node. A mistake is noted, and gives an invalid term."""
        term = self.source(node)
        if term.type.item and term.type.item.parts:
            cure = "unpack them where they are made, as in `[b for a, b in ...]`"
            message = f"this gives pairs, and {kinds.NO_TUPLES}; {cure}"
            self.scope.project.diagnostics += type_error(term.span, message).diagnostics
            return Invalid(term.span, UNKNOWN)
        return term

    def test(self, node: ast.AST) -> Expr:
        value = self.value(node)
        with self.scope.project.collecting_errors():
            return operators.as_condition(value)
        return Invalid(value.span, BOOLEAN)

    def source(self, node: ast.AST) -> Expr:
        """As `value`, for what a loop goes through, which may be pairs, as from `zip`."""
        span, work = self.span(node), self.scope.work
        work.depth += 1
        try:
            work.spend(1, span)
            return self._value(node, span)
        except LoadError as error:
            work.project.diagnostics += error.diagnostics
            return Invalid(span, UNKNOWN)
        finally:
            work.depth -= 1

    def _value(self, node: ast.AST, span: Span) -> Expr:
        match node:
            case ast.Constant():
                return _literal(node.value, span)
            case ast.Name():
                return self._name(node.id, span)
            case ast.Attribute():
                return self._attribute(node, span)
            case ast.Call(func=ast.Name(id=name)):
                return self.call(name, node, span)
            case ast.Call(func=ast.Attribute(value=ast.Name(id="random"), attr=asked)) if (
                cure := porting_hints.for_function(asked)
            ):
                raise load_error(span, "unknown-name", f"there is no `random.{asked}`{cure}")
            case ast.Call(func=ast.Attribute(value=owner, attr=asked)) if not asked.startswith("__"):
                return self.method(self.value(owner), node, asked, span)
            case ast.Call():
                raise load_error(span, "syntax", "only declared names can be called")
            case ast.BinOp():
                sign = operator_sign(node.op, span)
                left, right = self.value(node.left), self.value(node.right)
                return operations.arithmetic(self.scope.project, sign, left, right, span)
            case ast.UnaryOp(op=ast.Not()):
                return operators.negation(self.value(node.operand), span)
            case ast.UnaryOp(op=ast.USub()):
                return operators.negative(self.value(node.operand), span)
            case ast.UnaryOp(op=ast.UAdd()):
                return operators.as_number(self.value(node.operand))
            case ast.BoolOp():
                word = "and" if isinstance(node.op, ast.And) else "or"
                return operators.logic(word, [self.value(each) for each in node.values], span)
            case ast.Compare():
                return self._comparison(node, span)
            case ast.IfExp():
                then, test, otherwise = map(self.value, (node.body, node.test, node.orelse))
                return operators.conditional(test, then, otherwise, span)
            case ast.JoinedStr():
                return self._text(node, span)
            case ast.List() | ast.Set() | ast.Dict():
                return literals.literal(self, node, span)
            case ast.Subscript():
                return literals.subscript(self, node, span)
            case ast.ListComp() | ast.GeneratorExp():
                return loops.comprehension(self, node, "list")
            case ast.SetComp() | ast.DictComp():
                return loops.comprehension(self, node, "set" if isinstance(node, ast.SetComp) else "dict")
        raise load_error(span, "syntax", _FOREIGN.get(type(node), "this is Python that machines do not have"))

    def _name(self, name: str, span: Span) -> Expr:
        scope = self.scope
        if name in _LITERALS:
            return operators.constant(_LITERALS[name], span)
        if name in scope.names:
            # What is wrong with a value that was written out is to be mended where it was written.
            given = scope.names[name]
            return self.again(given if isinstance(given, Const) else replace(given, span=span))
        if name == "self":
            return terms.Self(span, Type(ACTOR.name, scope.model.name))
        if found := self.settle(scope.work, name, span):
            if found.kind == "const":
                scope.model.used.add(name)
            return _read(found, span)
        return self.call(name, None, span)

    def again(self, term: Expr) -> Expr:
        """A term that is used once more. It counts toward the limits again."""
        self.scope.work.spend(sum(1 for _ in terms.walk([term])), term.span, terms.height(term) - 1)
        return term

    @classmethod
    def settle(cls, work: MachineScope, name: str, span: Span) -> Variable | None:
        """The machine's variable of that name. Its first value is worked out when first asked for."""
        if name in work.unsettled:
            slot = work.unsettled[name]
            if slot is None:
                raise load_error(span, "loop", f"the value of `{name}` depends on itself")
            work.unsettled[name] = None
            work.model.variables[name] = cls.declare(work, slot)
            del work.unsettled[name]
        return work.model.variables.get(name)

    @classmethod
    def declare(cls, work: MachineScope, slot: Slot) -> Variable:
        scope = Scope(work, work.model.root, "constant")
        name, kind = slot.name, UNKNOWN
        value: Value = None
        with scope.project.collecting_errors():
            written = kinds.written_type(slot.type, scope.project) if slot.type else None
            if slot.value is not None:
                first = cls(scope, slot.value).value(slot.value.node)
            elif slot.kind in ("input", "sense") or written:
                first = kinds.empty_value(written or BOOLEAN, name.span)
            else:
                raise type_error(name.span, f"`{name.text}` needs a first value, as in `{name.text} = 0`")
            if not isinstance(first, Invalid):
                first = folding.first_value(operators.none_as(written or UNKNOWN, first), scope.project)
                kind, value = _declared_type(slot, first, written, scope), first.value
        return Variable(name.text, slot.kind, kind, value, name.span)

    def _attribute(self, node: ast.Attribute, span: Span) -> Expr:
        name, project = node.attr, self.scope.project
        if name.startswith("__"):
            raise load_error(
                span, "syntax", "a machine cannot reach into Python; names cannot start with `__`"
            )
        if isinstance(node.value, ast.Name) and node.value.id == "game":
            shared = self.game_variable(name, span)
            if shared.kind == "const":
                return Const(span, shared.type, shared.default)
            return terms.GameVar(span, shared.type, name)
        if in_slot := saves.slot_variable(self, node, span):
            return in_slot
        if data_tables.is_table(self.scope, node):
            return data_tables.as_dict(project, name, span)
        owner = self.value(node.value)
        if cell := data_tables.attribute(project, owner, name, span):
            return cell
        self.refuse_field(owner.type, name, span)
        operators.require(owner, ACTOR, "what stands before a `.`")
        if isinstance(owner, terms.Self):
            own = self.within(replace(self.scope, names={})) if name in self.scope.hidden else self
            return own._name(name, span)
        # What stands before the dot may have been meant as a row of a table that could not be read.
        if isinstance(owner, Invalid) or (owner.type == UNKNOWN and project.diagnostics):
            return Invalid(span, UNKNOWN)
        machine = owner.type.machine
        models = [model for model in project.models.values() if machine in ("", model.name)]
        visible = [each for model in models for each in model.declared("var", "const", "sense")]
        types = [each.type for each in visible if each.name == name]
        if not types and project.has_unread_kit:
            return terms.Field(span, UNKNOWN, owner, name)
        if not types:
            where = f"machine `{machine}`" if machine else "any machine"
            raise project.unknown(span, f"variable of {where} named", name, (each.name for each in visible))
        if not all(each.accepts(types[0]) and types[0].accepts(each) for each in types):
            message = (
                f"machines give `{name}` different types; keep the actor in a `var NAME: MACHINE = none`"
            )
            raise type_error(span, message)
        return terms.Field(span, reduce(merged, types), owner, name)

    def refuse_field(self, kind: Type, name: str, span: Span) -> None:
        """Refuses `.name` after a collection or a string."""
        cure = porting_hints.for_attribute(kind, name, bool(self.scope.project.tables))
        if kind.item or (kind == STRING and cure):
            raise type_error(span, f"{kind} has no `.{name}`{cure}")

    def game_variable(self, name: str, span: Span) -> Variable:
        project = self.scope.project
        if name not in project.game:
            hint = "" if project.game else "; declare it in a `game:` block"
            raise project.unknown(span, "game value", name, project.game, hint)
        return project.game[name]

    def _comparison(self, node: ast.Compare, span: Span) -> Expr:
        tests = []
        for operator, (left, right) in zip(node.ops, pairwise([node.left, *node.comparators]), strict=True):
            subject = self.value(left)
            if isinstance(operator, ast.Is | ast.IsNot):
                test = self._is(subject, right, span)
            elif isinstance(operator, ast.In | ast.NotIn):
                test = self._in(subject, right, span)
            else:
                sign = operator_sign(operator, span)
                test = operations.compare(self.scope.project, sign, subject, self.value(right), span)
            tests.append(
                operators.negation(test, span) if isinstance(operator, ast.IsNot | ast.NotIn) else test
            )
        return operators.logic("and", tests, span)

    def _in(self, subject: Expr, what: ast.expr, span: Span) -> Expr:
        project = self.scope.project
        if not isinstance(what, ast.Tuple):
            return operations.membership(project, subject, self.value(what), span)
        if not what.elts:
            raise load_error(self.span(what), "syntax", "write the values after `in` as `(a, b, c)`")
        each = [
            operations.compare(project, "==", self.again(subject), self.value(e), span) for e in what.elts
        ]
        return operators.logic("or", each, span)

    def _is(self, subject: Expr, what: ast.expr, span: Span) -> Expr:
        if subject.type.name == "row" and isinstance(what, ast.Name) and what.id == "none":
            return operators.compare("==", subject, self.value(what), span)
        operators.require(subject, ACTOR, "what stands before `is`", "; compare other values with `==`")
        if isinstance(what, ast.Name) and what.id not in ("none", "self"):
            return terms.IsA(span, BOOLEAN, subject, self.machine(what))
        return operators.compare("==", subject, self.value(what), span)

    def machine(self, node: ast.expr) -> str:
        if not isinstance(node, ast.Name):
            raise type_error(self.span(node), "the name of a machine belongs here, without quotes")
        return self.scope.project.machine(node.id, self.span(node))

    def _text(self, node: ast.JoinedStr, span: Span) -> Expr:
        outer, self._inside_text = self._inside_text, span
        try:
            parts, formats = [], []
            for each in node.values:
                part = self.value(each.value if isinstance(each, ast.FormattedValue) else each)
                parts.append(operations.shown(self.scope.project, part))
                formats.append(_format(each, part) if isinstance(each, ast.FormattedValue) else "")
            return operators.text(parts, formats, span)
        finally:
            self._inside_text = outer


def operator_sign(operator: ast.AST, span: Span) -> str:
    if type(operator) not in _OPERATORS:
        raise load_error(
            span, "syntax", "machines have no such operator; use `and`, `or`, or `**` for a power"
        )
    return _OPERATORS[type(operator)]


def _literal(value: object, span: Span) -> Expr:
    if isinstance(value, bool) or value is None:
        raise load_error(span, "unknown-name", f"there is no `{value}`; did you mean `{str(value).lower()}`?")
    if isinstance(value, int | float):
        return operators.constant(float(value) if abs(value) < 1e308 else float("inf"), span)
    if not isinstance(value, str):
        raise load_error(span, "syntax", "values are numbers, strings, `true`, `false` and `none`")
    if re.search("[\0\ud800-\udfff]", value):
        raise load_error(span, "syntax", "this string holds a code that is not a character")
    # An accented letter can be saved in two ways, which look the same and so must be equal.
    return operators.constant(unicodedata.normalize("NFC", value), span)


def _read(variable: Variable, span: Span) -> Expr:
    if variable.type == UNKNOWN:
        return Invalid(span, UNKNOWN)
    if variable.kind == "const":
        return Const(span, variable.type, variable.default)
    if variable.kind == "command":
        return terms.Buffered(span, BOOLEAN, variable.name, Const(span, NUMBER, variable.default), True)
    if variable.kind != "input":
        return terms.Var(span, variable.type, variable.name)
    if isinstance(variable.default, float):
        return terms.Axis(span, NUMBER, variable.name, variable.default)
    return terms.Button(span, BOOLEAN, variable.name, "held")


def _declared_type(slot: Slot, first: Const, written: Type | None, scope: Scope) -> Type:
    if slot.kind == "input" and first.value is not False and first.type != NUMBER:
        raise type_error(first.span, "an input is a button, with no value, or an axis, with a number")
    return kinds.declared_type(slot.name.text, first, written, scope.project)


def _format(node: ast.FormattedValue, value: Expr) -> str:
    pieces = node.format_spec.values if isinstance(node.format_spec, ast.JoinedStr) else []
    form = "".join(str(each.value) if isinstance(each, ast.Constant) else "{}" for each in pieces)
    allowed = NUMBER_FORMAT if value.type.accepts(NUMBER) else STRING_FORMAT
    if node.conversion != -1 or not (
        allowed.fullmatch(form) or (value.type == ID and STRING_FORMAT.fullmatch(form))
    ):
        raise load_error(
            value.span, "syntax", "formats are like `{n:03}`, `{n:.1f}`, `{n:,}` and `{name:>8}`"
        )
    return form
