"""M.U.G.E.N characters against themselves, beside a match of the bundled fighters.

MUGEN_CHARS lists folders of characters, as PATH lists programs; MUGEN_STAGE names the stage.
"""

from __future__ import annotations

import os
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.measuring import Row, fastest
from cavort.kits.fight.tools.match_setup import open_match
from cavort.session.renderer import Renderer
from cavort.session.session import Session

TICKS = 3000
SAMPLES = Path(__file__).resolve().parents[2] / "shared" / "samples" / "mugen"


def characters() -> list[Path]:
    folders = map(Path, os.environ.get("MUGEN_CHARS", str(SAMPLES / "chars")).split(os.pathsep))
    return [each for folder in folders for each in sorted(folder.glob("*")) if each.is_dir()]


def session(first: str, second: str, stage: str | None = None) -> Session:
    return Session(open_match(first, second, stage, (8, 8), skip_intro=True), seed=1)


def replay(first: str, second: str) -> Callable[[], Callable[[], object]]:
    world = session(first, second).world
    beginning = world.snapshot()

    def set_up() -> Callable[[], object]:
        world.restore(beginning)
        return lambda: [world.step() for _ in range(TICKS)]

    return set_up


def frames(character: Path) -> list[float]:
    """The seconds that each frame took. The first includes loading."""
    spent, start = [], time.perf_counter()
    playing = session(str(character), str(character), os.environ.get("MUGEN_STAGE"))
    view = Renderer(playing)
    for _ in range(TICKS):
        playing.world.step()
        view.draw()
        spent.append(-start + (start := time.perf_counter()))
    return spent


def measure() -> Iterator[Row]:
    if not (found := characters()):
        yield Row("M.U.G.E.N characters found", "set MUGEN_CHARS", 0, "")
        return
    baseline, ticks, ratios, loads, slow = replay("sable", "tor"), {}, {}, {}, {}
    for each in found:
        loads[each.name], *rest = frames(each)
        slow[each.name] = statistics.quantiles(rest, n=100)[-1]
        tick, plain = fastest(replay(str(each), str(each)), baseline, rounds=3)
        ticks[each.name], ratios[each.name] = tick / TICKS * 1e6, tick / plain
    if "kfm" in ticks:
        yield Row("a tick of Kung Fu Man", f"{ratios['kfm']:.1f}x ours", ticks["kfm"], " us", at_most=200)
    detail = f"of {len(found)}; {statistics.median(ratios.values()):.1f}x ours"
    yield Row("a tick of the median character", detail, statistics.median(ticks.values()), " us", at_most=600)
    worst = max(ticks, key=ticks.__getitem__)
    yield Row("a tick of the slowest", f"{worst}; {ratios[worst]:.1f}x ours", ticks[worst], " us")
    worst = max(slow, key=slow.__getitem__)
    yield Row("a frame, worst 99th percentile", worst, slow[worst] * 1e3, " ms", at_most=16.7)
    worst = max(loads, key=loads.__getitem__)
    yield Row("the longest load, to a first frame", worst, loads[worst], " s", at_most=2)
