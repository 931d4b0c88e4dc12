"""`cavort test --sync` on rigid bodies: what it costs, and what it catches."""

import pytest

from cavort.kits.rigid.box2d_world import Physics
from cavort.kits.rigid.journal import Journal
from cavort.kits.rigid.journal_storage import Entry
from cavort.runtime import snapshot
from tests.support import make_game

MACHINES = """
    machine main uses screens:
        enter: spawn(slab)
        tick:
            if age % 11 == 0: spawn(ball, x=age % 7, y=-40)
    machine slab uses rigid:
        var body = "static", width = 200
    machine ball uses rigid:
        var hits = 0
        on contact(other): hits += 1
        tick:
            if age == 20: impulse({push}, 0)
            if age == 30: remove()
"""
IMPURE = """
    import itertools
    import cavort

    calls = itertools.count()

    @cavort.trigger
    def whim(actor) -> float:
        return float(next(calls)) if actor.world.tick > 150 else 1.0
"""


def game(folder, ticks, push="1", files=None):
    script = {"tests/a.inputs": f"{ticks - 1} expect slab: x == 0"}
    make_game(folder / "g", MACHINES.format(push=push), script | (files or {}))


@pytest.mark.parametrize("ticks", [100, 520])
def test_its_steps_grow_in_proportion_to_the_script(cli, tmp_path, monkeypatch, ticks):
    steps, step = [], Physics.step
    monkeypatch.setattr(Physics, "step", lambda self: steps.append(step(self)))
    game(tmp_path, ticks)
    cli("test g --sync")
    assert 2 * ticks <= len(steps) <= 7 * ticks  # each tick twice, and the rewinds from the start


def test_it_catches_an_impure_trigger(cli, tmp_path):
    game(tmp_path, 200, "whim", {"game.py": IMPURE})
    cli("test g")
    assert "tick 153 came out differently" in cli("test g --sync", 1).stdout


def test_it_catches_a_snapshot_that_leaves_the_bodies_out(cli, tmp_path, monkeypatch):
    def apply(self, sim, whole=snapshot.Snapshot.apply):
        journals = [(scene, scene.state(Journal).entry) for scene in sim.scenes]
        whole(self, sim)
        for scene, journal in journals if self.tick == 80 else ():
            scene.state(Journal).entry = journal

    monkeypatch.setattr(snapshot.Snapshot, "apply", apply)
    game(tmp_path, 200)
    assert "tick 80 came out differently" in cli("test g --sync", 1).stdout


def test_it_catches_a_record_that_loses_an_order(cli, tmp_path, monkeypatch):
    def lines(self, whole=Entry.lines):
        for steps, orders in whole(self):
            yield steps, tuple(each for each in orders if each[0] != "push" or each[1].id < 15)

    monkeypatch.setattr(Entry, "lines", lines)
    game(tmp_path, 200)
    cli("test g")
    assert "came out differently" in cli("test g --sync", 1).stdout
