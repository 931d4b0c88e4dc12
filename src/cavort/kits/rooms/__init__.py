"""The `rooms` kit: the levels of an LDtk project or a Tiled world, played as one connected world."""

from __future__ import annotations

from typing import Annotated, Literal

from cavort.model.declarations import CallingState, Kit, event
from cavort.runtime.kit import KitActor


class RoomsActor(KitActor):
    """The kit has no variables."""


def _open_room(
    actor: RoomsActor,
    state: CallingState,
    name: Annotated[str, "room"],
    travellers: Annotated[tuple[str, ...], "machines"] = (),
    at: str = "",
    x: float = 0,
    y: float = 0,
    transition: Literal["cut", "slide", "fade"] = "cut",
    ticks: float = 20,
    hold: bool = False,
) -> None:
    """Open a room as `level` would. `travellers` is a machine, or a list, whose actors go from room to room.

    They start at the object that is tagged `at`, or at `x` and `y`, or else where the room has them. Later
    changes of room show a `transition` of so many `ticks`. Play goes on meanwhile, unless `hold` is true.
    """
    point = (x, y) if x or y else None
    actor.context.open_room(actor, state, name, travellers, at, point, transition, ticks, hold)


KIT = Kit(
    "rooms",
    "With `screens`: levels that lie side by side in the editor are one world, and travellers walk from one "
    "into the next. [Rooms](rooms.md) shows these words at work.",
    actor=RoomsActor,
    events=(
        event("entered_room", "A room has opened, the first one too. It comes on that very tick.", name=""),
    ),
    actions=(_open_room,),
    joins_levels=True,
    package=__name__,
)
