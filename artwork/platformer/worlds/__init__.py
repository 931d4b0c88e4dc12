r"""The three worlds, and a builder that turns a text plan into a decorated Tiled map.

    .  air                  #  ground             B  built block
    :  air before a wall    =  one-way platform   H  ladder
    ^  floor spikes         ~  deadly liquid      /\ steep slopes
    ab gentle slope up      cd gentle slope down

Any other mark is a `Thing` from the level's legend.
"""

from artwork.platformer.worlds.builder import write, write_level
from artwork.platformer.worlds.plan import Rope, Thing

__all__ = ["Rope", "Thing", "write", "write_level"]
