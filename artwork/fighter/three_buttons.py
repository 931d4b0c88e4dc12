"""The sheet of the smallest fighting example: a few of Sable's animations."""

from dataclasses import replace
from pathlib import Path

from artwork.fighter.cast import colours, sable, sable_moves
from artwork.fighter.cast.sheet import render, write_sheets

KEPT = [
    "stand",
    "crouch",
    "stand_b",
    "stand_c",
    "crouch_a",
    "crouch_b",
    "crouch_c",
    "guard",
    "guard_low",
    "hurt_high",
    "hurt_low",
]


def build(game: Path) -> None:
    frames = render(sable.draw, sable.BUILD, sable_moves.moves())
    jab = frames["stand_a"]
    animations = {name: frames[name] for name in KEPT}
    animations |= {
        "punch": jab[:3],
        "recover": jab[3:],
        "miss": [replace(jab[3], ticks=4), *frames["grab"][-3:]],
    }
    (game / "art").mkdir(parents=True, exist_ok=True)
    write_sheets(animations, {"boxer": colours.SABLE}, game / "art")
