"""Expressions and actions, by walking their terms."""

from functools import reduce

from cavort.model import maths, terms
from cavort.model.collections.changes import Change
from cavort.model.collections.operation import Operation
from cavort.model.declarations import Role
from cavort.model.random import mix, roll
from tests.reference.operations import CHANGING, READING, in_turn, place, require
from tests.reference.values import FaultError, Members, Message, Text, copied, from_engine, joined, kind_of

NEVER = 2e9  # the manual promises only "over a billion"


def value(term, actor, names):
    """What an expression gives for this actor. `names` holds the `let`s and the event's values."""
    try:
        return _value(term, actor, names)
    except (FaultError, ZeroDivisionError) as error:
        raise _placed(error, term, actor) from None


def _placed(error, term, actor):
    fault = error if isinstance(error, FaultError) else FaultError()
    if not fault.line:
        fault.line, fault.actor = term.span.line, actor
        actor.world.note(
            f"fault in {term.function.name if isinstance(term, terms.Call) else type(term).__name__}"
        )
    return fault


def _value(term, actor, names):
    world = actor.world

    def of(part):
        return value(part, actor, names)

    match term:
        case terms.Const():
            return from_engine(term.value)
        case terms.Var() | terms.GameVar() | terms.Local():
            return copied(_home(term, actor, names)[term.name])
        case terms.Self():
            return actor
        case terms.Field():
            world.note("field")
            world.note("collection of another actor", term.type.item)
            require(other := of(term.actor))
            return copied(other.seen[term.name])
        case terms.RowField():
            world.note("cell")
            require(row := of(term.row))
            return copied(row.cells[term.name])
        case terms.IsA():
            other = of(term.actor)
            return other is not None and term.machine in other.model.lineage
        case terms.Button():
            return actor.button(term.name) in world.buttons[term.edge]
        case terms.Buffered():
            ago = actor.presses.get(term.name, NEVER)
            holds = ago <= of(term.within)
            world.note("buffered press", holds and ago > 0)
            return holds
        case terms.Axis():
            return world.axes.get(actor.button(term.name), term.default)
        case terms.Age():
            return actor.chart.age(actor.model.states[term.state], term.named)
        case terms.Active():
            return actor.model.states[term.state] in actor.chart.active
        case terms.Previous():
            holds = actor.model.states[term.state] in actor.chart.previous.get(term.region, ())
            world.note("previous", holds)
            return holds
        case terms.Since():
            world.note("since", 0 < actor.since[term] < NEVER)
            return 0.0 if of(term.condition) else actor.since[term]
        case terms.Random():
            world.note("random")
            world.note("roll in nested loops", term.turns[1:])
            site = reduce(in_turn, (names[each.name] for each in term.turns), term.site)
            return roll(mix(world.seed), actor.id, world.tick, site)
        case terms.Arithmetic():
            return maths.ARITHMETIC[term.operator](float(of(term.left)), float(of(term.right)))
        case terms.Negative():
            return -float(of(term.operand))
        case terms.Compare():
            return maths.COMPARISONS[term.operator](of(term.left), of(term.right))
        case terms.Not():
            return not of(term.operand)
        case terms.Logic():
            return (all if term.operator == "and" else any)(of(each) for each in term.operands)
        case terms.Conditional():
            return of(term.then if of(term.test) else term.otherwise)
        case terms.Text():
            parts = zip(map(of, term.parts), term.formats, strict=True)
            return joined(
                [each if isinstance(each, Text) else maths.formatted(each, form) for each, form in parts]
            )
        case terms.Collection():
            return _made(term.type.name, [of(each) for each in term.parts])
        case terms.Comprehension():
            world.note(f"{term.kind} comprehension")
            parts = (of(each) for _ in _turns(term.clauses, actor, names) for each in term.parts)
            return _made(term.kind, parts)
        case terms.Call(function=function):
            arguments = [of(each) for each in term.arguments]
            world.note(function)
            world.note(function.name)
            if isinstance(function, Operation):
                return READING[function.name](*arguments)
            if function.name == "tr":
                given = zip((each.name for each in function.parameters[1:]), arguments[1:], strict=True)
                return Text([Message(arguments[0], dict(given))])
            return function.call(*arguments) if function.role is Role.PURE else actor.call(term, arguments)
        case terms.Spawn():
            given = dict(zip(term.names, map(of, term.values), strict=True))
            world.note("collection in a spawn", any(each.type.item for each in term.values))
            return world.create(term.machine, given, actor, actor.keeper_for(actor.model.states[term.state]))
    raise NotImplementedError(term)


def _home(variable, actor, names):
    return {terms.Var: actor.values, terms.GameVar: actor.world.game, terms.Local: names}[type(variable)]


def _made(kind, parts):
    if kind == "dict":
        parts = list(parts)
        return dict(zip(parts[::2], parts[1::2], strict=True))
    return {"list": list, "set": Members, "any": any, "all": all}[kind](parts)


def _turns(loops, actor, names):
    """Sets the names of these loops, one inside the other, for each turn that passes their tests."""
    if not loops:
        yield
        return
    loop = loops[0]
    for turn, item in enumerate(value(loop.source, actor, names)):
        names[loop.turn.name] = turn
        try:
            _bind(loop.target, item, names)
        except FaultError as error:
            raise _placed(error, loop, actor) from None
        if all(value(each, actor, names) for each in getattr(loop, "tests", ())):
            yield from _turns(loops[1:], actor, names)


def _bind(target, item, names):
    if isinstance(target, terms.Local):
        names[target.name] = copied(item)
        return
    require(len(item) == len(target))
    for inner, part in zip(target, item, strict=True):
        _bind(inner, part, names)


def _change(variable, call, actor, names):
    change, count = CHANGING[call.function.name]
    arguments = [value(each, actor, names) for each in call.arguments[1:]]
    part = _home(variable, actor, names)[variable.name]
    try:
        for index in arguments[count:]:
            part = part[place(part, index)]
        change(part, *arguments[:count])
    except FaultError as error:
        raise _placed(error, call, actor) from None
    actor.world.note(call.function)
    depth = len(arguments) - count
    actor.world.note(f"change to a {kind_of(part)} at depth {depth}")
    actor.world.note(f"change to a {type(variable).__name__} at depth {depth}")


def _loop(loop, actor, names):
    note, before = actor.world.note, None
    if is_variable := isinstance(loop.source, terms.Var | terms.GameVar | terms.Local):
        before = value(loop.source, actor, names)
    for _ in _turns([loop], actor, names):
        note("source changes under its loop", is_variable and value(loop.source, actor, names) != before)
        jump = run(loop.body, actor, names)
        note(type(jump).__name__.lower(), jump)
        if isinstance(jump, terms.Break):
            break


def run(block, actor, names):
    """Gives the `break` or `continue` that has ended it, if any."""
    for statement in block:
        match statement:
            case terms.Assign(value=terms.Call(function=Change())):
                _change(statement.target, statement.value, actor, names)
            case terms.Assign(target=target):
                _home(target, actor, names)[target.name] = value(statement.value, actor, names)
                actor.world.note("game value", isinstance(target, terms.GameVar))
            case terms.Do():
                value(statement.call, actor, names)
            case terms.If():
                taken = (each.body for each in statement.branches if value(each.test, actor, names))
                if jump := run(next(taken, statement.otherwise), actor, names):
                    return jump
            case terms.For():
                _loop(statement, actor, names)
            case terms.Break() | terms.Continue():
                return statement
            case terms.Send():
                values = [value(each, actor, names) for each in statement.values]
                actor.world.note("collection in an event", any(each.type.item for each in statement.values))
                payload = dict(zip(statement.names, values, strict=True))
                actor.world.post(actor.id, value(statement.to, actor, names), statement.event, payload)
            case _:
                raise NotImplementedError(statement)
    return None
