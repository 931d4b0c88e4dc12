"""game.toml."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from cavort.formats.toml import Table, read_toml
from cavort.machine.findings import Place
from cavort.media.keynames import KEY_NAMES

VERSION = 1
FILE_NAME = "game.toml"

# What an input of one of these names is bound to, unless the game says otherwise.
DEFAULT_BINDINGS: dict[str, tuple[str, ...]] = {
    "left": ("left", "a"),
    "right": ("right", "d"),
    "up": ("up", "w"),
    "down": ("down", "s"),
    "jump": ("space", "z"),
    "start": ("enter",),
}


@dataclass(frozen=True, slots=True)
class Settings:
    title: str
    size: tuple[int, int] = (320, 180)
    ticks_per_second: int = 60
    first_screen: str = ""
    bindings: dict[str, tuple[str, ...]] = field(default_factory=dict)
    places: dict[str, Place] = field(default_factory=dict)  # of `first_screen`, and of each binding


def read_settings(folder: Path) -> Settings:
    path = folder / FILE_NAME
    with read_toml(path, VERSION) as top:
        settings = Settings(
            title=top.text("title", folder.resolve().name),
            size=top.pair("size", (320, 180), low=16, high=4096),
            ticks_per_second=top.integer("ticks_per_second", 60, low=1, high=1000),
            first_screen=top.text("first_screen", ""),
            places={"first_screen": top.place("first_screen")},
        )
        _read_bindings(top.table("bindings"), "", settings)
    return settings


def _read_bindings(table: Table, prefix: str, settings: Settings) -> None:
    for name in table:
        if table.is_table(name):  # TOML reads `p2.left = ...` so
            _read_bindings(table.table(name), f"{prefix}{name}.", settings)
        else:
            settings.bindings[prefix + name] = table.texts(name, (), choices=KEY_NAMES)
            settings.places[f"bindings.{prefix}{name}"] = table.place(name)
