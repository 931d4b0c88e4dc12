"""Where a level's camera is about to be.

A spawned hero starts on the next tick, and only then calls `camera_follow`. The frame between would show the
level's corner. So newcomers are tried out and the world is restored, and that frame borrows their camera.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple
from weakref import WeakKeyDictionary

from cavort.base.diagnostics import CavortError
from cavort.model import terms
from cavort.runtime.actor import UNBORN, Actor
from cavort.runtime.camera import Camera
from cavort.runtime.library import Machine
from cavort.runtime.scenes import Scene
from cavort.runtime.simulation import Simulation
from cavort.runtime.snapshot import Snapshot

# Each newcomer is tried for one tick. So many are enough for an actor that spawns one that spawns the hero.
_TICKS = 3


class _Traits(NamedTuple):
    follow: terms.Call | None
    leads: bool  # it calls `camera_follow`, or spawns what leads
    calls_python: bool  # which may act outside the world, and so must not run an extra time


_TRAITS: WeakKeyDictionary[Machine, _Traits] = WeakKeyDictionary()


@contextmanager
def previewed_cameras(sim: Simulation) -> Iterator[list[Scene]]:
    """Gives the rooms that have another camera within the block."""
    coming = _coming_cameras(sim)
    real = {room: room.camera for room in coming}
    for room, camera in coming.items():
        room.camera = camera
    try:
        yield list(coming)
    finally:
        for room, camera in real.items():
            room.camera = camera


def _coming_cameras(sim: Simulation) -> dict[Scene, Camera]:
    if sim.faulted or sim.busy or not (actors := _newcomers(sim)):
        return {}
    rooms = dict.fromkeys(actor.scene.room for actor in actors)
    saved = Snapshot(sim)
    try:
        with suppress(CavortError):  # the real tick will report it
            sim.guarded(lambda: _try_out(sim, actors))
        followed = [room for room in rooms if room.camera.target]
        for room in followed:
            room.move_camera(sim.assets.view)
        return {room: room.camera for room in followed}
    finally:
        saved.apply(sim)


def _newcomers(sim: Simulation) -> list[Actor]:
    """Those who have not had a tick yet, and may become the first that their room's camera follows."""
    return [
        actor
        for machine, group in sim.actor_table.groups.items()
        if _traits(machine).leads
        for actor in group.actors
        if (actor.inactive & UNBORN or actor.animation_start == sim.now) and actor.scene.room.camera.unused
    ]


def _try_out(sim: Simulation, actors: list[Actor]) -> None:
    for _ in range(_TICKS):
        for actor in actors:
            if (traits := _traits(actor.machine)).calls_python and (call := traits.follow):
                given = (
                    each.value if isinstance(each, terms.Const) else float(parameter.name == "min_zoom")
                    for each, parameter in zip(call.arguments, call.function.parameters, strict=True)
                )
                call.function.call(actor, *given)
        sim.rehearse([actor for actor in actors if not _traits(actor.machine).calls_python])
        actors = _newcomers(sim)


def _traits(machine: Machine) -> _Traits:
    if machine not in _TRAITS:
        models, reached = machine.library.program.models, [machine.model]
        for model in reached:
            reached += {models[each.machine] for each in model.spawns} - set(reached)
        calls = [term for term in machine.model.terms if isinstance(term, terms.Call)]
        _TRAITS[machine] = _Traits(
            next(filter(_is_follow, calls), None),
            any(_is_follow(term) for model in reached for term in model.terms),
            any(call.function.foreign for call in calls),
        )
    return _TRAITS[machine]


def _is_follow(term: terms.Term) -> bool:
    return terms.built_in_name(term) in ("camera_follow", "camera_frame")
