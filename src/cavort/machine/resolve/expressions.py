"""Python's expression trees to terms. Whatever is not listed here is refused, so no file reaches Python."""

from __future__ import annotations

import ast
import re
import unicodedata
from abc import ABC, abstractmethod
from dataclasses import replace
from itertools import pairwise

from cavort.machine import terms
from cavort.machine.findings import LoadError, Place, refusal
from cavort.machine.resolve import operators
from cavort.machine.resolve.scope import Scope, Workspace, type_error
from cavort.machine.syntax import Code, Slot
from cavort.machine.terms import Const, Expr, Invalid
from cavort.machine.values import ACTOR, BOOLEAN, NUMBER, UNKNOWN, Type, Value
from cavort.machine.vocabulary import Variable

_OPERATORS: dict[type[ast.AST], str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.Pow: "**", ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
}
_LITERALS: dict[str, Value] = {"true": True, "false": False, "none": None}
_NUMBER_FORMAT = re.compile(r"[<>^]?\+?0?\d{0,2},?(d|\.\d{1,2}[f%])?")
_TEXT_FORMAT = re.compile(r"[<>^]?([1-9]\d?)?")
_FOREIGN: dict[type[ast.AST], str] = {
    ast.Lambda: "machines have no `lambda`; use `def`, or a trigger in game.py",
    ast.NamedExpr: "machines have no `:=`; use `let` in a block of actions",
    ast.Subscript: "machines have no lists to index",
    ast.Tuple: "only one value belongs here",
    **dict.fromkeys((ast.List, ast.Set, ast.Dict), "machines have no lists, sets or dictionaries"),
    **dict.fromkeys((ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp), "machines have no loops"),
}


class Expressions(ABC):
    """Resolves the parts of one piece of code. `Calls` adds what is written with brackets."""

    def __init__(self, scope: Scope, code: Code) -> None:
        self.scope = scope
        self.code = code
        self._inside_text: Place | None = None

    @abstractmethod
    def call(self, name: str, node: ast.Call | None, place: Place) -> Expr: ...

    def place(self, node: ast.AST) -> Place:
        # Python 3.11 gives no true positions inside an f-string.
        return self._inside_text or self.code.place_of(node)

    def value(self, node: ast.AST) -> Expr:
        """The term for a node. A mistake is noted, and gives an invalid term."""
        place, work = self.place(node), self.scope.work
        work.depth += 1
        try:
            work.spend(1, place)
            return self._value(node, place)
        except LoadError as error:
            work.project.findings += error.findings
            return Invalid(place, UNKNOWN)
        finally:
            work.depth -= 1

    def _value(self, node: ast.AST, place: Place) -> Expr:
        match node:
            case ast.Constant():
                return _literal(node.value, place)
            case ast.Name():
                return self._name(node.id, place)
            case ast.Attribute():
                return self._attribute(node, place)
            case ast.Call(func=ast.Name(id=name)):
                return self.call(name, node, place)
            case ast.Call(func=ast.Attribute(attr=asked)) if not asked.startswith("__"):
                cure = "have that actor keep the answer in a `var`, and read it as in `owner.landed`"
                raise refusal(
                    place, "syntax", f"only declared names can be called, and none on another actor; {cure}"
                )
            case ast.Call():
                raise refusal(place, "syntax", "only declared names can be called")
            case ast.BinOp():
                sign = operator_sign(node.op, place)
                return operators.arithmetic(sign, self.value(node.left), self.value(node.right), place)
            case ast.UnaryOp(op=ast.Not()):
                return operators.negation(self.value(node.operand), place)
            case ast.UnaryOp(op=ast.USub()):
                return operators.negative(self.value(node.operand), place)
            case ast.UnaryOp(op=ast.UAdd()):
                return operators.as_number(self.value(node.operand))
            case ast.BoolOp():
                word = "and" if isinstance(node.op, ast.And) else "or"
                return operators.logic(word, [self.value(each) for each in node.values], place)
            case ast.Compare():
                return self._comparison(node, place)
            case ast.IfExp():
                then, test, otherwise = map(self.value, (node.body, node.test, node.orelse))
                return operators.conditional(test, then, otherwise, place)
            case ast.JoinedStr():
                return self._text(node, place)
        raise refusal(place, "syntax", _FOREIGN.get(type(node), "this is Python that machines do not have"))

    def _name(self, name: str, place: Place) -> Expr:
        scope = self.scope
        if name in _LITERALS:
            return operators.constant(_LITERALS[name], place)
        if name in scope.names:
            # What is wrong with a value that was written out is to be mended where it was written.
            given = scope.names[name]
            return self.again(given if isinstance(given, Const) else replace(given, place=place))
        if name == "self":
            return terms.Self(place, Type(ACTOR.name, scope.model.name))
        if found := self.settle(scope.work, name, place):
            if found.kind == "const":
                scope.model.used.add(name)
            return _read(found, place)
        return self.call(name, None, place)

    def again(self, term: Expr) -> Expr:
        """A term that is used once more. It counts toward the limits again."""
        self.scope.work.spend(sum(1 for _ in terms.walk([term])), term.place, terms.height(term) - 1)
        return term

    @classmethod
    def settle(cls, work: Workspace, name: str, place: Place) -> Variable | None:
        """The machine's variable of that name. Its first value is worked out when first asked for."""
        if name in work.unsettled:
            slot = work.unsettled[name]
            if slot is None:
                raise refusal(place, "loop", f"the value of `{name}` depends on itself")
            work.unsettled[name] = None
            work.model.variables[name] = cls.declare(work, slot)
            del work.unsettled[name]
        return work.model.variables.get(name)

    @classmethod
    def declare(cls, work: Workspace, slot: Slot) -> Variable:
        scope = Scope(work, work.model.root, "constant")
        name, kind = slot.name, UNKNOWN
        value: Value = None
        with scope.project.noting():
            if slot.value is not None:
                first = cls(scope, slot.value).value(slot.value.node)
            elif slot.kind in ("input", "sense") or slot.type:
                first = operators.constant(None if slot.type else False, name.place)
            else:
                raise type_error(name.place, f"`{name.text}` needs a first value, as in `{name.text} = 0`")
            if isinstance(first, Const):
                kind, value = _declared_type(slot, first, scope), first.value
            elif not isinstance(first, Invalid):
                raise operators.why_not_constant(first)
        return Variable(name.text, slot.kind, kind, value, name.place)

    def _attribute(self, node: ast.Attribute, place: Place) -> Expr:
        name, project = node.attr, self.scope.project
        if name.startswith("__"):
            raise refusal(place, "syntax", "a machine cannot reach into Python; names cannot start with `__`")
        if isinstance(node.value, ast.Name) and node.value.id == "game":
            shared = self.game_variable(name, place)
            if shared.kind == "const":
                return Const(place, shared.type, shared.default)
            return terms.GameVar(place, shared.type, name)
        owner = operators.require(self.value(node.value), ACTOR, "what stands before a `.`")
        if isinstance(owner, terms.Self):
            return self._name(name, place)
        if isinstance(owner, Invalid):
            return Invalid(place, UNKNOWN)
        machine = owner.type.machine
        models = [model for model in project.models.values() if machine in ("", model.name)]
        visible = [each for model in models for each in model.declared("var", "const", "sense")]
        kinds = {each.type for each in visible if each.name == name}
        if not kinds:
            where = f"machine `{machine}`" if machine else "any machine"
            raise project.unknown(place, f"variable of {where} named", name, (each.name for each in visible))
        if len({kind.name for kind in kinds}) > 1:
            message = (
                f"machines give `{name}` different types; keep the actor in a `var NAME: MACHINE = none`"
            )
            raise type_error(place, message)
        return terms.Field(place, kinds.pop() if len(kinds) == 1 else ACTOR, owner, name)

    def game_variable(self, name: str, place: Place) -> Variable:
        project = self.scope.project
        if name not in project.game:
            hint = "" if project.game else "; declare it in a `game:` block"
            raise project.unknown(place, "game value", name, project.game, hint)
        return project.game[name]

    def _comparison(self, node: ast.Compare, place: Place) -> Expr:
        tests = []
        for operator, (left, right) in zip(node.ops, pairwise([node.left, *node.comparators]), strict=True):
            subject = self.value(left)
            if isinstance(operator, ast.Is | ast.IsNot):
                test = self._is(subject, right, place)
            elif isinstance(operator, ast.In | ast.NotIn):
                if not isinstance(right, ast.Tuple) or not right.elts:
                    raise refusal(self.place(right), "syntax", "write the values after `in` as `(a, b, c)`")
                each = [
                    operators.compare("==", self.again(subject), self.value(e), place) for e in right.elts
                ]
                test = operators.logic("or", each, place)
            else:
                test = operators.compare(operator_sign(operator, place), subject, self.value(right), place)
            tests.append(
                operators.negation(test, place) if isinstance(operator, ast.IsNot | ast.NotIn) else test
            )
        return operators.logic("and", tests, place)

    def _is(self, subject: Expr, what: ast.expr, place: Place) -> Expr:
        operators.require(subject, ACTOR, "what stands before `is`", "; compare other values with `==`")
        if isinstance(what, ast.Name) and what.id not in ("none", "self"):
            return terms.IsA(place, BOOLEAN, subject, self.machine(what))
        return operators.compare("==", subject, self.value(what), place)

    def machine(self, node: ast.expr) -> str:
        if not isinstance(node, ast.Name):
            raise type_error(self.place(node), "the name of a machine belongs here, without quotes")
        return self.scope.project.machine(node.id, self.place(node))

    def _text(self, node: ast.JoinedStr, place: Place) -> Expr:
        outer, self._inside_text = self._inside_text, place
        try:
            parts, formats = [], []
            for each in node.values:
                part = self.value(each.value if isinstance(each, ast.FormattedValue) else each)
                parts.append(part)
                formats.append(_format(each, part) if isinstance(each, ast.FormattedValue) else "")
            return operators.text(parts, formats, place)
        finally:
            self._inside_text = outer


def operator_sign(operator: ast.AST, place: Place) -> str:
    if type(operator) not in _OPERATORS:
        raise refusal(place, "syntax", "machines have no such operator; use `and`, `or`, or `**` for a power")
    return _OPERATORS[type(operator)]


def _literal(value: object, place: Place) -> Expr:
    if isinstance(value, bool) or value is None:
        raise refusal(place, "unknown-name", f"there is no `{value}`; did you mean `{str(value).lower()}`?")
    if isinstance(value, int | float):
        return operators.constant(float(value) if abs(value) < 1e308 else float("inf"), place)
    if not isinstance(value, str):
        raise refusal(place, "syntax", "values are numbers, strings, `true`, `false` and `none`")
    if re.search("[\0\ud800-\udfff]", value):
        raise refusal(place, "syntax", "this string holds a code that is not a character")
    # An accented letter can be saved in two ways, which look the same and so must be equal.
    return operators.constant(unicodedata.normalize("NFC", value), place)


def _read(variable: Variable, place: Place) -> Expr:
    if variable.type == UNKNOWN:
        return Invalid(place, UNKNOWN)
    if variable.kind == "const":
        return Const(place, variable.type, variable.default)
    if variable.kind == "command":
        return terms.Buffered(place, BOOLEAN, variable.name, Const(place, NUMBER, variable.default), True)
    if variable.kind != "input":
        return terms.Var(place, variable.type, variable.name)
    if isinstance(variable.default, float):
        return terms.Axis(place, NUMBER, variable.name, variable.default)
    return terms.Button(place, BOOLEAN, variable.name, "held")


def _declared_type(slot: Slot, first: Const, scope: Scope) -> Type:
    if slot.kind == "input" and first.value is not False and first.type != NUMBER:
        raise type_error(first.place, "an input is a button, with no value, or an axis, with a number")
    if slot.type is None:
        return first.type
    if first.value is not None:
        raise type_error(slot.type.place, "only an actor has a type written; other types come from the value")
    if slot.type.text == ACTOR.name and ACTOR.name not in scope.project.machines:
        return ACTOR
    return Type(ACTOR.name, scope.project.machine(slot.type.text, slot.type.place))


def _format(node: ast.FormattedValue, value: Expr) -> str:
    pieces = node.format_spec.values if isinstance(node.format_spec, ast.JoinedStr) else []
    form = "".join(str(each.value) if isinstance(each, ast.Constant) else "{}" for each in pieces)
    allowed = _NUMBER_FORMAT if NUMBER.accepts(value.type) else _TEXT_FORMAT
    if node.conversion != -1 or not allowed.fullmatch(form):
        raise refusal(value.place, "syntax", "formats are like `{n:03}`, `{n:.1f}`, `{n:,}` and `{name:>8}`")
    return form
