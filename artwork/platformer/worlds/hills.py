"""Windmill Hills: the starter's meadow on a bright day, with mills, sunflowers and brooks."""

from dataclasses import replace
from math import tau

import numpy as np

from artwork import terrain
from artwork.pixels import Picture, blank, compose, grid, outlined, paint, recolour, stamp
from artwork.starter import props
from artwork.starter.backdrops import Backdrop, backdrops
from artwork.worlds import materials
from artwork.worlds.haze import hazed
from artwork.worlds.world import Decor, Rock, Span, World

BRIDGE = grid(
    "cccccccccccc\nEtEEtEEtEEtE\n"
    + "..t.........\n..E.........\n" * 4
    + """\
    kkkkkkkkkkkk
    kcccctkcccct
    kttttEkttEtE
    kEEEEekEEEEe
    ckkkkcckkkkc
    .EttE..EttE.
"""
)
DOOR = grid("""
    ..eeeeee..
    .eEtEEtEe.
    eEEtEEtEEe
    eEEtEEtEEe
    esssEEtEEe
    eEEtEEtEEe
    eEEtEEtyEe
    eEEtEEtEEe
    esssEEtEEe
    eEEtEEtEEe
    eEEtEEtEEe
""")
WINDOW = grid(".eeee.\neaeuBe\neeeeee\neueBBe\neBeBBe\ntttttt")
BLOOM = grid("""
    ...y.y...
    .yyOyOyy.
    .yOeeeOy.
    yOeEeeeOy
    .yeeeedO.
    yOeeeddOO
    .yOeddOO.
    .yOOOOOO.
    ...O.O...
""")
STALK = grid("...g...\n...g.ll\n...glg.\nll.gG..\n.glg...\n..Gg...\n" * 2 + "...g...\n..gGg..")
BUTTERFLY = [grid("wy.yw\nyOkOy\n.O.O."), grid(".y.y.\n.OkO.\n.....")]
ROOTS = grid("""
    ..eEe......eE...
    ...eE......eE...
    ...eE.....eE....
    ..eE.e....e.....
    ..e..e.....e....
    ..e...e.........
    ...e............
""")


def _sails(turn: float) -> Picture:
    canvas = blank(80, 80)
    ys, xs = np.indices(canvas.shape) - 39.5
    for arm in range(4):
        angle = (arm + turn) * tau / 4
        along, across = xs * np.cos(angle) + ys * np.sin(angle), ys * np.cos(angle) - xs * np.sin(angle)
        cloth = (along > 10) & (along < 36) & (across > 0) & (across < 9)
        paint(canvas, cloth, "w")
        paint(canvas, cloth & (along % 6.5 < 1.2), "c")
        paint(canvas, cloth & (along > 31), "r")
        paint(canvas, (along > 0) & (along < 37) & (np.abs(across) < 1.1), "E")
    paint(canvas, np.hypot(xs, ys) < 3.2, "O")
    return outlined(canvas, "e")


def _windmill() -> list[Picture]:
    tower = blank(80, 96)
    ys, xs = np.indices(tower.shape)
    across = (xs - 39.5) / (10 + (ys - 44) * 0.15)
    body = (ys >= 44) & (np.abs(across) < 1)
    paint(tower, body, "c")
    paint(tower, body & (across > -0.8) & (across < 0.1) & (ys > 49), "w")
    paint(tower, body & ((across > 0.7) | ((ys % 7 == 0) & ((xs + ys * 3) % 13 < 3))), "t")
    tower[body & (ys > 86)] = np.tile(materials.bricks("sSSz"), (3, 3))[:, :80][body & (ys > 86)]
    roof = (ys < 48) & (np.abs(xs - 39.5) < np.sqrt(np.maximum(ys - 28, 0)) * 3.2)
    paint(tower, roof, "r")
    paint(tower, roof & (xs < 37) & (ys % 4 != 3), "o")
    paint(tower, roof & ((xs > 46) | (ys == 47)), "R")
    stamp(tower, DOOR, 35, 85)
    stamp(tower, WINDOW, 37, 64)
    tower = outlined(tower, "e")
    return [compose((80, 96), (tower, 0, 0), (_sails(frame / 8), 0, 0)) for frame in range(8)]


def _sunflower() -> list[Picture]:
    return [compose((16, 32), (STALK, 4, 18), (outlined(np.pad(BLOOM, 1), "E"), x, 9)) for x in (2, 3)]


def _butterfly() -> list[Picture]:
    path = [(3, 10), (5, 7), (8, 8), (10, 5), (8, 2), (5, 3), (2, 4), (1, 8)]
    return [
        compose((16, 32), (props.BELLS, 0, 23), (BUTTERFLY[n % 2], x, y + 6)) for n, (x, y) in enumerate(path)
    ]


def _backdrops() -> dict[str, Backdrop]:
    layers = backdrops()
    places = {
        "sky": (0, 0),
        "clouds": (10, 0.03),
        "mountains": (58, 0.06),
        "hills": (98, 0.1),
        "forest": (118, 0.16),
    }
    layers = {
        name: replace(layers[name], top=top, parallax=(layers[name].parallax[0], climb))
        for name, (top, climb) in places.items()
    }
    steps = [(top, grid(colour)) for top, colour in ((0, "b"), (30, "u"), (68, "a"), (108, "A"))]
    return layers | {"sky": Backdrop(materials.bands((384, 216), steps), 0, (0, 0))}


def world() -> World:
    pieces = props.decoration()
    chances = [0.3, 0.2, 0.2, 0.03, 0.008, 0.008]
    return World(
        haze="2e1a33",
        rock=Rock(
            deep=blank(16, 16, "e"),
            stones=terrain.CLODS,
            caps=[np.vstack([blank(16, 1, "n"), turf]) for turf in terrain.TURF],
            finds=list(zip([terrain.GRIT, *terrain.BURIED], chances, strict=True)),
            shading=("tEe", "Eed"),
            reach=12,
        ),
        wall=hazed(materials.rubble("kdeE", 3), 3),
        wall_edge=hazed(grid("kEed\n" * 16), 1),
        blocks=[props.STONE, props.MOSSY],
        platform=(materials.PLANK_END, materials.PLANK),
        ladder=materials.LADDER,
        spikes=materials.SPIKES,
        liquid="Bbaw",
        liquid_glows=False,
        span=Span(BRIDGE, 10, materials.POST, 13, materials.LOG),
        decor=[
            Decor(_windmill(), "floor", 0.9, 45, 150, outdoors=True),
            Decor([pieces["oak"]], "floor", 0.5, 18, outdoors=True),
            Decor([pieces["sapling"]], "floor", 0.4, 11, outdoors=True),
            Decor([pieces["hedge"]], "floor", 0.2, 12, outdoors=True),
            Decor([pieces["fence"]], "floor", 0.15, 20, outdoors=True),
            Decor([pieces["bush"]], "floor", 0.12, 8, outdoors=True),
            Decor(_sunflower(), "floor", 0.12, 4, 600, outdoors=True),
            Decor(_butterfly(), "floor", 0.08, 12, outdoors=True),
            *(Decor([pieces[name]], "floor", 0.08, 9) for name in ("mushrooms", "rock")),
            *(Decor([pieces[name]], "floor", 0.14, outdoors=True) for name in ("daisies", "bells", "grass")),
            *(Decor([vine], "ceiling", 0.25, 2) for vine in props.VINES),
            Decor([compose((16, 16), (recolour(ROOTS, "eE", "Et"), 0, 0))], "ceiling", 0.2),
            Decor(materials.lantern(), "wall", 0.6, 7, 220, glow="O"),
        ],
        tufts=props.TUFTS,
        backdrops=_backdrops(),
    )
