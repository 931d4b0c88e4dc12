"""500 awake boxes, churned in a bin: a whole tick against Box2D's step alone, and what rewinding costs."""

from __future__ import annotations

import random
import statistics
import time
from collections.abc import Iterator

import cavort
from benchmarks.measuring import Row, machines
from cavort.kits.rigid.journal import Journal

BOXES, TICKS = 500, 300
MACHINES = """
machine box uses rigid:
    pass
machine wall uses rigid:
    var body = "static"
machine paddle uses rigid:
    var body = "kinematic", spin = 40, width = 380, height = 12, hits = 0
    on contact: hits += 1
"""


def churn(listening: bool) -> cavort.World:
    cast = machines(MACHINES if listening else MACHINES.replace("on contact: hits += 1", ""))
    world, dice = cavort.World(), random.Random(1)
    for x, y, width, height in ((0, 220, 460, 20), (-220, -200, 20, 860), (220, -200, 20, 860)):
        world.spawn(cast["wall"], x=x, y=y, width=width, height=height)
    world.spawn(cast["paddle"])
    for n in range(BOXES):
        world.spawn(
            cast["box"], x=n % 20 * 19 - 180 + dice.random(), y=-20 - n // 20 * 18, width=12, height=12
        )
    for _ in range(240):
        world.step()
    return world


def measure() -> Iterator[Row]:
    for listening, title in ((False, "nobody listens"), (True, "with contact events")):
        world, twin = churn(listening), churn(False)
        bare = twin.sim.scenes.root.states[Journal].live.physics
        ticks, steps = [], []
        for _ in range(TICKS):
            start = time.perf_counter()
            world.step()
            middle = time.perf_counter()
            bare.world.Step(1 / 60, 8, 3)
            ticks.append(middle - start)
            steps.append(time.perf_counter() - middle)
        assert sum(each.body.awake for each in bare.bodies.values()) > BOXES, "all must be awake"
        tick, step = statistics.median(ticks), statistics.median(steps)
        yield Row(f"500 bodies, {title}", f"the bare step {step * 1e3:.2f} ms", tick * 1e3, " ms", at_most=8)
        yield Row("the same / the bare step", "", tick / step, at_most=3)
    saved = world.snapshot()
    world.step()
    start = time.perf_counter()
    world.restore(saved)
    world.checksum()
    took = time.perf_counter() - start
    yield Row("rewinding / stepping there", f"{took:.2f} s for {world.tick} ticks", took / world.tick / tick)
