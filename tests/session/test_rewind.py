"""Any tick of a run can be reached, within a bound on memory."""

from random import Random

import pytest

from cavort.formats.input_script.parser import read_script
from cavort.project.loading import open_game
from cavort.project.templates import GAMES, bundled
from cavort.session import rewind as limits
from cavort.session.rewind import RewindBuffer
from cavort.session.script_player import TickInput
from cavort.session.session import Session
from tests.support import write

COUNTER = "machine m:\n    input go, aim = 0.0\n    var x = 0\n    tick: x += go + aim + random()\n"


@pytest.fixture
def counter(tmp_path):
    return RewindBuffer(Session(open_game([write(tmp_path / "m.fsm", COUNTER)])))


@pytest.mark.parametrize("name", bundled())
def test_seeking_in_a_bundled_game(name):
    script = read_script(max((GAMES / name / "tests").glob("*.inputs"), key=lambda each: each.stat().st_size))
    rewind_buffer, dice = RewindBuffer(Session(open_game([GAMES / name]), script)), Random(1)
    end = min(rewind_buffer.end, 400)
    checksums = dict.fromkeys(dice.sample(range(end), 5))
    for tick in range(end):
        if tick in checksums:
            checksums[tick] = rewind_buffer.world.checksum()
        rewind_buffer.step()
    for tick, checksum in checksums.items():
        rewind_buffer.seek(tick)
        assert (rewind_buffer.tick, rewind_buffer.world.checksum()) == (tick, checksum)


def test_random_play_seeks_and_cuts(counter):
    dice, checksums = Random(2), [counter.world.checksum()]
    for _ in range(300):
        counter.seek(dice.randint(0, counter.end))
        assert counter.world.checksum() == checksums[counter.tick]
        if dice.random() < 0.4:
            counter.cut()
            del checksums[counter.tick + 1 :]
            for _ in range(dice.randint(0, 90)):
                counter.step(
                    TickInput(frozenset(dice.choice([[], ["go"]])), dice.choice([{}, {"aim": dice.random()}]))
                )
                checksums.append(counter.world.checksum())
        assert counter.end == len(checksums) - 1


def test_the_last_minute_stays_near_and_the_rest_is_thinned(counter, monkeypatch):
    for _ in range(20_000):
        counter.step()
    steps, step = [], Session.advance
    monkeypatch.setattr(Session, "advance", lambda *given: steps.append(1) or step(*given))

    def cost(tick):
        steps.clear()
        counter.seek(tick)
        return len(steps)

    assert len(counter._keyframes) <= limits.MAX_SNAPSHOTS + 1
    assert max(map(cost, range(19_999, 20_000 - limits.RECENT, -7))) < limits.INTERVAL
    assert cost(9_000) < 1_000


def test_snapshots_keep_within_their_bytes(counter, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 10 * counter.size)
    for _ in range(2_000):
        counter.step()
        assert counter.size <= limits.MAX_BYTES
    checksum = counter.world.checksum()
    counter.seek(3)
    counter.seek(2_000)
    assert counter.world.checksum() == checksum
