"""From a level's objects to the actors that it starts."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from cavort.assets.level import (
    FLIP_X,
    TERRAIN_KINDS,
    Layer,
    Level,
    LevelObject,
    ObjectLayer,
    loosely,
    terrain_kind,
)
from cavort.base.diagnostics import Diagnostic, collecting_errors, did_you_mean, nearest
from cavort.kits.collision.ground import require_bounded_ground
from cavort.kits.collision.shapes import upright_box
from cavort.model import types
from cavort.model.contents import innermost
from cavort.model.maths import MachineError
from cavort.model.statechart import Model
from cavort.project.level_properties import PropertyReader
from cavort.runtime.library import GameLevel, SpawnPoint

# What a `player` object starts in a game without that machine: the first of these that has a position.
_PLAYER_MACHINES = ("start", "hero")


def prepare_ldtk_project(
    name: str, levels: Mapping[str, Level], models: Mapping[str, Model], diagnostics: list[Diagnostic]
) -> dict[str, GameLevel]:
    """A file's levels as `name/level`, and its first also as `name`."""
    found: list[Diagnostic] = []
    game_levels = {
        f"{name}/{key}": prepare_level(f"{name}/{key}", each, models, found, name)
        for key, each in levels.items()
    }
    # Every entity of a kind has the same fields, so one warning speaks for all of them.
    said: set[str] = set()
    for each in found:
        if each.severity == "error" or each.message not in said:
            diagnostics.append(each)
            said.add(each.message)
    return {name: next(iter(game_levels.values())), **game_levels}


def prepare_level(
    name: str, level: Level, models: Mapping[str, Model], diagnostics: list[Diagnostic], project: str = ""
) -> GameLevel:
    """An object whose class is the name of a machine becomes an actor, and its properties set variables."""
    by_spelling = {loosely(each): model for each, model in models.items()}
    objects = [each for layer in level.layers if isinstance(layer, ObjectLayer) for each in layer.objects]
    cast: dict[str, tuple[LevelObject, Model]] = {}
    kinds = {loosely(kind) for kind in {each.kind for each in objects}}
    if stand_in := _player_machine(by_spelling, kinds):
        by_spelling["player"] = stand_in
        objects = [
            _as_marker(each, stand_in, level) if loosely(each.kind) == "player" else each for each in objects
        ]
    for number, each in enumerate(objects):
        if each.kind and (model := models.get(each.kind) or by_spelling.get(loosely(each.kind))):
            cast[each.id if each.id not in cast else f"{each.id}/{number}"] = each, model
        elif not terrain_kind(each.kind) and (meant := nearest(each.kind, [*models, *TERRAIN_KINDS])):
            message = f"no machine or ground is named `{each.kind}`, so this object will not appear"
            message += f"; did you mean `{meant}`?"
            diagnostics.append(Diagnostic(each.span, "missing", message, "warning"))
    level = _with_actors_marked(level, {item.kind for item, _ in cast.values()})
    level = replace(level, trapdoors=(joined := joins_levels(models)))
    with collecting_errors(diagnostics):
        require_bounded_ground(level)
    spawn_points = (_spawn_point(key, cast, name, level, project, joined, diagnostics) for key in cast)
    return GameLevel(name, level, tuple(spawn_points))


def _with_actors_marked(level: Level, kinds: set[str]) -> Level:
    """So that their tiles' collision shapes leave no ground behind."""

    def marked(layer: Layer) -> Layer:
        if not isinstance(layer, ObjectLayer):
            return layer
        objects = (replace(each, is_actor=True) if each.kind in kinds else each for each in layer.objects)
        return replace(layer, objects=tuple(objects))

    return replace(level, layers=tuple(map(marked, level.layers)))


def _player_machine(models: Mapping[str, Model], kinds: set[str]) -> Model | None:
    if "player" in models or "player" not in kinds or kinds & models.keys() & set(_PLAYER_MACHINES):
        return None
    return next((models[n] for n in _PLAYER_MACHINES if n in models and "x" in models[n].variables), None)


def _as_marker(item: LevelObject, model: Model, level: Level) -> LevelObject:
    """It was not made for this machine, so its size and its other properties say nothing about the actor."""
    names = {loosely(each.name) for each in model.declared("var")}
    kept = {name: value for name, value in item.properties.items() if loosely(name) in names}
    x, y, _, _ = upright_box(item, level)
    return replace(item, shape="point", x=x, y=y, width=0, height=0, points=(), properties=kept)


def joins_levels(models: Mapping[str, Model]) -> bool:
    """Whether the game is a world of rooms."""
    return any(kit.joins_levels for model in models.values() for kit in model.kits)


def _spawn_point(
    key: str,
    cast: Mapping[str, tuple[LevelObject, Model]],
    level_name: str,
    level: Level,
    project: str,
    joined: bool,
    diagnostics: list[Diagnostic],
) -> SpawnPoint:
    item, model = cast[key]
    variables = {each.name: each for each in model.declared("var")}
    by_spelling = {loosely(name): each for name, each in variables.items()}
    shape = _shape(item, model, level, diagnostics)
    if item.cell & FLIP_X:
        shape = {**shape, "facing": -1.0}
    given = {n: v for n, v in shape.items() if n in variables and variables[n].type == types.type_of(v)}
    links: dict[str, object] = {}
    reader = PropertyReader(item, cast, project, diagnostics, level_name if joined else "")
    for name, value in item.properties.items():
        variable = variables.get(name) or by_spelling.get(loosely(name))
        if variable is None:
            hint = (
                "; it is a `const`, so make it a `var`"
                if name in model.variables
                else did_you_mean(name, variables)
            )
            message = f"`{model.name}` has no `var {name}`, so this property does nothing{hint}"
            diagnostics.append(Diagnostic(item.span, "unused", message, "warning"))
        elif (read := reader.read(name, value, variable.type)) is not None:
            (links if innermost(variable.type).name == types.ACTOR.name else given)[variable.name] = read
    is_iid = project and "/" not in key  # an old LDtk project has none, and its entities are numbered
    saved_as = key if is_iid else f"{level_name}#{key}"
    return SpawnPoint(key, model.name, given, links, saved_as, tuple(reader.exits))


def _shape(
    item: LevelObject, model: Model, level: Level, diagnostics: list[Diagnostic]
) -> Mapping[str, object]:
    """The variables that an object's place and size stand for."""
    if place := next((kit.spawn_values for kit in model.kits if kit.spawn_values), None):
        try:
            return place(item, level)
        except MachineError as error:
            name = item.name or f"{item.kind} {item.id}"
            diagnostics.append(
                Diagnostic(item.span, "shape", f"the object `{name}` cannot be a body: {error}")
            )
    x, y, width, height = upright_box(item, level)
    return {"x": x, "y": y} | ({"width": width, "height": height} if width and height else {})
