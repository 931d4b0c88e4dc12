"""How much an LDtk project may ask for. Each limit is checked before the memory is taken."""

from __future__ import annotations

from dataclasses import dataclass

from cavort.formats.ldtk.records import LdtkRecord

# In all layers of all levels together: 128 MB.
MAX_CELLS = 32 * 1024 * 1024
# Pieces of repeated and nine-slice entity pictures; a few bytes of file can ask for any number.
MAX_PIECES = 256 * 1024
# A cell of this size takes 64 MB to draw.
MAX_GRID_SIDE = 4096


@dataclass(slots=True)
class Budget:
    """What is left of one limit."""

    what: str
    limit: int
    used: int = 0

    def take(self, count: int, asker: LdtkRecord) -> None:
        self.used += count
        if self.used > self.limit:
            raise asker.refusal(f"the project needs more than {self.limit:,} {self.what}", "limit")
