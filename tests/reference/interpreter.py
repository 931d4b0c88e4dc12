"""Actors and the tick, as the language's reference tells them. Nothing is indexed, cached or compiled."""

from collections import Counter

from cavort.model import terms
from cavort.model.statechart import Kind, Move
from tests.reference import evaluation
from tests.reference.chart import Chart
from tests.reference.operations import require
from tests.reference.slots import Slots
from tests.reference.values import copied, from_engine, shown

OUTSIDE = float("inf")  # the sender of an event from Python, whose events arrive last


class Actor:
    def __init__(self, world, model, given, keeper):
        self.world, self.model = world, model
        self.id = 0  # until the end of the tick
        self.values = _defaults(model.declared("var", "sense", "const")) | given
        self.seen = copied(self.values)  # by other actors
        self.keeper = keeper  # the screen and its visit that own this actor, if any
        self.chart = Chart(self)
        self.inbox = []
        self.presses = {}  # button: ticks ago
        self.since = {term: evaluation.NEVER for term in model.terms if isinstance(term, terms.Since)}
        self.freezing = 0
        self.started = self.leaving = self.suspended = False

    def __repr__(self):
        return f"{self.model.name} {self.id}"

    @property
    def state(self):
        return "+".join(state.name for state in self.chart.in_order() if not state.children)

    def send(self, event, **payload):
        self.world.post(OUTSIDE, self, event, payload)

    def button(self, name):
        controller = int(self.values.get("controller", 1))
        return name if controller == 1 else f"p{controller}.{name}"

    def run(self, block, names):
        evaluation.run(block, self, names)

    def holds(self, condition, names):
        return evaluation.value(condition, self, names)

    def call(self, term, arguments):
        match term.function.name:
            case "print":
                self.world.printed.append((self.id, " ".join(map(shown, arguments))))
            case "remove":
                self.leaving = True
            case "freeze":
                self.freezing = max(self.freezing, arguments[0])
            case "actors" | "count" as name:
                found = [each for each in self.world.actors if arguments[0] in each.model.lineage]
                return found if name == "actors" else float(len(found))
            case "spawn":
                machine, *values = arguments
                require(machine in self.world.program.models)
                self.world.note("computed spawn")
                given = {each.name: v for each, v in zip(term.function.parameters[1:], values, strict=True)}
                return self.world.create(machine, given, self, self.keeper_for(self.model.states[term.state]))
            case name if name in Slots.WORDS:
                return getattr(self.world.slots, name)(*arguments)
            case name:
                raise NotImplementedError(name)
        return None

    def keeper_for(self, state):
        if not self.model.owns_scenes:
            return self.keeper
        return self, next(self.chart.active[each] for each in state.outward() if each in self.chart.active)

    def use_presses(self, rule):
        for name in pressed_in(rule):
            self.world.note("press used up", name in self.presses)
            self.presses.pop(name, None)

    def start(self):
        self.started = True
        self.chart.start()

    def tick(self, frozen):
        for each in self.model.declared("input"):
            if self.button(each.name) in self.world.buttons["pressed"]:
                self.presses[each.name] = 0
        if frozen:
            self.world.note("freeze")
            self.world.note("event waits", self.inbox)
            return
        for term in self.since:
            if self.holds(term.condition, {}):
                self.since[term] = 0.0
        inbox, self.inbox = self.inbox, []
        self.decide([layer for event, payload in inbox for layer in self.handle(event, payload)])
        for state in self.chart.in_order():
            self.run(state.blocks.get("tick", ()), {})
        for visit in self.chart.active.values():
            visit.age += 1
        self.presses = {name: ago + 1 for name, ago in self.presses.items()}
        self.since = {term: ago + 1 for term, ago in self.since.items()}

    def handle(self, event, payload):
        """Gives the layers that the event has changed."""
        rules = [rule for rule in self.model.rules if rule.event and rule.event.name == event]
        for rule in rules:
            names = _bound(rule, payload)
            here = rule.move is Move.REACT and rule.owner in self.chart.active
            if here and self.holds(rule.guard, names):
                self.world.note("reaction")
                self.run(rule.actions, names)
        return self._pass([rule for rule in rules if rule.move is not Move.REACT], payload, [])

    def decide(self, moved):
        self._pass([rule for rule in self.model.rules if not rule.event], {}, moved)

    def _pass(self, arrows, payload, moved):
        """Try each arrow once. Gives the layers that have changed, with those in `moved`."""
        chart, note = self.chart, self.world.note
        fired, stayed, hidden = [], [], []
        for rule in arrows:
            layer = chart.layer_of(rule.owner)
            if rule.owner not in chart.active or rule.owner in hidden:
                continue
            if any(state.kind is Kind.FINAL and chart.layer_of(state) is layer for state in chart.active):
                note("final")
                continue
            if any(layer.contains(each) for each in fired):
                continue
            if any(each.contains(layer) for each in moved + stayed):
                continue
            if rule.target and any(each.contains(rule.target) for each in moved):
                note("arrow into a moved layer")
                continue
            if rule.move is Move.POP and not chart.popped_layer(rule.owner):
                continue
            names = _bound(rule, payload)
            if not self.holds(rule.guard, names):
                continue
            if _changes_nothing(rule, chart):
                note("target already active")
                hidden.append(rule.owner)
                continue
            note(rule.move.name.lower())
            note("event arrow", rule.event)
            note("two layers in one pass", fired)
            note("inherited machine", len(self.model.lineage) > 1)
            fired.append(layer)
            if rule.move is not Move.STAY:
                moved = moved + chart.fire(rule, names)
                continue
            stayed.append(layer)
            if rule.actions:
                self.use_presses(rule)
                self.run(rule.actions, names)
        return moved


def pressed_in(rule):
    for term in terms.walk([rule.guard]):
        if isinstance(term, terms.Buffered) or (isinstance(term, terms.Button) and term.edge == "pressed"):
            yield term.name


def _changes_nothing(rule, chart):
    if rule.event or rule.move is Move.AGAIN or rule.target not in chart.active:
        return False
    return not (rule.move is Move.CLEAR and rule.target.contains(rule.owner))


def _bound(rule, payload):
    values = _defaults(rule.event.parameters if rule.event else ()) | payload
    return {local: copied(values[name]) for local, name in rule.bindings}


def _defaults(declared):
    return {each.name: from_engine(each.default) for each in declared}


def _is_gone(value):
    return isinstance(value, Actor) and value.leaving


class World:
    """`exercised` counts the features of the language that have had an effect."""

    def __init__(self, program, seed=0):
        self.program, self.seed = program, seed
        self.game = _defaults(program.game.values())
        self.slots = Slots(self)
        self.tick = self.created = 0
        self.broadcasts = []
        self.actors, self.spawned, self.event_queue, self.printed = [], [], [], []
        self.buttons = {"held": set(), "pressed": set(), "released": set()}
        self.axes = {}
        self.exercised = Counter()

    def note(self, feature, happened=True):
        if happened:
            self.exercised[feature] += 1

    def create(self, machine, given, parent, keeper):
        actor = Actor(self, self.program.models[machine], given, keeper)
        self.spawned.append((parent.id, actor))
        return actor

    def _enrol(self, actor):
        actor.id = self.created = self.created + 1
        self.actors.append(actor)

    def spawn(self, machine, **given):
        actor = Actor(self, self.program.models[machine], given, None)
        self._enrol(actor)
        actor.start()
        self._settle()
        return actor

    def post(self, sender, to, event, payload):
        self.note("send to a machine", isinstance(to, str))
        everyone = [actor for actor in self.actors if to in actor.model.lineage]
        if isinstance(to, str):
            self.broadcasts.append((sender, to, event, payload))
        for actor in [to] if isinstance(to, Actor) else everyone:
            self.note("send to another", sender not in (OUTSIDE, actor.id))
            self.event_queue.append((sender, actor, event, copied(payload)))

    def step(self, held=(), axes=None):
        """Run one tick. Gives what was printed since the last, as (actor's id, line)."""
        held, before = set(held), self.buttons["held"]
        self.buttons = {"held": held, "pressed": held - before, "released": before - held}
        self.axes = axes or {}
        self._deliver()
        present = [actor for actor in self.actors if not actor.suspended]
        self.note("owned actor stands still", len(present) < len(self.actors))
        frozen = [actor for actor in present if actor.freezing > 0]
        for actor in frozen:
            actor.freezing -= 1
        for actor in self.actors:
            actor.seen = copied(actor.values)
        for actor in self.actors:
            if not actor.started:
                self.note("spawn")
                actor.start()
        for actor in sorted(present, key=lambda actor: (actor.model.name, actor.id)):
            actor.tick(actor in frozen)
        self._settle()
        self.tick += 1
        printed, self.printed = self.printed, []
        return printed

    def _deliver(self):
        event_queue, self.event_queue = self.event_queue, []
        for _, to, event, payload in sorted(event_queue, key=lambda letter: letter[0]):
            to.inbox.append((event, payload))

    def _settle(self):
        self.slots.store_due()
        spawned, self.spawned = self.spawned, []
        for _, actor in sorted(spawned, key=lambda entry: entry[0]):
            self._enrol(actor)
        broadcasts, self.broadcasts = self.broadcasts, []
        for sender, machine, event, payload in broadcasts:
            for _, actor in spawned:
                if machine in actor.model.lineage:
                    self.note("send to a newcomer")
                    self.event_queue.append((sender, actor, event, copied(payload)))
        for actor in self.actors:  # a keeper is older than what it keeps
            if actor.keeper:
                screen, visit = actor.keeper
                self.note("owned actor goes", visit.over)
                actor.leaving |= visit.over or screen.leaving
                actor.suspended = screen.suspended or visit not in screen.chart.active.values()
        self.note("remove", any(actor.leaving for actor in self.actors))
        self.actors = [actor for actor in self.actors if not actor.leaving]
        holders = [self.game, *(payload for *_, payload in self.event_queue)]
        for actor in self.actors:
            holders += [actor.values, *(payload for _, payload in actor.inbox)]
        for holder in holders:
            for name, held in holder.items():
                holder[name] = copied(held, _is_gone)
                if holder[name] != held:
                    self.note("removed actor forgotten" if _is_gone(held) else "removed actor drops out")
        for actor in self.actors:
            actor.seen = copied(actor.values)
