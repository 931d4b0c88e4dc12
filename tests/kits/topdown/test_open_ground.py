"""Bodies that move in one pass end exactly as the general way would leave them."""

from random import Random

import pytest

from cavort.kits.collision import clearings
from cavort.kits.topdown import step
from tests.kits.topdown.room import room

COLUMNS, ROWS = 40, 20


def play(seed):
    dice = Random(seed)
    rows = ["".join(dice.choices("." * 200 + "###^/\\", k=COLUMNS)) for _ in range(ROWS)]

    def spot():
        return {"x": dice.uniform(20, COLUMNS * 16 - 20), "y": dice.uniform(30, ROWS * 16 - 20)}

    sizes = ({"width": dice.choice((2, 12, 30)), "height": dice.choice((2, 8))} for _ in range(30))
    cast = [{**spot(), **each, "ghost": dice.random() < 0.15, "push_speed": 1} for each in sizes]
    cast += [{**spot(), "solid": True, "pushable": True} for _ in range(seed % 2 * 2)]
    world, *actors = room(" ".join(rows), *cast)
    slots = [f"v_{each.name}" for each in actors[0].machine.model.declared("var", "sense")]
    seen = []
    for _ in range(60):
        for actor in actors:
            if dice.random() < 0.1:
                actor["dx"], actor["dy"] = dice.choice((0, 1, -1)), dice.choice((0, 1, -0.3))
                actor["speed"] = dice.choice((1, 4, dice.uniform(0, 12)))
            if dice.random() < 0.005:
                actor["x"], actor["y"] = spot().values()
        world.step()
        seen += [repr([getattr(e, slot) for slot in (*slots, "stood", "in_the_open")]) for e in actors]
    return seen


@pytest.mark.parametrize("seed", range(6))
def test_the_single_pass_changes_nothing(seed, monkeypatch):
    advanced, advance = [], step._advance
    monkeypatch.setattr(step, "_advance", lambda *given: advanced.append(advance(*given)))
    quick, count = play(seed), len(advanced)
    monkeypatch.setattr(clearings.Clearings, "_around", lambda *_: clearings.NOWHERE)  # the level is new
    assert play(seed) == quick
    assert len(advanced) - count > 1.2 * count
