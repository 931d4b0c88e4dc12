"""Where travellers arrive when they do not come over an edge."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache

from cavort.assets.level import LevelObject, ObjectLayer, loosely
from cavort.base.diagnostics import did_you_mean
from cavort.kits.collision.shapes import upright_box
from cavort.model.contents import leaves
from cavort.model.portable_math import dist
from cavort.model.statechart import Model
from cavort.runtime.actor import Actor
from cavort.runtime.library import GameLevel
from cavort.runtime.rooms.journey import Box, Doorway, Journey
from cavort.runtime.rooms.placing import box_of, feet_of, position_of

# The properties of an object that say what it is called.
_NAMING = ("tags", "tag", "name")
# A touch is sent at the end of one tick and handled on the next, so a door asks this soon after an arrival.
_GRACE = 3.0
# A traveller that is this near to a door has gone through it, whoever has called `go_to_room`.
_AT_THE_DOOR = 32.0


def objects_of(game_level: GameLevel) -> Iterator[LevelObject]:
    return (e for layer in game_level.level.layers if isinstance(layer, ObjectLayer) for e in layer.objects)


def tagged(game_level: GameLevel, models: Mapping[str, Model]) -> dict[str, LevelObject]:
    """The first object for each tag. Ids and what an object itself is called go before its machine's."""
    own = dict(_own_tags(game_level))
    for each in game_level.spawn_points:
        model = models[each.machine]
        tags = model.variables.get("tags")
        shared = _words(tags.default) if tags and "tags" not in each.values else []
        for tag in (*shared, *model.lineage) if each.id in own else ():
            own.setdefault(tag, own[each.id])
    return own


@lru_cache(maxsize=64)
def _own_tags(game_level: GameLevel) -> Mapping[str, LevelObject]:
    found: dict[str, LevelObject] = {}
    objects = list(objects_of(game_level))
    for item in objects:
        names = [item.name, *leaves(v for key, v in item.properties.items() if loosely(key) in _NAMING)]
        for name in (each for each in names if isinstance(each, str) and each):
            for tag in (name, *_words(name)):
                found.setdefault(tag, item)
    for item in objects:
        found.setdefault(item.id, item)
        found.setdefault(item.kind, item)
    found.pop("", None)
    return found


def _words(text: object) -> list[str]:
    return text.replace(",", " ").split() if isinstance(text, str) else []


def find_object(game_level: GameLevel, tag: str, models: Mapping[str, Model]) -> LevelObject | None:
    objects = tagged(game_level, models)
    return objects.get(tag) or next((e for e in objects.values() if loosely(e.kind) == loosely(tag)), None)


def no_such_tag(game_level: GameLevel, tag: str, models: Mapping[str, Model]) -> str:
    hint = did_you_mean(tag, tagged(game_level, models)) or "; give one a `tags` field or a name"
    return f"no object of `{game_level.name}` is tagged `{tag}`{hint}"


def box_in(game_level: GameLevel, item: LevelObject) -> Box:
    x, y, width, height = upright_box(item, game_level.level)
    return x - width / 2, y - height, x + width / 2, y


def _gap(a: Box, b: Box) -> float:
    return max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3])


def linked_door(here: GameLevel, there: GameLevel, caller: Actor, leader: Actor | None) -> Box | None:
    """The object of `there` that the caller's door refers to, or the door at which the leader stands."""
    doors = [
        (each.machine != caller.machine.name, box_in(here, item), target)
        for each in here.spawn_points
        for link in each.exits
        if link.level == there.name
        for item in [next((e for e in objects_of(here) if e.id == each.id), None)]
        for target in [next((e for e in objects_of(there) if e.id == link.id), None)]
        if item and target
    ]
    if own := [each for each in doors if not each[0]]:
        return box_in(there, min(own, key=lambda each: dist(feet_of(each[1]), position_of(caller)))[2])
    near = [(_gap(box, box_of(leader)), target) for _, box, target in doors] if leader else []
    gap, target = min(near, key=lambda each: each[0], default=(0.0, None))
    return box_in(there, target) if target and gap <= _AT_THE_DOOR else None


def doorway_at(box: Box, clock: float) -> Doorway:
    return Doorway(box, clock + _GRACE)


def is_rebound(journey: Journey, travellers: list[Actor], clock: float) -> bool:
    """Whether a `go_to_room` comes only of their having arrived in a door. It does until they step out."""
    doorway = journey.doorway
    if not doorway or clock >= doorway.until:
        return False
    if not any(_gap(doorway.box, box_of(each)) <= _AT_THE_DOOR for each in travellers):
        return False
    pads = (each.sim.pads[getattr(each, "v_controller", 1.0)] for each in travellers)
    if not doorway.asked and any(pad.pressed for pad in pads):
        return False
    journey.doorway = Doorway(doorway.box, clock + _GRACE - 1.0, asked=True)
    return True
