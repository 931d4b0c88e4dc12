"""3,000 bullets that fly from a gun until they meet the ground or the hero, written in four usual ways."""

from __future__ import annotations

import statistics
import time
from collections.abc import Iterator
from dataclasses import replace
from math import inf
from pathlib import Path
from unittest.mock import patch

import cavort
from benchmarks.measuring import Row
from benchmarks.platformer import DEMO, VIEW, scene
from cavort.kits.platformer import step as platformer_step
from cavort.kits.topdown import step as topdown_step
from cavort.project.loading import vocabulary
from cavort.project.machine_files import read_program
from cavort.runtime.library import Assets, Library, SpawnPoint

BULLETS, WARM_UP, ROUNDS = 3000, 300, 6
KINDS = {
    "stopped": "stopped by the ground, with `touch`",
    "ghostly": "ghosts that ask `solid_at`",
    "hurting": "with `contact_damage`",
    "rolling": "of the `topdown` kit",
}


def world_of(kind: str) -> cavort.World:
    level = scene(1)
    gun = SpawnPoint("gun", "gun", {"x": 320.0, "y": 130.0, "wanted": float(BULLETS), "kind": kind}, {})
    hero = SpawnPoint("hero", "target" if kind == "rolling" else "hero", {"x": 200.0, "y": 200.0}, {})
    assets = Assets(VIEW, sheets=DEMO.sheets, game_levels={"scene": replace(level, spawn_points=(hero, gun))})
    library = Library(read_program([Path(__file__).with_suffix(".fsm")], vocabulary()), assets)
    world = cavort.World()
    world.spawn(library.machines["main"])
    for _ in range(WARM_UP):
        world.step()
    return world


def ticks_of(world: cavort.World, count: int) -> list[float]:
    times = []
    for _ in range(count):
        start = time.perf_counter()
        world.step()
        times.append(time.perf_counter() - start)
    return times


def measure() -> Iterator[Row]:
    """The baseline is the same world, by turns, with every body taking the kit's general way."""
    for kind, title in KINDS.items():
        world, quick, general = world_of(kind), [], []
        for _ in range(ROUNDS):
            quick += ticks_of(world, 30)
            with patch.object(platformer_step, "MANY", inf), patch.object(topdown_step, "MANY", inf):
                general += ticks_of(world, 4)
        assert world["hits"] and len(world.actors) > 0.95 * BULLETS
        tick = statistics.median(quick)
        detail = f"median; {tick / statistics.median(general):.2f}x the general way"
        yield Row(f"3,000 bullets, {title}", detail, tick * 1e3, " ms", at_most=8)
