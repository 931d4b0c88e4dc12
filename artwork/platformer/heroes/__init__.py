"""Fuse and Volt, their portraits, and the effects they make."""

from pathlib import Path

from artwork.platformer.heroes import auras, blasts, fuse_moves, missiles, portraits, volt_moves
from artwork.sheets import write_sheet

SPRITES = {
    "fuse": fuse_moves.sprite,
    "volt": volt_moves.sprite,
    "portrait_fuse": portraits.fuse,
    "portrait_volt": portraits.volt,
    "dynamite": missiles.dynamite,
    "bomb": missiles.bomb,
    "fireball": missiles.fireball,
    "shot": missiles.shot,
    "explosion": blasts.explosion,
    "poof": blasts.poof,
    "dust": blasts.dust,
    "shield": auras.shield,
    "charge": auras.charge,
}


def write(game: Path) -> None:
    for name, sprite in SPRITES.items():
        write_sheet(sprite(), game / "art", name)
