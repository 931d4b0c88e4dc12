"""The debug overlay: the level's edges, bodies by their type, and joints."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from cavort.kits.rigid.body import Body, form_of
from cavort.kits.rigid.ground import edges_of
from cavort.kits.rigid.senses import live_for
from cavort.runtime.draw_commands import Line, Shape

_COLORS = {"static": (80, 200, 255, 255), "kinematic": (255, 200, 60, 255), "dynamic": (99, 255, 120, 255)}
_SENSOR, _JOINT = (255, 255, 255, 130), (255, 120, 255, 255)
# It starts at the centre, so that a circle shows how it is turned.
_CIRCLE = [(0.0, 0.0), *((math.cos(math.tau * n / 16), math.sin(math.tau * n / 16)) for n in range(17))]


def debug_shapes(bodies: Sequence[Body]) -> Iterator[Shape]:
    game_level = bodies[0].scene.room.game_level
    for edge in edges_of(game_level.level) if game_level else ():
        yield Line(*edge.start, *edge.end, _COLORS["static"])
    for body in bodies:
        if (live := live_for(body)) and (made := body.made_as):
            form, scale = form_of(made.shape, made.width, made.height, made.outline, live.scale), live.scale
            cos, sin = (each(math.radians(body.v_angle)) * scale for each in (math.cos, math.sin))
            paths = [[*piece, piece[0]] for piece in form.pieces]
            for path in paths or [[(x * form.radius, y * form.radius) for x, y in _CIRCLE]]:
                points = [(body.v_x + x * cos - y * sin, body.v_y + x * sin + y * cos) for x, y in path]
                color = _SENSOR if made.sensor else _COLORS[made.body]
                yield from (Line(*start, *end, color) for start, end in pairwise(points))
            for x, y in live.physics.anchors(body):
                yield Line(body.v_x, body.v_y, x * scale, y * scale, _JOINT)
                yield Line(x * scale - 2, y * scale, x * scale + 2, y * scale, _JOINT)
