"""Two loops and a jingle for lute and flute."""

from artwork.audio import instruments as band
from artwork.audio.tracker import Player, Song
from artwork.audio.voices import Envelope, Instrument, fm

LUTE = Instrument(fm(1, 2.4, 0.11), Envelope(0.002, 0.24, 0, 0.22), gate=1)
CONSORT = {
    "flute": Player(band.FLUTE, -1, echo=0.25),
    "solo": Player(LUTE, 1, echo=0.2),
    "lute": Player(LUTE, -5, echo=0.15),
    "pad": Player(band.STRINGS, -19),
    "bass": Player(band.ROUND_BASS, -5, octave=-1),
}

# An evening air in D Dorian, in three time.
TITLE = Song(
    """
    tempo 120
    beats 3
    order A B A2
    [A]
    chords Dm | C | G | Dm | F | C | Am | Am
    flute  d5 - a5 - - g5 | e5 - - d5 c5 - | d5 - g5 - b5 - | a5 - - - - .
    flute  c6 - - a5 f5 - | g5 - - f5 e5 d5 | e5 - - c5 d5 - | e5 - - - . .
    lute   1 5 1' 3' 1' 5
    bass   1
    drums  l . . . w . | l . . . . .
    [B from A]
    chords Bb | F | C | Dm | Bb | Gm | Asus4 | A
    solo   f5 - d5 f5 bb5 - | a5 g5 f5 - c5 - | e5 - c5 e5 g5 - | f5 e5 d5 - a4 -
    solo   d5 f5 bb5 - a5 - | g5 - d5 g5 bb5 - | a5 - e5 - d5 - | c#5 d5 e5 - a4 -
    flute  d5 | c5 | g4 | a4 | bb4 | d5 | e5 | e5 - .
    lute   1 5 3
    pad    *
    [A2 from A]
    chords Dm | C | G | Dm | F | G | Am | Dm
    flute  d5 - a5 - - g5 | e5 - g5 - c6 - | ~d6 - - b5 g5 - | a5 - - - - .
    flute  c6 - - a5 f5 a5 | b5 - - a5 g5 - | a5 - e5 - c5 e5 | d5 - - - . .
    pad    *
    """,
    CONSORT,
    drum_decibels=-10,
    echo_beats=1,
)

# A running jig; each beat is three steps.
FOREST = Song(
    """
    tempo 110
    order A A2 B A2
    [A]
    chords Em | D | C G | Bm
    flute  e5 - b4 e5 f#5 g5 b5 - - a5 - g5 | f#5 - d5 a4 - d5 f#5 g5 a5 - - .
    flute  g5 - e5 c5 - e5 d5 - g5 b5 - g5 | f#5 - e5 d5 - c#5 b4 - - - . .
    lute   1 5 1' 3' 1' 5 1 5 1' 3' 1' 5
    bass   1 . 5 1
    drums  k . h w . h k . h w h h
    [A2 from A]
    chords Em | A | C D | Em
    flute  e5 - b4 e5 f#5 g5 b5 - - a5 - b5 | c#6 - a5 e5 - a5 c#6 b5 a5 - - .
    flute  g5 a5 g5 e5 - g5 a5 - f#5 d5 - f#5 | e5 - - - - - - - - . . .
    pad    * | * | * * | *
    [B from A]
    chords G | D | Am C | B7
    solo   d5 g5 a5 b5 - g5 d6 - b5 g5 a5 b5 | a5 - f#5 d5 e5 f#5 a5 - - d5 - -
    solo   c5 e5 a5 c6 - a5 g5 - e5 c5 e5 g5 | f#5 - d#5 b4 d#5 f#5 a5 g5 f#5 d#5 - -
    flute  b4 d5 | a4 - | c5 e5 | d#5 - - .
    lute   1 - 5 3 - 5 1 - 5 3 - 5
    drums  l . h w . h l . h w . h | l . h w . h l . t t l l
    """,
    CONSORT,
    drum_decibels=-8,
    echo_beats=2 / 3,
)

CLEAR = Song(
    """
    tempo 168
    [A]
    chords D - C G | D
    flute  d5 f#5 a5 - - f#5 g5 - e5 g5 - b5 | ~d6 - - .
    lute   1 5 1' 3' 1 5 1 5 | 1 5 1' 3' 5' - - - - - . .
    pad    * - * * | * - - .
    bass   1 - 1 1 | 1 - - .
    drums  l w t t | lc
    """,
    CONSORT,
    drum_decibels=-7,
)

MUSIC = {"title": TITLE, "forest": FOREST}
