"""The words for the camera, shakes and particles."""

from __future__ import annotations

from cavort.assets.colors import parse_color
from cavort.compiler import layout
from cavort.model.declarations import CallingState, Role, declare
from cavort.model.drawable import require_choice, require_drawable
from cavort.model.easing import Curve
from cavort.model.maths import MachineError
from cavort.model.random import mix
from cavort.model.types import spell
from cavort.runtime.actor import Actor
from cavort.runtime.builtins.draw import Color
from cavort.runtime.camera import Interval
from cavort.runtime.camera_moves import MAX_ZOOM, MIN_ZOOM, Framing, Pair, Pan, Timer, Zooming
from cavort.runtime.particles_shake import MAX_PARTICLES, Burst, Shake, with_burst
from cavort.runtime.scenes import Scene

_X, _Y = map(layout.own, "xy")
_LARGEST_PARTICLE = 32.0


def _room(actor: Actor) -> Scene:
    """The actor's level or, for a screen, the running one that it has opened."""
    return actor.sim.scenes.level_of(actor, suspended=False) or actor.scene.room


def shown_room(actor: Actor) -> Scene:
    """The same, but failing that a suspended one, so that a dialogue on top of it can move its camera."""
    return actor.sim.scenes.level_of(actor) or actor.scene.room


def _to_direct(actor: Actor) -> Scene:
    """The room whose camera this actor is about to give an order. It may be meant for the next level."""
    room = shown_room(actor)
    if _is_opening(actor, room):
        _forget_level(room)
    elif actor.machine.model.owns_scenes:  # a `push` suspends the level only at the end of this tick
        room.camera = room.camera._replace(through_pause=True)
    return room


def _is_opening(actor: Actor, room: Scene) -> bool:
    return actor.machine.model.owns_scenes and any(scene is room for scene, _, _ in actor.sim.pending_levels)


def _forget_level(room: Scene) -> None:
    """Makes the camera as a new level's is, so that `Scene.show` keeps what is asked of it from now on."""
    if (camera := room.camera).placed or any(camera.last_bounds):
        room.camera = camera._replace(
            placed=False, bounds=(None, None), last_bounds=(None, None), zooming=Zooming(), pan=None
        )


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
    if _is_opening(actor, room):
        _forget_level(room)
    room.camera = room.camera._replace(bounds=bounds)


def _span(first: float, last: float, first_name: str, last_name: str) -> Interval:
    if first == last == 0:
        return None
    if last <= first:
        raise MachineError(f"the camera's `{last_name}` must be greater than its `{first_name}`")
    return first, last


def _camera_snap(actor: Actor) -> None:
    """At the end of this tick, the camera jumps to its target instead of gliding. A pan ends."""
    room = _room(actor)
    room.camera = room.camera._replace(placed=False, pan=None)


def _camera_frame(actor: Actor, margin: float = 48, min_zoom: float = 1) -> None:
    """Join the actors whose middle the camera [follows](camera.md#several-players).

    It zooms out as far as `min_zoom` to keep them `margin` pixels from the view's edges.
    """
    require_drawable(margin)
    room = actor.scene.room
    if not (room.camera.target and room.camera.target.alive):
        _camera_follow(actor, 32.0, 64.0, 0.0, 0.0)
    camera = room.camera
    group = tuple(each for each in dict.fromkeys((*(camera.group or (camera.target,)), actor)) if each)
    room.camera = camera._replace(group=group, framing=Framing(max(margin, 0.0), _zoom_factor(min_zoom)))


def _camera_unframe(actor: Actor) -> None:
    """Leave the actors that the camera frames. A removed actor leaves them by itself."""
    room = actor.scene.room
    if actor in (camera := room.camera).group:
        group = tuple(each for each in camera.group if each is not actor)
        target = next(iter(group), None) if camera.target is actor else camera.target
        room.camera = camera._replace(group=group, target=target)


def _camera_pan(actor: Actor, x: float, y: float, ticks: float = 45, curve: Curve = "in_out_sine") -> None:
    """[Move](camera.md#panning) the view's middle to this point, and hold it there until `camera_return`."""
    require_drawable(x, y)
    _start_pan(actor, (x, y), _timer(actor, ticks, curve))


def _camera_return(actor: Actor, ticks: float = 45, curve: Curve = "in_out_sine") -> None:
    """End a pan: the camera moves back to its target."""
    timer = _timer(actor, ticks, curve)
    if shown_room(actor).camera.pan:
        _start_pan(actor, None, timer)


def _start_pan(actor: Actor, goal: Pair | None, timer: Timer) -> None:
    room = _to_direct(actor)
    camera, start = room.camera, room.camera.middle(actor.sim.assets.view)
    if camera.own or (camera.pan and camera.pan.goal == goal and timer.ticks > 1):
        return  # asked for again, it goes on
    if camera.pan and camera.pan.goal and goal and (timer := camera.pan.timer.restarted(timer)).elapsed:
        start = camera.pan.start
    room.camera = camera._replace(pan=Pan(start, goal, timer))


def _camera_zoom(actor: Actor, factor: float = 1, ticks: float = 30, curve: Curve = "in_out_sine") -> None:
    """[Zoom](camera.md#zooming) the level's view, by a factor from 0.25 to 16. Screens are not zoomed."""
    factor, timer = _zoom_factor(factor), _timer(actor, ticks, curve)
    room = _to_direct(actor)
    zooming = room.camera.zooming
    if not room.camera.own and (zooming.goal != factor or timer.ticks <= 1):
        timer = zooming.timer.restarted(timer)
        start = zooming.start if timer.elapsed else zooming.factor
        room.camera = room.camera._replace(zooming=Zooming(start, factor, timer))


def _timer(actor: Actor, ticks: float, curve: Curve) -> Timer:
    require_drawable(ticks)
    require_choice("curve", curve, Curve)
    return Timer(max(ticks, 1.0), curve, 0.0, actor.sim.now)  # the soonest is the end of this tick


def _zoom_factor(factor: float) -> float:
    if not factor > 0.0:
        raise MachineError(f"a zoom must be above 0, not {spell(factor)}")
    return min(max(factor, MIN_ZOOM), MAX_ZOOM)


def _camera_arrived(actor: Actor) -> bool:
    """Whether the last `camera_pan`, `camera_return` and `camera_zoom` have all run their time."""
    return shown_room(actor).camera.arrived


def _view_left(actor: Actor) -> float:
    """The level's `x` at the view's left edge. A shake does not change it."""
    return _room(actor).camera.left


def _view_top(actor: Actor) -> float:
    """The level's `y` at the view's top edge."""
    return _room(actor).camera.top


def _view_right(actor: Actor) -> float:
    """The level's `x` at the view's right edge."""
    return _room(actor).camera.box(actor.sim.assets.view)[2]


def _view_bottom(actor: Actor) -> float:
    """The level's `y` at the view's bottom edge."""
    return _room(actor).camera.box(actor.sim.assets.view)[3]


def _view_zoom(actor: Actor) -> float:
    """How many pixels of the view show one of the level."""
    return shown_room(actor).camera.zoom


def _to_level_x(actor: Actor, x: float) -> float:
    """The level's `x` under this `x` of the view, such as `pointer_x`."""
    camera = shown_room(actor).camera
    return camera.left + x / camera.zoom


def _to_level_y(actor: Actor, y: float) -> float:
    """The same for `y`."""
    camera = shown_room(actor).camera
    return camera.top + y / camera.zoom


def _to_view_x(actor: Actor, x: float) -> float:
    """Where in the view this `x` of the level is shown."""
    return shown_room(actor).camera.to_view(x, 0.0)[0]


def _to_view_y(actor: Actor, y: float) -> float:
    """The same for `y`."""
    return shown_room(actor).camera.to_view(0.0, y)[1]


def _view_width(actor: Actor) -> float:
    """In the view's own pixels, so a zoom does not change it."""
    return float(actor.sim.assets.view[0])


def _view_height(actor: Actor) -> float:
    """The same for its height."""
    return float(actor.sim.assets.view[1])


def _on_screen(actor: Actor, margin: float = 0) -> bool:
    """Whether this actor's `x`, `y` is in the view, or at most `margin` pixels outside it."""
    camera, (width, height) = actor.scene.room.camera, actor.sim.assets.view
    x, y = getattr(actor, _X, 0.0) - camera.left, getattr(actor, _Y, 0.0) - camera.top
    return -margin <= x <= width / camera.zoom + margin and -margin <= y <= height / camera.zoom + margin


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
    *(declare(each, Role.ACTION) for each in (_camera_pan, _camera_return, _camera_zoom)),
    *(declare(each, Role.ACTION) for each in (_camera_frame, _camera_unframe, _particles)),
    *(declare(each, Role.TRIGGER, bare=True) for each in (_view_left, _view_top, _view_width, _view_height)),
    *(
        declare(each, Role.TRIGGER, bare=True)
        for each in (_view_right, _view_bottom, _view_zoom, _camera_arrived)
    ),
    *(declare(each, Role.TRIGGER) for each in (_on_screen, _to_level_x, _to_level_y, _to_view_x, _to_view_y)),
)
