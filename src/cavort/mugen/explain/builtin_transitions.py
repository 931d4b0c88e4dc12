"""The changes of state that the engine makes by itself, which no line of a character shows."""

from __future__ import annotations

from typing import NamedTuple

from cavort.devtools.explain.report import Line, listed, note, shown
from cavort.mugen.runtime.player import Player
from cavort.mugen.statechart import BUILT_IN

_STANCES = {"stand": "standing", "crouch": "crouching", "air": "in the air", "down": "lying down"}
# What each is for, and the stance and direction that it needs beside control.
_MOVES = {
    40: ("jumps", "stand", "up"),
    45: ("jumps in the air", "air", "up"),
    10: ("crouches", "stand", "down"),
    20: ("walks", "stand", "forward or back"),
    120: ("guards", "", "back"),
}


class MovementState(NamedTuple):
    """What the built-in moves depend on, at the start of a tick."""

    ctrl: bool
    stance: str
    height: float
    air_jumps: int
    threatened: bool
    held_up: bool  # on the tick before


def movement_state(p: Player) -> MovementState:
    return MovementState(p.v_ctrl, p.v_stance, -p.v_y, p.air_jumps, p.v_threatened, p.v_up)


def cause_of(state: int) -> str:
    """Of a change for which no controller stands."""
    causes = (cause for cause, numbers in BUILT_IN.items() if state in numbers)
    return next(causes, "a hit, or another player's controller")


def engine_misses(p: Player, before: MovementState, goal: int) -> list[Line]:
    """`p` is as the tick left it, and so still holds that tick's directions."""
    if goal not in _MOVES:
        built_in = any(goal in numbers for numbers in BUILT_IN.values())
        return (
            [note(f"The engine also enters {goal} by itself, because of {cause_of(goal)}.")]
            if built_in
            else []
        )
    verb, stance, direction = _MOVES[goal]
    held = {"up": p.v_up, "down": p.v_down, "back": p.v_backward}
    held["forward or back"] = p.v_forward or p.v_backward
    least, most = p.constants["movement.airjump.height"], p.constants["movement.airjump.num"]
    airborne = goal == 45 and before.stance == "air"
    faults = {
        "it has no `keyctrl`": not p.keyctrl,
        "Ctrl was 0": not before.ctrl,
        f"it was {_STANCES[before.stance]}": stance not in ("", before.stance),
        f"{direction} was not held": not held[direction],
        "up was held too": goal in (10, 20) and p.v_up,
        "down was held too": goal == 20 and p.v_down,
        "no attack was near": goal == 120 and not before.threatened,
        "up was held, but not newly pressed": airborne and p.v_up and before.held_up,
        f"its height was {shown(before.height)}, below airjump.height": airborne and before.height < least,
        f"it had made all {shown(most)} of airjump.num": airborne and before.air_jumps >= most,
    }
    needs = f"it has control{f', is {_STANCES[stance]}' if stance else ''} and holds {direction}"
    found = listed([words for words, applies in faults.items() if applies])
    return [note(f"The engine {verb} when {needs}{f'; but {found}' if found else ''}.")]
