"""Bodies that move in one pass end exactly as the general way would leave them."""

from random import Random

import pytest

from cavort.kits.collision import clearings
from cavort.kits.platformer import open_ground
from tests.kits.platformer.arena import BLOCK, PLATFORM, arena, line

COLUMNS, ROWS = 40, 14
PRIVATE = ("rest", "last_y", "air_ticks", "jumping", "on_line", "draw_offset_y")


def play(seed):
    dice = Random(seed)
    rows = ["".join(dice.choices("." * 220 + "###==H^/\\ab", k=COLUMNS)) for _ in range(ROWS - 1)]
    ground = "".join(dice.choices("#" * 12 + "=.", k=COLUMNS))

    def spot():
        return {"x": dice.uniform(20, COLUMNS * 16 - 20), "y": dice.uniform(30, ROWS * 16 - 20)}

    cast = [
        {
            **spot(),
            **{"width": dice.choice((2, 4, 12, 30)), "height": dice.choice((2, 10, 22)), "push_speed": 1},
            **{"floats": dice.random() < 0.4, "ghost": dice.random() < 0.15, "turns": dice.random() < 0.8},
            "machine": dice.choice(("body", "patrol")),
        }
        for _ in range(30)
    ]
    cast += [{**BLOCK, **spot()}, {**PLATFORM, **spot(), "vx": 2}] * (seed % 2)
    world, *actors = arena(" ".join([*rows, ground]), *cast, lines=[line((90, 120), (150, 100))])
    seen = []
    for _ in range(80):
        for actor in actors[:30]:
            if dice.random() < 0.08:
                actor["walk"] = dice.choice((0, 1.5, -1.5, dice.uniform(-9, 9)))
            if dice.random() < 0.03:
                actor["vy"] = dice.uniform(-7, 7)
            if dice.random() < 0.02:
                actor.send("leap")
            if dice.random() < 0.005:
                actor["x"], actor["y"] = spot().values()
        world.step()
        for actor in actors:
            slots = [f"v_{each.name}" for each in actor.machine.model.declared("var", "sense")]
            seen.append(repr([getattr(actor, each) for each in (*slots, *PRIVATE)]))
    return seen


@pytest.mark.parametrize("seed", range(8))
def test_the_single_pass_changes_nothing(seed, monkeypatch):
    passed_over = []
    move = open_ground.move_in_the_open

    def counting(*arguments):
        others = move(*arguments)
        passed_over.append(len(arguments[-1]) - len(others))
        return others

    monkeypatch.setattr(open_ground, "move_in_the_open", counting)
    quick = play(seed)
    assert sum(passed_over) > 200
    passed_over.clear()
    monkeypatch.setattr(clearings.Clearings, "_around", lambda *_: clearings.NOWHERE)  # the level is new
    assert play(seed) == quick
    assert not any(passed_over)
