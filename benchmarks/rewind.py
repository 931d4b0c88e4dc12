"""What keeping a run's past costs, and how soon any tick of it is reached."""

from __future__ import annotations

import gc
import random
import sys
import time
from collections.abc import Callable, Iterator

from benchmarks.measuring import Row, fastest
from cavort.formats.input_script.parser import Script, read_script
from cavort.project.game_ref import GameRef
from cavort.project.templates import GAMES
from cavort.session.renderer import Renderer
from cavort.session.rewind import INTERVAL, RECENT, RewindBuffer
from cavort.session.script_player import TickInput
from cavort.session.session import Session

FRAMES, HOUR = 600, 216_000


def longest_script(demo: str) -> Script:
    return max(map(read_script, (GAMES / demo / "tests").glob("*.inputs")), key=lambda each: each.length)


def frames(rewinds: bool) -> Callable[[], Callable[[], object]]:
    game, script = GameRef(demo="platformer").open(), longest_script("platformer")

    def set_up() -> Callable[[], object]:
        session = Session(game, script)
        rewind_buffer, view = RewindBuffer(session), Renderer(session)
        timeline_step = rewind_buffer.step if rewinds else lambda: session.advance(session.next_input())
        for _ in range(RECENT + FRAMES * 2):  # by then, each new snapshot costs an old one
            timeline_step()
        view.draw()
        return lambda: [(timeline_step(), view.draw()) for _ in range(FRAMES)]

    return set_up


def slowest_seek(demo: str, ticks: int, outlasts: bool = False) -> tuple[float, int]:
    """Seconds, backward to ticks that lie as far from a snapshot as can be; and the run's length.

    Unless it `outlasts` its script, the run ends with that.
    """
    rewind_buffer = RewindBuffer(Session(GameRef(demo=demo).open(), longest_script(demo)))
    for _ in range(end := ticks if outlasts else min(ticks, rewind_buffer.end)):
        rewind_buffer.step()
    spent = []
    for tick in range(end - end % INTERVAL - 1, max(end - RECENT, 0), -8 * INTERVAL):
        tries = []
        for _ in range(2):
            rewind_buffer.seek(tick + 1)
            start = time.perf_counter()
            rewind_buffer.seek(tick)
            tries.append(time.perf_counter() - start)
        spent.append(min(tries))
    return max(spent), end


def an_hour() -> float:
    """Bytes that a timeline holds after an hour of random buttons and a mouse that never rests."""
    rewind_buffer, dice = RewindBuffer(Session(GameRef(demo="platformer").open())), random.Random(1)
    buttons = frozenset[str]()
    for tick in range(HOUR):
        if tick % 20 == 0:
            buttons = frozenset(each for each in ("right", "jump", "confirm") if dice.random() < 0.5)
        rewind_buffer.step(TickInput(buttons, {"pointer_x": -1.0 - tick % 300, "pointer_y": -1.0}))
    return held_by(rewind_buffer)


def held_by(timeline: RewindBuffer) -> float:
    """All that it can reach and a fresh one of the same session cannot."""
    shared = reach(RewindBuffer(timeline.session), set())
    return float(sum(map(sys.getsizeof, reach(timeline, set(shared)).values())))


def reach(root: object, known: set[int]) -> dict[int, object]:
    found: dict[int, object] = {}
    waiting = [root]
    while waiting:
        if id(each := waiting.pop()) not in known and id(each) not in found:
            found[id(each)] = each
            waiting += gc.get_referents(each)
    return found


def measure() -> Iterator[Row]:
    kept, plain = fastest(frames(True), frames(False), rounds=5)
    yield Row(
        "a platformer frame with history / without",
        f"{plain / FRAMES * 1e3:.2f} ms",
        kept / plain,
        at_most=1.15,
    )
    for demo in ("platformer", "fighter", "patrol"):
        yield Row(
            "the slowest seek in the last minute", demo, slowest_seek(demo, 5000)[0] * 1e3, " ms", at_most=100
        )
    seconds, ticks = slowest_seek("archer", RECENT)
    yield Row("the same with Box2D", f"archer, {ticks:,} ticks", seconds * 1e3, " ms")
    yield Row("the same with 100,000 guards", "crowd", slowest_seek("crowd", RECENT, True)[0] * 1e3, " ms")
    yield Row("the history of an hour", "platformer", an_hour() / 1e6, " MB", at_most=150)
