"""The debug overlay: the ground's lines, and each actor's box."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cavort.kits.collision.debug_draw import body_frame, ground
from cavort.kits.topdown.body import Walker
from cavort.runtime.draw_commands import Shape


def debug_shapes(bodies: Sequence[Walker]) -> Iterator[Shape]:
    yield from ground(bodies)
    for body in bodies:
        yield from body_frame(body)
