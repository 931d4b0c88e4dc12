"""The sound effects. Good news rises in pitch and bad news falls."""

from artwork.audio.effects import repeat, run, sweep
from artwork.audio.instruments import BELL, MARIMBA, REED, SQUARE
from artwork.audio.signals import Signal, after, echo, mix, place
from artwork.audio.voices import Envelope, Instrument, fm, noise, pulse, sine, triangle

SOFT = pulse(0.5, 4)
THIN = pulse(0.25, 6)
METAL = fm(1.41, 2.2, 0.08)
AIR = noise(0.4)
GRIT = noise(1.2, seed=2)
GLINT = Instrument(fm(2, 0.9, 0.06), Envelope(0.002, 0.09, 0, 0.1), gate=1)

# What is heard all the time stands back, and the great events stand forward.
DECIBELS = {
    **dict.fromkeys(["land", "push", "menu_move", "fuse"], -5),
    **dict.fromkeys(["slide", "shot", "swing", "clink"], -3),
    **dict.fromkeys(["jump", "wall_jump", "gem", "throw", "lift"], -2),
    **dict.fromkeys(["explosion", "boss_roar", "boss_down"], 2),
}


def thud(seconds: float, hertz: float) -> Signal:
    return sweep(triangle, seconds, hertz, hertz * 0.5, hertz * 0.35, fall=2)


def blast(seconds: float, hertz: float) -> Signal:
    return mix(
        sweep(GRIT, seconds, hertz, hertz / 3, hertz / 5, hertz / 8, fall=2.5),
        sweep(AIR, seconds / 5, hertz * 3, hertz, fall=2) * 0.4,
        thud(seconds / 2, 150) * 0.9,
    )


def _moving() -> dict[str, Signal]:
    return {
        "jump": sweep(SOFT, 0.15, 290, 520, 700, fall=1),
        "wall_jump": mix(
            sweep(AIR, 0.04, 1800) * 0.5, after(0.015, sweep(THIN, 0.13, 420, 800, 940, fall=1))
        ),
        "land": mix(thud(0.08, 210), sweep(GRIT, 0.06, 700, 300, fall=3) * 0.4),
        "slide": sweep(AIR, 0.26, 2400, 1400, 800, attack=0.02, fall=1.2),
        "spring": sweep(triangle, 0.36, 170, 430, 600, 680, fall=1.2, wobble=(24, 2.2)),
        "lift": mix(sweep(triangle, 0.14, 170, 200, 360, attack=0.015, fall=0.6), sweep(GRIT, 0.04, 600) / 4),
        "throw": mix(sweep(AIR, 0.17, 600, 1800, attack=0.04) * 0.6, sweep(triangle, 0.14, 520, 620, 300)),
        "push": repeat(sweep(GRIT, 0.08, 300, 220, attack=0.01, fall=1), 4, 0.045, 0.9),
    }


def _fortune() -> dict[str, Signal]:
    return {
        "gem": run(GLINT, "g5 d6 g6", 0.035, 0.12),
        "heart": run(MARIMBA, "c5 g5 e5 c6", 0.065, 0.16),
        "crystal": echo(run(GLINT, "d5 a5 d6 f#6 e6 a6 d7", 0.065, 0.2), 0.16, 0.35, 3),
        "checkpoint": mix(run(BELL, "g5 c6", 0.13, 0.1), sweep(AIR, 0.2, 500, 1400, attack=0.05) * 0.25),
        "hurt": mix(sweep(THIN, 0.26, 640, 380, 190, fall=1, wobble=(30, 2)), sweep(GRIT, 0.05, 1400) / 2),
        "die": mix(
            run(SQUARE, "a5 f5 d5 bb4", 0.085, 0.09),
            after(0.34, sweep(SOFT, 0.5, 440, 330, 110, fall=1, wobble=(11, 0.8))),
        ),
    }


def _weapons() -> dict[str, Signal]:
    sparks = [(0.0, 3600), (0.06, 2700), (0.1, 4100), (0.19, 3000), (0.25, 3800), (0.31, 2500)]
    return {
        "stomp": mix(thud(0.09, 380), after(0.04, sweep(SOFT, 0.1, 240, 620) * 0.6)),
        "swing": sweep(AIR, 0.15, 700, 2400, 900, attack=0.06, fall=1),
        "fuse": mix(
            sweep(AIR, 0.42, 3000, 4400, 4000, attack=0.03, fall=0.8) * 0.5,
            place((start, sweep(GRIT, 0.02, hertz)) for start, hertz in sparks),
        ),
        "plant": mix(thud(0.09, 280), after(0.08, repeat(sweep(METAL, 0.04, 900, fall=3), 2, 0.06) / 2)),
        "explosion": blast(0.75, 900),
        "fire": mix(
            sweep(GRIT, 0.36, 300, 1000, 450, attack=0.04),
            sweep(THIN, 0.28, 150, 330, 220, attack=0.02, wobble=(34, 2)) * 0.35,
        ),
        "frost": mix(run(GLINT, "b6 f#6 a6 e6 f#6 b5", 0.045, 0.14), sweep(AIR, 0.45, 5200, 3000) * 0.2),
        "shot": sweep(THIN, 0.09, 1250, 640, 420),
        "charged_shot": mix(
            sweep(THIN, 0.32, 1400, 440, 260, 170, wobble=(42, 1.5)),
            sweep(AIR, 0.22, 2200, 500) * 0.4,
            thud(0.2, 220) * 0.7,
        ),
        "charge_full": mix(
            sweep(sine, 0.1, 600, 1320, fall=0.3) / 2, after(0.09, run(GLINT, "e6 e6", 0.08, 0.1))
        ),
        "hit": mix(sweep(GRIT, 0.07, 1600, 600, fall=2), sweep(SOFT, 0.1, 400, 170) * 0.8),
        "clink": mix(sweep(METAL, 0.14, 1900, fall=4), sweep(sine, 0.1, 2870, fall=3) * 0.3),
    }


def _perils() -> dict[str, Signal]:
    shards = [(0.0, 1500), (0.06, 900), (0.13, 1200), (0.21, 650), (0.28, 850)]
    bursts = [(0.0, 1000), (0.2, 700), (0.37, 1200), (0.56, 800)]
    return {
        "cannon": mix(thud(0.24, 260), sweep(GRIT, 0.16, 900, 250, fall=3) * 0.7),
        "crush": mix(blast(0.4, 380), sweep(METAL, 0.3, 110, 90, fall=2.5) * 0.7),
        "break": mix(
            thud(0.12, 240),
            place((at, sweep(GRIT, 0.1, hertz, hertz / 2, fall=3) * (1 - 2 * at)) for at, hertz in shards),
        ),
        "gate": mix(
            repeat(sweep(METAL, 0.06, 420, 380, fall=2), 7, 0.06) * 0.55,
            after(0.44, mix(sweep(METAL, 0.3, 165, fall=3), thud(0.18, 170))),
        ),
        "boss_hit": mix(sweep(METAL, 0.28, 390, 290, fall=2.5), blast(0.16, 1300) * 0.6),
        "boss_roar": mix(
            sweep(fm(0.51, 5, 2), 0.9, 120, 200, 180, 85, attack=0.06, fall=0.7, wobble=(26, 1.8)),
            sweep(GRIT, 0.9, 400, 1000, 350, attack=0.1, fall=1) * 0.45,
        ),
        "boss_down": mix(
            place((start, blast(0.3, hertz) * 0.7) for start, hertz in bursts),
            sweep(THIN, 0.9, 760, 420, 90, fall=0.6, wobble=(13, 1)) * 0.3,
            after(0.82, blast(1.1, 750)),
        ),
    }


def _screens() -> dict[str, Signal]:
    hops = place(
        (0.13 * hop, sweep(triangle, 0.11, hertz / 1.6, hertz)) for hop, hertz in enumerate([523, 659, 784])
    )
    return {
        "menu_move": sweep(SOFT, 0.05, 784),
        "menu_choose": run(REED, "g5 c6", 0.06, 0.1),
        "menu_back": run(MARIMBA, "e5 a4", 0.06, 0.06),
        "pause": run(GLINT, "a5 d5 a5", 0.08, 0.1),
        "splash": mix(hops, after(0.42, run(BELL, "c5 g5 c6 e6", 0.025, 0.35) * 0.5)),
    }


def effects() -> dict[str, Signal]:
    return _moving() | _fortune() | _weapons() | _perils() | _screens()
