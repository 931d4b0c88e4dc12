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
    frames = render(sable.draw, sable.BUILD, sable_moves.moves() | sable_specials.moves())
    write_sheets(frames, {"sable": colours.SABLE, "sable_alt": colours.SABLE_ALT}, folder)
    frames = render(tor.draw, tor.BUILD, tor_moves.moves() | tor_specials.moves())
    write_sheets(frames, {"tor": colours.TOR, "tor_alt": colours.TOR_ALT}, folder)
    write_portrait("portrait_sable", busts.SABLE, (14, 8), colours.SABLE, folder)
    write_portrait("portrait_tor", busts.TOR, (16, 8), colours.TOR, folder)
