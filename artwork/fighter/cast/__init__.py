"""The two fighters: sprite sheets with boxes, second costumes and portraits."""

from pathlib import Path

from artwork.fighter.cast import (
    busts,
    colours,
    sable,
    sable_moves,
    sable_specials,
    tor,
    tor_moves,
    tor_specials,
)
from artwork.fighter.cast.portraits import write_portrait
from artwork.fighter.cast.sheet import render, write_sheets


def write(game: Path) -> None:
    folder = game / "art"
    folder.mkdir(parents=True, exist_ok=True)
    costumes = {"sable": colours.SABLE, "sable_alt": colours.SABLE_ALT}
    write_sheets(
        render(sable.draw, sable.BUILD, sable_moves.moves() | sable_specials.moves()), costumes, folder
    )
    write_portrait(busts.SABLE, (14, 8), costumes, folder)
    costumes = {"tor": colours.TOR, "tor_alt": colours.TOR_ALT}
    write_sheets(render(tor.draw, tor.BUILD, tor_moves.moves() | tor_specials.moves()), costumes, folder)
    write_portrait(busts.TOR, (16, 8), costumes, folder)
