"""Emberwick's rooms: one LDtk project with its tilesets and backdrops, and the title's picture."""

from pathlib import Path

from artwork.adventure.world import hollow, plans, ruins, shop, title, village, wood
from artwork.adventure.world.project import Project
from artwork.adventure.world.scene import Scene

# Each room, and what draws its scenery. The first is where the game starts.
ROOMS = [
    (plans.HARBOUR, village.harbour),
    (plans.CHANDLERY, shop.chandlery),
    (plans.WOODS, wood.woods),
    (plans.CANOPY, wood.canopy),
    (plans.NEST, wood.nest),
    (plans.AQUEDUCT, ruins.aqueduct),
    (plans.BELFRY, ruins.belfry),
    (plans.FORGE, ruins.forge),
    (plans.WELL, hollow.well),
    (plans.HOLLOW, hollow.hollow),
    (plans.GROTTO, hollow.grotto),
    (plans.THRONE, hollow.throne),
]


def write(game: Path) -> None:
    scenes = []
    for room, dress in ROOMS:
        scenes.append(Scene(room))
        dress(scenes[-1])
    Project(scenes).write(game / "levels" / "world.ldtk")
    title.write(game / "art")
