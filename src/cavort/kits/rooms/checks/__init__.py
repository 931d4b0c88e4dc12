"""What `cavort check` finds in a world: doors and links to nowhere, and rooms that nothing leads to."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from cavort.assets.level import ObjectLink
from cavort.assets.world_map import Room, WorldMap
from cavort.base.diagnostics import Diagnostic, Span, did_you_mean, warning
from cavort.kits.rooms.checks.destinations import Destinations, Name, Names
from cavort.model import terms
from cavort.model.contents import innermost, leaves
from cavort.model.statechart import Model, Program
from cavort.project.loading import Game
from cavort.runtime.library import Library
from cavort.runtime.rooms import doors, links, travel

_FAULT = "the game will stop with a fault"
# Rooms that miss each other by no more than this were probably meant to touch.
_NEAR_MISS = 32


def _calls(program: Program, *names: str) -> Iterator[tuple[Model, terms.Call, dict[str, terms.Expr]]]:
    for model in program.models.values():
        for term in model.terms:
            if isinstance(term, terms.Call) and terms.built_in_name(term) in names:
                parameters = (each.name for each in term.function.parameters)
                yield model, term, dict(zip(parameters, term.arguments, strict=True))


def started_machines(program: Program) -> set[str]:
    calls = _calls(program, "open_room", "add_traveller")
    named = (given.get("travellers") or given["machine"] for _, _, given in calls)
    return {str(name) for each in named if isinstance(each, terms.Const) for name in leaves([each.value])}


def game_warnings(game: Game) -> list[Diagnostic]:
    if game.folder is None:
        return []
    library, destinations = game.library, Destinations(game.library)
    found = [*_broken_links(library, destinations), *_misspelt_rooms(library)]
    reported = {each.span for each in found}
    ways: dict[str, set[str]] = defaultdict(set)  # from a room, or from anywhere, which is ""
    are_all_known = True
    for model, call, given in _calls(library.program, "open_room", "go_to_room", "level"):
        names = destinations.of(given["name"], model)
        are_all_known &= names.complete
        for each in names.known:
            if there := library.assets.game_levels.get(each.value):
                ways[each.placed.room if each.placed else ""].add(there.name)
        if "at" in given:
            doubts = _doors_to_nowhere(library, names, destinations.of(given["at"], model), call.span)
            found += (each for each in doubts if each.span not in reported)
    if are_all_known and ways[""]:
        found += _unreached(library.assets.world_map, ways)
    return [each for each in dict.fromkeys(found) if not each.allowed]


def _misspelt_rooms(library: Library) -> Iterator[Diagnostic]:
    """Comparisons of `room`, or of the name that `entered_room` brings, with what is no room's name."""
    levels = library.assets.game_levels
    for model in library.program.models.values():
        rules = (each for each in model.rules if each.event and each.event.name == travel.EVENT)
        is_kits = any(kit.joins_levels for kit in model.kits)
        entered = {local for rule in rules for local, _ in rule.bindings if is_kits}
        for test in (e for e in model.terms if isinstance(e, terms.Compare) and e.operator in ("==", "!=")):
            for one, other in ((test.left, test.right), (test.right, test.left)):
                is_entered = isinstance(one, terms.Local) and one.name in entered
                if not (
                    (is_entered or terms.built_in_name(one) == "room") and isinstance(other, terms.Const)
                ):
                    continue
                name = str(other.value)
                # A project's name opens its first level, but `room` then gives that level's own.
                real = levels[name].name if name in levels else None
                if name and name != real:
                    hint = f"; write `{real}`" if real else did_you_mean(name, levels)
                    message = f"no room is named `{name}`, so the two are never equal{hint}"
                    yield warning(other.span, "missing", message)


def _broken_links(library: Library, destinations: Destinations) -> Iterator[Diagnostic]:
    levels = library.assets.game_levels
    for game_level in dict.fromkeys(levels.values()):
        for point in game_level.spawn_points:
            span = destinations.placed(game_level.name, point.id).span
            subject = f"this `{point.machine}` of `{game_level.name}`"
            for link in point.exits:
                if not (there := levels.get(link.level)):
                    yield warning(
                        span, "missing", f"{subject} leads to a room that is gone; set its field again"
                    )
                elif all(each.id != link.id for each in doors.objects_of(there)):
                    message = (
                        f"{subject} leads to an object that `{there.name}` no longer has; set its field again"
                    )
                    yield warning(span, "missing", message)
            for name, value in point.links.items():
                kind = innermost(library.program.models[point.machine].variables[name].type)
                for link in (each for each in leaves([value]) if isinstance(each, ObjectLink)):
                    if cause := _why_unlinked(library, link, kind.machine):
                        yield warning(span, "missing", f"`{name}` of {subject} will be `none`, since {cause}")


def _why_unlinked(library: Library, link: ObjectLink, machine: str) -> str:
    levels = library.assets.game_levels
    if link.level not in levels:
        return f"there is no room `{link.level}`{did_you_mean(link.level, levels)}"
    if not (target := links.target_of(link, library)):
        return f"`{link.level}` has no actor `{link.id}`"
    if machine not in ("", *library.program.models[target[1].machine].lineage):
        return f"it points at a `{target[1].machine}`, and not at a `{machine}`"
    return ""


def _doors_to_nowhere(library: Library, names: Names, tags: Names, call: Span) -> Iterator[Diagnostic]:
    """A wrong name that is written in the call is reported with all other missing names."""
    levels, models = library.assets.game_levels, library.program.models
    by_object = {each.placed: each for each in tags.known if each.placed}
    for name in (each for each in names.known if each.sure):
        if name.value not in levels:
            if name.placed:
                what = f"the unknown room `{name.value}`" if name.value else "no room"
                message = f"this door of `{name.placed.room}` leads to {what}, so {_FAULT}"
                yield warning(name.placed.span, "missing", message + did_you_mean(name.value, levels))
            continue
        for tag in _tags_for(name, names, tags, by_object.get(name.placed) if name.placed else None):
            if tag.sure and tag.value and not doors.find_object(levels[name.value], tag.value, models):
                placed = tag.placed or name.placed
                message = f"{_FAULT}: {doors.no_such_tag(levels[name.value], tag.value, models)}"
                yield warning(placed.span if placed else call, "missing", message)


def _tags_for(name: Name, names: Names, tags: Names, own: Name | None) -> list[Name]:
    """Of several names and several tags, only those of one object are known to go together."""
    if own:
        return [own]
    return tags.known if len(names.known) == 1 or (name.placed and len(tags.known) == 1) else []


def _unreached(world_map: WorldMap, ways: dict[str, set[str]]) -> Iterator[Diagnostic]:
    waiting, reached = list(ways[""]), set(ways[""])
    while waiting:
        name = waiting.pop()
        room = world_map.rooms.get(name)
        beside = {e.name for e in world_map.neighbours(room) if max(room.overlap(e)) > 0} if room else set()
        waiting += (new := (beside | ways[name]) - reached)
        reached |= new
    for room in (each for each in world_map.rooms.values() if each.name not in reached):
        hint = _near_miss(room, [each for each in world_map.rooms.values() if each.name in reached])
        message = f"no edge or door leads to the room `{room.name}`, so the player will never see it{hint}"
        yield warning(room.level.span or Span(str(room.level.path)), "unreachable", message)


def _near_miss(room: Room, reached: list[Room]) -> str:
    for other in (each for each in reached if each.place.world == room.place.world):
        depth, length = sorted(room.overlap(other))
        if length > 0 and depth == 0:
            return f"; it touches `{other.name}`, but at another depth"
        if length > 0 and room.lies_with(other) and depth >= -_NEAR_MISS:
            how = f"overlaps `{other.name}` by" if depth > 0 else f"misses `{other.name}` by"
            return f"; it {how} {abs(depth):g} pixels, and their edges must touch"
    return ""
