"""Paint a rope, at whatever angles it runs, with its walking surface on the line."""

from itertools import pairwise
from math import dist

import numpy as np

from artwork.pixels import Picture, Point, blank, stamp
from artwork.terrain import TILE
from artwork.worlds.plan import Rope
from artwork.worlds.world import Span

# Room around the line for rails and posts.
MARGIN = 20
# A steeper stretch is painted in rows, since columns would leave it threadbare.
STEEPEST = 1.3


def crossed(rope: Rope) -> set[Point]:
    """The cells that a rope runs through."""
    return {
        (int(x // TILE), int(y // TILE))
        for start, end in pairwise(rope.points)
        for x, y in np.linspace(start, end, int(dist(start, end)) + 2)
    }


def painted(rope: Rope, span: Span) -> tuple[Picture, Point]:
    """The picture, and where in the level its top left goes."""
    points = np.rint(rope.points).astype(int)
    corner = points.min(axis=0) - MARGIN
    points -= corner
    canvas = blank(*(points.max(axis=0) + MARGIN))
    deck = np.vstack([span.strip[:-2], span.beam]) if rope.kind == "solid" else span.strip
    for start, end in pairwise(points.tolist()):
        view, strip, surface = canvas, deck, span.surface
        if abs(end[1] - start[1]) > STEEPEST * abs(end[0] - start[0]):
            view, strip, surface = canvas.T, strip[surface:], 0
            if (end[1] - start[1]) * (end[0] - start[0]) > 0:
                strip, surface = strip[::-1], len(strip) - 1
            start, end = start[::-1], end[::-1]
        (left, first), (right, last) = sorted((start, end))
        for x in range(left, right):
            y = round(first + (last - first) * (x + 0.5 - left) / (right - left) - 0.01)
            stamp(view, strip[:, [x % strip.shape[1]]], x, y - surface)
    for x, y in points[[0, -1]]:
        stamp(canvas, span.post, x - span.post.shape[1] // 2, y - span.post_surface)
    return canvas, (int(corner[0]), int(corner[1]))
