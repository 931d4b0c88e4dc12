"""Every state controller, by its name in lower case."""

from cavort.mugen.controllers import attacks, effects, explods, motion, pauses, spawning, states, targets
from cavort.mugen.controllers.registry import KINDS

STATEDEF = KINDS.pop("statedef")

__all__ = [
    "KINDS",
    "STATEDEF",
    "attacks",
    "effects",
    "explods",
    "motion",
    "pauses",
    "spawning",
    "states",
    "targets",
]
