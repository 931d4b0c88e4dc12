"""Things of wood and steel. Those that arrows strike fill their boxes exactly."""

import numpy as np

from artwork.pixels import Picture, compose, grid, grids, outlined, stamp
from artwork.sheets import Animation, Sprite

CRATE = grid("""
    kkkkkkkkkkkkkkkk
    kzzSOOOOOOOOzzSk
    kzsSttEtttttzssk
    kSSddddddddOtSsk
    kOtdEEeEEeOttdEk
    kOtdtEetEOttedEk
    kOtdtEetOtteEtEk
    kOEdtEeOtteEEtEk
    kOtdtEOtteetEtEk
    kOtdtOtteEetEtEk
    kOtdOttetEetEEEk
    kOtOtteEtEeEEtEk
    kzzStOOOOOOOzzSk
    kzsSttttEtttzssk
    kSSsEEEEEEEESssk
    kkkkkkkkkkkkkkkk
""")
GRAIN, KNOT, SHEEN = grids("""
    kOttEtEk kOtttEEk kwzzzSsk
    kOttEtEk kOtEEtEk kwzzwSsk
    kOtEttEk kOEOtEEk kwzwwSsk
    kOtEttEk kOEdeEek kwwwzSsk
    kOtEttek ktEeeEek kwwzzSsk
    kttEtEek kOtEEtEk kwzzwSsk
    kOtttEEk kOttEtEk kwzwzSsk
    kOtttEEk kOttEtEk kwzzzSsk
""")
WOOD_TOP, WOOD_FOOT, STEEL_TOP, STEEL_FOOT = grids("""
    kkkkkkkk kOttttEk kkkkkkkk kwzzzSsk
    kyOOOOtk kOtzStEk kwwwwwzk kwzwSSsk
    kOtzStEk kOtSdtEk kwzwSSsk kwzSkSsk
    kOtSdtEk kEEeEEek kwzSkSsk kSsssssk
    kOttttEk kkkkkkkk kwzzzSsk kkkkkkkk
""")
STEEL = grid("kwzzzSsk")
SEAM = grid("""
    kwzwSSsk
    kwzSkSsk
    kSSSSssk
    kssssssk
    kwwwwzSk
    kwzwSSsk
    kwzSkSsk
    kwzzzSsk
""")
PEG = grid("""
    ..........
    ..wzzzzS..
    ..SSSSss..
    .....zS...
    ......zS..
    ..w....z..
    ..z....S..
    ..zS..zS..
    ...zzSS...
    ..........
""")
SIGN = grid("""
    ....................
    ....Ot........Ot....
    .OOOOOOOOOOOOroOOOt.
    .OsttttttttttorrtsE.
    .OttddtdddtddtRtttE.
    ..EtttttttttttttEEE.
    .OEEEEEEEEEEEEEEEEe.
    .OttdddtddtddddttE..
    .OttttttttttttttttE.
    .OstddtddddtttEttsE.
    .EEEEeEEEEEEEEeeeee.
    ....dd........dd....
    ....Ee........Ee....
    ....tE........tE....
    ....tE........tE.O..
    ..O.tE........tEO...
    ...OtEo......otEo...
""")


def _still(picture: Picture) -> Sprite:
    height, width = picture.shape
    return Sprite((width // 2, height // 2), {"idle": Animation([picture], 6)})


def _plank() -> Picture:
    board = np.vstack([GRAIN, GRAIN[::-1], KNOT, GRAIN, KNOT[::-1], GRAIN])
    stamp(board, GRAIN, 0, 30)
    return compose((8, 48), (board, 0, 0), (WOOD_TOP, 0, 0), (WOOD_FOOT, 0, 43))


def _plate() -> Picture:
    details = [(STEEL_TOP, 0, 0), (SHEEN, 0, 7), (SEAM, 0, 20), (SHEEN, 0, 31), (STEEL_FOOT, 0, 43)]
    return compose((8, 48), (np.tile(STEEL, (48, 1)), 0, 0), *details)


def sprites() -> dict[str, Sprite]:
    return {
        "crate": _still(CRATE),
        "plank": _still(_plank()),
        "plate": _still(_plate()),
        "peg": _still(outlined(PEG)),
        "sign": Sprite((10, len(SIGN)), {"idle": Animation([outlined(SIGN)], 6)}),
    }
