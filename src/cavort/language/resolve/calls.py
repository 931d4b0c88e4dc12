"""Calls in expressions: defs, the language's own forms, and the functions of kits and games."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from cavort.base.diagnostics import LoadError, Span, did_you_mean, load_error
from cavort.language.resolve import data_tables, operators, saves, translated_text
from cavort.language.resolve.collections import functions, kinds, methods, porting_hints
from cavort.language.resolve.expressions import Expressions
from cavort.language.resolve.scope import Scope, type_error
from cavort.language.syntax import Code, Def
from cavort.model import maths, terms
from cavort.model.declarations import Function, Parameter, Role
from cavort.model.limits import MAX_PRESS_WINDOW
from cavort.model.statechart import State
from cavort.model.terms import Const, Expr, Invalid
from cavort.model.types import ACTOR, BOOLEAN, NUMBER, UNKNOWN, Type, list_of

STATEMENT_FORMS = ("send", "spawn")
Reader = Callable[[ast.AST], Expr]


def resolve(scope: Scope, code: Code) -> Expr:
    return Calls(scope, code).value(code.node)


def condition(scope: Scope, code: Code) -> Expr:
    return Calls(scope, code).test(code.node)


def _result(function: Function, arguments: Sequence[Expr]) -> Type:
    if function.name == "actors" and function.parameters and function.parameters[0].names == "machine":
        return list_of(Type(ACTOR.name, str(terms.constants(arguments[0])[0].value)))
    return function.returns or UNKNOWN


def _never_run(*_: object) -> None:
    raise maths.MachineError("this game was opened without running its Python, so it cannot be played")


class Calls(Expressions):
    def call(self, name: str, node: ast.Call | None, span: Span) -> Expr:
        """`name(...)` or, without a node, a bare name that is no variable."""
        with self.unless_replaced(name):
            return self._call(name, node, span)
        return self.unread(name, Role.TRIGGER, node, span)

    def method(self, owner: Expr, node: ast.Call, name: str, span: Span) -> Expr:
        return methods.method(self, owner, node, name, span)

    def unread_method(
        self, owner: Expr, name: str, node: ast.Call, span: Span, read: Reader | None = None
    ) -> Expr:
        """Of a value whose type is not known. `read` resolves arguments that may be actions."""
        call = self.unread(f".{name}", Role.TRIGGER, node, span, read)
        assert isinstance(call, terms.Call)
        function = replace(call.function, parameters=(Parameter("", UNKNOWN), *call.function.parameters))
        return replace(call, function=function, arguments=(owner, *call.arguments))

    def _call(self, name: str, node: ast.Call | None, span: Span) -> Expr:
        scope = self.scope
        if definition := scope.work.defs.get(name):
            if not isinstance(definition.body, Code):
                raise type_error(span, f"`{name}` is an action, and has no value")
            inner = self.expansion(definition, self.def_arguments(definition, node, span), span)
            return replace(Calls(inner, definition.body).source(definition.body.node), span=span)
        if self.is_unread(name, node):
            return self.unread(name, Role.TRIGGER, node, span)
        if saves.is_slot(scope, name):
            raise type_error(span, saves.SLOT_USAGE) if node else self._unknown(name, node, span)
        if function := scope.model.functions.get(name):
            if function.role in (Role.ACTION, Role.PAINT):
                raise type_error(span, f"`{name}` is an action; it needs a line of its own in a block")
            if node and functions.takes_a_collection(function, node):
                return functions.extreme(name, self, node, span)
            return self.function(function, node, span)
        if node and name in functions.FORMS:
            return functions.FORMS[name](self, node, span)
        if name in _FORMS:
            if node is None and name != "age":
                raise type_error(span, f"`{name}` needs brackets: `{name}(...)`")
            return _FORMS[name](self, node, span)
        if name in maths.CONSTANTS and node is None:
            return operators.constant(maths.CONSTANTS[name], span)
        raise self._unknown(name, node, span)

    def is_unread(self, name: str, node: ast.Call | None) -> bool:
        """Whether this may be a word of the game's Python whose signature is not known."""
        scope, unread = self.scope, self.scope.project.unread
        if name in scope.work.defs or scope.phase == "constant":
            return False
        taken = (scope.model.functions, _FORMS, STATEMENT_FORMS, functions.FORMS if node else maths.CONSTANTS)
        return name in unread.names or (unread.any_name and not any(name in each for each in taken))

    def unless_replaced(self, name: str) -> suppress:
        """Drops the block's refusal if an unread word may have taken this name."""
        scope = self.scope
        is_open = name not in scope.work.defs and scope.phase != "constant"
        dropped = [LoadError] if is_open and scope.project.unread.may_replace(name) else []
        return suppress(*dropped)

    def unread(
        self, name: str, role: Role, node: ast.Call | None, span: Span, read: Reader | None = None
    ) -> Expr:
        """A call of a function that takes just what it is given, and whose result fits anywhere."""
        positional, keywords = (node.args, node.keywords) if node else ([], [])
        parameters = [Parameter("", UNKNOWN) for _ in positional]
        arguments = [(read or self.value)(each) for each in positional]
        if keywords:  # as if a default were left out, so that tables and diagrams go on showing the names
            parameters.append(Parameter("", UNKNOWN, required=False))
            arguments.append(Const(span, UNKNOWN, None))
        parameters += (Parameter(each.arg or "**", UNKNOWN) for each in keywords)
        arguments += (self.value(each.value) for each in keywords)
        function = Function(name, role, _never_run, tuple(parameters), UNKNOWN, foreign=True)
        return terms.Call(span, UNKNOWN, function, tuple(arguments))

    def _unknown(self, name: str, node: ast.Call | None, span: Span) -> LoadError:
        model = self.scope.model
        if name in STATEMENT_FORMS:
            is_listed = name == "spawn" and self.scope.turns
            cure = ", as in `for i in range(3): bats.append(spawn(bat))`" if is_listed else ""
            return type_error(span, f"`{name}` is an action; it needs a line of its own in a block{cure}")
        if name in model.variables or name in self.scope.names:
            return type_error(span, f"`{name}` is a value, and is written without brackets")
        known = [
            *self.scope.work.defs,
            *model.functions,
            *_FORMS,
            *STATEMENT_FORMS,
            *(functions.FORMS if node else ()),
        ]
        hint = porting_hints.for_function(name) if node else ""
        if node is None:
            known += [
                *self.scope.names,
                *model.variables,
                *self.scope.work.unsettled,
                "true",
                "false",
                "none",
            ]
            if name in self.scope.work.ended_names:
                hint = "; a loop's names end with it, so keep the value in a `let` from above the loop"
            elif name in model.named:
                hint = f"; for the state, write `active({name})`"
            elif name in self.scope.project.machines:
                hint = f'; that is a machine, so as a tag write "{name}", '
                hint += f"for all its actors `actors({name})`, or keep one in a `var NAME: {name} = none`"
            elif name in self.scope.project.game:
                hint = f"; did you mean `game.{name}`?"
            elif self.scope.project.has_table(name):
                hint = f"; did you mean `data.{name}`?"
            elif name == data_tables.WORD and self.scope.project.table_source:
                hint = "; a data table is named after a dot, as `data.items` is for data/items.csv"
        if name in model.events:
            hint = f"; an event is sent with `send({name}())` and met with `on {name}`"
        what = "name" if node is None else "trigger or action"
        return self.scope.project.unknown(replace(span, length=len(name)), what, name, known, hint)

    def match(
        self, what: str, node: ast.Call | None, names: Sequence[str], required: Sequence[str], span: Span
    ) -> dict[str, ast.expr]:
        """The call's arguments by parameter name."""
        positional, keywords = (node.args, node.keywords) if node else ([], [])
        usage = f"`{what}({', '.join(names)})`"
        if len(positional) > len(names):
            raise type_error(self.span(positional[len(names)]), f"too many values for {usage}")
        given = dict(zip(names, positional, strict=False))
        for each in keywords:
            if each.arg is None or each.arg not in names:
                message = f"{usage} takes no `{each.arg or '**'}`{did_you_mean(each.arg or '', names)}"
                raise load_error(self.span(each), "unknown-name", message)
            if each.arg in given:
                raise type_error(self.span(each), f"`{each.arg}` is given twice")
            given[each.arg] = each.value
        if missing := [name for name in required if name not in given]:
            raise type_error(span, f"{usage} needs a value for `{missing[0]}`")
        return given

    def def_arguments(self, definition: Def, node: ast.Call | None, span: Span) -> dict[str, Expr]:
        slots = {slot.name.text: slot for slot in definition.parameters}
        required = [name for name, slot in slots.items() if slot.value is None]
        given = self.match(definition.name.text, node, list(slots), required, span)
        outer = replace(self.scope, names={})
        arguments = {
            name: self.value(given[name])
            if slot.value is None or name in given
            else resolve(outer, slot.value)
            for name, slot in slots.items()
        }
        for name, slot in slots.items():
            # The types of other parameters have never been checked.
            if slot.type and isinstance(slot.type.node, ast.Subscript | ast.Attribute):
                kind = kinds.written_type(slot.type, self.scope.project)
                value = kinds.fitting(arguments[name], kind, f"`{name}`", self.scope.project)
                arguments[name] = replace(value, type=kind) if isinstance(value, Const) else value
        return arguments

    def expansion(self, definition: Def, arguments: Mapping[str, Expr], span: Span) -> Scope:
        """The scope of a def's body, at this call."""
        name, scope = definition.name.text, self.scope
        if name in scope.expanding:
            raise load_error(span, "loop", f"`{name}` ends up using itself, and a def cannot")
        scope.work.expanded.add(name)
        line = scope.line or self.code.source_text.line.code
        inner = replace(scope, names=arguments, in_loop=False, hidden=frozenset())
        return replace(inner, expanding=(*scope.expanding, name), line=line)

    def function(self, function: Function, node: ast.Call | None, span: Span) -> Expr:
        parameters = function.parameters
        if node is None and (function.role is not Role.TRIGGER or any(p.required for p in parameters)):
            raise type_error(span, f"`{function.name}` needs brackets: `{function.name}(...)`")
        further: list[Expr] = []
        if node and function.more:
            extra = Parameter("each value", function.more)
            places = len(parameters) - len(function.by_name_only)
            further = [self.argument(extra, each) for each in node.args[places:]]
            node = ast.Call(node.func, node.args[:places], node.keywords)
        required = [each.name for each in parameters if each.required]
        given = self.match(function.name, node, [each.name for each in parameters], required, span)
        arguments = [
            self.argument(each, given[each.name])
            if each.name in given
            else Const(span, each.type, each.default)
            for each in parameters
        ] + further
        state = self.scope.owner if function.placed else 0
        term = terms.Call(span, _result(function, arguments), function, tuple(arguments), state)
        term = function.refine(term) if function.refine else term
        return operators.fold(term, arguments, function.call) if function.role is Role.PURE else term

    def argument(self, parameter: Parameter, node: ast.expr) -> Expr:
        if parameter.names == "machine":
            return operators.constant(self.machine(node), self.span(node))
        if parameter.names == "machines":
            listed = node.elts if isinstance(node, ast.List | ast.Tuple) else [node]
            return Const(self.span(node), parameter.type, tuple(map(self.machine, listed)))
        if parameter.names and isinstance(node, ast.Name) and node.id in self.scope.model.named:
            declared = (self.scope.names, self.scope.model.variables, self.scope.work.defs)
            if not any(node.id in names for names in declared):
                raise type_error(self.span(node), f'the {parameter.names} needs quotes: "{node.id}"')
        if self.scope.expanding and isinstance(node, ast.Name) and node.id in self.scope.names:
            # A value of the wrong type is the mistake of the line that gave it to the def.
            operators.require(self.scope.names[node.id], parameter.type, f"`{parameter.name}`")
        return operators.require(self.value(node), parameter.type, f"`{parameter.name}`")

    def _state(self, what: str, node: ast.Call | None, span: Span) -> State:
        name = self.match(what, node, ["state"], ["state"], span)["state"]
        if isinstance(name, ast.Name):
            return self.scope.state_named(name.id, self.span(name))
        if isinstance(name, ast.Constant) and type(name.value) is int:
            return self.scope.state_named(str(name.value), self.span(name))
        raise type_error(self.span(name), "the name of a state belongs here, without quotes")

    def _button(self, node: ast.expr) -> str | None:
        value = self.value(node)
        if isinstance(value, terms.Button) and value.edge == "held":
            return value.name
        if not isinstance(value, Invalid):
            raise type_error(value.span, "this must be a button, declared with `input`")
        return None

    def _age(self, node: ast.Call | None, span: Span) -> Expr:
        if node:
            return terms.Age(span, NUMBER, self._state("age", node, span).index, named=True)
        # `since` watches its condition in every state.
        return terms.Age(span, NUMBER, self.scope.lasting_state.index, named=self.scope.phase == "since")

    def _active(self, node: ast.Call | None, span: Span) -> Expr:
        return terms.Active(span, BOOLEAN, self._state("active", node, span).index)

    def _previous(self, node: ast.Call | None, span: Span) -> Expr:
        state = self._state("previous", node, span)
        here = self.scope.state.region
        region = state.region if self.scope.model.regions[here].contains(state) else here
        return terms.Previous(span, BOOLEAN, state.index, region)

    def _pressed(self, node: ast.Call | None, span: Span) -> Expr:
        given = self.match("pressed", node, ["button", "within"], ["button"], span)
        if (name := self._button(given["button"])) is None:
            return Invalid(span, BOOLEAN)
        if "within" not in given:
            return terms.Button(span, BOOLEAN, name, "pressed")
        within = operators.require(self.value(given["within"]), NUMBER, "`within`")
        if isinstance(within, Const) and not 0 <= within.number <= MAX_PRESS_WINDOW:
            raise load_error(within.span, "limit", f"`within` must be from 0 to {MAX_PRESS_WINDOW} ticks")
        return terms.Buffered(span, BOOLEAN, name, within)

    def _released(self, node: ast.Call | None, span: Span) -> Expr:
        name = self._button(self.match("released", node, ["button"], ["button"], span)["button"])
        return terms.Button(span, BOOLEAN, name, "released") if name else Invalid(span, BOOLEAN)

    def _since(self, node: ast.Call | None, span: Span) -> Expr:
        watched = self.match("since", node, ["condition"], ["condition"], span)["condition"]
        test = operators.as_condition(
            Calls(replace(self.scope, phase="since", turns=()), self.code).value(watched)
        )
        if terms.free_locals([test]):
            message = (
                "`since` watches on every tick, so it cannot use a `let`, a loop's name or an event value"
            )
            raise type_error(test.span, message)
        return terms.Since(span, NUMBER, self.again(test))

    def roll(self, span: Span) -> Expr:
        line = self.scope.line or self.code.source_text.line.code
        return terms.Random(
            span, NUMBER, self.scope.work.random_site(self.scope.state, line), self.scope.turns
        )

    def _random(self, node: ast.Call | None, span: Span) -> Expr:
        if not (node and (node.args or node.keywords)):
            return self.roll(span)
        if len(node.args) == 1 and not node.keywords and self.value(node.args[0]).type.item:
            raise type_error(span, f"`random` gives a number{porting_hints.for_function('choice')}")
        given = self.match("random", node, ["low", "high"], ["low", "high"], span)
        low, high = (operators.as_number(self.value(given[name])) for name in ("low", "high"))
        spread = operators.arithmetic("*", operators.arithmetic("-", high, low, span), self.roll(span), span)
        return operators.arithmetic("+", self.again(low), spread, span)

    def _chance(self, node: ast.Call | None, span: Span) -> Expr:
        odds = self.value(self.match("chance", node, ["p"], ["p"], span)["p"])
        return operators.compare("<", self.roll(span), operators.require(odds, NUMBER, "a chance"), span)


_FORMS: dict[str, Callable[[Calls, ast.Call | None, Span], Expr]] = {
    "age": Calls._age,
    "active": Calls._active,
    "previous": Calls._previous,
    "pressed": Calls._pressed,
    "released": Calls._released,
    "since": Calls._since,
    "random": Calls._random,
    "chance": Calls._chance,
    "tr": translated_text.tr,
    "rows": data_tables.as_rows,
}
