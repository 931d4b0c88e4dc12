"""A slide or a fade between rooms. Only its start is stored, and it changes nothing but the picture."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from cavort.assets.level import Point
from cavort.runtime.camera import Camera
from cavort.runtime.draw_commands import (
    DrawCommand,
    Filtered,
    LevelLayers,
    Light,
    Lighting,
    Paint,
    Particles,
    Rectangle,
    SideBySide,
    Zoomed,
)
from cavort.runtime.rooms.journey import Box, Journey, Move, journeys

if TYPE_CHECKING:
    from cavort.runtime.room_view import RoomView
    from cavort.runtime.scenes import Scene
    from cavort.runtime.simulation import Simulation

# A traveller that outruns the slides has so many rooms in view behind it.
_MOST_STILLS = 3
_FAR = 1e9
_SWEEP = 0.15  # the share of the way, at each end, in which what lies beside a small room comes or goes


class Still(NamedTuple):
    """The last picture of a room that has been left. Its actors are gone, so it is kept as draw commands."""

    room: str
    commands: tuple[DrawCommand, ...]
    lights: tuple[Light, ...]
    ambient: tuple[int, ...] | None  # if it was dark
    box: Box | None  # where it lies from the present room; None if they came by a door
    shift: Point = (0.0, 0.0)  # from its pixels to the present room's


class Transition(NamedTuple):
    slides: bool
    start: float  # on the scene's clock
    ticks: float
    camera: Camera  # as it was shown then, in the present room's pixels
    stills: tuple[Still, ...]  # the oldest first
    from_rest: bool = True

    def __repr__(self) -> str:
        """For checksums, in which nothing that is drawn has a part."""
        return f"transition at {self.start}"

    def share(self, clock: float) -> float:
        return min(max((clock - self.start + 1.0) / (self.ticks + 1.0), 0.0), 1.0)

    def is_over(self, clock: float) -> bool:
        return self.share(clock) >= 1.0

    def way(self, clock: float) -> float:
        """How far a slide has come. It sets off at once, so that even a falling traveller stays in view."""
        share = self.share(clock)
        return share + share * share * (1.0 - share)

    def darkness(self, clock: float) -> float:
        return 0.0 if self.slides else min((1.0 - abs(2.0 * self.share(clock) - 1.0)) * 1.15, 1.0)

    def shown_camera(self, real: Camera, clock: float) -> Camera:
        old = self.camera
        way = self.way(clock) if self.slides else float(self.share(clock) >= 0.5)
        if way >= 1.0:
            return real
        return real._replace(
            left=old.left + (real.left - old.left) * way,
            top=old.top + (real.top - old.top) * way,
            zoom=old.zoom + (real.zoom - old.zoom) * way,
        )


def begin(sim: Simulation, scene: Scene, journey: Journey, move: Move) -> Transition | None:
    """While the old room is still there."""
    if move.style.transition == "cut" or not scene.game_level:
        return None
    clock, earlier, (dx, dy) = scene.clock(sim.now), journey.transition, move.shift or (0.0, 0.0)
    real = scene.camera
    shown = earlier.shown_camera(real, clock - 1.0) if earlier else real
    camera = Camera(shown.left + dx, shown.top + dy, zoom=shown.zoom)
    slides = move.style.transition == "slide" and move.shift is not None
    if earlier and not earlier.slides and earlier.share(clock - 1.0) < 0.5:
        # This room has not been seen yet, so the fade goes on from the one before.
        return earlier._replace(camera=camera, stills=(_moved(earlier.stills[-1], move.shift),))
    scene.camera = shown
    try:
        still = _moved(_still_of(sim, scene, journey, move.shift is None), move.shift)
    finally:
        scene.camera = real
    ticks = move.style.ticks
    if not slides:
        ahead = earlier.darkness(clock - 1.0) * ticks / 2.3 if earlier else 0.0
        return Transition(False, clock - ahead, ticks, camera, (still,))
    before = earlier.stills if earlier and earlier.slides else ()
    others = [_moved(each, move.shift) for each in before if each.room != move.to.name]
    return Transition(True, clock, ticks, camera, (*others, still)[-_MOST_STILLS:], not before)


def _moved(still: Still, shift: Point | None) -> Still:
    if not (shift and still.box):
        return still._replace(box=None)
    (dx, dy), (left, top, right, bottom) = shift, still.box
    box = left + dx, top + dy, right + dx, bottom + dy
    return still._replace(box=box, shift=(still.shift[0] + dx, still.shift[1] + dy))


def _still_of(sim: Simulation, scene: Scene, journey: Journey, by_door: bool) -> Still:
    """Those who walk over an edge are drawn where they really are, and so are particles."""
    from cavort.runtime.draw_list import room_contents  # it builds on the simulation

    assert scene.game_level and scene.level
    still = Still(scene.game_level.name, (), (), None, (0.0, 0.0, scene.level.width, scene.level.height))
    sim.actor_table.publish()
    # A fault in a `draw:` block is for the real picture to report. It must not stop a run that draws nothing.
    with sim.separate_step_budget(), suppress(Exception):
        commands, view = room_contents(sim, scene, lambda actor: by_door or not journey.travels(actor))
        kept = tuple(each for each in commands if by_door or not isinstance(each, Particles))
        return still._replace(
            commands=kept, lights=tuple(view.lights), ambient=view.ambient if view.dark else None
        )
    return still


@contextmanager
def shown_cameras(sim: Simulation) -> Iterator[dict[Scene, Camera]]:
    """Within the block, each room in a transition has the camera to show. Gives their real ones."""
    real = {}
    for scene, journey in journeys(sim):
        if journey.transition:
            real[scene] = scene.camera
            scene.camera = journey.transition.shown_camera(scene.camera, scene.clock(sim.now))
    try:
        yield real
    finally:
        for scene, camera in real.items():
            scene.camera = camera


def with_transition(
    sim: Simulation, scene: Scene, real: Camera, view: RoomView, commands: Sequence[DrawCommand]
) -> list[DrawCommand]:
    """The whole picture, in which the room's own commands have given way to those of its transition."""
    transition, clock, size = scene.state(Journey).transition, scene.clock(sim.now), sim.assets.view
    assert transition
    own = [each for each in commands if each.camera is view.camera]
    first = next(at for at, each in enumerate(commands) if each.camera is view.camera)
    shown: list[DrawCommand]
    if transition.slides:
        pictures = [*_pictures_of_stills(sim, scene, view, own), own]
        areas = _areas(transition, scene, real, view, size)
        shown = [SideBySide(tuple(zip(pictures, areas, strict=True)), view.camera)]
    else:
        shown = own if transition.share(clock) >= 0.5 else _pictures_of_stills(sim, scene, view, own)[-1]
        veil = Rectangle(0, 0, *size, (0, 0, 0, round(255 * transition.darkness(clock))))
        shown = [*shown, Paint(veil, Camera())]
    return [*commands[:first], *shown, *(each for each in commands[first:] if each.camera is not view.camera)]


def _pictures_of_stills(
    sim: Simulation, scene: Scene, view: RoomView, own: Sequence[DrawCommand]
) -> list[list[DrawCommand]]:
    from cavort.runtime.draw_list import room_contents

    journey, pictures = scene.state(Journey), []
    assert journey.transition
    contents, lit = room_contents(sim, scene, journey.travels)
    travellers = [each for each in contents if not isinstance(each, LevelLayers)]
    zoomed = next((each for each in own if isinstance(each, Zoomed)), None)
    for still in journey.transition.stills:
        dx, dy = still.shift
        camera = view.camera._replace(left=view.camera.left - dx, top=view.camera.top - dy)
        picture: list[DrawCommand] = []
        for each in still.commands:
            if isinstance(each, LevelLayers):
                picture += travellers if each.front and still.box else ()
                each = each._replace(stood=int(scene.stood))
            picture.append(_seen_through(each, camera))
        if still.ambient:
            carried = (e._replace(x=e.x - dx, y=e.y - dy) for e in lit.lights if still.box)
            picture.append(Lighting(still.ambient, (*still.lights, *carried), camera))
        pictures.append([zoomed._replace(commands=picture)] if zoomed else picture)
    return pictures  # type: ignore[return-value]


def _seen_through(command: Any, camera: Camera) -> Any:
    if isinstance(command, Filtered):
        return command._replace(sprite=command.sprite._replace(camera=camera))
    return command._replace(camera=camera) if "camera" in getattr(command, "_fields", ()) else command


def _areas(
    transition: Transition, scene: Scene, real: Camera, view: RoomView, size: tuple[int, int]
) -> list[Box]:
    """The part of the view that each room covers of those before it: all that lies beyond its seam."""
    assert scene.level and scene.owner
    boxes = [
        *(each.box for each in transition.stills if each.box),
        (0, 0, scene.level.width, scene.level.height),
    ]
    way = transition.way(scene.clock(scene.owner.sim.now))
    areas: list[Box] = [(0, 0, *size)]
    for number, (old, new) in enumerate(pairwise(boxes), 2):
        axis = 0 if old[2] <= new[0] or new[2] <= old[0] else 1
        onward = old[axis] < new[axis]
        sign, near, far = (1, axis, axis + 2) if onward else (-1, axis + 2, axis)
        seam = new[near]
        if number == len(boxes):
            # Beside a room that is smaller than the view, the other would pop in or out. So the seam sweeps.
            early = max((transition.camera.box(size)[far] - seam) * sign, 0.0) * transition.from_rest
            late = max((seam - real.box(size)[near]) * sign, 0.0)
            seam += (
                early * max(1.0 - way / _SWEEP, 0.0) - late * max(1.0 - (1.0 - way) / _SWEEP, 0.0)
            ) * sign
        area = [-_FAR, -_FAR, _FAR, _FAR]
        area[near] = view.to_view(seam, seam)[axis]
        areas.append((area[0], area[1], area[2], area[3]))
    return areas
