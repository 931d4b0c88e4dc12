"""The part of a character's model that is worth drawing."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from cavort.base.diagnostics import load_error
from cavort.model import maths, terms
from cavort.model.statechart import Model, Move, Rule, State
from cavort.model.terms import Expr
from cavort.mugen.character import Character
from cavort.mugen.language.terms import Interval
from cavort.mugen.statechart import ALWAYS_RUN, UNDEFINED, model_of

# One edge stands for many rules where a computer player has a rule for each situation.
MAX_RULES_PER_EDGE = 3
# In a whole character, a common state with more arrows than this is drawn again at the end of each.
_MAX_SHARED = 3


def diagram_model(character: Character, wanted: Sequence[range] = ()) -> Model:
    """The arrows of the character's own states; or else those to and from the wanted ones."""
    model = model_of(character)
    arrows = [rule for rule in model.rules if rule.move is not Move.REACT]
    own = {state for state in model.states[1:] if int(state.name) in character.own_states}
    if not wanted:
        shown = own
        kept = [
            r for r in arrows if r.owner in own or r.target in own or (r.span.line and not r.owner.parent)
        ]
    else:
        shown = {state for state in model.states[1:] if any(int(state.name) in each for each in wanted)}
        always = [
            character.statedefs.get(number) for number in ALWAYS_RUN if any(number in r for r in wanted)
        ]
        spans = {each.section.span for statedef in always if statedef for each in statedef.controllers}
        if not (shown or spans):
            names = ", ".join(str(r.start) if len(r) == 1 else f"{r.start} to {r.stop - 1}" for r in wanted)
            raise load_error(model.span, "unknown-name", f"{character.definition.title} has no state {names}")
        kept = [r for r in arrows if r.owner in shown or r.target in shown or r.span in spans]
        kept += [
            replace(rule, owner=state)
            for rule in arrows
            if not rule.owner.parent
            for state in sorted(_named(rule.guard, shown), key=lambda each: each.index)
        ]
    for state in model.states[1:]:
        if state not in own and state.title != UNDEFINED:
            state.title = "common"
    return _cut(model, shown, _merged(kept), repeats=() if wanted else set(model.states) - own)


def _named(guard: Expr, states: Collection[State]) -> set[State]:
    """Those that a rule of every state asks for by number, as a cancel does with `StateNo = 200`."""
    if isinstance(guard, terms.Logic) and not isinstance(guard, Interval):
        return {state for each in guard.operands for state in _named(each, states)}
    found = set(states)
    for test in guard.operands if isinstance(guard, Interval) else (guard,):
        match test:
            case terms.Compare(left=terms.Call() as call, right=terms.Const() as number) if (
                call.function.name == "stateno" and (test is not guard or test.operator == "==")
            ):
                found = {
                    each for each in found if maths.COMPARISONS[test.operator](int(each.name), number.number)
                }
            case _:
                return set()
    return found


def _merged(rules: list[Rule]) -> list[Rule]:
    edges: dict[object, dict[str, Rule]] = {}
    for rule in rules:
        edges.setdefault((rule.owner, rule.target, rule.move), {}).setdefault(rule.label, rule)
    merged = []
    for alike in (list(each.values()) for each in edges.values()):
        if len(alike) > MAX_RULES_PER_EDGE:
            # A player's own commands say more than the computer's reasons.
            alike.sort(key=lambda rule: '"' not in rule.label[:2])
            rest = alike[MAX_RULES_PER_EDGE - 1 :]
            alike[MAX_RULES_PER_EDGE - 1 :] = [replace(rest[0], label=f"and {len(rest)} more rules")]
        merged += alike
    return merged


def _cut(model: Model, shown: Collection[State], rules: list[Rule], repeats: Collection[State]) -> Model:
    """A model of these rules and states alone."""
    sources: dict[State | None, dict[State, None]] = {}
    for rule in rules:
        sources.setdefault(rule.target, {})[rule.owner] = None
    root = replace(model.root, children=[], rules=[])
    part = replace(model, states=[root], regions=[root], rules=[])
    copies: dict[tuple[State, State | None], State] = {(model.root, None): root}

    def copy(state: State, source: State | None = None) -> State:
        key = state, source if state in repeats and len(sources.get(state, ())) > _MAX_SHARED else None
        if key not in copies:
            root.last = index = len(part.states)
            copies[key] = replace(state, index=index, last=index, parent=root, rules=[])
            part.states.append(copies[key])
            root.children.append(copies[key])
        return copies[key]

    # Arrows run from earlier states to later ones, so the ends come last and the sources first.
    owners = dict.fromkeys(rule.owner for rule in rules)
    for state in [*(each for each in owners if each not in shown), *(s for s in model.states if s in shown)]:
        copy(state)
    for rule in rules:
        made = replace(rule, owner=copy(rule.owner), target=rule.target and copy(rule.target, rule.owner))
        made.owner.rules.append(made)
        part.rules.append(made)
    return part
