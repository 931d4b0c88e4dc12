"""A running session, carried over into a fresh load of its game."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy
from typing import Any

from cavort.app.cues import Cues
from cavort.app.loading import Game
from cavort.app.reloading import bodies, fights, platforming
from cavort.app.reloading.actors import carry_slots, payload_for
from cavort.app.reloading.counterparts import Counterparts
from cavort.app.reloading.placements import LevelEdit
from cavort.app.reloading.scenery import close_orphans, fill_scene
from cavort.app.reloading.states import Fit, carry_states, enter_missing
from cavort.app.session import Session
from cavort.formats.script import Script
from cavort.machine.findings import CavortError
from cavort.machine.maths import MachineError
from cavort.machine.pausing import without_collection
from cavort.machine.values import Value
from cavort.world.actor import UNBORN, Actor
from cavort.world.scenes import Scene
from cavort.world.world import World


@without_collection()
def carry(session: Session, game: Game, saved: Mapping[str, Value] | None = None) -> Session:
    """A new session of `game` at the same tick, with all of the old one's state that still makes sense.

    `saved` has `game.` values from outside, which the new `enter` blocks find in place.
    Neither the old session nor the game is changed. Raises `CavortError` if it cannot be done.
    """
    old, world = session.world.sim, World(session.seed)
    if old.faulted:
        raise CavortError("the world stopped half way through a tick; restore a snapshot before carrying it")
    twin = Counterparts(old, world.sim, session.game.library, game.library)
    if session.first.machine not in twin.machines:
        raise CavortError(
            f"the game was started with `{session.first.machine.name}`, which is no longer in it"
        )
    carried = copy(session)
    carried.game, carried.world, carried.first = game, world, twin(session.first)
    shared = game.library.program.game
    carried.start = {
        name: each
        for name, each in session.start.items()
        if name in shared and shared[name].kind == "var" and twin.fitted(each, shared[name]) is each
    }
    carried.senses = carried.first.machine.model.declared("sense") if game.lone else []
    try:
        carried.cues = Cues(session.script or Script(), game)
    except CavortError:
        carried.script, carried.cues = None, Cues(Script(), game)
    world.sim.assets = carried.first.machine.library.assets
    try:
        world.sim.guarded(lambda: _carry_world(twin, session, saved or {}))
    except MachineError as error:
        raise CavortError(str(error)) from error
    return carried


def _carry_world(twin: Counterparts, session: Session, saved: Mapping[str, Value]) -> None:
    old, sim = twin.old, twin.new
    sim.key, sim.now, sim.last_id, sim.pads, sim.music = old.key, old.now, old.last_id, old.pads, old.music
    players: list[Any] = [actor for actor in old.roster if getattr(actor, "kin", None)]
    if players:
        from cavort.app.reloading import characters

        characters.pair_characters(players, twin)
    # A world knows its `game.` values through its machines, also when every actor has gone.
    sim.roster.group(twin(session.first.machine))
    _carry_values(twin, session)
    sim.values.update(saved)
    fits = _copy_everything(twin)
    living = [(was, actor) for was, actor in twin.actors if actor.alive]
    for was, actor in twin.actors:
        fights.carry_fight(was, actor)
    for scene, successor in twin.scenes:
        if not scene.closed:
            bodies.carry_room(scene, successor, twin)
    for was in players:
        characters.carry_player(was, twin(was))

    # From here on the new world is whole, and the edits act on it as a tick would.
    close_orphans(sim)
    sim.mail.forget_removed()
    sim.roster.publish()
    rooms = [(was, scene) for was, scene in twin.scenes if scene.stage and not scene.closed]
    levels = [LevelEdit(was, scene, twin) for was, scene in rooms]
    reshaped = {scene for was, scene in rooms if _contents(was) != _contents(scene)}
    for level in levels:
        level.change_actors()
    for was, actor in living:
        if not actor.holds & UNBORN and not actor.scene.closed:
            platforming.carry_body(was, actor, actor.scene.room in reshaped)
            _start_new_kits(was, actor)
            enter_missing(actor, fits[actor])
    sim.settle()
    sim.staging += [twin(each) for each in old.staging if each[2] in twin.machines]
    for level in levels:
        level.note_cast()
    sim.derived.clear()
    sim.roster.refresh()


def _carry_values(twin: Counterparts, session: Session) -> None:
    """The `game.` values. Those that came from outside, as saved ones do, are not first values."""
    libraries = {old.library: new.library for old, new in twin.machines.items()}
    for before, after in reversed(libraries.items()):
        for name, variable in after.program.game.items():
            value, was = twin.old.values.get(name), before.program.game.get(name)
            if was is None or name not in twin.old.values:
                twin.new.values[name] = variable.default
            elif name in session.start and variable.kind != "const":
                twin.new.values[name] = twin.fitted(value, variable)
            else:
                twin.new.values[name] = twin.kept(value, was, variable)


def _copy_everything(twin: Counterparts) -> dict[Actor, Fit]:
    old, sim = twin.old, twin.new
    for actor in map(twin, old.roster):
        if actor.alive:
            sim.roster.group(actor.machine)
            sim.roster.add(actor)
    sim.unborn = [actor for actor in map(twin, old.unborn) if actor.alive]
    sim.frozen = [actor for actor in map(twin, old.frozen) if actor.alive]
    sim.effects = [twin(each) for each in old.effects]
    for turn, to, event, payload in map(twin, old.mail.queue):
        if to.alive and (kept := payload_for(to, event, payload)) is not None:
            sim.mail.queue.append((turn, to, event, kept))
    scenes = [twin(each) for each in old.scenes]
    # Filling one may bring others to light: removed actors that a kit still holds, and their scenes.
    fits: dict[Actor, Fit] = {}
    filled = 0
    while len(fits) < len(twin.actors) or filled < len(twin.scenes):
        for was, actor in twin.actors[len(fits) :]:
            carry_slots(was, actor, twin)
            fits[actor] = carry_states(was, actor)
        for scene, successor in twin.scenes[filled:]:
            fill_scene(scene, successor, twin)
            filled += 1
    sim.scenes.keep(scenes)
    sim.scenes.made = old.scenes.made
    sim.roster.refresh()
    return fits


def _contents(room: Scene) -> object:
    return room.stage and (room.stage.level.layers, room.stage.level.tiles, room.stage.level.width)


def _start_new_kits(old: Actor, new: Actor) -> None:
    had = {kit.name for kit in old.machine.model.kits}
    for kit in new.machine.model.kits:
        if kit.start and kit.name not in had:
            kit.start(new)
