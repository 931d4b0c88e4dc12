"""Emberwick's rooms: one LDtk project with its tilesets and backdrops, and the title's picture."""

from pathlib import Path

from artwork.adventure.world.plans import ROOMS
from artwork.adventure.world.project import Project
from artwork.adventure.world.scene import Scene


def write(game: Path) -> None:
    Project([Scene(room) for room in ROOMS]).write(game / "levels" / "world.ldtk")
