"""The reference interpreter's rules and expressions, on the engine's own actors, so that kits can run.

It serves machines without layers, stacks, axes or `since`.
"""

from collections.abc import MutableMapping

from cavort.compiler import layout
from cavort.compiler.compiler import Compiled
from cavort.model.statechart import Kind
from cavort.runtime import actor as engine
from tests.reference import interpreter


def interpret(machine, seed):
    """Make the machine's actors walk its terms instead of running generated code."""
    model, host = machine.model, _World(seed)

    def run(actors, sim, now):
        for each in map(host.wrap, actors):
            each.tick(now)

    def block(statements):
        return lambda actor, sim, now: host.wrap(actor).run(statements, {})

    def choice(state):
        def choose(actor, sim, now):
            guest = host.wrap(actor)
            rule = next(rule for rule in state.rules if guest.holds(rule.guard, {}))
            return rule, guest.depart(rule, {})

        return choose

    def handler(event):
        return lambda actor, sim, now, payload: bool(host.wrap(actor).handle(event, payload))

    phases = ("enter", "exit", "draw")
    machine.code = Compiled(
        run,
        {phase: {s: block(s.blocks[phase]) for s in model.states if s.blocks.get(phase)} for phase in phases},
        {state: choice(state) for state in model.states if state.kind is Kind.CHOICE},
        {rule.event.name: handler(rule.event.name) for rule in model.rules if rule.event},
    )


def _bare(value):
    return value.real if isinstance(value, _Guest) else value


class _Slots(MutableMapping):
    def __init__(self, guest, slot):
        self._guest, self._slot = guest, slot

    def __getitem__(self, name):
        return self._guest.world.wrap(getattr(self._guest.real, self._slot(name)))

    def __setitem__(self, name, value):
        setattr(self._guest.real, self._slot(name), _bare(value))

    __delitem__ = __iter__ = __len__ = None


class _World:
    def __init__(self, seed):
        self.seed, self.sim = seed, None

    game = property(lambda self: self.sim.values)
    tick = property(lambda self: int(self.sim.now))

    def wrap(self, value):
        if not isinstance(value, engine.Actor):
            return value
        self.sim = value.sim
        return _Guest(self, value)

    def note(self, feature, happened=True):
        pass

    def create(self, machine, given, parent, state):
        values = {name: _bare(value) for name, value in given.items()}
        return self.wrap(self.sim.spawn_from(parent.real, state.index, machine, values))

    def post(self, sender, to, event, payload):
        sender = next(each for each in self.sim.actor_table if each.id == sender)
        (self.sim.event_queue.broadcast if isinstance(to, str) else self.sim.event_queue.send)(
            sender, _bare(to), event, payload
        )


class _Guest(interpreter.Actor):
    """It is its own chart, too."""

    def __init__(self, world, real):
        self.world, self.real, self.model, self.id = world, real, real.machine.model, real.id
        self.values, self.seen, self.chart = _Slots(self, layout.own), _Slots(self, layout.seen), self

    presses = property(lambda self: {name: self.real.now - tick for name, tick in self.real.presses.items()})
    active = property(lambda self: list(self.model.states[self.real.s0].outward()))
    previous = property(
        lambda self: {0: self.model.states[self.real.p0].outward()} if self.real.p0 >= 0 else {}
    )

    def __eq__(self, other):
        return self.real is _bare(other)

    def call(self, term, arguments):
        placed = [term.state] * term.function.placed
        return term.function.call(self.real, *placed, *map(_bare, arguments))

    def keeper_for(self, state):
        return state

    def layer_of(self, state):
        return self.model.root

    def age(self, state, named):
        return (
            self.real.now - getattr(self.real, layout.entered(state))
            if not named or state in self.active
            else 0.0
        )

    def use_presses(self, rule):
        self.real.use_presses(frozenset(interpreter.pressed_in(rule)))

    def depart(self, rule, names):
        self.use_presses(rule)
        base = self.real.machine.transitions.leave(self.real, self.real.now, rule)
        self.run(rule.actions, names)
        return base

    def fire(self, rule, names):
        self.real.machine.transitions.arrive(self.real, self.real.now, rule, self.depart(rule, names))
        return [self.model.root]

    def tick(self, now):
        if self.real.presses:
            self.real.buffer_presses(frozenset(), now)
        if not self.real.read_inbox(now):
            self.decide([])
        for state in reversed(self.active):
            self.run(state.blocks.get("tick", ()), {})
