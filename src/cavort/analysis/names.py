"""Names that lead nowhere: missing art, sounds and levels, unheard events, unused variables."""

from __future__ import annotations

import glob
from collections.abc import Collection, Iterable, Iterator
from fnmatch import fnmatchcase

from cavort.analysis.project_info import ProjectInfo
from cavort.analysis.string_values import assignments, spawns_by_name, values_of
from cavort.base.diagnostics import Diagnostic, did_you_mean, warning
from cavort.model import terms
from cavort.model.data_table import cell_of
from cavort.model.declarations import ENGINE_VALUES, Parameter
from cavort.model.saves import slot_variable
from cavort.model.statechart import Model, Program
from cavort.model.types import ACTOR

# The engine reads these itself.
_ENGINE_NAMES = ("x", "y", "z", "opacity", "facing", "angle", "sprite", "controller")
_CONSEQUENCES = {
    "level": "the game will stop here with a fault",
    "room": "the game will stop here with a fault",
    "sound": "the player will hear nothing",
    "sprite": "the player will see nothing",
}
_FOLDERS = {"level": "levels/", "room": "levels/", "sound": "sounds/", "sprite": "art/"}


def missing_names(model: Model, project_info: ProjectInfo) -> Iterator[Diagnostic]:
    """An item of a collection that may be passed over counts only if it looks like a misspelling."""
    yield from missing_among(named_in(model), model, project_info)
    doubtful = missing_among(named_in(model, doubtful=True), model, project_info)
    yield from (each for each in doubtful if each.is_near_miss)


def missing_among(
    named: Iterable[tuple[str, terms.Const, terms.Call | None]], model: Model, project_info: ProjectInfo
) -> Iterator[Diagnostic]:
    for kind, name, call in named:
        if is_checked_at_cell(name, model):
            continue
        text = str(name.value)
        if kind in project_info.validators:
            # An empty one means "none" wherever it is allowed.
            if text and (complaint := project_info.validators[kind](text)):
                yield warning(name.span, "missing", f"the game will stop here with a fault: {complaint}")
        elif (
            project_info.sheets is None
            or project_info.files is None
            or (not text and kind not in ("level", "room"))
        ):
            continue
        elif kind == "animation":
            yield from _missing_animation(model, name, project_info.sheet_names(model) or [], project_info)
        elif kind == "pose" and call and isinstance(sprite := call.arguments[0], terms.Const):
            if sprite.value in project_info.sheets:
                yield from _missing_animation(model, name, [str(sprite.value)], project_info)
        elif kind in _FOLDERS and text not in (
            known := project_info.sheets if kind == "sprite" else project_info.files[kind]
        ):
            hint = did_you_mean(text, known) or f"; add it to {_FOLDERS[kind]}"
            yield warning(
                name.span, "missing", f"there is no {kind} `{text}`, so {_CONSEQUENCES[kind]}{hint}"
            )


def is_checked_at_cell(name: terms.Const, model: Model) -> bool:
    """Whether it is a constant that was read from a data table."""
    return cell_of(name.value, model.tables) is not None and not name.span.cell


def named_in(model: Model, *, doubtful: bool = False) -> Iterator[tuple[str, terms.Const, terms.Call | None]]:
    """Each constant string that names something, with the kind of thing."""

    def values(term: terms.Expr) -> list[terms.Const]:
        possible = values_of(term, model)
        return [each for each in possible.values if (each in possible.doubtful) == doubtful]

    if (sprite := model.variables.get("sprite")) and sprite.span and not doubtful:
        yield "sprite", terms.Const(sprite.span, sprite.type, sprite.default), None
    for term in model.terms:
        if isinstance(term, terms.Call):
            for parameter, argument in zip(term.function.parameters, term.arguments, strict=False):
                if parameter.names and parameter.names not in ("machine", "machines"):
                    given = (each for each in values(argument) if each.value != parameter.default)
                    yield from ((parameter.names, each, term) for each in given)
    for change in assignments(model.terms, "sprite"):
        yield from (("sprite", each, None) for each in values(change.value))


def unknown_machines(program: Program) -> Iterator[Diagnostic]:
    """Strings that a `spawn` may be given."""
    found: dict[Diagnostic, None] = {}
    for model in program.models.values():
        for call in spawns_by_name(model):
            possible = values_of(call.arguments[0], model)
            for each in (each for each in possible.values if each.value not in program.models):
                if is_checked_at_cell(each, model):
                    continue
                if (hint := did_you_mean(str(each.value), program.models)) or each not in possible.doubtful:
                    message = f"there is no machine `{each.value}`, so the game will stop here with a fault"
                    found[warning(each.span, "missing", message + hint)] = None
    yield from found


def impossible_animations(model: Model, project_info: ProjectInfo) -> Iterator[Diagnostic]:
    """F-strings, such as `f"walk_{direction}"`, that can come to no animation's name."""
    known = {
        name for sheet in project_info.sheet_names(model) or () for name in (project_info.sheets or {})[sheet]
    }
    for term in model.terms if known else ():
        for parameter, text in arguments_of(term):
            if parameter.names == "animation" and isinstance(text, terms.Text):
                fixed = (
                    each.value if isinstance(each, terms.Const) and not form else None
                    for each, form in zip(text.parts, text.formats, strict=True)
                )
                pieces = [each if isinstance(each, str) else "…" for each in fixed]
                pattern = "".join("*" if each == "…" else glob.escape(each) for each in pieces)
                if not any(fnmatchcase(name, pattern) for name in known):
                    shown = "".join(pieces)
                    message = f"no animation has a name like `{shown}`, so the sprite will vanish"
                    yield warning(text.span, "missing", message + did_you_mean(shown, known))


def arguments_of(term: terms.Term) -> Iterator[tuple[Parameter, terms.Expr]]:
    if isinstance(term, terms.Call):
        yield from zip(term.function.parameters, term.arguments, strict=False)


def _missing_animation(
    model: Model, name: terms.Const, sheets: list[str], project_info: ProjectInfo
) -> Iterator[Diagnostic]:
    known = {animation for sheet in sheets for animation in (project_info.sheets or {})[sheet]}
    if not sheets and "sprite" not in model.variables:
        message = f"`{model.name}` plays animations but has no sheet, so the player will not see it"
        yield warning(model.span, "missing", f"{message}; add art/{model.name}.toml, or a `const sprite`")
    elif sheets and name.value not in known:
        own = len(sheets) == 1 or model.name in project_info.sprites
        where = f"the sheet `{sheets[0]}` has no" if own else "no sheet has an"
        hint = did_you_mean(str(name.value), known) or "; add it to the sheet"
        yield warning(
            name.span, "missing", f"{where} animation `{name.value}`, so the sprite will vanish{hint}"
        )


def unknown_tags(program: Program) -> Iterator[Diagnostic]:
    """Tags that are near misses. Others may be meant to match nothing, or be set by a level."""
    models = program.models.values()
    known = {*program.models, *(word for model in models for text in _tags(model) for word in _words(text))}
    for model in models:
        asked = [(each.span, each.value) for kind, each, _ in named_in(model) if kind == "tag"]
        for variable in (model.variables[name] for kit in model.kits for name in kit.tag_variables):
            asked += [(variable.span, word) for word in _words(variable.default) if variable.span]
        for span, word in asked:
            if word not in known and (hint := did_you_mean(str(word), known)):
                message = f"no machine or tag is named `{word}`, so nobody will ever be found by it"
                yield warning(span, "missing", message + hint)


def _tags(model: Model) -> Iterator[object]:
    if tags := model.variables.get("tags"):
        yield tags.default
        yield from (each.value for each in _assigned(model, "tags"))


def _assigned(model: Model, name: str) -> Iterator[terms.Const]:
    for term in assignments(model.terms, name):
        yield from terms.constants(term.value)


def _words(text: object) -> list[str]:
    return str(text).replace(",", " ").split()


def unhandled_events(program: Program) -> Iterator[Diagnostic]:
    models = program.models.values()
    heard = {model: {rule.event.name for rule in model.rules if rule.event} for model in models}
    sent = set()
    for model in models:
        for term in model.terms:
            if isinstance(term, terms.Send):
                sent.add(term.event)
                machine = _recipient(term, model)
                if not any(term.event in heard[each] for each in models if machine in ("", *each.lineage)):
                    who = f"`{machine}` has no" if machine else "no machine has an"
                    message = (
                        f"{who} `on {term.event}`, so sending it does nothing; add one, or send it elsewhere"
                    )
                    yield warning(term.span, "unhandled", message)
    anywhere = sent.union(*heard.values())
    for model in models:
        for event in model.events.values():
            if event.span and event.name not in anywhere:
                message = f"nothing has an `on {event.name}`, so this event is dropped when it comes"
                yield warning(event.span, "unhandled", f"{message}; add one, or remove the event")


def _recipient(send: terms.Send, sender: Model) -> str:
    if isinstance(send.to, terms.Self):
        # A base may leave the handling to those that extend it.
        return sender.name
    if send.to.type.name != ACTOR.name and isinstance(send.to, terms.Const):
        return str(send.to.value)
    return send.to.type.machine


def unused_variables(model: Model, outside: Collection[str]) -> Iterator[Diagnostic]:
    """`outside` holds the names that other machines, levels or Python use."""
    used = {term.name for term in model.terms if isinstance(term, terms.Var | terms.Buffered)} | model.used
    used |= {each.name for kit in model.kits for each in kit.variables}
    for variable in model.declared("var", "const", "command"):
        name = variable.name
        if variable.span and name not in used and name not in outside and name not in _ENGINE_NAMES:
            settings = (each.name for kit in model.kits for each in kit.variables)
            yield warning(variable.span, "unused", _unused(name) + did_you_mean(name, settings))


def unused_game_values(program: Program, outside: Collection[str]) -> Iterator[Diagnostic]:
    models = program.models.values()
    used = {term.name for term in program.terms() if isinstance(term, terms.GameVar)}
    used.update(ENGINE_VALUES, (slot_variable(term, model) for model in models for term in model.terms))
    for name, variable in program.game.items():
        if variable.span and variable.kind == "var" and name not in used and name not in outside:
            yield warning(variable.span, "unused", _unused(f"game.{name}"))


def _unused(name: str) -> str:
    return f"`{name}` is never used, so changing it does nothing for the player; use it or remove it"
