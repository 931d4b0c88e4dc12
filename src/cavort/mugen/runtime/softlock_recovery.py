"""Many characters have a state with no way out. M.U.G.E.N leaves them in it for the rest of the round."""

from __future__ import annotations

from cavort.mugen.runtime.change_state import go_to
from cavort.mugen.runtime.player import Player, warn

# Ticks without control: in a state that does not exist, and in any one state. The longest supers take less.
IN_NO_STATE, IN_ONE_STATE = 60, 900
# Many screens above or below the floor.
_LOST = 3000.0


def rescue(p: Player) -> None:
    """For a player that has been in its state for a while, without control."""
    ring = p.ring
    stuck = p.code is None or p.time >= IN_ONE_STATE or abs(p.v_y) > _LOST
    if stuck and ring.v_phase == "fight" and not p.knocked_out:
        state = f"state {p.stateno}" + (
            "" if p.state_character is p.character else f" of {p.state_character.definition.title}"
        )
        warn(p, None, f"{p.character.definition.title} was stuck in {state}, and has been freed")
        p.v_y, p.v_vx, p.v_vy = min(max(p.v_y, -ring.arena.floor), 0.0), 0.0, 0.0
        p.binding, p.v_ctrl = None, True
        go_to(p, 50 if p.v_y else 0, p.character)
