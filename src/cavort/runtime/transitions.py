"""Leaving and entering states where the way depends on the moment: choices, layers, history, stacks."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from cavort.compiler import layout
from cavort.compiler.layout import INACTIVE
from cavort.model.limits import MAX_STACK_DEPTH
from cavort.model.maths import MachineError
from cavort.model.statechart import Kind, Move, Rule, State

if TYPE_CHECKING:
    from cavort.runtime.actor import Actor
    from cavort.runtime.library import Machine


class StackFrame(NamedTuple):
    """What one `push` suspended."""

    base: int  # the state just around it, which it shares with what lies above on the stack
    ages: tuple[tuple[int, float], ...]  # its states, from the outside in
    stacks: tuple[tuple[int, tuple[StackFrame, ...]], ...]  # of the layers among them


class Transitions:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._model, self._slots = machine.model, machine.slots
        self._states = self._model.states
        self._leaves = [layout.leaf(region) for region in range(len(self._model.regions))]
        self._entered = [layout.entered(state) for state in self._states]
        # Each region with those inside it.
        self._regions = [sorted({s.region for s in self._model.inside(top)}) for top in self._model.regions]
        self._masks = [sum(1 << region for region in regions) for regions in self._regions]

    def start(self, actor: Actor, now: float) -> None:
        self._descend(actor, now, self._model.root, self._model.root, resuming=False)

    def leave(self, actor: Actor, now: float, rule: Rule) -> State:
        if rule.target is None:
            stack = next(filter(None, (self.stack(actor, state.region) for state in rule.owner.outward())))
            base = self._states[stack[-1].base]
        else:
            base = next(
                state for state in rule.target.outward() if state is not rule.target and actor.is_in(state)
            )
        if self._slots.looks_back:
            self._note_previous(actor, rule, base.region)
        if rule.move is Move.PUSH:
            self._suspend(actor, now, base)
        elif rule.move is Move.CLEAR:
            base = self._model.regions[base.region]
            self._unwind(actor, now, base)
        else:
            self._exit_inside(actor, now, base)
        return base

    def arrive(self, actor: Actor, now: float, rule: Rule, base: State) -> int:
        changed = self._masks[base.region]
        if rule.target is None:
            self._wake(actor, now, base.region)
            return changed
        top = base.child_toward(rule.target)
        return changed | self._descend(actor, now, top, rule.target, resuming=rule.move is Move.RESUME)

    def stack(self, actor: Actor, region: int) -> tuple[StackFrame, ...]:
        return getattr(actor, layout.stack(region)) if self._slots.pushes else ()

    def suspended_copies(self, actor: Actor, state: State) -> int:
        """How many times the state waits on the actor's stacks."""
        stacks = (self.stack(actor, region) for region in range(len(self._leaves)))
        return sum(index == state.index for stack in stacks for index in _suspended(stack))

    def _note_previous(self, actor: Actor, rule: Rule, region: int) -> None:
        if rule.owner.kind is Kind.CHOICE:  # still on the way of the arrow that led here
            before = getattr(actor, layout.before(rule.owner.region))
        elif self._slots.layered:
            before = tuple(getattr(actor, leaf) for leaf in self._leaves)
        else:
            before = getattr(actor, self._leaves[0])
        for each in self._regions[region]:
            setattr(actor, layout.before(each), before)

    def _descend(self, actor: Actor, now: float, top: State, goal: State, *, resuming: bool) -> int:
        """Enter `top` and go on inward. Gives the regions that choices on the way changed."""
        code, changed = self._machine.code, 0
        enters = code.blocks["enter"]
        pending = [(top, goal, resuming)]
        while pending:
            state, goal, resuming = pending.pop()
            setattr(actor, self._leaves[state.region], state.index)
            if state.kind is Kind.CHOICE:
                rule, base = code.choices[state](actor, actor.sim, now)
                changed |= self._masks[base.region]
                # If the choice led out of its layer, the layers beside it are no longer to be entered.
                pending = [each for each in pending if not base.contains(each[0])]
                pending.append((base.child_toward(rule.target), rule.target, rule.move is Move.RESUME))
                continue
            setattr(actor, self._entered[state.index], now)
            if enter := enters.get(state):
                enter(actor, actor.sim, now)
            if state.layered:
                pending += [(layer, goal, resuming) for layer in reversed(state.children)]
            elif state.children:
                pending.append((self._next_inward(actor, state, goal, resuming), goal, resuming))
        return changed

    def _next_inward(self, actor: Actor, state: State, goal: State, resuming: bool) -> State:
        if state is not goal and state.contains(goal):
            return state.child_toward(goal)
        if resuming and goal.contains(state):
            last: int = getattr(actor, layout.history(state))
            if last != INACTIVE:
                return self._states[last]
        return state.children[0]

    def _exit_inside(self, actor: Actor, now: float, base: State) -> None:
        leaf = self._leaves[base.region]
        while (state := self._states[getattr(actor, leaf)]) is not base:
            assert state.parent
            stack = self.stack(actor, state.region)
            if stack and stack[-1].base == state.index:
                # What waits below still needs this state, so it joins that instead of exiting.
                ages = ((state.index, now - getattr(actor, self._entered[state.index])), *stack[-1].ages)
                frame = StackFrame(state.parent.index, ages, stack[-1].stacks)
                self._set_stack(actor, state.region, (*stack[:-1], frame))
                self._remember(actor, state)
            else:
                self._exit(actor, now, state)
            setattr(actor, leaf, state.parent.index)

    def _exit(self, actor: Actor, now: float, state: State) -> None:
        if state.layered:
            for layer in state.children:
                if actor.is_in(layer):
                    self._unwind(actor, now, layer)
                    self._exit(actor, now, layer)
                    setattr(actor, self._leaves[layer.region], INACTIVE)
        if leave := self._machine.code.blocks["exit"].get(state):
            leave(actor, actor.sim, now)
        self._remember(actor, state)
        if self._model.owns_scenes:
            actor.sim.scenes.close(actor, state)

    def _remember(self, actor: Actor, state: State) -> None:
        """Note, for `resume`, a state that exits or is suspended."""
        if state.parent in self._slots.remembering and state.parent and state.kind is not Kind.CHOICE:
            setattr(actor, layout.history(state.parent), state.index)

    def _unwind(self, actor: Actor, now: float, top: State) -> None:
        """Exit all of a region below its top: what is active, then each suspended frame in turn."""
        while stack := self.stack(actor, top.region):
            self._exit_inside(actor, now, self._states[stack[-1].base])
            self._wake(actor, now, top.region)
        self._exit_inside(actor, now, top)

    def _suspend(self, actor: Actor, now: float, base: State) -> None:
        stack = self.stack(actor, base.region)
        if len(stack) >= MAX_STACK_DEPTH:
            raise MachineError(
                f"{MAX_STACK_DEPTH} states are pushed already, which is the limit; is a `pop` missing?"
            )
        inner = [state for state in self._model.inside(base)[1:] if actor.is_in(state)]
        ages = tuple((state.index, now - getattr(actor, self._entered[state.index])) for state in inner)
        layers = [state.region for state in inner if state.kind is Kind.LAYER]
        stacks = tuple((region, self.stack(actor, region)) for region in layers)
        for state in inner:
            self._remember(actor, state)
        for region in layers:
            self._set_stack(actor, region, ())
            setattr(actor, self._leaves[region], INACTIVE)
        setattr(actor, self._leaves[base.region], base.index)
        self._set_stack(actor, base.region, (*stack, StackFrame(base.index, ages, stacks)))

    def _wake(self, actor: Actor, now: float, region: int) -> None:
        *rest, frame = self.stack(actor, region)
        self._set_stack(actor, region, tuple(rest))
        for index, age in frame.ages:
            setattr(actor, self._leaves[self._states[index].region], index)
            setattr(actor, self._entered[index], now - age)
        for layer, stack in frame.stacks:
            self._set_stack(actor, layer, stack)

    def _set_stack(self, actor: Actor, region: int, stack: tuple[StackFrame, ...]) -> None:
        setattr(actor, layout.stack(region), stack)
        if self._model.owns_scenes:
            actor.sim.scenes.unsettled = True


def _suspended(stack: tuple[StackFrame, ...]) -> Iterator[int]:
    for frame in stack:
        yield from (index for index, _ in frame.ages)
        for _, inner in frame.stacks:
            yield from _suspended(inner)
