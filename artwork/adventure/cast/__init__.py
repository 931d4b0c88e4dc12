"""Emberwick's sprites: its heroes, creatures, props and lettering."""

from functools import partial
from pathlib import Path

from artwork.adventure.cast import (
    chandler,
    crab,
    effects,
    hare,
    heroes,
    items,
    lights,
    logo,
    moths,
    portraits,
    props,
    rat,
    spitter,
)
from artwork.sheets import write_sheet

SPRITES = {
    "hero": partial(heroes.sprite, hare.WICK),
    "hero2": partial(heroes.sprite, hare.TALLOW),
    "rat": rat.sprite,
    "moth": moths.moth,
    "spitter": spitter.sprite,
    "crab": crab.sprite,
    "queen": moths.queen,
    "chandler": chandler.sprite,
    "portraits": portraits.sprite,
    "shot": effects.shot,
    "puff": effects.puff,
    "pickup": items.pickup,
    "items": items.items,
    "hud": items.hud,
    "shrine": lights.shrine,
    "lamp": lights.lamp,
    "glowcap": lights.glowcap,
    "beacon": lights.beacon,
    "chest": props.chest,
    "pot": props.pot,
    "bramble": props.bramble,
    "lever": props.lever,
    "gate": props.gate,
    "sign": props.sign,
    "door": props.door,
    "relic": props.relic,
    "title": logo.sprite,
}


def write(game: Path) -> None:
    for name, sprite in SPRITES.items():
        write_sheet(sprite(), game / "art", name, indexed=True)
