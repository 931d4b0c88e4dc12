"""Expressions and actions, by walking their terms."""

from cavort.model import maths, terms
from cavort.model.data_table import no_row
from cavort.model.declarations import Role
from cavort.model.random import mix, roll

NEVER = 2e9  # the manual promises only "over a billion"


def value(term, actor, names):
    """What an expression gives for this actor. `names` holds the `let`s and the event's values."""
    world = actor.world

    def of(part):
        return value(part, actor, names)

    match term:
        case terms.Const():
            return term.value
        case terms.Var():
            return actor.values[term.name]
        case terms.GameVar():
            return world.game[term.name]
        case terms.Local():
            return names[term.name]
        case terms.Self():
            return actor
        case terms.Field():
            world.note("field")
            return of(term.actor).seen[term.name]
        case terms.RowField():
            return (of(term.row) or no_row(term.name))[term.name]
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
            return roll(mix(world.seed), actor.id, world.tick, term.site)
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
            return "".join(map(maths.formatted, map(of, term.parts), term.formats))
        case terms.Call():
            arguments = [of(each) for each in term.arguments]
            return (
                term.function.call(*arguments)
                if term.function.role is Role.PURE
                else actor.call(term, arguments)
            )
        case terms.Spawn():
            given = dict(zip(term.names, map(of, term.values), strict=True))
            return world.create(term.machine, given, actor, actor.keeper_for(actor.model.states[term.state]))
    raise NotImplementedError(term)


def run(block, actor, names):
    for statement in block:
        match statement:
            case terms.Assign(target=target):
                homes = {terms.Var: actor.values, terms.GameVar: actor.world.game, terms.Local: names}
                homes[type(target)][target.name] = value(statement.value, actor, names)
                actor.world.note("game value", isinstance(target, terms.GameVar))
            case terms.Do():
                value(statement.call, actor, names)
            case terms.If():
                taken = (each.body for each in statement.branches if value(each.test, actor, names))
                run(next(taken, statement.otherwise), actor, names)
            case terms.Send():
                values = [value(each, actor, names) for each in statement.values]
                payload = dict(zip(statement.names, values, strict=True))
                actor.world.post(actor.id, value(statement.to, actor, names), statement.event, payload)
            case _:
                raise NotImplementedError(statement)
