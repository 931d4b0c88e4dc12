"""Scatter a world's decoration wherever it fits, clear of what the player must read."""

from collections.abc import Sequence
from random import Random

import numpy as np

from artwork.pixels import Point
from artwork.tiled import Cells
from artwork.worlds.kit import Kit
from artwork.worlds.plan import Plan, Rope
from artwork.worlds.ropes import crossed
from artwork.worlds.world import Decor

# Two of a kind may be near in columns if they are this many rows apart.
STOREY = 5


def _fits(plan: Plan, decor: Decor, cells: list[Point], *, large: bool) -> bool:
    (left, top), (right, bottom) = cells[0], cells[-1]
    # Only large pieces are plainly scenery, so only they may stand behind things.
    if not all(
        plan.holds(x, y) and (plan.is_open(x, y) if large else plan.at(x, y) in ".:") for x, y in cells
    ):
        return False
    if decor.place == "wall":
        footed = any(plan.at(left, bottom + drop) in "#B=" for drop in (2, 3))
        inside = all(cell in plan.walls and all(plan.wall_shape(*cell)) for cell in cells)
        return inside and plan.is_open(left, bottom + 1) and (large or footed)
    if decor.outdoors and any(cell in plan.walls for cell in cells):
        return False
    if decor.place == "air":
        return True
    if decor.place == "ceiling":
        return all(plan.at(x, top - 1) == "#" and plan.is_open(x, bottom + 1) for x in range(left, right + 1))
    inset = (right - left) // 3 if decor.outdoors else 0
    return all(plan.at(x, bottom + 1) == "#" for x in range(left + inset, right + 1 - inset))


def _pool_light(plan: Plan, kit: Kit) -> Cells:
    """The start of the light layer, with a border one cell wide."""
    light = np.zeros((plan.height + 2, plan.width + 2), int)
    for x, y in plan.cells():
        if kit.world.liquid_glows and plan.at(x, y) == "~" and plan.at(x, y - 1) not in "~#B":
            light[y : y + 2, x + 1] = kit.sheen
    return light


def decorate(plan: Plan, kit: Kit, ropes: Sequence[Rope], dice: Random) -> dict[str, Cells]:
    scenery, details, front = np.zeros((3, plan.height, plan.width), int)
    light = _pool_light(plan, kit)
    taken = {cell for rope in ropes for cell in crossed(rope)}
    # Cells of large pieces, in front of which a plant or a stone may still stand.
    backed: set[Point] = set()
    spots = [spot for spot in plan.cells() if plan.at(*spot) != "#"]
    for decor, piece in kit.decor:
        rows, columns = piece.shape
        large = piece.size > 3
        in_front = decor.place == "floor" and piece.size == 1
        placed: list[Point] = []
        for left, top in dice.sample(spots, round(len(spots) * decor.chance)):
            cells = [(left + x, top + y) for y in range(rows) for x in range(columns)]
            lit = light[top + rows - 1 :, left + columns // 2 :][:3, :3]
            if (
                taken.isdisjoint(cells)
                and (in_front or backed.isdisjoint(cells))
                and _fits(plan, decor, cells, large=large)
                and not (decor.glow and lit.any())
                and all(abs(left - x) >= decor.apart or abs(top - y) >= STOREY for x, y in placed)
            ):
                placed.append((left, top))
                (backed if large else taken).update(cells)
                (scenery if large else details)[top : top + rows, left : left + columns] = piece
                if decor.glow:
                    lit[:] = kit.glows[decor.glow]
    for x, y in spots:
        if kit.tufts and plan.is_open(x, y) and plan.at(x, y + 1) == "#" and dice.random() < 0.6:
            front[y, x] = dice.choice(kit.tufts)
    return {"scenery": scenery, "light": light[1:-1, 1:-1], "details": details, "front": front}
