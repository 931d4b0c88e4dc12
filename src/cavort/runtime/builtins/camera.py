"""The words for the camera, shakes and particles."""

from __future__ import annotations

from cavort.assets.colors import parse_color
from cavort.compiler import layout
from cavort.model.declarations import CallingState, Role, declare
from cavort.model.drawable import require_drawable
from cavort.model.maths import MachineError
from cavort.model.random import mix
from cavort.runtime.actor import Actor
from cavort.runtime.builtins.draw import Color
from cavort.runtime.camera import Interval
from cavort.runtime.particles_shake import MAX_PARTICLES, Burst, Shake, with_burst
from cavort.runtime.scenes import Scene

_X, _Y = map(layout.own, "xy")
_LARGEST_PARTICLE = 32.0


def _room(actor: Actor) -> Scene:
    """The actor's level or, for a screen, the running one that it has opened."""
    if actor.machine.model.owns_scenes:
        opening = [scene for scene, _, _ in actor.sim.pending_levels]
        for scene in reversed(actor.sim.scenes.of(actor)):
            if scene in opening or (scene.room is scene and not scene.suspended):
                return scene
    return actor.scene.room


def _camera_follow(
    actor: Actor, zone_width: float = 32, zone_height: float = 64, offset_y: float = 0, look_ahead: float = 0
) -> None:
    """The camera follows this actor's `x` and `y + offset_y` when they leave a zone in the view's middle.

    It eases to a point `look_ahead` pixels in the direction of `facing`.
    """
    room = actor.scene.room
    placed = room.camera.placed and not room.camera.unused  # it jumps to its first target
    room.camera = room.camera._replace(
        target=actor, placed=placed, zone=(zone_width, zone_height), offset_y=offset_y, look_ahead=look_ahead
    )


def _camera_bounds(
    actor: Actor, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0
) -> None:
    """Keep the view inside this box, gliding there. A pair of sides that is left out is the level's."""
    require_drawable(left, top, right, bottom)
    bounds = _span(left, right, "left", "right"), _span(top, bottom, "top", "bottom")
    room = _room(actor)
    room.camera = room.camera._replace(bounds=bounds)
    if actor.machine.model.owns_scenes and any(scene is room for scene, _, _ in actor.sim.pending_levels):
        room.camera = room.camera._replace(placed=False, last_bounds=(None, None))  # as a new level's is


def _span(first: float, last: float, first_name: str, last_name: str) -> Interval:
    if first == last == 0:
        return None
    if last <= first:
        raise MachineError(f"the camera's `{last_name}` must be greater than its `{first_name}`")
    return first, last


def _camera_snap(actor: Actor) -> None:
    """At the end of this tick, the camera jumps to its target instead of gliding."""
    room = _room(actor)
    room.camera = room.camera._replace(placed=False)


def _view_left(actor: Actor) -> float:
    """The level's `x` at the view's left edge. A shake does not change it."""
    return _room(actor).camera.left


def _view_top(actor: Actor) -> float:
    """The level's `y` at the view's top edge."""
    return _room(actor).camera.top


def _view_width(actor: Actor) -> float:
    """In pixels."""
    return float(actor.sim.assets.view[0])


def _view_height(actor: Actor) -> float:
    """In pixels."""
    return float(actor.sim.assets.view[1])


def _on_screen(actor: Actor, margin: float = 0) -> bool:
    """Whether this actor's `x`, `y` is in the view, or at most `margin` pixels outside it."""
    camera, (width, height) = actor.scene.room.camera, actor.sim.assets.view
    x, y = getattr(actor, _X, 0.0) - camera.left, getattr(actor, _Y, 0.0) - camera.top
    return -margin <= x <= width + margin and -margin <= y <= height + margin


def shake(actor: Actor, strength: float = 3, ticks: float = 12) -> None:
    """Shake the level's picture by up to `strength` pixels, dying down. Of two shakes, the stronger holds."""
    require_drawable(strength, ticks)
    room = _room(actor)
    clock = room.clock(actor.sim.now)
    if ticks > 0 and strength >= room.shake.reach(clock):
        room.shake = Shake(clock, strength, ticks)


def _particles(
    actor: Actor,
    state: CallingState,
    x: float,
    y: float,
    count: float = 8,
    color: Color = "white",
    speed: float = 1.5,
    direction: float = -90,
    spread: float = 360,
    gravity: float = 0.05,
    life: float = 30,
    size: float = 2,
) -> None:
    """A burst of specks, only for show. They fan out over `spread` degrees around `direction`.

    0 is right and -90 up. `speed`, `life` in ticks and `size` in pixels are the most that one gets.
    """
    require_drawable(x, y, count, speed, direction, spread, gravity, life, size)
    paint, sim = parse_color(color), actor.sim
    if count < 1 or life <= 0 or size <= 0:
        return
    scene = sim.scenes.started_by(actor, state)
    burst = Burst(
        start=scene.clock(sim.now),
        seed=mix(mix(sim.key + (actor.id << 32) + len(scene.bursts)) + int(sim.now)),
        x=x,
        y=y,
        amount=int(min(count, MAX_PARTICLES)),
        color=paint,
        speed=speed,
        direction=direction,
        spread=spread,
        gravity=gravity,
        life=life,
        size=min(size, _LARGEST_PARTICLE),
        on_screen=actor.machine.model.owns_scenes,
    )
    scene.bursts = with_burst(scene.bursts, burst)


FUNCTIONS = (
    *(declare(each, Role.ACTION) for each in (_camera_follow, _camera_bounds, _camera_snap, shake)),
    declare(_particles, Role.ACTION),
    *(declare(each, Role.TRIGGER, bare=True) for each in (_view_left, _view_top, _view_width, _view_height)),
    declare(_on_screen, Role.TRIGGER),
)
