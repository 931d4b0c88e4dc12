"""Faults in compiled code, the cache on disk, and life without numba."""

import os
import subprocess
import sys

import numpy as np
import pytest

import cavort
from cavort.kits.crowd import executor
from tests.kits.crowd.support import machine

RISKY = """
    machine m:
        var x = 1, way = 0, friend = none
        state calm:
            when way -> risky
        state risky:
            tick:
                if way == 1: x = 1 / (x - 1)
                elif way == 2: x = sqrt(-x)
                elif way == 3: x = log(x - 1)
                elif way == 4: x = (-x) ** 0.5
                elif way == 5: x = exp(1000 * x)
                elif way == 6: x = sin(x * 1e300 * 1e300)
                elif way == 7: x = x % (x - 1)
                else: x = friend.x
"""
COUNTER = "machine m:\n    var x = 0\n    tick: x += {}\n"


@pytest.mark.parametrize("way", range(1, 9))
def test_a_fault_is_that_of_the_first_ordinary_actor(way):
    kind, ways = machine(RISKY), np.zeros(40)
    ways[[25, 26, 39]] = way
    ordinary, world = cavort.World(), cavort.World()
    for each in ways:
        ordinary.spawn(kind, way=each)
    crowd = cavort.Crowd(world, kind, len(ways), way=ways)
    crowd.threads, saved = 4, world.snapshot()
    with pytest.raises(cavort.Fault) as expected:
        ordinary.step()
    with pytest.raises(cavort.Fault) as caught:
        world.step()
    fault = caught.value
    assert (fault.line, fault.actor.id, fault.state, fault.tick) == (6 + way, 26, "risky", 0)
    assert str(fault).replace("the dot", "`.x`") == str(expected.value)
    world.restore(saved)
    crowd["way"] = 0
    world.step()


def count_by(step):
    world = cavort.World()
    crowd = cavort.Crowd(world, machine(COUNTER.format(step)), 2)
    world.step()
    return crowd["x"].tolist()


@pytest.fixture
def native(monkeypatch, tmp_path):
    pytest.importorskip("numba")
    monkeypatch.setenv("CAVORT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(executor.native(), "_COMPILED", {})
    return executor.native()


def test_compiled_code_is_kept_and_damage_is_mended(native, caplog, tmp_path):
    def hits():
        found = [sum(each.stats.cache_hits.values()) for each in native._COMPILED.values()]
        native._COMPILED.clear()
        caplog.clear()
        return found

    assert count_by(3) == [3, 3] and "Compiling the crowd of `m`" in caplog.text and hits() == [0, 0]
    assert count_by(3) == [3, 3] and not caplog.text and hits() == [1, 1]
    for path in tmp_path.rglob("*.nbc"):
        data = path.read_bytes()
        path.write_bytes(data[:200] + bytes(500) + data[700:])
    assert count_by(3) == [3, 3] and hits() == [0, 0]
    assert count_by(3) == [3, 3] and hits() == [1, 1]
    assert count_by(4) == [4, 4]


def test_a_cache_that_cannot_be_written_is_done_without(native, tmp_path):
    (tmp_path / "cache").write_text("a file is in the way", encoding="utf-8")
    assert count_by(5) == [5, 5] and native._COMPILED


def test_without_numba_it_says_once_how_to_speed_up(monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "numba", None)
    monkeypatch.delitem(sys.modules, "cavort.kits.crowd.numba_compiler", raising=False)
    executor.native.cache_clear()
    try:
        assert count_by(1) == [1, 1] and count_by(2) == [2, 2]
    finally:
        executor.native.cache_clear()
    assert caplog.text.count("`fast` extra") == 1


def test_with_numbas_compiler_switched_off_it_runs_as_python(tmp_path):
    (tmp_path / "m.fsm").write_text(COUNTER.format("cos(0)"), encoding="utf-8")
    code = "from cavort import *; w = World(); c = Crowd(w, load('m.fsm'), 2); w.step(); print(c['x'])"
    environment = {**os.environ, "NUMBA_DISABLE_JIT": "1"}
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, capture_output=True)
    assert done.stdout.split() == [b"[1.", b"1.]"] and b"NUMBA_DISABLE_JIT is set" in done.stderr
    assert b"pip install" not in done.stderr
