"""What a fight does to its stage."""

from __future__ import annotations

from typing import NamedTuple

from cavort.kits.fight.members import Ring
from cavort.mugen.figures import Tint
from cavort.mugen.runtime.player import FLAGS, shared_of


class Weather(NamedTuple):
    time: int  # ticks for which the stage has moved in this round
    tints: tuple[Tint, ...] = ()
    hides_back: bool = False
    hides_front: bool = False


def weather_of(ring: Ring) -> Weather:
    shared = shared_of(ring)
    tints = tuple(
        tint for each in (shared.stage_tint, shared.all_tint) if each for tint in each.at(ring.clock)
    )
    hidden = (bool(shared.flags & FLAGS[name]) for name in ("nobg", "nofg"))
    return Weather(ring.clock - ring.round_start - shared.still, tints, *hidden)
