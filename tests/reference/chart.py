"""Which states of one actor are active or suspended, and how arrows change that."""

from dataclasses import dataclass, field

from cavort.model.statechart import Kind, Move, State


@dataclass(eq=False)
class Visit:
    """One stay in a state, from its entry to its exit."""

    age: float = 0.0
    over: bool = False
    frames: list = field(default_factory=list)  # the stack, if the state is a layer or the machine


@dataclass
class Frame:
    """Suspended states. `anchor` and those around it are shared with the frame above."""

    anchor: State
    visits: dict


class Chart:
    def __init__(self, actor):
        self.actor, self.model, self.note = actor, actor.model, actor.world.note
        self.active = {}  # state: visit
        self.departed = {}  # `active` as it was when the arrow that is firing set out
        self.last_child = {}  # state: the inner state that last exited or was suspended
        self.previous = {}  # layer's number: what was active before its last change
        self.before = set()  # what was active before the arrow that is firing
        self.changed = []  # the layers that this arrow has changed

    def age(self, state, named):
        if state in self.active:
            return self.active[state].age
        return 0.0 if named else self.departed[state].age

    def in_order(self):
        return [state for state in self.model.states if state in self.active]

    def layer_of(self, state):
        return self.model.regions[state.region]

    def anchor(self, target):
        """The innermost active state around the target."""
        return next(state for state in target.parent.outward() if state in self.active)

    def popped_layer(self, state):
        layers = (each for each in state.outward() if each in self.model.regions)
        return next((layer for layer in layers if self.active[layer].frames), None)

    def start(self):
        self._enter(self.model.root, self.model.root, False)

    def fire(self, rule, names):
        """Gives the layers that changed."""
        self.before, self.changed = set(self.active), []
        self._follow(rule, names)
        return self.changed

    def _follow(self, rule, names):
        self.actor.use_presses(rule)
        self.departed = dict(self.active)
        if rule.move is Move.POP:
            layer = self.popped_layer(rule.owner)
            self.note("pop of an outer layer", layer is not self.layer_of(rule.owner))
            self._change(layer)
            frame = self._drop_top(layer)
            self.actor.run(rule.actions, names)
            self.active |= frame.visits
            return
        anchor = self.anchor(rule.target)
        layer = self.layer_of(anchor)
        frames = self.active[layer].frames
        self._change(layer)
        if rule.move is Move.PUSH:
            frames.append(Frame(anchor, self._take_inside(anchor)))
            self.note("push in a layer", layer.kind is Kind.LAYER)
        elif rule.move is Move.CLEAR:
            self.note("clear of frames", frames)
            self._empty(layer)
            anchor = layer
        elif frames and anchor is not frames[-1].anchor and anchor.contains(frames[-1].anchor):
            self.note("shared state suspended")
            self._exit_inside(frames[-1].anchor)
            frames[-1] = Frame(anchor, frames[-1].visits | self._take_inside(anchor))
        else:
            self._exit_inside(anchor)
        self.actor.run(rule.actions, names)
        self._enter(anchor.child_toward(rule.target), rule.target, rule.move is Move.RESUME)

    def _change(self, layer):
        self.changed.append(layer)
        for each in self.model.regions:
            if layer.contains(each):
                self.previous[each.region] = self.before

    def _take_inside(self, anchor):
        inside = [state for state in self.active if state is not anchor and anchor.contains(state)]
        return {state: self._take(state) for state in inside}

    def _take(self, state):
        self.last_child[state.parent] = state
        return self.active.pop(state)

    def _drop_top(self, layer):
        frame = self.active[layer].frames.pop()
        self._exit_inside(frame.anchor)
        return frame

    def _empty(self, layer):
        while self.active[layer].frames:
            frame = self._drop_top(layer)
            self.active |= frame.visits
        self._exit_inside(layer)

    def _exit_inside(self, state):
        for child in state.children:
            if child in self.active:
                self._exit(child)

    def _exit(self, state):
        if self.active[state].frames:
            self.note("layer exits its frames")
            self._empty(state)
        self._exit_inside(state)
        self.actor.run(state.blocks.get("exit", ()), {})
        self._take(state).over = True

    def _enter(self, state, target, resuming):
        """Enter `state`, on the way to `target` or below it."""
        if state.kind is Kind.CHOICE:
            rule = next(each for each in state.rules if self.actor.holds(each.guard, {}))
            self.note("choice")
            self.note("choice that leaves", not state.parent.contains(rule.target))
            self._follow(rule, {})
            return
        visit = self.active[state] = Visit()
        self.actor.run(state.blocks.get("enter", ()), {})
        self.note("nested state", state.depth > 1)
        self.note("nested layer", state.kind is Kind.LAYER and state.parent.region > 0)
        for child in self._first_children(state, target, resuming):
            # A choice in an earlier layer may have left this state again.
            if self.active.get(state) is visit:
                self._enter(child, target, resuming)

    def _first_children(self, state, target, resuming):
        if state.layered:
            return state.children
        if state is not target and state.contains(target):
            return [state.child_toward(target)]
        if resuming and target.contains(state):
            self.note("history", self.last_child.get(state) in state.children[1:])
            return [self.last_child[state]] if state in self.last_child else state.children[:1]
        return state.children[:1]
