"""Everything in Fuse & Volt but its heroes and scenery: enemies, pickups, mechanisms and screens."""

from pathlib import Path

from artwork.platformer.cast import baron, creatures, lettering, mechanisms, pickups, title, weapons
from artwork.sheets import write_sheet
from artwork.starter import beetle

SPRITES = {
    "beetle": beetle.sprite,
    "frog": creatures.frog,
    "bat": creatures.bat,
    "urchin": creatures.urchin,
    "turret": weapons.turret,
    "cannonball": weapons.cannonball,
    "gear": weapons.gear,
    "shockwave": weapons.shockwave,
    "baron": baron.sprite,
    "gem": pickups.gem,
    "heart": pickups.heart,
    "crystal": pickups.crystal,
    "hud": pickups.hud,
    "boss_bar": pickups.boss_bar,
    "checkpoint": mechanisms.checkpoint,
    "exit": mechanisms.doorway,
    "spring": mechanisms.spring,
    "crate": mechanisms.crate,
    "boulder": mechanisms.boulder,
    "platform": mechanisms.platform,
    "crusher": mechanisms.crusher,
    "gate": mechanisms.gate,
    "sign": mechanisms.sign,
    "title": title.sprite,
    "logo": lettering.logo,
    "splash": lettering.splash,
}


def write(game: Path) -> None:
    for name, sprite in SPRITES.items():
        write_sheet(sprite(), game / "art", name)
