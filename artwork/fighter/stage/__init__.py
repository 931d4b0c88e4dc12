"""The temple courtyard. `machines/stage.fsm` places these layers, and holds their parallax."""

from pathlib import Path

from artwork.fighter.sheets import Clip, write_sheet
from artwork.fighter.stage import distance, floor, props, temple


def write(game: Path) -> None:
    sheets = {
        "stage_distance": distance.layers(),
        "stage_temple": {"idle": Clip([temple.temple()], origin=temple.ORIGIN)},
        "stage_floor": floor.courses(),
        "stage_props": props.props(),
    }
    for name, sheet in sheets.items():
        write_sheet(sheet, game / "art", name)
