"""3,000 bullets that fly from a gun until they meet the ground or the hero, written in four usual ways."""

from __future__ import annotations

import statistics
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import cavort
from benchmarks.measuring import Row
from benchmarks.platformer import DEMO, VIEW, scene
from cavort.project.loading import vocabulary
from cavort.project.machine_files import read_program
from cavort.runtime.library import Assets, Library, SpawnPoint

BULLETS, WARM_UP, TICKS = 3000, 300, 300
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


def measure() -> Iterator[Row]:
    for kind, title in KINDS.items():
        world, times = world_of(kind), []
        newest = world.actors[-1].id
        for _ in range(TICKS):
            start = time.perf_counter()
            world.step()
            times.append(time.perf_counter() - start)
        assert world["hits"] and len(world.actors) > 0.95 * BULLETS
        detail = f"median; {(world.actors[-1].id - newest) / TICKS:.0f} replaced a tick"
        yield Row(f"3,000 bullets, {title}", detail, statistics.median(times) * 1e3, " ms", at_most=8)
