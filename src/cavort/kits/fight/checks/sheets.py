"""A fighter's states, held against its own sheets: costumes, boxes, poses, and moves that never end."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping

from cavort.analysis.animations import animations_in, endless_states
from cavort.analysis.names import named_in
from cavort.analysis.project_info import ProjectInfo
from cavort.analysis.string_values import literal_values, possible_values
from cavort.base.diagnostics import Diagnostic, Span, did_you_mean, nearest, warning
from cavort.base.messages import enumeration
from cavort.model import terms
from cavort.model.statechart import Model, Program, Rule, State

_BOXES = ("hit", "hurt", "push")
_ONCE = "set `loop = false` in the sheet"


def sheet_warnings(
    program: Program, project_info: ProjectInfo, fighters: list[Model], players: list[Model]
) -> Iterator[Diagnostic]:
    if project_info.sheets is None:
        return
    for model in fighters:
        if model.commands and model.name in project_info.sprites:
            yield from _costumes(model, program, project_info)
        for sheet in _sheets(model, project_info)[:1]:
            yield from _misnamed_boxes(model, sheet, project_info.boxes.get(sheet, {}))
        if _sheets(model, project_info):
            yield from _harmless_attacks(model, project_info)
            yield from _endless_moves(model, project_info)
        yield from _unknown_poses(model, players, project_info)


def _sheets(model: Model, project_info: ProjectInfo) -> list[str]:
    """None, if it might show any."""
    is_known = model.name in project_info.sprites or project_info.knows_sheets_of(model)
    return (project_info.sheet_names(model) or []) if is_known else []


def _sprite_span(model: Model) -> Span:
    sprite = model.variables.get("sprite")
    return sprite.span if sprite and sprite.span and sprite.span.file == model.span.file else model.span


def _costumes(model: Model, program: Program, project_info: ProjectInfo) -> Iterator[Diagnostic]:
    """The sheets whose names are made from the first one's as the fighter starts."""
    sheets, span, (first, *_) = (
        project_info.sheets or {},
        _sprite_span(model),
        project_info.sprites[model.name],
    )
    if not first and not _sheets(model, project_info):
        message = (
            f'`{model.name}` has no sheet, so the player will not see it; add `var sprite = "{model.name}"`'
        )
        yield warning(model.span, "missing", message)
    if first not in sheets:
        return
    names = list(named_in(model))
    plain = {name.value for kind, name, _ in names if kind == "sprite"}
    played = {str(name.value) for kind, name, _ in names if kind == "animation"}
    for costume in (
        str(each.value) for each in possible_values(model, "sprite", program.models.values()).values
    ):
        if costume in plain:
            continue
        if costume not in sheets:
            cure = f'add art/{costume}.toml, with `source = "{first}.toml"` and an `image`'
            message = (
                f"there is no sprite `{costume}`, so `{model.name}` will vanish when it takes that; {cure}"
            )
            yield warning(span, "missing", message)
        elif lacking := sorted(played & sheets[first].keys() - sheets[costume].keys()):
            listed = enumeration([f"`{each}`" for each in lacking])
            message = f"the sheet `{costume}` lacks {listed}, which `{first}` has, so the sprite will vanish"
            yield warning(span, "missing", f'{message}; borrow them all with `source = "{first}.toml"`')


def _misnamed_boxes(model: Model, sheet: str, boxes: Mapping[str, Collection[str]]) -> Iterator[Diagnostic]:
    for animation, names in boxes.items():
        for name in sorted(set(names).difference(_BOXES)):
            if (meant := nearest(name, _BOXES)) and meant not in names:
                message = (
                    f"`{animation}` of the sheet `{sheet}` has a box `{name}`, which a fight does not read"
                )
                yield warning(_sprite_span(model), "missing", f"{message}; did you mean `{meant}`?")


def _harmless_attacks(model: Model, project_info: ProjectInfo) -> Iterator[Diagnostic]:
    """Attacks that are armed as a state starts its one animation, which has no `hit` box."""
    sheets = _sheets(model, project_info)
    for state in model.states:
        entry = list(terms.walk(state.blocks.get("enter", ())))
        arming = next((each for each in entry if terms.built_in_name(each) in ("hit", "grab")), None)
        if not arming or state.children or len(model.regions) > 1:
            continue
        around = (step for outer in state.outward() for step in outer.blocks.get("tick", ()))
        rules = (rule for outer in state.outward() for rule in outer.rules if rule.target is None)
        later = terms.walk([*around, *(step for rule in rules for step in rule.actions)])
        name = _only_animation(entry)
        found = [
            project_info.boxes[sheet][name] for sheet in sheets if name in project_info.boxes.get(sheet, ())
        ]
        if found and not any("hit" in each for each in found) and not any(animations_in(later)):
            message = f"`{name}` of the sheet `{sheets[0]}` has no `hit` box, so this never meets anyone"
            yield warning(
                arming.span, "missing", f"{message}; add one, as in `boxes.1.hit = [10, -60, 30, 12]`"
            )


def _only_animation(code: Iterable[terms.Term]) -> str:
    names = [call.arguments[0] for call in animations_in(code)]
    return str(names[0].value) if len(names) == 1 and isinstance(names[0], terms.Const) else ""


def _endless_moves(model: Model, project_info: ProjectInfo) -> Iterator[Diagnostic]:
    """Told for each fighter, since the lines are often its base's and the sheet is its own."""
    sheets = _sheets(model, project_info)
    loops, stuck = (project_info.sheets or {})[sheets[0]], f"`{model.name}` will be stuck here"
    for state in model.states:
        calls = animations_in(terms.walk(state.blocks.get("enter", ())))
        for call in (each for each in calls if each.function.name == "perform"):
            for name in literal_values(call.arguments[0], model):
                if loops.get(str(name.value)) and not _has_another_end(model, state):
                    cause = f"`{name.value}` loops in the sheet `{sheets[0]}`, so `ctrl` never returns"
                    yield warning(name.span, "trap", f"{cause}, and {stuck}; {_ONCE}")
    for state, finished in endless_states(model, project_info).items():
        name_played = _only_animation(terms.walk(state.blocks.get("enter", ())))
        for rule in state.rules:
            if name_played and _needs(rule.guard, finished) and not _has_another_end(model, state):
                cause = f"`{name_played}` loops in the sheet `{sheets[0]}`, so `finished` never holds"
                yield warning(rule.span, "impossible", f"{cause}, and {stuck}; {_ONCE}")


def _needs(guard: terms.Expr, part: terms.Expr) -> bool:
    return guard == part or (
        isinstance(guard, terms.Logic) and guard.operator == "and" and part in guard.operands
    )


def _has_another_end(model: Model, state: State) -> bool:
    """Whether the state may be over without its animation being so, and without a hit."""
    near = {*state.outward(), *model.inside(state)}
    code = [step for each in near for step in each.blocks.get("tick", ())]
    code += [step for each in near for rule in each.rules if rule.target is None for step in rule.actions]
    for term in terms.walk(code):
        sets_ctrl = isinstance(term, terms.Assign) and term.target.name == "ctrl"
        if sets_ctrl or terms.built_in_name(term) in ("remove", "play", "perform"):
            return True
    return any(_is_way_out(rule, state) for each in near for rule in each.rules)


def _is_way_out(rule: Rule, state: State) -> bool:
    parts = list(terms.walk([rule.guard]))
    if rule.owner.parent is None:
        # The command list's cancels need a hit.
        return any(isinstance(each, terms.Age) and each.state == state.index for each in parts)
    ends = [each for each in parts if terms.built_in_name(each) == "finished" or _is_ctrl(each)]
    waits = any(isinstance(each, terms.Expr) and _needs(rule.guard, each) for each in ends)
    return rule.event is None and not waits


def _is_ctrl(term: terms.Term) -> bool:
    return isinstance(term, terms.Var) and term.name == "ctrl"


def _unknown_poses(throw: Model, players: list[Model], project_info: ProjectInfo) -> Iterator[Diagnostic]:
    animations = {
        each.name: {name for sheet in sheets for name in (project_info.sheets or {})[sheet]}
        for each in players
        if (sheets := _sheets(each, project_info))
    }
    for kind, name, _ in named_in(throw):
        lacking = [f"`{player}`" for player, known in animations.items() if name.value not in known]
        if kind == "victim's animation" and lacking:
            hint = did_you_mean(str(name.value), set().union(*animations.values()))
            who = "no fighter has an" if len(lacking) == len(animations) else f"{lacking[0]} has no"
            cure = hint if hint and len(lacking) == len(animations) else "; every fighter's sheet needs it"
            yield warning(
                name.span, "missing", f"{who} animation `{name.value}`, so the victim will vanish{cure}"
            )
