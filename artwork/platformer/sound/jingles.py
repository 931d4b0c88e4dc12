"""Short pieces that play once. Each recalls the title tune's rising call."""

from artwork.audio import instruments as band
from artwork.audio.tracker import Player, Song

FANFARE = {
    "lead": Player(band.BRASS, echo=0.15),
    "chime": Player(band.BELL, -9, octave=1),
    "pad": Player(band.STRINGS, -12, octave=1),
    "bass": Player(band.ROUND_BASS, -1, octave=-1),
}

CLEAR = Song(
    """
    tempo 184
    [A]
    chords C - F G | C
    lead   g4 c5 e5 g5 - e5 a5 - f5 b5 - d6 | c6 - - .
    chime  . | 1 3 5 1' 3' - . .
    pad    * - * * | * - - .
    bass   1 5 1 1 | 1 - - .
    drums  k s k s | kc
    """,
    FANFARE,
    drum_decibels=-3,
)

GAME_OVER = Song(
    """
    tempo 126
    [A]
    chords Cm - Fm G | Cm
    lead   g5 - eb5 c5 ab4 c5 b4 d5 | ~c5 - - .
    pad    * - * * | * - - .
    bass   1 - 1 1 | 1 - - .
    """,
    FANFARE | {"lead": Player(band.FLUTE, echo=0.15), "pad": Player(band.STRINGS, -12)},
)

VICTORY = Song(
    """
    tempo 148
    [A]
    chords C | F G | Em Am | Ab Bb | C
    lead   g4 - c5 - e5 - - g5 | a5 - - f5 g5 - d5 - | g5 - b5 - c6 - a5 -
    lead   ab5 - eb5 ab5 bb5 - f5 bb5 | ~c6
    chime  . | . | . | . | 1 3 5 1' 3' 5' - -
    pad    * | * * | * * | * * | *
    bass   1 5 1 5 | 1 5 1 5 | 1 5 1 5 | 1 1 1 1 | 1
    drums  kc . s s k . s . | k h s h k h s h | k h s h k h s s | k s s s t t l l | kc
    """,
    FANFARE,
    drum_decibels=-3,
)

JINGLES = {"clear": CLEAR, "game_over": GAME_OVER, "victory": VICTORY}
