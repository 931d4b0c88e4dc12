"""Where an actor is in its tree of states, migrated by name into an edited tree."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from cavort.compiler import layout
from cavort.model import terms
from cavort.model.statechart import Kind, Model, Move, Rule, State
from cavort.model.types import BOOLEAN
from cavort.runtime.actor import Actor
from cavort.runtime.transitions import StackFrame

Ages = Mapping[State, float]
Stacks = Mapping[int, tuple[StackFrame, ...]]  # by region


def same_named_state(state: State, model: Model) -> State | None:
    """The state of that name in another version of its machine, if an actor can rest in it."""
    found = model.named.get(state.name) if state.parent else model.root
    return found if found and found.kind is not Kind.CHOICE else None


@dataclass(slots=True)
class Fit:
    """Old states laid over a new tree."""

    ages: dict[State, float] = field(default_factory=dict)  # all that are active, from the outside in
    added: list[State] = field(default_factory=list)  # those of them that are new around a kept one
    unentered: list[State] = field(default_factory=list)  # where the way inward has yet to be gone


def fit(ages: Ages, top: State, model: Model) -> Fit:
    """What is active inside `top`. If states have been moved apart, the one that lay deepest decides."""
    kept = {
        new: (len(list(old.outward())), age)
        for old, age in ages.items()
        if (new := same_named_state(old, model))
    }
    result = Fit()

    def visit(state: State) -> None:
        for choices in [[each] for each in state.children] if state.layered else [state.children]:
            inside = [each for each in kept if any(child.contains(each) for child in choices)]
            if not inside:
                result.unentered += choices[:1]
                continue
            child = state.child_toward(max(inside, key=lambda each: kept[each][0]))
            result.ages[child] = kept[child][1] if child in kept else 0.0
            if child not in kept:
                result.added.append(child)
            visit(child)

    visit(top)
    return result


def migrate_states(old: Actor, new: Actor) -> Fit:
    """Set the new actor's states, clocks and stacks. No block runs; `enter_missing` does that."""
    before, model, now = old.machine.model, new.machine.model, old.now
    ages = {each: now - getattr(old, layout.entered(each)) for each in before.states if old.is_in(each)}
    if not ages:
        return Fit()
    stacks = {region: old.machine.transitions.stack(old, region) for region in range(len(before.regions))}
    if any(stacks.values()):
        _pop_broken(old, new, ages, stacks)
    result = fit(ages, model.root, model)
    for state, age in {model.root: ages[before.root], **result.ages}.items():
        setattr(new, layout.leaf(state.region), state.index)
        setattr(new, layout.entered(state), now - age)
    for region, stack in _stacks(stacks, before, model).items():
        if new.is_in(model.states[stack[-1].base]):
            setattr(new, layout.stack(region), stack)
    _migrate_history(old, new)
    _migrate_previous(old, new)
    return result


def _pop_broken(
    old: Actor, new: Actor, ages: dict[State, float], stacks: dict[int, tuple[StackFrame, ...]]
) -> None:
    """Wake a frame that has lost a state, so that it is mended, or one whose pushed state is gone."""
    before, model = old.machine.model, new.machine.model
    for region in range(len(before.regions)):
        while stack := stacks[region]:
            frame, base = stack[-1], before.states[stack[-1].base]
            above = [each for each in ages if base.contains(each) and each is not base]
            whole = new.machine.slots.pushes and all(_frame(each, before, model) for each in stack)
            if whole and any(same_named_state(each, model) for each in above):
                break
            for state in above:
                del ages[state]
                if state.kind is Kind.LAYER:
                    stacks[state.region] = ()
            ages |= {before.states[index]: age for index, age in frame.ages}
            stacks |= {region: stack[:-1], **dict(frame.stacks)}


def _frame(frame: StackFrame, before: Model, model: Model) -> StackFrame | None:
    base = same_named_state(before.states[frame.base], model)
    if base is None or base.layered:
        return None
    result = fit({before.states[index]: age for index, age in frame.ages}, base, model)
    if result.added or result.unentered or not result.ages:
        return None
    inner = _stacks(dict(frame.stacks), before, model)
    layers = [state.region for state in result.ages if state.kind is Kind.LAYER]
    ages = tuple((state.index, age) for state, age in result.ages.items())
    return StackFrame(base.index, ages, tuple((region, inner.get(region, ())) for region in layers))


def _stacks(stacks: Stacks, before: Model, model: Model) -> Stacks:
    result: dict[int, tuple[StackFrame, ...]] = {}
    for frame in (each for stack in stacks.values() for each in stack):
        if migrated := _frame(frame, before, model):
            region = model.states[migrated.base].region
            result[region] = (*result.get(region, ()), migrated)
    return result


def _migrate_history(old: Actor, new: Actor) -> None:
    before = old.machine.model
    for state in old.machine.slots.remembering:
        if (index := getattr(old, layout.history(state))) == layout.INACTIVE:
            continue
        parent, last = (same_named_state(each, new.machine.model) for each in (state, before.states[index]))
        if parent and last and last.parent is parent and parent in new.machine.slots.remembering:
            setattr(new, layout.history(parent), last.index)


def _migrate_previous(old: Actor, new: Actor) -> None:
    before, model = old.machine.model, new.machine.model
    if not (old.machine.slots.looks_back and new.machine.slots.looks_back):
        return
    for region, top in enumerate(model.regions):
        source = same_named_state(top, before) or before.root
        noted = getattr(old, layout.before(source.region))
        leaves = [layout.INACTIVE] * len(model.regions)
        for index in noted if isinstance(noted, tuple) else (noted,):
            for state in before.states[index].outward() if index != layout.INACTIVE else ():
                if found := same_named_state(state, model):
                    leaves[found.region] = max(leaves[found.region], found.index)
        setattr(new, layout.before(region), tuple(leaves) if new.machine.slots.layered else leaves[0])


def enter_missing(actor: Actor, result: Fit) -> None:
    """Run the `enter` blocks of the states that the actor was not in before, in written order."""
    machine, now = actor.machine, actor.now
    for state in sorted((*result.added, *result.unentered), key=lambda each: each.index):
        parent = state.parent
        assert parent
        if state in result.added:
            if (enter := machine.code.blocks["enter"].get(state)) and actor.is_in(state):
                enter(actor, actor.sim, now)
        # A choice in an earlier layer may have led elsewhere, or here.
        elif actor.is_in(parent) and not actor.is_in(state):
            arrow = Rule(state.span, parent, terms.Const(state.span, BOOLEAN, True), Move.GO, state)
            machine.transitions.arrive(actor, now, arrow, parent)
