"""Blocks of actions to statements."""

from __future__ import annotations

import ast
from dataclasses import replace

from cavort.base.diagnostics import Span, load_error
from cavort.language.resolve import data_tables, operators
from cavort.language.resolve.calls import STATEMENT_FORMS, Calls, condition
from cavort.language.resolve.collections import changes, kinds, loops, operations
from cavort.language.resolve.expressions import operator_sign
from cavort.language.resolve.saves import is_slot
from cavort.language.resolve.scope import Scope, type_error
from cavort.language.syntax import Action, Code, Def, ForLoop, IfChain, Let
from cavort.model import terms
from cavort.model.computed_spawn import spawn_with
from cavort.model.data_table import cell_of
from cavort.model.declarations import Event, Parameter, Role, Variable
from cavort.model.terms import Block, Const, Expr, Invalid, Statement
from cavort.model.types import ACTOR, STRING, UNKNOWN, Type

_READ_ONLY = {
    "const": "`{0}` is a constant; to change it, declare it as `var {0} = ...`",
    "sense": "`{0}` is a sense; the world sets it, and a machine only reads it",
    "command": "`{0}` is a command; the player gives it, and a machine only reads it",
    "input": "`{0}` is an input; the player sets it, and a machine only reads it",
}


def block(scope: Scope, actions: list[Action]) -> Block:
    statements: list[Statement] = []
    scope.work.depth += 1
    for action in actions:
        if not scope.expanding:
            scope.work.start_line()
        if isinstance(action, IfChain):
            statements.append(_if(scope, action))
        elif isinstance(action, ForLoop):
            statements.append(_for(scope, action))
        elif isinstance(action, Let):
            scope = _let(scope, action, statements)
        else:
            with scope.project.collecting_errors():
                statements += Statements(scope, action).statement()
    scope.work.depth -= 1
    if not scope.work.depth:
        scope.work.ended_names.clear()
    return tuple(statements)


def _if(scope: Scope, chain: IfChain) -> terms.If:
    branches = (
        terms.Branch(test.source_text.span, condition(scope, test), block(scope, body))
        for test, body in chain.branches
    )
    return terms.If(chain.span, tuple(branches), block(scope, chain.otherwise or []))


def _for(scope: Scope, loop: ForLoop) -> terms.For:
    source = Calls(scope, loop.source).source(loop.source.node)
    target, turn, inner = loops.head(Calls(scope, loop.target), loop.target.node, source, may_hide=False)
    body = block(replace(inner, in_loop=True), loop.body)
    scope.work.ended_names |= inner.names.keys() - scope.names.keys()
    return terms.For(loop.span, target, turn, source, body)


def _let(scope: Scope, let: Let, statements: list[Statement]) -> Scope:
    name = let.name
    value: Expr = Invalid(name.span, UNKNOWN)
    kind = UNKNOWN
    with scope.project.collecting_errors():
        value = Statements(scope, let.value).right_side(let.value.node, statements)
        written = kinds.written_type(let.type, scope.project) if let.type else None
        value = operators.none_as(written or UNKNOWN, value)
        kind = kinds.declared_type(name.text, value, written, scope.project)
        if name.text in scope.model.variables:
            raise load_error(
                name.span, "duplicate", f"`{name.text}` is declared already; leave out `let` to set it"
            )
    local = scope.work.new_local(name.text, kind, name.span)
    statements.append(terms.Assign(name.span, local, value))
    return replace(scope, names={**scope.names, name.text: local})


class Statements(Calls):
    def statement(self) -> Block:
        node, span = self.code.node, self.code.source_text.span
        self.scope.work.spend(1, span)
        before: list[Statement] = []
        match node:
            case ast.Assign(targets=[target]):
                place = changes.Place(self, target)
                assignment = place.assigned(self.right_side(node.value, before), span)
                return (*before, *assignment)
            case ast.AugAssign():
                place, sign = changes.Place(self, node.target), operator_sign(node.op, span)
                is_pop = changes.is_pop(node.value)
                operand = changes.popped(self, node.value, before) if is_pop else self.value(node.value)
                value = operations.arithmetic(self.scope.project, sign, place.value, operand, span)
                return (*before, *place.assigned(value, span))
            case ast.Delete():
                return changes.deletion(self, node, span)
            case ast.Break() | ast.Continue():
                return (self._jump(node, span),)
            case ast.Expr(value=ast.Call() as call) if changes.is_change(call):
                return changes.by_method(self, call, span)
            case ast.Expr(value=ast.Call(func=ast.Name(id=name)) as call):
                return self._perform(name, call, span)
            case ast.Expr(value=ast.Name(id=name)) if name not in self.scope.model.variables:
                return self._perform(name, None, span)
            case ast.Expr():
                if isinstance(self.value(node.value), Invalid):
                    return ()
                hint = "; to set a value, write one `=`" if isinstance(node.value, ast.Compare) else ""
                raise type_error(span, f"this works out a value and does nothing with it{hint}")
        raise load_error(span, "syntax", "an action is one assignment, one call, `let`, `if` or `for`")

    def _jump(self, node: ast.Break | ast.Continue, span: Span) -> Statement:
        word = "break" if isinstance(node, ast.Break) else "continue"
        if not self.scope.in_loop:
            where = " of the same def" if self.scope.expanding else ""
            raise load_error(span, "syntax", f"`{word}` belongs inside a `for`{where}")
        return terms.Break(span) if word == "break" else terms.Continue(span)

    def right_side(self, node: ast.AST, before: list[Statement]) -> Expr:
        """Of `=`. A `pop` adds the statements that must run first."""
        return changes.popped(self, node, before) if changes.is_pop(node) else self.result(node)

    def result(self, node: ast.AST) -> Expr:
        """The right side of `=`, or a new item: the places where an action can give a value."""
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            name, span = node.func.id, self.span(node)
            function = self.scope.model.functions.get(name)
            if self.is_unread(name, node) and self.scope.phase != "draw":
                return self.unread(name, Role.ACTION, node, span)
            if name not in self.scope.work.defs:
                if name == "spawn" and not function:
                    return self._spawn(node, span)
                if function and function.role is Role.ACTION and function.returns:
                    self._may_change(span)
                    return self.function(function, node, span)
        return self.value(node)

    def _may_change(self, span: Span) -> None:
        if self.scope.phase == "draw":
            raise type_error(span, "a `draw:` block can change nothing; move this to `tick:`")

    def target(self, node: ast.expr) -> terms.Var | terms.GameVar | terms.Local:
        span = self.span(node)
        match node:
            case ast.Name(id=name) if name in self.scope.names:
                local = self.scope.names[name]
                if isinstance(local, Invalid):  # as the arguments of a def that is never used are
                    return self.scope.work.new_local(name, UNKNOWN, span)
                if not isinstance(local, terms.Local):
                    raise type_error(
                        span, f"`{name}` was given to this def, and cannot be changed; use `let`"
                    )
                return replace(local, span=span)
            case ast.Attribute(value=ast.Name(id="game")):
                shared = self._writable(self.game_variable(node.attr, span), span)
                return terms.GameVar(span, shared.type, shared.name)
            case ast.Name(id=name) | ast.Attribute(value=ast.Name(id="self"), attr=name):
                if found := self.scope.model.variables.get(name):
                    return terms.Var(span, self._writable(found, span).type, name)
                if name in ("age", *self.scope.model.functions, *self.scope.work.defs):
                    raise type_error(span, f"`{name}` is not a variable, and cannot be set")
                if self.scope.project.has_unread_kit:
                    return terms.Var(span, UNKNOWN, name)
                known = [*self.scope.names, *self.scope.model.variables]
                hint = f"; did you mean `game.{name}`?" if name in self.scope.project.game else ""
                raise self.scope.project.unknown(span, "variable", name, known, hint)
            case ast.Attribute(value=ast.Call(func=ast.Name(id=name))) if is_slot(self.scope, name):
                raise type_error(span, f"a slot cannot be changed; set `game.{node.attr}`, and `save_slot`")
            case ast.Attribute() if not node.attr.startswith("__"):
                if data_tables.is_table(self.scope, node) or (kind := self.value(node.value).type).table:
                    raise type_error(span, "a data table is constant; keep what changes in a `var`")
                self.refuse_field(kind, node.attr, span)
                raise type_error(span, "an actor cannot change another; `send` it an event")
            case ast.Tuple():
                raise load_error(span, "syntax", f"{kinds.NO_TUPLES}; set each variable by itself")
        raise load_error(span, "syntax", "only a variable can stand before `=`")

    def _writable(self, variable: Variable, span: Span) -> Variable:
        if variable.kind != "var":
            raise type_error(span, _READ_ONLY[variable.kind].format(variable.name))
        self._may_change(span)
        return variable

    def _fitting(self, value: Expr, wanted: Type, what: str) -> Expr:
        return kinds.fitting(value, wanted, what, self.scope.project)

    def _perform(self, name: str, node: ast.Call | None, span: Span) -> Block:
        # No word of a game's can draw, so in a `draw:` block the engine's own is meant.
        if self.scope.phase == "draw" and name in self.scope.model.functions:
            return self._perform_known(name, node, span)
        if not self.is_unread(name, node):
            with self.unless_replaced(name):
                return self._perform_known(name, node, span)
        self._may_change(span)
        return (terms.Do(span, self.unread(name, Role.ACTION, node, span)),)

    def _perform_known(self, name: str, node: ast.Call | None, span: Span) -> Block:
        definition, function = self.scope.work.defs.get(name), self.scope.model.functions.get(name)
        if definition and not isinstance(definition.body, Code):
            return self._expand(definition, definition.body, node, span)
        if not definition and function and function.role in (Role.ACTION, Role.PAINT):
            if function.role is Role.ACTION:
                self._may_change(span)
            elif self.scope.phase not in ("draw", "any"):
                raise type_error(span, f"`{name}` draws, so it belongs in a `draw:` block")
            return (terms.Do(span, self.function(function, node, span)),)
        if not definition and not function and name in STATEMENT_FORMS:
            if node is None:
                raise type_error(span, f"`{name}` needs brackets: `{name}(...)`")
            return (self._send(node, span) if name == "send" else terms.Do(span, self._spawn(node, span)),)
        self.call(name, node, span)
        is_order = name in ("sorted", "shuffled", "reversed") and not definition and not function
        cure = f"; assign it, as in `xs = {name}(xs)`" if is_order else ""
        raise type_error(span, f"`{name}` only gives a value, and nothing is done with it{cure}")

    def _expand(self, definition: Def, body: list[Action], node: ast.Call | None, span: Span) -> Block:
        """Arguments are worked out first, so the body may change the variables that they came from."""
        arguments = self.def_arguments(definition, node, span)
        statements: list[Statement] = []
        for name, value in arguments.items():
            may_change = value.type.item and not value.type.holds(UNKNOWN)
            if may_change or not isinstance(value, Const | terms.Button | Invalid):
                arguments[name] = local = self.scope.work.new_local(name, value.type, span)
                statements.append(terms.Assign(span, local, value))
        return (*statements, *block(self.expansion(definition, arguments, span), body))

    def _spawn(self, node: ast.Call, span: Span) -> Expr:
        self._may_change(span)
        if len(node.args) != 1:
            raise type_error(span, "write `spawn(MACHINE, variable=value, ...)`")
        project, named = self.scope.project, node.args[0]
        if isinstance(named, ast.Name) and (named.id in project.machines or not self._is_declared(named.id)):
            machine = self.machine(named)
        else:
            chosen = operators.require(self.value(named), STRING, "the name of a machine")
            # A cell's mistake is reported at the cell, and only if the spawn can be reached.
            if not isinstance(chosen, Const) or (
                chosen.value not in project.machines and cell_of(chosen.value, project.tables)
            ):
                return self._spawn_by_name(chosen, node, span)
            machine = project.machine(str(chosen.value), chosen.span)
        if machine not in project.models:
            return Invalid(span, ACTOR)
        variables = {each.name: each for each in project.models[machine].declared("var")}
        values: dict[str, Expr] = {}
        for each in node.keywords:
            name = each.arg or "**"
            if name not in variables:
                raise project.unknown(self.span(each), f"`var` of `{machine}` named", name, variables)
            if name in values:
                raise type_error(self.span(each), f"`{name}` is given twice")
            values[name] = self._fitting(self.value(each.value), variables[name].type, f"`{name}`")
        kind = Type(ACTOR.name, machine)
        return terms.Spawn(span, kind, machine, tuple(values), tuple(values.values()), self.scope.owner)

    def _spawn_by_name(self, machine: Expr, node: ast.Call, span: Span) -> Expr:
        project = self.scope.project
        known = {each.name for model in project.models.values() for each in model.declared("var")}
        values: dict[str, Expr] = {}
        for each in node.keywords:
            if (name := each.arg or "**") not in known:
                raise project.unknown(self.span(each), "`var` of any machine named", name, sorted(known))
            if name in values:
                raise type_error(self.span(each), f"`{name}` is given twice")
            values[name] = self.value(each.value)
        function = spawn_with(tuple(Parameter(name, value.type) for name, value in values.items()))
        return terms.Call(span, ACTOR, function, (machine, *values.values()), self.scope.owner)

    def _is_declared(self, name: str) -> bool:
        """Whether a bare name is, or may be, something other than a machine."""
        scope = self.scope
        declared = (scope.names, scope.model.variables, scope.work.defs)
        # A word that gives no actor, as `cursor` or `new_game`, leaves its name to a machine.
        if word := scope.model.functions.get(name):
            gives_actor = word.returns and ACTOR.accepts(word.returns) and not is_slot(scope, name)
            if gives_actor or name not in scope.project.machines:
                return True
        may_be_word = name not in scope.project.machines and self.is_unread(name, None)
        return may_be_word or any(name in names for names in declared)

    def _send(self, node: ast.Call, span: Span) -> Statement:
        self._may_change(span)
        given = self.match("send", node, ["event", "to"], ["event"], span)
        to = self._recipient(given["to"]) if "to" in given else terms.Self(span, ACTOR)
        message = given["event"]
        call = message if isinstance(message, ast.Call) else None
        name = call.func if call else message
        if not isinstance(name, ast.Name):
            raise type_error(self.span(message), "the name of an event belongs here, without quotes")
        event = self._event(name, isinstance(to, terms.Self))
        parameters: dict[str, Parameter] = {each.name: each for each in event.parameters}
        payload = self.match(event.name, call, list(parameters), [], span)
        values = (
            self._fitting(self.value(v), parameters[key].type, f"`{key}`") for key, v in payload.items()
        )
        return terms.Send(span, event.name, tuple(payload), tuple(values), to)

    def _recipient(self, node: ast.expr) -> Expr:
        if isinstance(node, ast.Name) and node.id not in ("self", "none") and not self._is_declared(node.id):
            return Const(self.span(node), STRING, self.machine(node))
        to = self.value(node)
        cure = "; send to each, as in `for each in ...: send(..., to=each)`" if to.type.item else ""
        return operators.require(to, ACTOR, "`to`", cure)

    def _event(self, name: ast.Name, own: bool) -> Event:
        project = self.scope.project
        events = self.scope.model.events if own else project.events
        if name.id not in events:
            hint = " in this machine; say who gets it with `to=`" if name.id in project.events else ""
            raise project.unknown(self.span(name), "event", name.id, events, hint)
        return events[name.id]
