"""What a fight does to its stage."""

from __future__ import annotations

from typing import NamedTuple

from cavort.kits.fight.fighter import Ring
from cavort.mugen.draw_commands import Tint
from cavort.mugen.runtime.player import FLAGS, shared_of


class FightEffects(NamedTuple):
    time: int  # ticks for which the stage has moved in this round
    tints: tuple[Tint, ...] = ()
    hides_back: bool = False
    hides_front: bool = False


def fight_effects_of(ring: Ring) -> FightEffects:
    shared = shared_of(ring)
    tints = tuple(
        tint for each in (shared.stage_tint, shared.all_tint) if each for tint in each.at(ring.clock)
    )
    hidden = (bool(shared.flags & FLAGS[name]) for name in ("nobg", "nofg"))
    return FightEffects(ring.clock - ring.round_start - shared.still, tints, *hidden)
