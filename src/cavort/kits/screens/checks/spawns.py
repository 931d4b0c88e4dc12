"""Actors that a screen spawns outside its level's state, where they have no ground."""

from __future__ import annotations

from collections.abc import Iterator

from cavort.analysis.flow import Flow
from cavort.analysis.kit_hooks import CheckHooks, ask
from cavort.analysis.string_values import assignments, possible_spawns, spawns_by_name
from cavort.analysis.unhandled_inputs import reads_input
from cavort.base.diagnostics import Diagnostic, warning
from cavort.model import terms
from cavort.model.control_flow import steps_of
from cavort.model.statechart import Model, Move, Program, Rule, State


def spawns_outside_levels(screen: Model, program: Program, flow: Flow) -> Iterator[Diagnostic]:
    if not screen.spawns or _may_stand_in_a_level(screen, program):
        return
    started = list(_started(screen, flow))
    levels = [(owner, term) for owner, term in started if _is_level(term)]
    spawns = [(owner, term) for owner, term in started if isinstance(term, terms.Spawn)]
    for owner, spawn in spawns if levels else ():
        if any(state.contains(owner) for state, _ in levels):
            continue
        bodies = [model for each, model in _offspring(spawn, program) if _meets_ground(model, each)]
        beside = [state for state, _ in levels if state.coexists(owner)]
        if not beside:
            # A screen without a level is open space on purpose, unless what is put there can only fall,
            # or is played in front of a level that still shows.
            company = (
                m for state, each in spawns if state.coexists(owner) for _, m in _offspring(each, program)
            )
            over = any(_is_pushed_over(owner, state, screen) for state, _ in levels)
            lost = [each for each in bodies if _only_falls(each) or (over and reads_input(each.terms))]
            bodies = [] if any(map(_is_ground, company)) or spawns_by_name(screen) else lost
        if bodies:
            yield _diagnostic(spawn, bodies[0], owner, (beside or [levels[0][0]])[0])


def _diagnostic(spawn: terms.Spawn, body: Model, owner: State, level: State) -> Diagnostic:
    home = f"the state `{owner.name}`" if owner.parent else "the machine itself"
    who = "it" if body.name == spawn.machine else f"the `{body.name}` that it spawns"
    fate = "fall through the ground" if _gravities(body) else "pass through the walls"
    message = (
        f"this `{spawn.machine}` belongs to {home}, outside the level that `{level.name}` opens, so {who} "
        f"will {fate}; spawn it in `{level.name}` or a state inside that, or place it in the level"
    )
    return warning(spawn.span, "outside-level", message)


def _started(screen: Model, flow: Flow) -> Iterator[tuple[State, terms.Term]]:
    """Each `level` and `spawn` that can run, with the state that what it starts belongs to."""
    for state in (each for each in screen.states if each in flow.reachable):
        blocks: list[tuple[Rule | None, terms.Block]] = [(None, block) for block in state.blocks.values()]
        blocks += [(rule, rule.actions) for rule in state.rules if flow.solver.judge(rule).may_fire]
        for rule, block in blocks:
            for term in terms.walk(step.term for step in steps_of(block)):
                if isinstance(term, terms.Spawn | terms.Call):
                    written_in = screen.states[term.state]
                    yield (_left_active(rule, written_in, term) if rule else written_in), term


def _left_active(rule: Rule, written_in: State, term: terms.Term) -> State:
    """The innermost state that a transition's actions find active; if unsure, one that raises no alarm."""
    if rule.move in (Move.POP, Move.CLEAR) and not isinstance(term, terms.Spawn):
        return list(written_in.outward())[-1]
    if rule.move is Move.POP:
        return written_in.parent or written_in
    if rule.move is Move.CLEAR:
        return next(each for each in written_in.outward() if not each.parent or each.parent.layered)
    return written_in.around(rule.target) if rule.target else written_in


def _may_stand_in_a_level(screen: Model, program: Program) -> bool:
    """A screen that is spawned in another's level has that level for all of its states."""
    for parent in program.models.values():
        for spawn in (each for each in possible_spawns(parent, [screen.name]) if each.machine == screen.name):
            levels = (each for each in parent.terms if isinstance(each, terms.Call) and _is_level(each))
            home = parent.states[spawn.state]
            if not parent.owns_scenes or any(parent.states[each.state].contains(home) for each in levels):
                return True
    return False


def _is_pushed_over(state: State, level: State, screen: Model) -> bool:
    pushes = (rule for rule in screen.rules if rule.move is Move.PUSH and rule.owner.coexists(level))
    return any(rule.target and rule.target.coexists(state) for rule in pushes)


def _is_level(term: terms.Term) -> bool:
    return terms.built_in_name(term) in ("level", "open_room")


def _offspring(spawn: terms.Spawn, program: Program) -> Iterator[tuple[terms.Spawn, Model]]:
    """The spawn and all that come of it, but not by way of screens, which may open their own levels."""
    pending, seen = [spawn], set()
    for each in pending:
        model = program.models[each.machine]
        yield each, model
        if not model.owns_scenes and model not in seen:
            seen.add(model)
            pending += model.spawns


def _meets_ground(model: Model, spawn: terms.Spawn) -> bool:
    if not (kit := model.level_collider):
        return False
    return not any(model.variables[name].default or _may_set(spawn, name) for name in kit.ghost_variables)


def _may_set(spawn: terms.Spawn, name: str) -> bool:
    values = (value for key, value in zip(spawn.names, spawn.values, strict=True) if key == name)
    return any(not isinstance(value, terms.Const) or value.value for value in values)


def _is_ground(model: Model) -> bool:
    """Whether it may hold others up. A screen may do anything."""
    if answers := ask(model.kits, CheckHooks.is_ground, model):
        return any(answers)
    solid = model.variables.get("solid")
    return model.owns_scenes or bool(solid and (solid.default or solid.kind == "var"))


def _only_falls(model: Model) -> bool:
    """Unlike confetti, which removes itself, or rain, which puts itself back at the top."""
    falls = any(_gravities(model)) and not any(ask(model.kits, CheckHooks.floats, model))
    tidy = {"remove", "remove_for_good"} & set(map(terms.built_in_name, model.terms)) or any(
        assignments(model.terms, "y")
    )
    stands = any(isinstance(each, terms.Var) and each.name == "floor" for each in model.terms)
    return falls and (not tidy or (stands and reads_input(model.terms)))


def _gravities(model: Model) -> list[object]:
    return [model.variables[kit.gravity_variable].default for kit in model.kits if kit.gravity_variable]
