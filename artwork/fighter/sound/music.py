"""Two loops and a jingle, for an arcade board's rock band with a koto and a flute."""

import numpy as np

from artwork.audio import instruments as band
from artwork.audio.signals import Signal
from artwork.audio.signals import band as filtered
from artwork.audio.tracker import Player, Song
from artwork.audio.voices import Envelope, Instrument, fm, sine


def _power_chord(hertz: Signal) -> Signal:
    """A root and its fifth, distorted together as in an amplifier."""
    strings = sine(hertz) + 0.8 * sine(hertz * 1.498) + 0.5 * sine(hertz * 2.005)
    return filtered(np.tanh(strings * 4), 110, 3200)


KOTO = Instrument(fm(3, 2.2, 0.06), Envelope(0.001, 0.17, 0, 0.16), gate=1)
LEAD = Instrument(fm(1, 3.1, 1.6), Envelope(0.006, 0.25, 0.72, 0.07), vibrato=0.3)
GUITAR = Instrument(_power_chord, Envelope(0.003, 0.12, 0.55, 0.03), gate=0.8)
PLAYERS = {
    "lead": Player(LEAD, -3, echo=0.22),
    "flute": Player(band.FLUTE, -3, echo=0.3),
    "koto": Player(KOTO, -8, echo=0.2),
    "guitar": Player(GUITAR, -3.5, octave=-1),
    "pad": Player(band.STRINGS, -19),
    "bass": Player(band.SLAP_BASS, -4, octave=-1),
}

# A waiting groove on the koto's scale in A.
SELECT = Song(
    """
    tempo 132
    order A B
    [A]
    chords Am | Am | F | Esus4 E
    koto   a4 . e5 a4 . c5 b4 a4 e5 . f5 e5 . c5 b4 c5 | a4 . e5 a4 . c5 b4 a4 a5 . b5 a5 . f5 e5 c5
    koto   a4 . f5 a4 . c5 b4 a4 f5 . a5 f5 . e5 c5 a4 | b4 . e5 b4 . a5 e5 b4 g#5 . e5 b4 g#4 b4 e5 g#5
    bass   1 - . 1 . . 1' . 1 - . 1 . 5, 1 .
    pad    * | * | * | * *
    drums  kl . h l s . h k . h kl . s . h w | kl . h l s . h k . h kl . s t l l
    [B from A]
    chords Am | Am | Dm | Esus4 E | Am | C | F | Esus4 E
    flute  e5 - - - ~a5 - - b5 | c6 - b5 a5 e5 - - . | f5 - - e5 d5 - f5 - | e5 - - - - - . .
    flute  e5 - - - ~a5 - - b5 | c6 - - d6 ~e6 - - . | c6 - - b5 a5 - f5 a5 | b5 - - - g#5 - - .
    koto   1 5 1' 5 3' 5 1' 5
    guitar 1 - . 1 . . 1 - . . . . . . . .
    """,
    PLAYERS,
    drum_decibels=-2,
)

# In E minor: a riff, the tune twice, and a bridge that climbs back to the riff.
FIGHT = Song(
    """
    tempo 160
    order R A A2 B B2
    [R]
    chords Em | Em | Em | C D
    guitar e3 . e3 e3 g3 - e3 e3 a3 - e3 e3 bb3 a3 g3 - | e3 . e3 e3 g3 - e3 e3 d4 - b3 - a3 g3 d3 -
    guitar e3 . e3 e3 g3 - e3 e3 a3 - e3 e3 bb3 a3 g3 - | c4 - - c4 - - c4 . d4 - - d4 - - d4 .
    koto   e5 b4 e5 g5 b5 g5 e5 b4 | e5 b4 e5 g5 d6 b5 a5 g5
    koto   e5 b4 e5 g5 b5 g5 e5 b4 | c5 e5 g5 c6 d5 f#5 a5 d6
    bass   1 . 1 1 1' . 1 1 1 . 1 1 1' . 1 1
    drums  kc . h k s . h . k . kh . s . h h | k . h k s . h . k . kh . s . o .
    drums  k . h k s . h . k . kh . s . h h | k . h k s . k . s s t t l l s s
    [A from R]
    chords Em | Em | C | D | Em | Em | Am | B7
    lead   e5 - - b4 - e5 g5 a5 | ~b5 - - - a5 g5 a5 b5 | g5 - - e5 - - d5 e5 | f#5 - - d5 - - a4 -
    lead   e5 - - b4 - e5 g5 a5 | ~b5 - - d6 b5 a5 g5 b5 | a5 - - e5 - g5 a5 g5 | f#5 - - - d#5 - b4 .
    guitar 1 - . 1 1 . 1 - . 1 1 . 1 - 1 1
    koto   . . 1' 5 . . 3' 1'
    [A2 from A]
    chords Em | Em | C | D | Am | C | D | Em
    lead   e5 - - b4 - e5 g5 a5 | ~b5 - - - a5 g5 a5 b5 | c6 - - g5 - - e5 g5 | a5 - - f#5 - - d5 -
    lead   c6 - b5 a5 - e5 a5 b5 | c6 - d6 ~e6 - - d6 c6 | d6 - a5 - f#5 g5 a5 f#5 | e5 - - - - - . .
    koto   1' 5 3 5 1' 5 3' 1' 1' 5 3 5 1' 5 3' 5'
    pad    *
    [B from R]
    chords C | D | Bm | Em
    flute  g5 - - - e5 - g5 a5 | ~a5 - - - f#5 - d5 - | f#5 - - a5 b5 - d6 - | b5 - - a5 g5 - e5 -
    guitar 1 - - - - - 1 1
    koto   1 5 1' 3' 5' 3' 1' 5 1 5 1' 3' 5' 3' 1' 5
    bass   1 1 1' 1 1 1' 1 5
    pad    *
    drums  klc . h l h . kl . s . h . l . t t | kl . h l h . kl . s . h . l l o .
    [B2 from B]
    chords C | D | Bsus4 | B7
    flute  e5 - g5 - c6 - - b5 | a5 - d6 - f#6 - - e6 | ~e6 - - - - - - - | d#6 - - - b5 - - .
    lead   c5 - e5 - g5 - - g5 | f#5 - a5 - d6 - - a5 | ~b5 - - - - - - - | b5 - a5 - f#5 - d#5 .
    guitar 1 1 1 1 1 1 1 1
    drums  kc . h k s . h . k . kh . s . h h | k . h k s . h . k . kh . s . o .
    drums  kc . s . k . s . k . s . k . s . | ks . s s ks . s s kt t t t kl l s s
    """,
    PLAYERS,
    drum_decibels=0,
)

VICTORY = Song(
    """
    tempo 160
    [A]
    chords C D | E
    lead   g5 . g5 e5 g5 - c6 - a5 . a5 f#5 a5 - d6 - | ~e6 - - .
    guitar 1 . 1 1 1 - 1 - 1 . 1 1 1 - 1 - | 1 - - .
    koto   1 5 1' 3' 1 5 1' 3' | 1' 3' 5' 1'' 3'' 5'' 1''' - - - - - . . . .
    pad    * * | * - - .
    bass   1 1 1 1 | 1 - - .
    drums  kc . s s k . s . k . s s t t l l | kcl
    """,
    PLAYERS,
    drum_decibels=-2,
)

MUSIC = {"select_music": SELECT, "fight_music": FIGHT}
