"""Ground tiles of any rock: the 47 ways to meet neighbours, and slopes."""

from itertools import product

import numpy as np

from artwork.pixels import Mask, Picture, blank, grown, paint, recolour, shifted, stamp
from artwork.terrain import AROUND, TILE, Shape
from artwork.worlds.plan import SLOPES
from artwork.worlds.world import Rock

MIDDLE = slice(TILE, 2 * TILE)


def _body(rock: Rock, land: Mask) -> Picture:
    """Three tiles square, with stones wherever air is near."""
    canvas, air = np.tile(rock.deep, (3, 3)), np.argwhere(~land)
    for (stone, x, y), left, top in product(rock.stones, (0, TILE, 2 * TILE), (0, TILE, 2 * TILE)):
        rows, columns = np.nonzero(stone)
        centre = (top + y + rows.max() / 2, left + x + columns.max() / 2)
        if len(air) and np.abs(air - centre).max(axis=1).min() <= rock.reach:
            stamp(canvas, stone, left + x, top + y)
    return canvas


def _land(shape: Shape) -> Mask:
    cells = np.ones((3, 3), bool)
    for filled, (x, y) in zip(shape, AROUND, strict=True):
        cells[y + 1, x + 1] = filled
    land = cells.repeat(TILE, 0).repeat(TILE, 1)
    for corner in (1, 3, 5, 7):
        if not shape[corner - 1] and not shape[(corner + 1) % 8]:
            x, y = AROUND[corner]
            view, size = land[MIDDLE, MIDDLE][::-y, ::-x], 3 if y > 0 else 1
            view[np.indices(view.shape).sum(axis=0) < size] = False
    return land


def flat(rock: Rock, shape: Shape, cap: Picture | None) -> Picture:
    land = _land(shape)
    canvas = _body(rock, land)
    underside = land & ~shifted(land, 0, -4)
    canvas[underside] = recolour(canvas, *rock.shading)[underside]
    if cap is not None and not shape[0]:
        stamp(canvas, cap, TILE, TILE)
    elif cap is not None:
        # The floor below a step runs a little way into the step's foot.
        ys, xs = np.indices(cap.shape)
        tip = np.where((xs < 3) & (xs < ys + 1) & (ys < 7 - xs), cap, 0).astype(np.uint8)
        for side, corner, flip in ((6, 7, 1), (2, 1, -1)):
            if shape[side] and not shape[corner]:
                stamp(canvas, tip[:, ::flip], TILE, TILE)
    rim = land & grown(~land)
    if cap is not None:
        rim[TILE] &= shape[0]
    paint(canvas, rim, "k")
    paint(canvas, ~land, ".")
    return canvas[MIDDLE, MIDDLE]


def weathered(rock: Rock, shape: Shape, patch: Picture) -> Picture:
    """A cliff's tile with a patch just inside its outline."""
    tile = flat(rock, shape, rock.caps[0])
    stamp(tile[:, ::-1] if shape[6] else tile, patch, 1, 0)
    return tile


def slope(rock: Rock, mark: str, *, cliff: bool) -> tuple[Picture, Picture]:
    """The slope's tile, and the part of its cap that spills over the tile below.

    A `cliff` has nothing beside its high edge.
    """
    left, right = SLOPES[mark]
    ys, xs = np.indices((3 * TILE, 3 * TILE))
    surface = np.floor(TILE + left + (right - left) * (xs - TILE + 0.5) / TILE).astype(int)
    land = ys >= surface
    if cliff:
        land &= (xs < 2 * TILE) if right < left else (xs >= TILE)
    canvas, cap = _body(rock, land), blank(3 * TILE, 3 * TILE)
    for x in range(TILE):
        stamp(cap, rock.caps[0][:, x : x + 1], TILE + x, int(surface[0, TILE + x]))
    stamp(canvas, cap, 0, 0)
    paint(canvas, land & grown(~land) & (ys > surface), "k")
    paint(canvas, ~land, ".")
    spill = np.where((cap > 0) | (canvas != np.tile(rock.deep, (3, 3))), canvas, 0).astype(np.uint8)
    # The tile below keeps its own underside.
    spill[-1] = 0
    return canvas[MIDDLE, MIDDLE], spill[2 * TILE :, MIDDLE]
