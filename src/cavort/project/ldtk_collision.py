"""`[ground]` in game.toml: which IntGrid values of LDtk levels are solid, ladders and so on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from cavort.assets.level import TERRAIN_KINDS, Level, Tile, terrain_kind
from cavort.base.diagnostics import Diagnostic, Span, did_you_mean
from cavort.formats.toml import Table


@dataclass(frozen=True, slots=True)
class GroundRule:
    value: str  # a number or an identifier, perhaps after `layer/`
    kind: str
    span: Span


def read_ground(table: Table) -> tuple[GroundRule, ...]:
    return tuple(
        GroundRule(str(value), kind, table.span(kind, index))
        for kind in TERRAIN_KINDS
        for index, value in enumerate(table.labels(kind, ()))
    )


def with_ground(level: Level, rules: Sequence[GroundRule], diagnostics: list[Diagnostic]) -> Level:
    """The level, with each IntGrid value of the kind that the rules, or else its identifier, give it."""
    tiles = dict(level.tiles)
    for key, tile in _int_grid_values(level):
        names = {name.casefold() for name in _names(tile)}
        fitting = [rule for rule in rules if rule.value.casefold() in names]
        for rule in (each for each in fitting if each.kind != fitting[0].kind):
            message = (
                f"`{rule.value}` cannot be `{rule.kind}`: `{fitting[0].value}` makes it `{fitting[0].kind}`"
            )
            diagnostics.append(Diagnostic(rule.span, "duplicate", message))
        if kind := fitting[0].kind if fitting else terrain_kind(tile.kind):
            tiles[key] = replace(tile, kind=kind)
    return replace(level, tiles=tiles) if tiles != level.tiles else level


def unknown_values(rules: Sequence[GroundRule], levels: Iterable[Level]) -> Iterator[Diagnostic]:
    known = {name for level in levels for _, tile in _int_grid_values(level) for name in _names(tile)}
    folded = {name.casefold() for name in known}
    listed = ", ".join(f"`{name}`" for name in sorted(known) if "/" not in name)
    for rule in (each for each in rules if each.value.casefold() not in folded):
        hint = "" if rule.value.isdigit() else did_you_mean(rule.value, known)
        hint = hint or (f"; the values are {listed}" if known else "")
        message = f"no LDtk level has the IntGrid value `{rule.value}`{hint}"
        yield Diagnostic(rule.span, "unknown-name", message)


def _int_grid_values(level: Level) -> Iterator[tuple[int, Tile]]:
    return ((key, tile) for key, tile in level.tiles.items() if tile.fill)


def _names(tile: Tile) -> list[str]:
    own = [name for name in (str(tile.properties["value"]), tile.kind) if name]
    return own + [f"{tile.properties['layer']}/{name}" for name in own]
