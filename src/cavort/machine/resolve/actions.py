"""Blocks of actions to statements."""

from __future__ import annotations

import ast
from dataclasses import replace

from cavort.machine import terms
from cavort.machine.findings import Place, refusal
from cavort.machine.resolve import operators
from cavort.machine.resolve.calls import STATEMENT_FORMS, Calls, condition
from cavort.machine.resolve.expressions import operator_sign
from cavort.machine.resolve.scope import Scope, type_error
from cavort.machine.syntax import Action, Code, Def, IfChain, Let
from cavort.machine.terms import Block, Const, Expr, Invalid, Statement
from cavort.machine.values import ACTOR, STRING, UNKNOWN, Type
from cavort.machine.vocabulary import Event, Parameter, Role, Variable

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
        elif isinstance(action, Let):
            scope = _let(scope, action, statements)
        else:
            with scope.project.noting():
                statements += _Statements(scope, action).statement()
    scope.work.depth -= 1
    return tuple(statements)


def _if(scope: Scope, chain: IfChain) -> terms.If:
    branches = (
        terms.Branch(test.span.place, condition(scope, test), block(scope, body))
        for test, body in chain.branches
    )
    return terms.If(chain.place, tuple(branches), block(scope, chain.otherwise or []))


def _let(scope: Scope, let: Let, statements: list[Statement]) -> Scope:
    name = let.name
    value: Expr = Invalid(name.place, UNKNOWN)
    with scope.project.noting():
        value = _Statements(scope, let.value).result(let.value.node)
        if name.text in scope.model.variables:
            raise refusal(
                name.place, "duplicate", f"`{name.text}` is declared already; leave out `let` to set it"
            )
    local = scope.work.new_local(name.text, value.type, name.place)
    statements.append(terms.Assign(name.place, local, value))
    return replace(scope, names={**scope.names, name.text: local})


class _Statements(Calls):
    def statement(self) -> Block:
        node, place = self.code.node, self.code.span.place
        self.scope.work.spend(1, place)
        match node:
            case ast.Assign(targets=[target]):
                return (self._assign(self._target(target), self.result(node.value), place),)
            case ast.AugAssign():
                variable = self._target(node.target)
                sign = operator_sign(node.op, place)
                value = operators.arithmetic(sign, variable, self.value(node.value), place)
                return (self._assign(variable, value, place),)
            case ast.Expr(value=ast.Call(func=ast.Name(id=name)) as call):
                return self._perform(name, call, place)
            case ast.Expr(value=ast.Name(id=name)) if name not in self.scope.model.variables:
                return self._perform(name, None, place)
            case ast.Expr():
                if isinstance(self.value(node.value), Invalid):
                    return ()
                hint = "; to set a value, write one `=`" if isinstance(node.value, ast.Compare) else ""
                raise type_error(place, f"this works out a value and does nothing with it{hint}")
        raise refusal(place, "syntax", "an action is one assignment, one call, `let` or `if`")

    def result(self, node: ast.AST) -> Expr:
        """The right side of `=`: the one place where an action can give a value."""
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            name, place = node.func.id, self.place(node)
            function = self.scope.model.functions.get(name)
            if self.is_unread(name, node) and self.scope.phase != "draw":
                return self.unread(name, Role.ACTION, node, place)
            if name not in self.scope.work.defs:
                if name == "spawn" and not function:
                    return self._spawn(node, place)
                if function and function.role is Role.ACTION and function.returns:
                    self._may_change(place)
                    return self.function(function, node, place)
        return self.value(node)

    def _may_change(self, place: Place) -> None:
        if self.scope.phase == "draw":
            raise type_error(place, "a `draw:` block can change nothing; move this to `tick:`")

    def _target(self, node: ast.expr) -> terms.Var | terms.GameVar | terms.Local:
        place = self.place(node)
        match node:
            case ast.Name(id=name) if name in self.scope.names:
                local = self.scope.names[name]
                if not isinstance(local, terms.Local):
                    raise type_error(
                        place, f"`{name}` was given to this def, and cannot be changed; use `let`"
                    )
                return replace(local, place=place)
            case ast.Attribute(value=ast.Name(id="game")):
                shared = self._writable(self.game_variable(node.attr, place), place)
                return terms.GameVar(place, shared.type, shared.name)
            case ast.Name(id=name) | ast.Attribute(value=ast.Name(id="self"), attr=name):
                if found := self.scope.model.variables.get(name):
                    return terms.Var(place, self._writable(found, place).type, name)
                if name in ("age", *self.scope.model.functions, *self.scope.work.defs):
                    raise type_error(place, f"`{name}` is not a variable, and cannot be set")
                known = [*self.scope.names, *self.scope.model.variables]
                hint = f"; did you mean `game.{name}`?" if name in self.scope.project.game else ""
                raise self.scope.project.unknown(place, "variable", name, known, hint)
            case ast.Attribute() if not node.attr.startswith("__"):
                raise type_error(place, "an actor cannot change another; `send` it an event")
        raise refusal(place, "syntax", "only a variable can stand before `=`")

    def _writable(self, variable: Variable, place: Place) -> Variable:
        if variable.kind != "var":
            raise type_error(place, _READ_ONLY[variable.kind].format(variable.name))
        self._may_change(place)
        return variable

    def _assign(
        self, target: terms.Var | terms.GameVar | terms.Local, value: Expr, place: Place
    ) -> Statement:
        what = "the new value" if isinstance(target, terms.Local) else f"`{target.name}`"
        return terms.Assign(place, target, self._fitting(value, target.type, what))

    def _fitting(self, value: Expr, wanted: Type, what: str) -> Expr:
        models = self.scope.project.models
        have, want = models.get(value.type.machine), models.get(wanted.machine)
        if have and want and want.name not in have.lineage and have.name not in want.lineage:
            raise type_error(value.place, f"{what} must be {wanted}, but it is {value.type}")
        return operators.require(value, wanted, what)

    def _perform(self, name: str, node: ast.Call | None, place: Place) -> Block:
        # No word of a game's can draw, so in a `draw:` block the engine's own is meant.
        if self.scope.phase == "draw" and name in self.scope.model.functions:
            return self._perform_known(name, node, place)
        if not self.is_unread(name, node):
            with self.unless_replaced(name):
                return self._perform_known(name, node, place)
        self._may_change(place)
        return (terms.Do(place, self.unread(name, Role.ACTION, node, place)),)

    def _perform_known(self, name: str, node: ast.Call | None, place: Place) -> Block:
        definition, function = self.scope.work.defs.get(name), self.scope.model.functions.get(name)
        if definition and not isinstance(definition.body, Code):
            return self._expand(definition, definition.body, node, place)
        if not definition and function and function.role in (Role.ACTION, Role.PAINT):
            if function.role is Role.ACTION:
                self._may_change(place)
            elif self.scope.phase not in ("draw", "any"):
                raise type_error(place, f"`{name}` draws, so it belongs in a `draw:` block")
            return (terms.Do(place, self.function(function, node, place)),)
        if not definition and not function and name in STATEMENT_FORMS:
            if node is None:
                raise type_error(place, f"`{name}` needs brackets: `{name}(...)`")
            return (self._send(node, place) if name == "send" else terms.Do(place, self._spawn(node, place)),)
        self.call(name, node, place)
        raise type_error(place, f"`{name}` only gives a value, and nothing is done with it")

    def _expand(self, definition: Def, body: list[Action], node: ast.Call | None, place: Place) -> Block:
        """Arguments are worked out first, so the body may change the variables that they came from."""
        arguments = self.def_arguments(definition, node, place)
        statements: list[Statement] = []
        for name, value in arguments.items():
            if not isinstance(value, Const | terms.Button | Invalid):
                arguments[name] = local = self.scope.work.new_local(name, value.type, place)
                statements.append(terms.Assign(place, local, value))
        return (*statements, *block(self.expansion(definition, arguments, place), body))

    def _spawn(self, node: ast.Call, place: Place) -> Expr:
        self._may_change(place)
        if len(node.args) != 1:
            raise type_error(place, "write `spawn(MACHINE, variable=value, ...)`")
        machine, project = self.machine(node.args[0]), self.scope.project
        if machine not in project.models:
            return Invalid(place, ACTOR)
        variables = {each.name: each for each in project.models[machine].declared("var")}
        values: dict[str, Expr] = {}
        for each in node.keywords:
            name = each.arg or "**"
            if name not in variables:
                raise project.unknown(self.place(each), f"`var` of `{machine}` named", name, variables)
            if name in values:
                raise type_error(self.place(each), f"`{name}` is given twice")
            values[name] = self._fitting(self.value(each.value), variables[name].type, f"`{name}`")
        kind = Type(ACTOR.name, machine)
        return terms.Spawn(place, kind, machine, tuple(values), tuple(values.values()), self.scope.owner)

    def _send(self, node: ast.Call, place: Place) -> Statement:
        self._may_change(place)
        given = self.match("send", node, ["event", "to"], ["event"], place)
        to = self._recipient(given["to"]) if "to" in given else terms.Self(place, ACTOR)
        message = given["event"]
        call = message if isinstance(message, ast.Call) else None
        name = call.func if call else message
        if not isinstance(name, ast.Name):
            raise type_error(self.place(message), "the name of an event belongs here, without quotes")
        event = self._event(name, isinstance(to, terms.Self))
        parameters: dict[str, Parameter] = {each.name: each for each in event.parameters}
        payload = self.match(event.name, call, list(parameters), [], place)
        values = (
            self._fitting(self.value(v), parameters[key].type, f"`{key}`") for key, v in payload.items()
        )
        return terms.Send(place, event.name, tuple(payload), tuple(values), to)

    def _recipient(self, node: ast.expr) -> Expr:
        scope = self.scope
        if isinstance(node, ast.Name) and node.id not in ("self", "none"):
            declared = (scope.names, scope.model.variables, scope.work.defs, scope.model.functions)
            may_be_word = node.id not in scope.project.machines and self.is_unread(node.id, None)
            if not (may_be_word or any(node.id in names for names in declared)):
                return Const(self.place(node), STRING, self.machine(node))
        return operators.require(self.value(node), ACTOR, "`to`")

    def _event(self, name: ast.Name, own: bool) -> Event:
        project = self.scope.project
        events = self.scope.model.events if own else project.events
        if name.id not in events:
            hint = " in this machine; say who gets it with `to=`" if name.id in project.events else ""
            raise project.unknown(self.place(name), "event", name.id, events, hint)
        return events[name.id]
