"""For the debugger: a character's statedefs and numbered variables."""

from __future__ import annotations

from cavort.mugen.runtime.player import Player


def state_names(player: Player) -> list[tuple[str, int]]:
    return [(str(number), 0) for number in sorted(player.character.statedefs) if number >= 0]


def variables(player: Player) -> dict[str, float]:
    """Those that are not 0."""
    names = (name for name in vars(Player) if name.rstrip("0123456789").endswith("var"))
    return {name: float(value) for name in names if (value := getattr(player, name))}
