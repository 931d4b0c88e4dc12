"""A running session, migrated into a fresh load of its game."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy
from types import ModuleType

from cavort.base.diagnostics import CavortError
from cavort.base.gc import without_gc
from cavort.devtools.hot_reload.actors import migrate_slots, payload_for
from cavort.devtools.hot_reload.level_objects import LevelEdit
from cavort.devtools.hot_reload.object_map import ObjectMap
from cavort.devtools.hot_reload.scenes import close_orphans, fill_scene
from cavort.devtools.hot_reload.states import Fit, enter_missing, migrate_states
from cavort.formats.input_script.parser import Script
from cavort.model.declarations import hooks
from cavort.model.maths import MachineError
from cavort.model.stored_values import Slot
from cavort.model.types import Value
from cavort.project.loading import Game
from cavort.runtime.actor import UNBORN, Actor
from cavort.runtime.scenes import Scene
from cavort.runtime.world import World
from cavort.session.script_player import ScriptPlayer
from cavort.session.session import Session


@without_gc()
def migrate(
    session: Session,
    game: Game,
    saved: Mapping[str, Value] | None = None,
    slots: Mapping[int, Slot] | None = None,
) -> Session:
    """A new session of `game` at the same tick, with all of the old one's state that still makes sense.

    `saved` has `game.` values from outside, which the new `enter` blocks find in place. `slots`
    replace the world's. Neither the old session nor the game is changed.
    Raises `CavortError` if it cannot be done.
    """
    old, world = session.world.sim, World(session.seed)
    if old.faulted:
        raise CavortError("the world stopped half way through a tick; restore a snapshot before carrying it")
    object_map = ObjectMap(old, world.sim, session.game.library, game.library)
    if session.first.machine not in object_map.machines:
        raise CavortError(
            f"the game was started with `{session.first.machine.name}`, which is no longer in it"
        )
    migrated = copy(session)
    migrated.game, migrated.world, migrated.first = game, world, object_map(session.first)
    shared = game.library.program.game
    migrated.start = {
        name: each
        for name, each in session.start.items()
        if name in shared and shared[name].kind == "var" and object_map.fitted(each, shared[name]) is each
    }
    migrated.senses = migrated.first.machine.model.declared("sense") if game.lone else []
    try:
        migrated.script_player = ScriptPlayer(session.script or Script(), game)
    except CavortError:
        migrated.script, migrated.script_player = None, ScriptPlayer(Script(), game)
    world.sim.saves.slots = old.saves.slots if slots is None else slots
    world.sim.saves.progress = old.saves.progress
    world.sim.assets = migrated.first.machine.library.assets
    try:
        world.sim.guarded(lambda: _migrate_world(object_map, session, saved or {}))
    except MachineError as error:
        raise CavortError(str(error)) from error
    return migrated


def _migrate_world(object_map: ObjectMap, session: Session, saved: Mapping[str, Value]) -> None:
    old, sim = object_map.old, object_map.new
    sim.key, sim.now, sim.last_id, sim.pads, sim.music = old.key, old.now, old.last_id, old.pads, old.music
    kits = hooks(old.actor_table.kits, "hot_reload")
    _call(kits, "prepare", object_map)
    # A world knows its `game.` values through its machines, also when every actor has gone.
    sim.actor_table.group(object_map(session.first.machine))
    _migrate_values(object_map, session)
    sim.values.update(saved)
    fits = _copy_everything(object_map)
    living = [(was, actor) for was, actor in object_map.actors if actor.alive]
    _call(kits, "migrate_world", object_map)

    # From here on the new world is whole, and the edits act on it as a tick would.
    close_orphans(sim)
    sim.event_queue.forget_removed()
    sim.actor_table.publish()
    rooms = [(was, scene) for was, scene in object_map.scenes if scene.game_level and not scene.closed]
    levels = [LevelEdit(was, scene, object_map) for was, scene in rooms]
    reshaped = {scene for was, scene in rooms if _contents(was) != _contents(scene)}
    for level in levels:
        level.change_actors()
    for was, actor in living:
        if not actor.inactive & UNBORN and not actor.scene.closed:
            _call(kits, "migrate_actor", was, actor, actor.scene.room in reshaped)
            _start_new_kits(was, actor)
            enter_missing(actor, fits[actor])
    sim.settle()
    sim.pending_levels += [object_map(each) for each in old.pending_levels if each[2] in object_map.machines]
    for level in levels:
        level.note_cast()
    sim.context.cache.clear()
    sim.actor_table.refresh()


def _call(modules: list[ModuleType], name: str, *arguments: object) -> None:
    """A kit's `hot_reload` module has those of these functions that it needs.

    `prepare(object_map)` runs before anything is copied, `migrate_world(object_map)` after everything is,
    and `migrate_actor(old, new, new_ground)` for each living actor once the levels' edits are applied.
    """
    for module in modules:
        if function := getattr(module, name, None):
            function(*arguments)


def _migrate_values(object_map: ObjectMap, session: Session) -> None:
    """The `game.` values. Those that came from outside, as saved ones do, are not first values."""
    libraries = {old.library: new.library for old, new in object_map.machines.items()}
    for before, after in reversed(libraries.items()):
        for name, variable in after.program.game.items():
            value, was = object_map.old.values.get(name), before.program.game.get(name)
            if was is None or name not in object_map.old.values:
                object_map.new.values[name] = variable.default
            elif name in session.start and variable.kind != "const":
                object_map.new.values[name] = object_map.fitted(value, variable)
            else:
                object_map.new.values[name] = object_map.kept(value, was, variable)


def _copy_everything(object_map: ObjectMap) -> dict[Actor, Fit]:
    old, sim = object_map.old, object_map.new
    for actor in map(object_map, old.actor_table):
        if actor.alive:
            sim.actor_table.group(actor.machine)
            sim.actor_table.add(actor)
    sim.unborn = [actor for actor in map(object_map, old.unborn) if actor.alive]
    sim.frozen = [actor for actor in map(object_map, old.frozen) if actor.alive]
    sim.effects = [object_map(each) for each in old.effects]
    for turn, to, event, payload in map(object_map, old.event_queue.queue):
        if to.alive and (kept := payload_for(to, event, payload)) is not None:
            sim.event_queue.queue.append((turn, to, event, kept))
    scenes = [object_map(each) for each in old.scenes]
    # Filling one may bring others to light: removed actors that a kit still holds, and their scenes.
    fits: dict[Actor, Fit] = {}
    filled = 0
    while len(fits) < len(object_map.actors) or filled < len(object_map.scenes):
        for was, actor in object_map.actors[len(fits) :]:
            migrate_slots(was, actor, object_map)
            fits[actor] = migrate_states(was, actor)
        for scene, successor in object_map.scenes[filled:]:
            fill_scene(scene, successor, object_map)
            filled += 1
    sim.scenes.keep(scenes)
    sim.scenes.made = old.scenes.made
    sim.actor_table.refresh()
    return fits


def _contents(room: Scene) -> object:
    return room.game_level and (
        room.game_level.level.layers,
        room.game_level.level.tiles,
        room.game_level.level.width,
        room.game_level.level.place,
    )


def _start_new_kits(old: Actor, new: Actor) -> None:
    had = {kit.name for kit in old.machine.model.kits}
    for kit in new.machine.model.kits:
        if kit.start and kit.name not in had:
            kit.start(new)
