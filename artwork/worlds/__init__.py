r"""A builder that turns a text plan into a decorated Tiled map, in a world that the game supplies.

    .  air                  #  ground             B  built block
    :  air before a wall    =  one-way platform   H  ladder
    ^  floor spikes         ~  deadly liquid      /\ steep slopes
    ab gentle slope up      cd gentle slope down

Any other mark is a `Thing` from the level's legend.
"""

from artwork.worlds.builder import write_level, write_tiles
from artwork.worlds.kit import Kit
from artwork.worlds.plan import Rope, Thing

__all__ = ["Kit", "Rope", "Thing", "write_level", "write_tiles"]
