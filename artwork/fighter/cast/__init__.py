"""The two fighters: sprite sheets with boxes, second costumes and portraits."""

from pathlib import Path

from artwork.fighter.cast import colours, sable, sable_moves, tor, tor_moves
from artwork.fighter.cast.portraits import write_portrait
from artwork.fighter.cast.sheet import render, write_sheets


def write(game: Path) -> None:
    folder = game / "art"
    folder.mkdir(parents=True, exist_ok=True)
    for name, look, moves, ramps, second in (
        ("sable", sable, sable_moves, colours.SABLE, colours.SABLE_ALT),
        ("tor", tor, tor_moves, colours.TOR, colours.TOR_ALT),
    ):
        animations = render(look.draw, look.BUILD, moves.moves())
        write_sheets(animations, {name: ramps, f"{name}_alt": second}, folder)
        p = animations["stand"][0].picture
        write_portrait(f"portrait_{name}", p[46:126, 60:132], p[54:78, 86:110], ramps, folder)
