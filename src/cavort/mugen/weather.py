"""What a fight does to its stage."""

from __future__ import annotations

from typing import NamedTuple

from cavort.kits.fight.members import Ring
from cavort.mugen.figures import Tint


class Weather(NamedTuple):
    time: int  # ticks for which the stage has moved in this round
    tints: tuple[Tint, ...] = ()
    hides_back: bool = False
    hides_front: bool = False


def weather_of(ring: Ring) -> Weather:
    return Weather(ring.clock)
