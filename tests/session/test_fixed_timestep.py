import math
import random

import pytest

from cavort.session.fixed_timestep import FixedTimestep


class Clock:
    """Time that passes only when asked; sleep overshoots a little, as real sleep does."""

    def __init__(self):
        self.now = 1000.0
        self.random = random.Random(1)

    def __call__(self):
        return self.now

    def sleep(self, seconds):
        assert seconds > 0
        self.now += seconds + self.random.uniform(0, 0.001)

    def await_refresh(self, hertz, phase):
        refresh = math.floor((self.now + 0.001) * hertz - phase) + 1
        self.now = (refresh + phase) / hertz + self.random.uniform(0, 0.003)


def play(hertz, phase=0.0, seconds=60):
    clock = Clock()
    timestep = FixedTimestep(60, clock, clock.sleep)
    counts = []
    while clock.now < 1000 + seconds:
        counts.append(timestep.wait())
        if hertz:
            clock.await_refresh(hertz, phase)
    return counts


@pytest.mark.parametrize("hertz", [None, 20, 30, 50, 59.94, 60, 60.05, 75, 144, 240])
def test_a_minute_holds_a_minute_of_ticks_on_any_display(hertz):
    counts = play(hertz)
    assert abs(sum(counts) - 3600) <= 3
    assert min(counts) >= 1


@pytest.mark.parametrize("phase", [n / 20 for n in range(20)])
@pytest.mark.parametrize(("hertz", "count"), [(60, 1), (30, 2)])
def test_a_display_in_step_with_the_ticks_gets_a_steady_count(hertz, count, phase):
    # A few uneven pictures may go by while the pacer settles; then there are none, however long it runs.
    assert sum(each != count for each in play(hertz, phase)[2:]) <= 3


def test_a_slightly_slow_display_gets_only_the_extra_ticks_that_it_needs():
    assert sum(count != 1 for count in play(59.94)) <= 4


@pytest.mark.parametrize(("stall", "caught_up"), [(0.06, 3), (3600, 6)])
def test_a_short_stall_is_made_up_and_a_long_one_dropped(stall, caught_up):
    clock = Clock()
    timestep = FixedTimestep(60, clock, clock.sleep)
    timestep.wait()
    clock.now += stall
    resumed = clock.now
    assert [timestep.wait() for _ in range(61)] == [caught_up] + [1] * 60
    assert clock.now - resumed == pytest.approx(1, abs=1 / 60)
