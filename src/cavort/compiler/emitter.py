"""Terms to Python. In generated code `a` is the running actor, `w` its simulation and `now` its clock."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import assert_never

from cavort.base.diagnostics import Span
from cavort.compiler import ast_builders, layout
from cavort.compiler.ast_builders import attribute, call, const, name, slot
from cavort.compiler.collections import CollectionWriter
from cavort.compiler.layout import Layout
from cavort.compiler.loops import LoopWriter
from cavort.compiler.unit import Unit
from cavort.model import data_table, maths, portable_math, random, saves, terms
from cavort.model.collections.operation import Operation
from cavort.model.declarations import Role
from cavort.model.statechart import Model, State
from cavort.model.terms import Block, Expr, Statement
from cavort.model.types import ACTOR, TEXT

PARAMETERS = ("a", "w", "now")


class Emitter:
    indexes_buttons = True  # whether it pays to look a run of button rules up

    def __init__(self, model: Model, slots: Layout) -> None:
        self.model = model
        self.slots = slots
        self.unit = Unit(model.span)
        self._reads_pad = False
        self._steady: dict[str, bool] | None = None  # in the main loop: game values it never sets, if read
        # Such a machine looks its pad up at each use, where others do so once in each function.
        self._changes_pad = "controller" in model.variables and any(map(_may_set_controller, model.terms))
        self.loops, self._collections = LoopWriter(self), CollectionWriter(self)

    def define(self, title: str, body: Sequence[ast.stmt], span: Span, *further: str) -> None:
        """Make a function of all that was emitted since the last one."""
        self.unit.define(title, [*PARAMETERS, *further], [*self.fetch_pad(), *body], span)

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For writing a function in the midst of another, whose locals it cannot see."""
        outer, self._reads_pad, self._steady = (self._reads_pad, self._steady), False, None
        yield
        self._reads_pad, self._steady = outer

    def pad(self, member: str) -> ast.expr:
        if self._changes_pad:
            return attribute(self._own_pad(), member)
        self._reads_pad = True
        return attribute("pad", member)

    def fetch_pad(self) -> list[ast.stmt]:
        """The line that code needs before it if it read any input."""
        if not self._reads_pad:
            return []
        self._reads_pad = False
        return [ast_builders.assign("pad", self._own_pad())]

    def _own_pad(self) -> ast.expr:
        number = slot(layout.own("controller")) if "controller" in self.model.variables else const(1.0)
        return ast_builders.item(attribute("w", "pads"), number)

    @contextmanager
    def main_loop(self) -> Iterator[list[ast.stmt]]:
        """Game values that no actor of this machine changes are fetched once, by the lines given here."""
        each = self.model.terms
        changed = {term.target for term in each if isinstance(term, terms.Assign)}
        steady = [term.name for term in each if isinstance(term, terms.GameVar) and term not in changed]
        sets_any = any(map(_is_python_action, each)) or saves.calls(self.model, *saves.LOADING_ACTIONS)
        self._steady = {} if sets_any else dict.fromkeys(steady, False)
        lines: list[ast.stmt] = []
        yield lines
        lines += [
            ast_builders.assign(f"game_{key}", _game_value(key)) for key, read in self._steady.items() if read
        ]
        self._steady = None

    def buffer_presses(self) -> list[ast.stmt]:
        buffer = ast.Expr(call(slot("buffer_presses"), self.pad("pressed"), name("now")))
        return [ast_builders.when(ast_builders.any_of([self.pad("pressed"), slot("presses")]), [buffer])]

    def use_presses(self, buttons: frozenset[str]) -> list[ast.stmt]:
        return [ast.Expr(call(slot("use_presses"), const(buttons)))]

    def is_active(self, state: State) -> ast.expr:
        return ast_builders.between(slot(layout.leaf(state.region)), state.index, state.last)

    def value(self, term: Expr) -> ast.expr:
        if self._collections.may_be_draft(term):
            return self.unit.at(self._collections.shared(term), term.span)
        return self.raw(term)

    def raw(self, term: Expr) -> ast.expr:
        """As `value`, but a collection that the block is changing may be a draft, which none may keep."""
        return self.unit.at(self._value(term), term.span)

    def _values(self, each: Sequence[Expr]) -> list[ast.expr]:
        return [self.value(term) for term in each]

    def _value(self, term: Expr) -> ast.expr:
        outside = self.unit.outside
        match term:
            case terms.Const():
                return self.unit.constant(term.value)
            case terms.Var():
                return slot(layout.own(term.name))
            case terms.Compare():
                return self._compare(term)
            case terms.Arithmetic(operator="**"):
                return call(outside(maths.power), self.value(term.left), self.value(term.right))
            case terms.Arithmetic(operator="*", left=terms.Arithmetic()) if term.left == term.right:
                first = ast.NamedExpr(ast.Name("side", ast.Store()), self.value(term.left))
                return ast_builders.binary(first, "*", name("side"))
            case terms.Arithmetic():
                return ast_builders.binary(self.value(term.left), term.operator, self.value(term.right))
            case terms.Logic():
                return (ast_builders.all_of if term.operator == "and" else ast_builders.any_of)(
                    self._values(term.operands)
                )
            case terms.Not():
                return ast_builders.negation(self.value(term.operand))
            case terms.Negative():
                return ast.UnaryOp(ast.USub(), self.value(term.operand))
            case terms.Conditional():
                return ast.IfExp(self.value(term.test), self.value(term.then), self.value(term.otherwise))
            case terms.Text():
                parts = zip(self._values(term.parts), map(const, term.formats), strict=True)
                text = call(outside(maths.join), *(call(outside(maths.formatted), *part) for part in parts))
                # Translated text is joined part by part.
                return ast_builders.metered("weigh", text) if self.loops.depth and term.type == TEXT else text
            case terms.Local():
                return ast_builders.local(term.name)
            case terms.GameVar() if self._steady and term.name in self._steady:
                self._steady[term.name] = True
                return name(f"game_{term.name}")
            case terms.GameVar():
                return _game_value(term.name)
            case terms.Self():
                return name("a")
            case terms.Field():
                return attribute(self.value(term.actor), layout.seen(term.name))
            case terms.RowField():
                none = call(outside(data_table.no_row), const(term.name))
                return ast_builders.item(ast_builders.any_of([self.value(term.row), none]), const(term.name))
            case terms.IsA():
                return call(outside(_is_a), self.value(term.actor), const(term.machine))
            case terms.Call(arguments=[_, _]) if term.function.call is portable_math.norm:
                return call(outside(portable_math.hypot), *self._values(term.arguments))
            case terms.Call(function=Operation() as operation):
                return self._collections.operation(term, operation)
            case terms.Call() if term.function.role is Role.PURE:
                return call(outside(term.function.call), *self._values(term.arguments))
            case terms.Call():
                placed = [const(term.state)] if term.function.placed else []
                arguments = map(self._collections.handed_over, term.arguments)
                result = self.loops.charged(call(outside(term.function.call), name("a"), *placed, *arguments))
                return ast_builders.metered("weigh", result) if term.type.item else result
            case terms.Collection():
                return self._collections.literal(term)
            case terms.Comprehension():
                return self.loops.comprehension(term)
            case terms.Spawn():
                values = self._named(term.names, term.values)
                return call(
                    attribute("w", "spawn_from"), name("a"), const(term.state), const(term.machine), values
                )
            case terms.Button():
                return ast_builders.compare(const(term.name), "in", self.pad(term.edge))
            case terms.Buffered():
                last = call(attribute(slot("presses"), "get"), const(term.name), const(layout.NEVER))
                return ast_builders.compare(_ago(last), "<=", self.value(term.within))
            case terms.Axis():
                return call(attribute(self.pad("axes"), "get"), const(term.name), const(term.default))
            case terms.Age():
                state = self.model.states[term.state]
                age = _ago(slot(layout.entered(state)))
                return ast.IfExp(self.is_active(state), age, const(0.0)) if term.named else age
            case terms.Active():
                return self.is_active(self.model.states[term.state])
            case terms.Previous():
                state = self.model.states[term.state]
                leaf: ast.expr = slot(layout.before(term.region))
                if self.slots.layered:
                    leaf = ast_builders.item(leaf, const(state.region))
                return ast_builders.between(leaf, state.index, state.last)
            case terms.Since():
                last = slot(self.slots.watches[term.condition])
                return ast.IfExp(self.value(term.condition), const(0.0), _ago(last))
            case terms.Random():
                roll = self.unit.outside(random.roll)
                site = const(term.site)
                if term.turns:
                    self.loops.counted.update(each.name for each in term.turns)
                    site = call(outside(random.in_turns), site, *self._values(term.turns))
                return call(roll, attribute("w", "key"), slot("id"), name("now"), site)
            case terms.Invalid() | terms.Extension():
                raise AssertionError(f"cannot compile {term}")
            case _:
                assert_never(term)

    def _compare(self, term: terms.Compare) -> ast.expr:
        left, right = self.value(term.left), self.value(term.right)
        if term.left.type.name == ACTOR.name:
            return ast.Compare(left, [ast.Is() if term.operator == "==" else ast.IsNot()], [right])
        return ast_builders.compare(left, term.operator, right)

    def _named(self, names: Sequence[str], values: Sequence[Expr]) -> ast.expr:
        return ast.Dict([const(each) for each in names], list(map(self._collections.handed_over, values)))

    def block(self, statements: Block) -> list[ast.stmt]:
        with self._collections.block(statements) as lines:
            lines += [self._statement(each) for each in statements]
        return lines

    def _statement(self, term: Statement) -> ast.stmt:
        match term:
            case terms.Assign():
                line = self._collections.assignment(term)
            case terms.Do():
                line = ast.Expr(self.value(term.call))
            case terms.Send():
                line = ast.Expr(self._send(term))
            case terms.If(branches=[only]):
                line = ast_builders.when(
                    self.value(only.test), self.block(only.body), self.block(term.otherwise)
                )
            case terms.If():
                line = self._chain(term)
            case terms.For():
                line = self.loops.statement(term)
            case terms.Break():
                line = ast.Break()
            case terms.Continue():
                line = ast.Continue()
            case _:
                assert_never(term)
        return self.unit.at(line, term.span)

    def _send(self, term: terms.Send) -> ast.expr:
        is_to_one, to = term.to.type.name == ACTOR.name, self.value(term.to)
        method = attribute(attribute("w", "event_queue"), "send" if is_to_one else "broadcast")
        sending = call(method, name("a"), to, const(term.event), self._named(term.names, term.values))
        return self.loops.charged(sending, None if is_to_one else call(attribute("w", "count_of"), to))

    def _chain(self, term: terms.If) -> ast.stmt:
        """A `match` has flat cases, where nested `elif`s would overflow the compiler's stack."""
        cases = [
            ast.match_case(ast.MatchAs(), self.value(b.test), self.block(b.body) or [ast.Pass()])
            for b in term.branches
        ]
        cases.append(ast.match_case(ast.MatchAs(), None, self.block(term.otherwise) or [ast.Pass()]))
        return ast.Match(const(None), cases)


def _may_set_controller(term: terms.Term) -> bool:
    return _is_python_action(term) or (isinstance(term, terms.Assign) and term.target.name == "controller")


def _is_python_action(term: terms.Term) -> bool:
    return isinstance(term, terms.Call) and term.function.foreign and term.function.role is Role.ACTION


def _game_value(key: str) -> ast.expr:
    return ast_builders.item(attribute("w", "values"), const(key))


def _ago(tick: ast.expr) -> ast.expr:
    return ast_builders.binary(name("now"), "-", tick)


def _is_a(actor: object, machine: str) -> bool:
    return machine in getattr(actor, "lineage", ())
