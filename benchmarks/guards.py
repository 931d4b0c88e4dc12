"""The four-state guard: compiled, hand-written, and with the `transitions` package."""

from __future__ import annotations

import math
import random
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import transitions

import cavort
from benchmarks.measuring import Row, fastest

GUARDS, TICKS = 1000, 200
IDLE, SEARCHING, ATTACKING, DYING = range(4)
NAMES = ("idle", "searching", "attacking", "dying")
GUARD = cavort.load(Path(__file__).with_suffix(".fsm"))

Outcome = list[tuple[str, float, float]]
Run = Callable[[], Callable[[], Outcome]]


def starts(count: int) -> Iterator[dict[str, float]]:
    dice = random.Random(1)
    for _ in range(count):
        angle = dice.uniform(0, math.tau)
        place = {"x": dice.uniform(-120, 120), "y": dice.uniform(-120, 120)}
        yield {
            **place,
            "heading_x": math.cos(angle),
            "heading_y": math.sin(angle),
            "life": dice.uniform(50, 600),
        }


def player_path() -> list[tuple[float, float]]:
    return [(80 * math.cos(tick / 40), 80 * math.sin(tick / 40)) for tick in range(TICKS)]


def compiled(count: int = GUARDS) -> Run:
    world, path = cavort.World(), player_path()
    guards = [world.spawn(GUARD, **values) for values in starts(count)]

    def run() -> Callable[[], Outcome]:
        for world["player_x"], world["player_y"] in path:
            world.step()
        return lambda: [(each.state, each["x"], each["y"]) for each in guards]

    return run


class Guard:
    __slots__ = ("age", "heading_x", "heading_y", "life", "opacity", "state", "x", "y")

    def __init__(self, x: float, y: float, heading_x: float, heading_y: float, life: float) -> None:
        self.x, self.y, self.heading_x, self.heading_y, self.life = x, y, heading_x, heading_y, life
        self.state: Any = IDLE
        self.age, self.opacity = 0, 1.0


def update(guard: Guard, player_x: float, player_y: float) -> None:
    state = guard.state
    dx, dy = player_x - guard.x, player_y - guard.y
    if state == SEARCHING:
        if dx * dx + dy * dy < 2500.0:
            guard.state = state = ATTACKING
        elif guard.life <= 0.0:
            guard.state = state = DYING
    elif state == ATTACKING:
        if dx * dx + dy * dy >= 2500.0:
            guard.state = state = SEARCHING
    elif state == IDLE and guard.age >= 1:
        guard.state = state = SEARCHING

    if state == SEARCHING:
        guard.x += 0.2 * guard.heading_x
        guard.y += 0.2 * guard.heading_y
        guard.life -= 1.0
    elif state == ATTACKING:
        step = 0.2 / (math.sqrt(dx * dx + dy * dy) + 0.001)
        guard.x += dx * step
        guard.y += dy * step
        guard.life -= 1.0
    elif state == DYING:
        guard.opacity -= 0.001
    else:
        guard.age += 1


def by_hand() -> Run:
    guards, path = [Guard(**values) for values in starts(GUARDS)], player_path()

    def run() -> Callable[[], Outcome]:
        for player_x, player_y in path:
            for guard in guards:
                update(guard, player_x, player_y)
        return lambda: [(NAMES[each.state], each.x, each.y) for each in guards]

    return run


class TransitionsGuard(Guard):
    """One trigger a tick; its conditions choose the arrow, and a callback acts."""

    tick: Callable[[], bool]
    player = (0.0, 0.0)

    def near(self) -> bool:
        dx, dy = self.player[0] - self.x, self.player[1] - self.y
        return dx * dx + dy * dy < 2500.0

    def waited(self) -> bool:
        return self.age >= 1

    def spent(self) -> bool:
        return self.life <= 0.0

    def act(self) -> None:
        if self.state == "searching":
            self.x += 0.2 * self.heading_x
            self.y += 0.2 * self.heading_y
            self.life -= 1.0
        elif self.state == "attacking":
            dx, dy = self.player[0] - self.x, self.player[1] - self.y
            step = 0.2 / (math.sqrt(dx * dx + dy * dy) + 0.001)
            self.x += dx * step
            self.y += dy * step
            self.life -= 1.0
        elif self.state == "dying":
            self.opacity -= 0.001
        else:
            self.age += 1


def with_transitions() -> Run:
    guards, path = [TransitionsGuard(**values) for values in starts(GUARDS)], player_path()
    machine = transitions.Machine(guards, states=NAMES, initial="idle", auto_transitions=False)
    machine.add_transition("tick", "idle", "searching", conditions="waited")
    machine.add_transition("tick", "searching", "attacking", conditions="near")
    machine.add_transition("tick", "searching", "dying", conditions="spent")
    machine.add_transition("tick", "attacking", "searching", unless="near")
    machine.add_transition("tick", "*", None, after="act")
    for arrows in machine.events["tick"].transitions.values():
        for arrow in arrows[:-1]:
            arrow.after.append("act")

    def run() -> Callable[[], Outcome]:
        for TransitionsGuard.player in path:
            for guard in guards:
                guard.tick()
        return lambda: [(each.state, each.x, each.y) for each in guards]

    return run


def bytes_per_actor() -> float:
    compiled(1)()
    tracemalloc.start()
    run = compiled(10 * GUARDS)
    run()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held / (10 * GUARDS)


def measure() -> Iterator[Row]:
    outcome = compiled()()()
    assert outcome == by_hand()()() == with_transitions()()(), "the three versions must do the same"
    assert {state for state, _, _ in outcome} == set(NAMES[1:])

    def each(seconds: float) -> str:
        return f"{seconds / GUARDS / TICKS * 1e6:.2f} µs"

    ours, hand = fastest(compiled, by_hand, rounds=15)
    yield Row(
        "1,000 guards / hand-written", f"{each(ours)} and {each(hand)} a guard", ours / hand, at_most=1.25
    )
    ours, theirs = fastest(compiled, with_transitions, rounds=3)
    yield Row("transitions / 1,000 guards", f"{each(theirs)} a guard", theirs / ours, at_least=25)
    few, many = fastest(compiled, lambda: compiled(10 * GUARDS))
    yield Row("10,000 guards / 1,000", f"{each(many / 10)} a guard", many / few, at_most=12)
    yield Row("memory of one guard", "traced allocations", bytes_per_actor(), " B", at_most=1000)
