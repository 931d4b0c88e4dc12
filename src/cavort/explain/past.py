"""A run that can be gone through again."""

from __future__ import annotations

from typing import Protocol

from cavort.world.world import World


class Past(Protocol):
    @property
    def world(self) -> World:
        """After a `seek` or `step` it may be another: each reload of the files starts a new one."""

    @property
    def end(self) -> int:
        """How many ticks there are."""

    def seek(self, tick: int) -> None:
        """Go to the start of a tick, from 0 to `end`. Going back costs a restore and some steps."""

    def step(self) -> object:
        """Run the next tick, with the inputs that it had."""
