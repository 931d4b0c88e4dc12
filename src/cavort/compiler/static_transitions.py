"""Every transition written out in full, for code that cannot call the runtime. It has no stacks."""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable, Sequence

from cavort.compiler import ast_builders, layout
from cavort.compiler.ast_builders import assign, call, const, name, slot, when
from cavort.compiler.dispatch import Lines
from cavort.compiler.emitter import PARAMETERS, Emitter
from cavort.compiler.transitions import TransitionWriter, rest_in
from cavort.model import terms
from cavort.model.statechart import Kind, Move, Rule, State

PIECE = "piece"  # how the titles of its functions begin
CHANGED = "changed"  # a slot that holds only while one transition fires
# A piece of more syntax nodes than this becomes a function, so that the code cannot grow exponentially.
_MOST_COPIED = 120


class StaticTransitions(TransitionWriter):
    def __init__(self, emitter: Emitter) -> None:
        super().__init__(emitter)
        self._model, self._slots = emitter.model, emitter.slots
        recalled = (term.state for term in self._model.terms if isinstance(term, terms.Previous))
        self._recalled = sorted({self._model.states[index].region for index in recalled})
        self._pieces: dict[Hashable, Lines] = {}

    def start(self) -> Lines:
        """Enter the first states."""
        root = self._model.root
        return [assign(slot(CHANGED), const(0)), *self._descend(root, root, resuming=False)]

    def departure(self, rule: Rule) -> Lines:
        ways = self._by_base(rule, self._emitter.is_active, lambda base: self._leave(rule, base))
        return [*self.use_presses(rule), *ways, *self._emitter.block(rule.actions)]

    def arrival(self, rule: Rule) -> Lines:
        if not self._slots.layered:
            return self._arrive(rule)
        return [assign(slot(CHANGED), const(0)), *self._arrive(rule), assign("changed", slot(CHANGED))]

    def _piece(self, key: Hashable, write: Callable[[], Lines]) -> Lines:
        """Code that several transitions may need."""
        if key not in self._pieces:
            lines = write()
            if sum(1 for line in lines for _ in ast.walk(line)) > _MOST_COPIED:
                title = f"{PIECE}{len(self._pieces)}"
                self._emitter.define(title, lines, self._model.span)
                lines = [ast.Expr(call(title, *map(name, PARAMETERS)))]
            self._pieces[key] = lines
        return list(self._pieces[key])

    def _run(self, state: State, phase: str) -> Lines:
        return self._piece((phase, state), lambda: self._emitter.block(state.blocks.get(phase, ())))

    def _by_base(self, rule: Rule, test: Callable[[State], ast.expr], way: Callable[[State], Lines]) -> Lines:
        """The way from each state that may be the innermost to stay active."""
        if rule.target is None:  # a `pop`, which cannot hold
            return []
        outermost = rule.owner.around(rule.target)
        lines = way(outermost)
        if outermost is rule.owner:
            between = [each for each in rule.target.outward() if not each.contains(outermost)][1:]
            for base in reversed(between):
                lines = [when(test(base), way(base), lines)]
        return lines

    def _base_of(self, rule: Rule, base: State) -> State:
        return self._model.regions[base.region] if rule.move is Move.CLEAR else base

    def _regions_in(self, region: int) -> list[int]:
        return sorted({state.region for state in self._model.inside(self._model.regions[region])})

    def _leave(self, rule: Rule, base: State) -> Lines:
        exits = self._exit_inside(self._base_of(rule, base), rule.owner)
        return [assign("base", const(base.index)), *self._note_previous(rule, base.region), *exits]

    def _note_previous(self, rule: Rule, region: int) -> Lines:
        def kept(owner: int, other: int) -> ast.expr:
            return slot(layout.before_of(owner, other) if self._slots.layered else layout.before(0))

        on_its_way = rule.owner.kind is Kind.CHOICE
        return [
            assign(kept(each, other), kept(rule.owner.region, other) if on_its_way else _leaf(other))
            for each in self._regions_in(region)
            for other in self._recalled
        ]

    def _exit_inside(self, base: State, active: State) -> Lines:
        return self._piece(("leave", base, active), lambda: self._exits(base, active))

    def _exits(self, base: State, active: State) -> Lines:
        lines: Lines = []
        for state in reversed(self._model.inside(base)[1:]):
            possible = state.region == base.region and (state.contains(active) or active.contains(state))
            if possible and (leaving := self._exit(state)):
                lines.append(when(self._emitter.is_active(state), [rest_in(state), *leaving]))
        return [*lines, rest_in(base)]

    def _exit(self, state: State) -> Lines:
        lines: Lines = []
        for layer in state.children if state.layered else ():
            closing = assign(_leaf(layer.region), const(layout.INACTIVE))
            leaving = [*self._exit_inside(layer, layer), *self._exit(layer), closing]
            lines.append(when(self._emitter.is_active(layer), leaving))
        lines += self._run(state, "exit")
        if state.parent and state.parent in self._slots.remembering and state.kind is not Kind.CHOICE:
            lines.append(assign(slot(layout.history(state.parent)), const(state.index)))
        return lines

    def _arrive(self, rule: Rule) -> Lines:
        def way(base: State) -> Lines:
            assert rule.target
            mask = sum(1 << region for region in self._regions_in(base.region))
            changed = [assign(slot(CHANGED), ast_builders.binary(slot(CHANGED), "|", const(mask)))]
            top = self._base_of(rule, base).child_toward(rule.target)
            entering = self._descend(top, rule.target, resuming=rule.move is Move.RESUME)
            return changed + entering if self._slots.layered else entering

        return self._by_base(
            rule, lambda base: ast_builders.compare(name("base"), "==", const(base.index)), way
        )

    def _descend(self, state: State, goal: State, *, resuming: bool) -> Lines:
        if state is goal or not state.contains(goal):
            goal, resuming = state, resuming and goal.contains(state)
        return self._piece((state, goal, resuming), lambda: self._enter(state, goal, resuming=resuming))

    def _enter(self, state: State, goal: State, *, resuming: bool) -> Lines:
        if state.kind is Kind.CHOICE:
            value = self._emitter.value
            ways = [(value(rule.guard), [*self.departure(rule), *self._arrive(rule)]) for rule in state.rules]
            return [rest_in(state), _first_of(ways[:-1], ways[-1][1])]
        lines = [rest_in(state), assign(slot(layout.entered(state)), name("now")), *self._run(state, "enter")]
        if not state.children:
            return lines
        if state.layered:
            for layer in state.children:
                # A choice in an earlier layer may have led out of this state, and even back into it.
                waiting = ast_builders.compare(_leaf(layer.region), "==", const(layout.INACTIVE))
                due = ast_builders.all_of([self._emitter.is_active(state), waiting])
                lines.append(when(due, self._descend(layer, goal, resuming=resuming)))
            return lines
        if state is not goal and state.contains(goal):
            return lines + self._descend(state.child_toward(goal), goal, resuming=resuming)
        first, *others = state.children
        remembered = [
            (
                ast_builders.compare(slot(layout.history(state)), "==", const(child.index)),
                self._descend(child, goal, resuming=True),
            )
            for child in others
            if resuming and goal.contains(state) and child.kind is not Kind.CHOICE
        ]
        otherwise = self._descend(first, goal, resuming=resuming)
        return [*lines, _first_of(remembered, otherwise)] if remembered else lines + otherwise


def _leaf(region: int) -> ast.expr:
    return slot(layout.leaf(region))


def _first_of(ways: Sequence[tuple[ast.expr, Lines]], otherwise: Lines) -> ast.stmt:
    cases = [ast.match_case(ast.MatchAs(), test, body) for test, body in ways]
    return ast.Match(const(None), [*cases, ast.match_case(ast.MatchAs(), None, otherwise)])
