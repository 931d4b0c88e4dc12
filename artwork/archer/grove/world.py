"""The grove's colours, and where its pieces go."""

from artwork.archer.grove import distance, ruins, trees
from artwork.pixels import blank, recolour
from artwork.worlds import materials
from artwork.worlds.world import Decor, Span, World

# Red belongs to the targets and black to the goal, so the leaves stop at amber and the ink is brown.
RAMPS = {
    "ink": {"k": "4a3034"},
    "sandstone": {"d": "674640", "e": "7c5648", "E": "a67753", "t": "cb9c66", "c": "e8c488", "w": "fdf0cc"},
    "moss": {"n": "434632", "G": "586334", "g": "7a8838", "l": "a5ad45", "L": "d5d56c"},
    "leaves": {"R": "8e5c38", "r": "b97c34", "o": "dba03a", "O": "f0c352", "y": "fce488"},
    "water": {"B": "35606a", "b": "4b8484", "u": "8cb8a2"},
    "shade": {"s": "6c5868", "S": "7f6974", "z": "917a7e"},
    "sky": {"M": "a9a2b4", "m": "c2acb0", "J": "d9b7a8", "j": "ecc49e", "H": "f7d59c", "h": "fde6ac"},
    "distance": {"P": "78606e", "p": "977672"},
}


def world() -> World:
    return World(
        haze="e6b890",
        colours={letter: rgb for ramp in RAMPS.values() for letter, rgb in ramp.items()},
        rock=ruins.rock(),
        wall=ruins.back_wall(),
        wall_edge=ruins.WALL_EDGE,
        blocks=[ruins.BLOCK],
        platform=(materials.PLANK_END, materials.PLANK),
        ladder=materials.LADDER,
        spikes=recolour(materials.SPIKES, "Rr", "eE"),
        liquid="Bbuh",
        liquid_glows=False,
        span=Span(materials.PLANK, 0, materials.POST, 13, blank(16, 3, "k")),
        decor=[
            Decor([trees.maple()], "floor", 0.6, 22, outdoors=True),
            Decor([trees.birch(112, 1)], "floor", 0.45, 13, outdoors=True),
            Decor([ruins.fallen_column()], "floor", 0.3, 28),
            Decor([trees.birch(80, 4)], "floor", 0.25, 17, outdoors=True),
            Decor([ruins.standing_column()], "floor", 0.2, 19, outdoors=True),
            Decor([ruins.relief()], "wall", 0.025, 14),
            Decor([ruins.bare_bricks()], "wall", 0.05, 9),
            Decor(trees.drifting_leaves(0), "air", 0.02, 13, 150),
            Decor(trees.drifting_leaves(2), "air", 0.02, 13, 180),
            Decor([trees.ivy(32, 1)], "ceiling", 0.2, 4),
            Decor([trees.ivy(16, 2)], "ceiling", 0.25, 3),
            Decor([trees.FERN], "floor", 0.12, 7),
        ],
        tufts=trees.LITTER,
        backdrops=distance.backdrops(),
    )
