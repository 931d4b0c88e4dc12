"""Write a world's tileset and backdrops, and maps that use them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

import numpy as np

from artwork.terrain import TILE
from artwork.tiled import Cells, Map, Value
from artwork.worlds.decorate import decorate
from artwork.worlds.haze import save
from artwork.worlds.kit import Kit
from artwork.worlds.plan import SLOPES, Plan, Rope, Thing
from artwork.worlds.ropes import painted
from artwork.worlds.world import VIEW

PICTURES = "art/tiles"


def write_tiles(game: Path, kit: Kit) -> None:
    """Write a world's tileset and backdrops."""
    save(kit.tileset.picture(), kit.world, game / PICTURES / f"{kit.name}.png")
    kit.tileset.write(game / "levels" / f"{kit.name}.tsx", f"../{PICTURES}/{kit.name}.png")
    for title, backdrop in kit.world.backdrops.items():
        save(backdrop.picture, kit.world, game / PICTURES / f"{kit.name}_{title}.png")


def _is_drowned(plan: Plan, x: int, y: int) -> bool:
    """Nothing grows on a pool's bed or in its corners."""
    left, above, right = (plan.at(x + dx, y - 1) for dx in (-1, 0, 1))
    return above == "~" or (above == "#" and "~" in (left, right))


def _tile(plan: Plan, kit: Kit, x: int, y: int, dice: Random) -> int:
    match plan.at(x, y):
        case "#" if _is_drowned(plan, x, y):
            return kit.beds[plan.ground_shape(x, y)]
        case "#":
            return kit.ground(plan.ground_shape(x, y), dice)
        case "B":
            return kit.blocks[0] if plan.at(x, y - 1) in "B#" else dice.choice(kit.blocks)
        case "=":
            return kit.platforms[plan.at(x - 1, y) not in "=H", plan.at(x + 1, y) not in "=H"]
        case "H":
            return kit.ladder
        case "^":
            return kit.spikes
        case "~":
            return dice.choice(kit.depths if plan.at(x, y - 1) in "~#B" else kit.surfaces)
    return 0


def _structure(plan: Plan, kit: Kit, dice: Random) -> dict[str, Cells]:
    """Only the layer `ground` collides."""
    wall, ground, trim = np.zeros((3, plan.height, plan.width), int)
    for x, y in plan.cells():
        mark = plan.at(x, y)
        if mark in SLOPES:
            uphill = 1 if SLOPES[mark][0] > SLOPES[mark][1] else -1
            ground[y, x], spill = kit.slopes[mark, not plan.meets_ground(x, y, uphill, 0)]
            if plan.at(x, y + 1) == "#":
                trim[y + 1, x] = spill
        else:
            ground[y, x] = _tile(plan, kit, x, y, dice)
        if (x, y) in plan.walls:
            wall[y, x] = kit.walls[plan.wall_shape(x, y)][y % 2][x % 2]
    return {"wall": wall, "ground": ground, "trim": trim}


def write_level(
    game: Path,
    name: str,
    kit: Kit,
    plan: str,
    legend: Mapping[str, Thing],
    lines: Sequence[Rope] = (),
    *,
    properties: Mapping[str, Value] | None = None,
) -> None:
    """Write levels/NAME.tmx and a picture of each rope. The map needs the files that `write_tiles` makes."""
    grid, dice = Plan(name, plan, legend), Random(name)
    layers = _structure(grid, kit, dice) | decorate(grid, kit, lines, dice)
    # The horizon belongs to the level's bottom screen, and sinks as the view climbs.
    bottom_screen = max(grid.height * TILE - VIEW[1], 0)
    level = Map(grid.width, grid.height, f"{kit.name}.tsx", (VIEW[0] // 2, bottom_screen + VIEW[1] // 2))
    if properties:
        level.set_properties(properties)
    for title, backdrop in kit.world.backdrops.items():
        height, width = backdrop.picture.shape
        image = f"../{PICTURES}/{kit.name}_{title}.png"
        level.add_backdrop(title, image, (width, height), bottom_screen + backdrop.top, backdrop.parallax)
    for title in ("wall", "scenery", "light", "details"):
        level.add_tiles(title, layers[title])
    for stale in (game / PICTURES).glob(f"{name}_rope_*.png"):
        stale.unlink()
    for number, rope in enumerate(lines, 1):
        picture, place = painted(rope, kit.world.span)
        image = f"{PICTURES}/{name}_rope_{number}.png"
        save(picture, kit.world, game / image)
        level.add_image(f"rope {number}", f"../{image}", (picture.shape[1], picture.shape[0]), place)
    for title in ("ground", "trim"):
        level.add_tiles(title, layers[title])
    actors = level.add_objects("actors")
    for x, y in grid.cells():
        if thing := legend.get(grid.at(x, y)):
            place = (x * TILE + TILE // 2 + thing.offset[0], (y + 1) * TILE + thing.offset[1])
            level.add_point(actors, thing.machine, place, thing.properties)
    for rope in lines:
        level.add_polyline(actors, rope.kind, rope.points)
    level.add_tiles("front", layers["front"])
    level.write(game / "levels" / f"{name}.tmx")
