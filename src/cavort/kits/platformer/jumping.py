"""How a jump feels: its height and time, its lighter apex, coyote time, walls, and steering."""

from __future__ import annotations

from collections.abc import Iterator
from math import copysign

from cavort.kits.platformer.body import LONG_AGO, Body
from cavort.model.maths import MachineError
from cavort.model.portable_math import total
from cavort.runtime.faults import ActorError

# A rise longer than this is a slip in the numbers, not a jump.
MAX_RISE_TICKS = 10_000


def apply_gravity(body: Body, vy: float, jumping: bool) -> float:
    """`vy` after one tick of gravity."""
    gravity = body.v_gravity
    if jumping:
        light = gravity * body.v_apex_gravity
        if abs(vy + light) < light * body.v_apex_ticks:
            gravity = light
    most = body.v_max_fall
    return vy + gravity if vy + gravity <= most else max(most, vy) if gravity > 0.0 else vy + gravity


def _rise_backward(body: Body, gravity: float, last_share: float) -> Iterator[float]:
    """A jump's speeds from its apex back to the ground. The last is a share of one tick's gravity."""
    light = gravity * body.v_apex_gravity
    speed = light * last_share
    for _ in range(MAX_RISE_TICKS):
        yield speed
        speed += light if speed < light * body.v_apex_ticks else gravity


def set_gravity(body: Body) -> None:
    """Make a jump of `jump_height` take `jump_ticks`. Height is in step with gravity, so one try does."""
    if not (1 <= body.v_jump_ticks < MAX_RISE_TICKS and body.v_jump_height > 0 < body.v_apex_gravity):
        raise ActorError(
            body, "`jump_ticks` must be at least 1, and `jump_height` and `apex_gravity` above 0"
        )
    speeds = _rise_backward(body, 1.0, 0.5)
    body.v_gravity = body.v_jump_height / total(next(speeds) for _ in range(int(body.v_jump_ticks)))


def launch_speed(body: Body, height: float) -> float:
    """The speed from which the body rises just so high, tick by tick."""
    gravity = body.v_gravity
    if not (gravity > 0.0 and body.v_apex_gravity > 0.0 and height > 0.0):
        raise MachineError("a jump needs a height, `gravity` and `apex_gravity` above 0")
    low, high = _rise_backward(body, gravity, 1e-9), _rise_backward(body, gravity, 1.0 - 1e-9)
    least = most = 0.0
    for slow, fast in zip(low, high, strict=True):
        least, most = least + slow, most + fast
        if most >= height:
            share = max((height - least) / (most - least), 0.0)
            before_slow, before_fast = next(low, slow), next(high, fast)
            return round(before_slow + (before_fast - before_slow) * share, 6)
    raise MachineError(f"this jump would rise for more than {MAX_RISE_TICKS:,} ticks")


def jump(body: Body, height: float = 0) -> None:
    """Leave the ground, to rise `height` pixels: by default, `jump_height`."""
    body.v_vy = -launch_speed(body, height or body.v_jump_height)
    body.jumping, body.air_ticks = True, LONG_AGO
    body.take_off = (body.v_x, body.v_y, body.v_vx, body.v_vy)


def cut_jump(body: Body) -> None:
    """End a jump early, as when the button is let go: a rising `vy` is multiplied by `jump_cut`."""
    if body.v_vy < 0.0:
        body.v_vy *= body.v_jump_cut
    body.jumping = False


def can_jump(body: Body) -> bool:
    """On the floor, or within `coyote_ticks` of having walked off it."""
    return body.v_floor or body.air_ticks <= body.v_coyote_ticks


def steer(body: Body, speed: float, acceleration: float = 1000) -> None:
    """Move `vx` toward `speed` by at most `acceleration`. It does nothing just after a wall jump."""
    if not body.steer_lock:
        change = speed - body.v_vx
        body.v_vx = speed if abs(change) <= acceleration else body.v_vx + copysign(acceleration, change)


def wall_slide(body: Body) -> None:
    """For a `tick` block: fall no faster than `wall_slide_speed` on this tick."""
    body.jumping = False
    body.v_vy = min(body.v_vy, body.v_wall_slide_speed - body.v_gravity)


def wall_jump(body: Body, height: float = 0) -> None:
    """Jump away from the wall, or else backward, at `wall_jump_speed`. `steer` then rests for a while."""
    away = float(body.v_wall_left - body.v_wall_right) or -body.v_facing
    body.v_vx, body.v_facing = away * body.v_wall_jump_speed, away
    body.steer_lock = max(body.v_wall_jump_ticks // 1.0, 0.0)
    jump(body, height)
