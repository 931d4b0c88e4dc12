"""Terms written back as the machine language, with no more brackets than their meaning needs."""

from __future__ import annotations

import re
from itertools import zip_longest
from textwrap import indent
from typing import assert_never

from cavort.model import terms
from cavort.model.collections import reading, strings
from cavort.model.collections.changes import Change
from cavort.model.collections.operation import Operation
from cavort.model.data_table import written_column, written_part
from cavort.model.saves import slot_variable
from cavort.model.statechart import Model, State
from cavort.model.terms import Const, Expr, Term
from cavort.model.tr_function import is_tr
from cavort.model.types import Value, spell
from cavort.model.values import FrozenDict, OrderedSet

# How tightly each form binds, loosest first.
_CONDITIONAL, _OR, _AND, _NOT, _COMPARISON, _UNION, _OVERLAP, _SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(12)
_ARITHMETIC = {"+": _SUM, "-": _SUM, "**": _POWER} | dict.fromkeys(("*", "/", "//", "%"), _PRODUCT)
_INFIX = (
    _ARITHMETIC
    | {"|": _UNION, "&": _OVERLAP}
    | dict.fromkeys(("in", "==", "<", "<=", ">", ">="), _COMPARISON)
)
_BY_NAME = ("by", "reverse", "weights", "default")
# The expressions that never need brackets.
# fmt: off
_Atom = (
    terms.Var | terms.GameVar | terms.Local | terms.Self | terms.Field | terms.Call | terms.Spawn
    | terms.Button | terms.Buffered | terms.Axis | terms.Age | terms.Active | terms.Previous | terms.Since
    | terms.RowField | terms.Collection | terms.Comprehension | terms.Random | terms.Invalid | terms.Extension
)
# fmt: on


def unparse(term: Term, model: Model, state: State | None = None) -> str:
    """The term as a machine would say it. Defs and simple constants show as their values.

    `age` is bare where it was written bare. For a reader who stands in `state`, any other state's is named.
    """
    writer = _Writer(model, state)
    if isinstance(term, terms.Clause):
        return writer.clause(term)
    return writer.expression(term) if isinstance(term, Expr) else writer.statement(term)


class _Writer:
    def __init__(self, model: Model, state: State | None) -> None:
        self._model, self._states = model, model.states
        self._variables = model.variables
        self._here = state

    def expression(self, term: Expr, least: int = _CONDITIONAL) -> str:
        text, binding = self._operation(term)
        return text if binding >= least else f"({text})"

    def _number(self, term: Expr, least: int) -> str:
        """An operand of arithmetic, where a boolean stands for 1 or 0 by itself."""
        return self.expression(_counted(term) or term, least)

    def _operation(self, term: Expr) -> tuple[str, int]:
        match term:
            case Const() if term.type.item and (name := self._name_of(term)):
                return name, _ATOM
            case Const(value=value):
                text = _literal(value)
                return text, _SIGN if text.startswith("-") else _ATOM
            case terms.Conditional():
                then, test = self.expression(term.then, _OR), self.expression(term.test, _OR)
                return f"{then} if {test} else {self.expression(term.otherwise)}", _CONDITIONAL
            case terms.Logic(operator=word):
                binding = _AND if word == "and" else _OR
                operands = (self.expression(_tested(each), binding) for each in term.operands)
                return f" {word} ".join(operands), binding
            case terms.Not(
                operand=terms.Call(function=Operation(name="in" | "==" as sign), arguments=[left, right])
            ):
                left, sign, right = (right, "not in", left) if sign == "in" else (left, "!=", right)
                return f"{self.expression(left, _UNION)} {sign} {self.expression(right, _UNION)}", _COMPARISON
            case terms.Not(operand=terms.IsA() as test):
                return f"{self.expression(test.actor, _SUM)} is not {test.machine}", _COMPARISON
            case terms.Not():
                return f"not {self.expression(_tested(term.operand), _NOT)}", _NOT
            case terms.IsA():
                return f"{self.expression(term.actor, _SUM)} is {term.machine}", _COMPARISON
            case terms.Compare(operator="<", left=terms.Random()):
                return f"chance({self.expression(term.right)})", _ATOM
            case terms.Compare(operator=sign):
                # Two booleans are equal or not as they stand, and would not be turned into numbers.
                both = sign in ("==", "!=") and _counted(term.left) and _counted(term.right)
                side = self.expression if both else self._number
                return f"{side(term.left, _SUM)} {sign} {side(term.right, _SUM)}", _COMPARISON
            case terms.Arithmetic(operator=sign):
                binding = _ARITHMETIC[sign]
                before, after = (_ATOM, _SIGN) if sign == "**" else (binding, binding + 1)
                return f"{self._number(term.left, before)} {sign} {self._number(term.right, after)}", binding
            case terms.Negative():
                return f"-{self._number(term.operand, _SIGN)}", _SIGN
            case terms.Text():
                return self._text(term)
            case terms.Call(
                function=Operation(name=sign),
            ) if sign in _INFIX:
                first, second = term.arguments[:: -1 if sign == "in" else 1]
                binding = _INFIX[sign]
                least = binding + (binding == _COMPARISON)
                return (
                    f"{self.expression(first, least)} {sign} {self.expression(second, binding + 1)}",
                    binding,
                )
            case _:
                return self._atom(term), _ATOM

    def _name_of(self, term: Const) -> str:
        """A constant collection goes by its name, since it may have thousands of items."""
        span = term.span
        written = span.text[span.column - 1 :][: span.length]
        is_own = (variable := self._variables.get(written)) and variable.default == term.value
        return written if is_own or re.fullmatch(r"game\.\w+", written) else ""

    def _atom(self, term: _Atom) -> str:
        match term:
            case terms.Var() | terms.Axis() | terms.Button(edge="held") | terms.Buffered(command=True):
                return term.name
            case terms.Button():
                return f"{term.edge}({term.name})"
            case terms.Buffered():
                return f"pressed({term.name}, within={self.expression(term.within)})"
            case terms.GameVar():
                return f"game.{term.name}"
            case terms.Local():
                return term.name.rpartition("_")[0]  # less the number that makes it unique
            case terms.Self():
                return "self"
            case terms.Field():
                return f"{self.expression(term.actor, _ATOM)}.{term.name}"
            case terms.RowField():
                return self.expression(term.row, _ATOM) + written_column(term.name)
            case terms.Age():
                state = self._states[term.state]
                bare = state is self._here if self._here else not (term.named and state.parent)
                return "age" if bare else f"age({state.name})"
            case terms.Active():
                return f"active({self._states[term.state].name})"
            case terms.Previous():
                return f"previous({self._states[term.state].name})"
            case terms.Since():
                return f"since({self.expression(term.condition)})"
            case terms.Random():
                return "random()"
            case terms.Call() if name := slot_variable(term, self._model):
                return f"slot({self.expression(term.arguments[0])}).{name}"
            case terms.Call(function=Operation()):
                return self._collection_call(term)
            case terms.Call():
                return self._call(term)
            case terms.Collection():
                return self._bracketed(term.type.name, term.parts, "")
            case terms.Comprehension():
                return self._bracketed(
                    term.kind, term.parts, "".join(f" {self.clause(each)}" for each in term.clauses)
                )
            case terms.Spawn():
                return f"spawn({', '.join([term.machine, *self._named(term.names, term.values)])})"
            case terms.Invalid() | terms.Extension():
                raise ValueError(f"{type(term).__name__} has no wording")
            case _:
                assert_never(term)

    def _call(self, term: terms.Call) -> str:
        function, given, named = term.function, list[str](), list[str]()
        if not function.name:  # a check that the resolver has put in
            return self.expression(term.arguments[0])
        skipped = False
        further = term.arguments[len(function.parameters) :]
        for parameter, value in zip(function.parameters, term.arguments, strict=False):
            usual = isinstance(value, Const) and value.value == parameter.default
            if parameter.name in function.by_name_only:
                named += [f"{parameter.name}={self.expression(value)}"] * (not usual)
                continue
            if usual and not parameter.required and not further:
                skipped = True
                continue
            text = self._machine(value) if parameter.names == "machine" else self.expression(value)
            given.append(f"{parameter.name}={text}" if skipped else text)
            skipped = skipped or is_tr(term) or terms.built_in_name(term) == "spawn"
        given += [*map(self.expression, further), *named]
        return function.name if function.bare and not given else f"{function.name}({', '.join(given)})"

    def _bracketed(self, kind: str, parts: tuple[Expr, ...], clauses: str) -> str:
        items = [self.expression(each) for each in parts]
        if kind == "dict":
            items = [f"{key}: {item}" for key, item in zip(items[::2], items[1::2], strict=True)]
        inside = ", ".join(items) + clauses
        return (
            f"[{inside}]"
            if kind == "list"
            else f"{{{inside}}}"
            if kind in ("set", "dict")
            else f"{kind}({inside})"
        )

    def clause(self, term: terms.Clause | terms.For) -> str:
        tests = term.tests if isinstance(term, terms.Clause) else ()
        head = f"for {self._target(term.target, '{}')} in {self.expression(term.source, _OR)}"
        return " if ".join([head, *(self.expression(each, _OR) for each in tests)])

    def _target(self, target: terms.Target, around: str = "({})") -> str:
        if isinstance(target, terms.Local):
            return self.expression(target)
        return around.format(", ".join(map(self._target, target)) + "," * (len(target) == 1))

    def _collection_call(self, term: terms.Call) -> str:
        """The name of such a function tells how it is written."""
        function, (first, *rest) = term.function, term.arguments
        name, owner = function.name, self.expression(first, _ATOM)
        if isinstance(function, Change):
            own = len(function.parameters) - 1
            owner += "".join(f"[{self.expression(each)}]" for each in rest[own:])
            rest = rest[:own]
        if name in ("[]", "[]=", "del"):
            item = f"{owner}[{self.expression(rest[0])}]"
            return f"del {item}" if name == "del" else " = ".join([item, *map(self.expression, rest[1:])])
        if name == "[:]":
            bounds = (
                "" if isinstance(each, Const) and each.value is None else self.expression(each)
                for each in rest
            )
            return f"{owner}[{':'.join(bounds).removesuffix(':')}]"
        given = []
        for parameter, value in zip_longest(function.parameters[1:], rest):
            label = parameter.name if parameter else "default" if name in ("min", "max") else ""
            usual = (
                parameter
                and not parameter.required
                and isinstance(value, Const)
                and value.value == parameter.default
            )
            if not (usual or label == "roll"):
                given.append(f"{label}=" * (label in _BY_NAME and name != ".get") + self.expression(value))
        if name.startswith("."):
            return f"{owner}{name}({', '.join(given)})"
        return f"{name}({', '.join([self.expression(first), *given])})"

    def _machine(self, term: Expr) -> str:
        """A machine's name is kept as a string, but written without quotes."""
        if isinstance(term, Const) and isinstance(term.value, str):
            return term.value
        return self.expression(term)

    def _named(self, names: tuple[str, ...], values: tuple[Expr, ...]) -> list[str]:
        return [f"{name}={self.expression(value)}" for name, value in zip(names, values, strict=True)]

    def _text(self, term: terms.Text) -> tuple[str, int]:
        pieces = []
        for part, form in zip(term.parts, term.formats, strict=True):
            if isinstance(part, Const) and isinstance(part.value, str) and not form:
                pieces.append(_escaped(part.value).replace("{", "{{").replace("}", "}}"))
                continue
            match part:
                case terms.Call(function=strings.as_string, arguments=[items]):
                    inner = self.expression(items)
                case _:
                    inner = self.expression(part)
            if '"' in inner and not any(term.formats) and all(p.type == term.type for p in term.parts):
                return " + ".join(self.expression(each, _SUM) for each in term.parts), _SUM
            # Python 3.11 allows neither the string's own quote nor a backslash between its braces.
            inner = inner if "'" in inner or "\\" in inner else inner.replace('"', "'")
            pieces.append(f"{{{inner}{':' * bool(form)}{form}}}")
        return f'f"{"".join(pieces)}"', _ATOM

    def statement(self, term: terms.Statement | terms.Branch) -> str:
        match term:
            case terms.Assign(value=terms.Call(function=Change())):
                return self.expression(term.value)
            case terms.For():
                return self._block(self.clause(term), term.body)
            case terms.Break() | terms.Continue():
                return "break" if isinstance(term, terms.Break) else "continue"
            case terms.Assign(target=target):
                let = "let " if isinstance(target, terms.Local) and target.span == term.span else ""
                return f"{let}{self.expression(target)} = {self.expression(term.value)}"
            case terms.Do():
                return self.expression(term.call)
            case terms.Send():
                to = "" if isinstance(term.to, terms.Self) else f", to={self._machine(term.to)}"
                return f"send({term.event}({', '.join(self._named(term.names, term.values))}){to})"
            case terms.Branch():
                return self._block(f"if {self.expression(term.test)}", term.body)
            case terms.If():
                chain = "\nel".join(map(self.statement, term.branches))
                return f"{chain}\n{self._block('else', term.otherwise)}" if term.otherwise else chain
            case _:
                assert_never(term)

    def _block(self, head: str, body: terms.Block) -> str:
        return f"{head}:\n" + indent("\n".join(map(self.statement, body)) or "pass", "    ")


def _tested(term: Expr) -> Expr:
    """The collection, where it stands as a condition by itself."""
    match term:
        case terms.Compare(operator="!=", left=terms.Call(function=reading.length, arguments=[items])):
            return items if items.span == term.span else term
    return term


def _counted(term: Expr) -> Expr | None:
    """The boolean that this term counts as 1 or 0, if it is such a term."""
    match term:
        case terms.Conditional(then=Const(value=float(1)), otherwise=Const(value=float(0))):
            return term.test
    return None


def _literal(value: Value) -> str:
    if isinstance(value, str):
        return f'"{_escaped(value)}"'
    if named := written_part(value):
        return named
    if isinstance(value, tuple):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, OrderedSet) and value:
        return f"{{{', '.join(map(_literal, value))}}}"
    if type(value) is FrozenDict:
        return f"{{{', '.join(f'{_literal(key)}: {_literal(each)}' for key, each in value.items())}}}"
    return spell(value)


def _escaped(text: str) -> str:
    plain = text.replace("\\", "\\\\").replace('"', '\\"')
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in plain)
