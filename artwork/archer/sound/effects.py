"""The sound effects: wood, string and stone."""

from artwork.archer.sound.music import LUTE
from artwork.audio.effects import run, sweep
from artwork.audio.signals import Signal, after, echo, mix, place
from artwork.audio.voices import fm, triangle
from artwork.platformer.sound.effects import AIR, GLINT, GRIT, THIN, thud
from artwork.platformer.sound.effects import effects as platformer_effects

BORROWED = ("jump", "wall_jump", "land", "clink", "pause")
WOOD = fm(1.47, 1.4, 0.012)
STRING = fm(1, 3.2, 0.05)

# What is heard all the time stands back.
DECIBELS = {
    **dict.fromkeys(["land", "grab", "draw", "menu_move"], -5),
    **dict.fromkeys(["jump", "wall_jump", "clink", "empty"], -3),
}


def effects() -> dict[str, Signal]:
    shared = platformer_effects()
    # A bending bow creaks faster and higher as it tightens.
    creaks = place((0.3 * (n / 13) ** 0.7, sweep(WOOD, 0.025, 260 + 22 * n, fall=2)) for n in range(14))
    quiver = sweep(triangle, 0.24, 200, 180, fall=2, wobble=(32, 3))
    return {name: shared[name] for name in BORROWED} | {
        "grab": mix(sweep(GRIT, 0.09, 1500, 600, fall=2), thud(0.05, 300) * 0.7),
        "draw": mix(creaks, sweep(AIR, 0.33, 500, 1100, attack=0.15, fall=0.5) * 0.15),
        "shoot": mix(
            sweep(STRING, 0.2, 290, 196, 190, 185, fall=3),
            sweep(AIR, 0.22, 3400, 1900, 1100, attack=0.025) * 0.45,
        ),
        "empty": mix(sweep(WOOD, 0.04, 420, fall=3), after(0.07, sweep(STRING, 0.11, 150, 110, fall=2))),
        "thud": mix(thud(0.11, 240), sweep(GRIT, 0.05, 900, 350, fall=3) * 0.6),
        "knock": mix(sweep(WOOD, 0.08, 640, 520, fall=4), after(0.02, quiver * 0.45)),
        "score": mix(sweep(WOOD, 0.05, 700, fall=3), echo(run(GLINT, "d6 f#6 a6", 0.05, 0.14), 0.12, 0.3, 2)),
        "fall": mix(
            sweep(THIN, 0.65, 780, 560, 150, fall=0.8, wobble=(9, 0.5)),
            sweep(AIR, 0.65, 1800, 400, attack=0.1) * 0.35,
        ),
        "menu_move": sweep(STRING, 0.07, 587, fall=2),
        "menu_choose": run(LUTE, "d5 a5 d6", 0.05, 0.12),
    }
