"""The sound effects: cloth, flame, clay and brass. Those with a tune are in D, like the theme."""

from artwork.adventure.sound.music import HARP, MUSIC_BOX
from artwork.archer.sound.effects import WOOD
from artwork.audio.effects import repeat, run, sweep
from artwork.audio.instruments import BELL, MARIMBA
from artwork.audio.signals import Signal, after, echo, mix, place
from artwork.audio.voices import fm, sine, triangle
from artwork.platformer.sound.effects import AIR, GLINT, GRIT, METAL, SOFT, THIN, blast, thud

# What is heard all the time stands back, and a wound stands forward.
DECIBELS = {
    **dict.fromkeys(["land", "talk", "menu_move"], -6),
    **dict.fromkeys(["jump", "double_jump", "swing", "coin", "spit", "cast", "clang"], -3),
    "hurt": 2,
}


def _crackle(seconds: float, count: int) -> Signal:
    """Uneven pops, which thin out as a fire settles."""
    return place(
        (
            seconds * (n / count) ** 1.4 + n * 7 % 5 / 400,
            sweep(GRIT, 0.012, 1500 + n * 830 % 1900) * (1 - n / count),
        )
        for n in range(count)
    )


def _creak(seconds: float, hertz: float) -> Signal:
    return place(
        (seconds * (n / 9) ** 0.75, sweep(WOOD, 0.025, hertz * (1 + n / 12), fall=2)) for n in range(10)
    )


def _moving() -> dict[str, Signal]:
    return {
        "jump": mix(sweep(triangle, 0.13, 270, 480, 620, fall=1), sweep(AIR, 0.08, 900, 1700) * 0.2),
        "double_jump": mix(
            repeat(sweep(AIR, 0.06, 1100, 2200, attack=0.015), 2, 0.055, 0.7) * 0.5,
            sweep(triangle, 0.18, 440, 740, 1170, fall=1.2),
            after(0.07, run(GLINT, "a6 d7", 0.04, 0.05) * 0.25),
        ),
        "land": mix(thud(0.09, 220), sweep(GRIT, 0.06, 800, 350, fall=3) * 0.35),
        "dash": mix(
            sweep(AIR, 0.3, 700, 2400, 1300, 600, attack=0.015),
            sweep(GRIT, 0.26, 260, 480, 200) * 0.7,
            after(0.05, _crackle(0.25, 7) * 0.5),
        ),
    }


def _fighting() -> dict[str, Signal]:
    return {
        "swing": mix(
            sweep(AIR, 0.15, 900, 2600, 1000, attack=0.035), sweep(GRIT, 0.12, 420, 260, attack=0.03) * 0.4
        ),
        "swing_heavy": mix(
            sweep(AIR, 0.24, 400, 1900, 600, attack=0.07),
            after(0.07, blast(0.3, 800) * 0.8),
            after(0.12, _crackle(0.25, 8) * 0.4),
        ),
        "hit": mix(
            thud(0.12, 340), sweep(GRIT, 0.09, 2200, 600, fall=3) * 0.8, sweep(THIN, 0.05, 880, 330) * 0.4
        ),
        "clang": mix(
            sweep(METAL, 0.38, 880, fall=4),
            sweep(sine, 0.3, 2093, fall=3) * 0.35,
            sweep(GRIT, 0.025, 3000) * 0.6,
        ),
        "hurt": mix(sweep(THIN, 0.27, 880, 620, 260, fall=1, wobble=(28, 1.6)), blast(0.14, 1300) * 0.7),
        "defeat": mix(blast(0.3, 1200), after(0.04, run(MARIMBA, "a5 f#5 d5 d6", 0.045, 0.08) * 0.7)),
        "spit": mix(
            sweep(sine, 0.1, 180, 720, 380, fall=1), after(0.02, sweep(AIR, 0.1, 2200, 900, fall=2) * 0.45)
        ),
        "cast": mix(
            echo(run(GLINT, "d6 a5 f6 e6", 0.035, 0.06), 0.09, 0.35, 2),
            sweep(AIR, 0.35, 3200, 900, attack=0.04) * 0.3,
        ),
        "roar": mix(
            *(
                sweep(
                    fm(1.5, 2.2, 1.5),
                    1.2,
                    hertz * 0.7,
                    hertz,
                    hertz * 0.94,
                    hertz * 0.55,
                    attack=0.1,
                    fall=0.8,
                    wobble=(7, 0.5),
                )
                * 0.5
                for hertz in (440, 523)
            ),
            repeat(sweep(GRIT, 0.09, 380, 200, attack=0.02), 15, 0.07, 0.92) * 0.8,
        ),
    }


def _things() -> dict[str, Signal]:
    shards = place(
        (0.03 + n * 0.04, sweep(WOOD, 0.05, 1300 + n * 770 % 1500, fall=3) * 0.8**n) for n in range(6)
    )
    catching = sweep(GRIT, 0.25, 250, 900, 400, attack=0.04)
    return {
        "chest": mix(
            _creak(0.2, 240) * 0.7, after(0.22, mix(thud(0.07, 260), run(HARP, "d5 f#5 a5 d6", 0.05, 0.1)))
        ),
        "break": mix(sweep(GRIT, 0.12, 2400, 900, fall=3), thud(0.07, 380) * 0.7, shards * 0.8),
        "burn": mix(sweep(GRIT, 0.6, 300, 1000, 600, 300, attack=0.06) * 0.7, _crackle(0.6, 18)),
        "lever": mix(
            repeat(sweep(WOOD, 0.03, 700, fall=3), 3, 0.04) * 0.6,
            after(0.13, mix(thud(0.1, 240), sweep(METAL, 0.14, 392, fall=4) * 0.6)),
        ),
        "gate": mix(
            repeat(sweep(METAL, 0.06, 310, 290, fall=3), 9, 0.066) * 0.5,
            sweep(GRIT, 0.62, 170, 260, attack=0.05, fall=0.4) * 0.4,
            after(0.6, blast(0.22, 600)),
        ),
        "lamp": mix(catching * 0.6, _crackle(0.2, 5) * 0.4, after(0.08, run(HARP, "a5 d6", 0.07, 0.08))),
        "door": mix(
            _creak(0.2, 170) * 0.6, after(0.25, mix(thud(0.12, 190), sweep(WOOD, 0.05, 420, fall=3) * 0.6))
        ),
    }


def _fortune() -> dict[str, Signal]:
    return {
        "coin": run(GLINT, "a5 d6 a6", 0.035, 0.1),
        "heal": mix(run(HARP, "d5 f#5 a5 d6 f#6", 0.06, 0.1), sweep(sine, 0.45, 294, 587, attack=0.1) * 0.3),
        "save": mix(run(MUSIC_BOX, "a4 d5 e5 f#5 a5", 0.11, 0.2), after(0.44, run(BELL, "d6", 0, 0.2) * 0.5)),
        "buy": mix(
            repeat(sweep(METAL, 0.05, 1900, fall=3), 3, 0.04, 0.8) * 0.5,
            after(0.12, run(GLINT, "f#6 d7", 0.07, 0.16)),
        ),
        "talk": sweep(SOFT, 0.045, 370, 415, attack=0.004, fall=0.8),
        "menu_move": sweep(WOOD, 0.06, 880, fall=2),
        "menu_choose": run(GLINT, "a5 d6", 0.06, 0.1),
    }


def effects() -> dict[str, Signal]:
    return _moving() | _fighting() | _things() | _fortune()
