"""The debug overlay: the ground's lines, and each actor's boxes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cavort.kits.collision.debug_draw import body_frame, frame, ground
from cavort.kits.topdown.body import Walker
from cavort.runtime.draw_commands import Shape

_COLORS = {"hit": (255, 70, 70, 255), "hurt": (90, 130, 255, 255)}


def debug_shapes(bodies: Sequence[Walker]) -> Iterator[Shape]:
    yield from ground(bodies)
    for body in bodies:
        yield from body_frame(body)
        for name, color in _COLORS.items():
            for box in body.context.frame_boxes(body, name):
                yield from frame(box, color)
