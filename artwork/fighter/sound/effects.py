"""The sound effects. The harder a blow, the lower, longer and louder it is."""

import numpy as np

from artwork.audio.effects import repeat, run, sweep
from artwork.audio.signals import Signal, after, echo, mix, place
from artwork.audio.voices import fm, noise, sine
from artwork.fighter.sound.music import KOTO, LEAD
from artwork.platformer.sound.effects import AIR, GLINT, GRIT, METAL, blast, thud

WHISTLE = noise(0.12, seed=3)
ANVIL = fm(2.76, 1.6, 0.12)

# What is heard all the time stands back, and the great events stand forward.
DECIBELS = {
    **dict.fromkeys(["swing_light", "jump", "land", "menu_move"], -6),
    **dict.fromkeys(["swing_heavy", "dash", "pause"], -4),
    **dict.fromkeys(["block", "grab", "menu_choose"], -2),
    **dict.fromkeys(["hit_medium", "round", "fight", "quake", "super"], 2),
    **dict.fromkeys(["hit_heavy", "counter", "slam", "ko"], 4),
}


def _driven(sound: Signal, drive: float) -> Signal:
    """Soft clipping, for the crunch of an overloaded sample. It also gives bass to small speakers."""
    return np.tanh(sound * (drive / float(np.abs(sound).max())))


def _blow(seconds: float, hertz: float, drive: float) -> Signal:
    """A crack, a slap and the weight behind them."""
    crack = sweep(GRIT, 0.025, 4200, 2400, attack=0.0005, fall=2)
    slap = sweep(noise(0.9, seed=5), seconds * 0.8, hertz * 8, hertz * 4, hertz * 2.5, attack=0.001, fall=3)
    weight = sweep(
        sine, seconds, hertz * 1.6, hertz * 0.6, hertz * 0.42, hertz * 0.33, attack=0.001, fall=2.5
    )
    return _driven(mix(crack * 0.7, slap * 1.1, after(0.012, crack * 0.4), weight), drive)


def _whoosh(seconds: float, *pitches: float) -> Signal:
    return mix(
        sweep(AIR, seconds, *pitches, attack=seconds * 0.4, fall=1.3),
        sweep(WHISTLE, seconds, *pitches, attack=seconds * 0.4, fall=1.6) * 0.5,
    )


def _gong(seconds: float, hertz: float) -> Signal:
    """The higher partials bloom after the stroke, and die first."""
    ratios = (1, 1.012, 1.52, 2.03, 2.47, 2.5, 3.18, 3.93, 4.71, 5.62, 6.9, 8.3, 10.4)
    partials = (
        sweep(
            sine,
            seconds / (1 + n * 0.06),
            hertz * ratio * 1.015,
            hertz * ratio,
            attack=0.003 + n * 0.012,
            fall=2.2,
        )
        / (1 + n * 0.18)
        for n, ratio in enumerate(ratios)
    )
    return mix(*partials, thud(0.1, 220), sweep(AIR, seconds * 0.7, 2600, 1800, attack=0.15, fall=3) * 0.16)


def _rubble(seconds: float, count: int) -> Signal:
    stones = np.random.default_rng(7).random((count, 2))
    return place(
        (time * seconds, sweep(GRIT, 0.04, 500 + 1300 * pitch, 400, fall=3) * (1 - time * 0.8))
        for time, pitch in stones
    )


def _blows() -> dict[str, Signal]:
    return {
        "swing_light": _whoosh(0.11, 1300, 2800, 1500),
        "swing_heavy": _whoosh(0.24, 420, 1500, 800, 380),
        "hit_light": _blow(0.11, 280, 2),
        "hit_medium": _blow(0.19, 210, 3),
        "hit_heavy": echo(_blow(0.32, 160, 4.5), 0.07, 0.2, 2),
        "counter": mix(
            _blow(0.3, 180, 4.5), echo(sweep(ANVIL, 0.25, 1500, 1400, fall=3), 0.07, 0.4, 2) * 0.55
        ),
        "block": _driven(
            mix(
                sweep(METAL, 0.13, 620, 480, fall=4),
                sweep(GRIT, 0.04, 3200, fall=3) * 0.7,
                thud(0.07, 300) * 0.6,
            ),
            1.6,
        ),
        "grab": mix(
            repeat(sweep(GRIT, 0.06, 1900, 800, fall=2), 2, 0.045, 1.3), after(0.045, thud(0.09, 260) * 1.4)
        ),
        "slam": mix(_blow(0.4, 125, 5), blast(0.5, 700) * 0.3, after(0.1, _rubble(0.35, 9) * 0.25)),
        "fall": mix(_driven(blast(0.22, 520), 2.2), after(0.13, _driven(blast(0.14, 420), 1.5) * 0.4)),
        "ko": echo(
            mix(_blow(0.5, 135, 7), sweep(ANVIL, 0.6, 520, 330, fall=3) * 0.3, blast(0.9, 900) * 0.3),
            0.2,
            0.42,
        ),
    }


def _moves() -> dict[str, Signal]:
    howl = sweep(WHISTLE, 0.55, 600, 1900, 1500, 1100, 800, attack=0.05, wobble=(17, 2))
    cry = sweep(fm(2, 1.2, 0.3), 0.36, 700, 1500, 2000, 2200, attack=0.04, wobble=(22, 0.5))
    rumble = sweep(GRIT, 0.75, 160, 220, 90, attack=0.04, fall=1.2, wobble=(19, 4))
    charge = sweep(fm(0.5, 4, 1), 0.42, 110, 190, 150, attack=0.03, fall=0.9, wobble=(28, 1.5))
    shimmer = echo(run(GLINT, "e6 b6 e7", 0.04, 0.2), 0.09, 0.45, 3)
    return {
        "jump": mix(_whoosh(0.15, 500, 1500), thud(0.05, 240) * 0.5),
        "land": mix(thud(0.09, 190), sweep(GRIT, 0.07, 900, 350, fall=3) * 0.5),
        "dash": mix(sweep(GRIT, 0.05, 1500, 800) * 0.4, _whoosh(0.2, 2400, 1400, 600)),
        "gale": mix(howl * 0.8, _whoosh(0.25, 500, 3000, 1600), thud(0.14, 260) * 0.6),
        "clash": mix(_blow(0.14, 300, 2), echo(sweep(METAL, 0.25, 1250, 1100, fall=3), 0.06, 0.4, 2) * 0.7),
        "heron": mix(repeat(_whoosh(0.16, 800, 3200), 3, 0.09, 0.75), cry * 0.35, thud(0.1, 280) * 0.6),
        "quake": mix(_driven(mix(rumble * 0.6, blast(0.45, 800)), 3), after(0.15, _rubble(0.55, 18) * 0.45)),
        "ram": _driven(mix(charge * 0.6, _whoosh(0.45, 300, 1100, 500), thud(0.15, 170)), 2),
        "super": mix(
            sweep(ANVIL, 0.4, 1320, fall=3) * 0.6,
            thud(0.25, 180),
            sweep(fm(1.5, 2, 1), 0.42, 160, 420, 1900, attack=0.2, fall=0.3) * 0.4,
            sweep(AIR, 0.42, 500, 5000, attack=0.3, fall=0.3) * 0.5,
            after(0.36, shimmer * 0.7),
        ),
    }


def _signals() -> dict[str, Signal]:
    chord = mix(*(run(LEAD, notes, 0.11, 0.4) for notes in ("d3 e3", "a3 b3", "d4 e4", "a4 b4")))
    crash = sweep(AIR, 0.7, 5200, 3800, fall=3)
    return {
        "round": _gong(1.9, 164.8),
        "fight": mix(
            chord * 0.35, _blow(0.12, 190, 2) * 0.7, after(0.11, mix(_blow(0.35, 140, 3), crash * 0.4))
        ),
        "menu_move": sweep(fm(2, 1.5, 0.02), 0.06, 988, fall=2),
        "menu_choose": mix(echo(run(KOTO, "e5 b5 e6", 0.04, 0.12), 0.09, 0.3, 2), _blow(0.1, 260, 2) * 0.6),
        "pause": run(GLINT, "b5 e5 b5", 0.06, 0.12),
    }


def effects() -> dict[str, Signal]:
    return _blows() | _moves() | _signals()
