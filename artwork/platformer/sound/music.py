"""The five loops."""

from artwork.audio import instruments as band
from artwork.audio.tracker import Player, Song

# A broad march that sets out on a journey.
TITLE = Song(
    """
    tempo 120
    order A B A2
    [A]
    chords C | G | Am | Em | F | C | Dm | G
    lead   g4 - c5 - e5 - - g5 | g5 - - d5 d5 - b4 - | a4 - c5 - e5 - - a5 | g5 - - - e5 - . .
    lead   f5 - - g5 a5 - f5 - | e5 - - f5 g5 - c5 - | d5 - f5 - a5 - g5 f5 | d5 - - - - - . .
    pad    *
    harp   1 5 1' 3' 5' 3' 1' 5
    bass   1 - - 1 5 - 1 -
    drums  kc . s h k k s h | k h s h k k s h | k h s h k k s h | k . h . s . h . k . s s s . s s
    [B from A]
    chords F | G | Em | Am | Ab | Bb | Gsus4 | G
    lead   .
    flute  a5 - - - - g5 f5 - | g5 - - - d5 - . . | g5 - - - - f5 e5 - | e5 - - - c5 - . .
    flute  c5 - eb5 - ab5 - - g5 | f5 - d5 - ~bb5 - - ab5 | g5 - - - c5 - d5 - | b4 - - - d5 - . .
    bass   1 - - - - - 5 -
    drums  k . h . s . h . | k . h . s . h k | k . h . s . h . | k . h . t t l l
    [A2 from A]
    chords C | G | Am | Em | F | C | F G | C
    lead   g4 - c5 - e5 - - g5 | g5 - - d5 d5 - b4 - | a4 - c5 - e5 - - a5 | b5 - - - g5 - . .
    lead   a5 - - g5 f5 - a5 - | g5 - - f5 e5 - g5 - | a5 - c6 - b5 - g5 - | ~c6 - - - - - . .
    pad    * | * | * | * | * | * | * * | *
    second e4 - g4 c5 | b4 - - g4 | e4 a4 c5 - | e5 - b4 - | c5 - a4 c5 | e5 - c5 - | f5 - d5 - | e5 - - .
    """,
    {
        "lead": Player(band.BRASS, echo=0.22),
        "flute": Player(band.FLUTE, -1, echo=0.28),
        "second": Player(band.FLUTE, -9),
        "pad": Player(band.STRINGS, -16),
        "harp": Player(band.MARIMBA, -9, echo=0.25),
        "bass": Player(band.ROUND_BASS, -1, octave=-1),
    },
    drum_decibels=-2,
)

# A swung stroll in the sun.
HILLS = Song(
    """
    tempo 140
    swing 0.6
    order A A2 B A3
    [A]
    chords G | C | G | D | G | C | Am | D7
    lead   d5 - b4 d5 g5 - . g5 | e5 g5 - e5 c5 - . . | d5 - b4 d5 g5 - b5 - | a5 - f#5 e5 d5 - . .
    lead   d5 - b4 d5 g5 - . g5 | e5 g5 - a5 g5 - e5 - | c5 - e5 - a5 - g5 e5 | f#5 - - e5 d5 - . .
    strum  . * . *
    bass   1 - . . 5 - . 3
    drums  k h s h k h s h | k h s k . k s o
    [A2 from A]
    chords G | C | G | D | Em | C | Am D7 | G
    lead   d5 - b4 d5 g5 - . g5 | e5 g5 - e5 c5 - . . | d5 - b4 d5 g5 - b5 - | a5 - f#5 g5 a5 - . .
    lead   ~b5 - - a5 g5 - e5 - | g5 - - a5 g5 - e5 - | c5 e5 a5 - f#5 - d5 f#5 | g5 - - - . . . .
    chime  . | . . . . . . e6 c6 | . | . . . . . . f#6 d6 | . | . | . | . . . . d6 b5 g5 .
    [B]
    chords C | D | Bm | Em | C | Cm | A7 | D7
    flute  e5 - - - g5 - c6 - | a5 - - - - - f#5 - | d5 - - - f#5 - b5 - | g5 - - - - - . .
    flute  e5 - g5 - c6 - - b5 | c6 - - - g5 - eb5 - | e5 - a5 - g5 - e5 c#5 | d5 - f#5 - a5 - . .
    strum  1 3 5 1' 5 3 5 3
    pad    *
    bass   1 3 5 3
    drums  kc . w h k h w h | k h w h k h w w | k h w h k h w h | k h w h s s t l
    [A3 from A2]
    pad    * | * | * | * | * | * | * * | *
    bass   1 3 5 3
    drums  kc h s h k h s h | k h s k . k s o | k h s h k h s h | k h s k . s s s
    """,
    {
        "lead": Player(band.SQUARE, echo=0.16),
        "flute": Player(band.FLUTE, -1, echo=0.22),
        "chime": Player(band.BELL, -8),
        "strum": Player(band.MARIMBA, -8, octave=1),
        "pad": Player(band.STRINGS, -17),
        "bass": Player(band.ROUND_BASS, 0, octave=-1),
    },
    drum_decibels=-3,
    echo_beats=1,
)

# A slow waltz for bells, with dripping water and a long echo.
MINE = Song(
    """
    tempo 108
    beats 3
    order A A2 B B2
    [A]
    chords Em | A | Em | Bm | Cmaj7 | G | Am | Bsus4
    bell   b4 - e5 - g5 - | a5 - - g5 e5 - | g5 - - f#5 e5 - | f#5 - - - - -
    bell   e5 - g5 - b5 - | d6 - - b5 g5 - | a5 - - g5 e5 - | f#5 - - - - -
    drops  1 5 1' 3' 1' 5
    pad    *
    bass   1 - - - - 5
    drums  k . . . w . | l . . i . h
    [A2 from A]
    chords Em | A | Em | Bm | Cmaj7 | Am | B7 | Em
    bell   b4 - e5 - g5 - | a5 - - b5 c#6 - | b5 - - a5 g5 - | f#5 - - - d5 -
    bell   e5 - g5 - b5 - | c6 - - b5 a5 - | f#5 - - e5 d#5 - | e5 - - - - -
    flute  g4 | e4 | g4 | f#4 | g4 | a4 | a4 | g4 - .
    [B from A]
    chords Cmaj7 | D | G | Em | Fmaj7 | Am | Bsus4 | B
    bell   . | . . . d6 a5 f#5 | . | . . . e6 b5 g5 | . | . . . e6 c6 a5 | . | . . . b5 f#5 d#5
    flute  g5 - - - e5 g5 | a5 - - - - . | ~b5 - - a5 g5 - | e5 - - - - .
    flute  a5 - - - f5 a5 | c6 - - - - . | b5 - - - e5 - | f#5 - - - - .
    drums  k . h . w h | k . h i w h
    [B2 from B]
    chords Cmaj7 | D | G | Em | Am | Fmaj7 | Bsus4 | B7
    bell   . | . . . d6 a5 f#5 | . | . . . e6 b5 g5 | . | . | . | . . . a5 f#5 d#5
    flute  g5 - - - e5 g5 | a5 - - - - . | b5 - - c6 ~d6 - | b5 - - - - .
    flute  c6 - - b5 a5 - | a5 - - g5 f5 - | e5 - - - f#5 - | d#5 - - - . .
    """,
    {
        "bell": Player(band.BELL, echo=0.3),
        "flute": Player(band.FLUTE, -3, echo=0.28),
        "drops": Player(band.MARIMBA, -9, echo=0.4),
        "pad": Player(band.STRINGS, -18),
        "bass": Player(band.ROUND_BASS, -4, octave=-1),
    },
    drum_decibels=-5,
)

# A stern invention over a ticking clock.
KEEP = Song(
    """
    tempo 126
    order A B A2
    [A]
    chords Dm | A | Dm | Gm | Bb | F | Edim | A
    lead   d5 . a4 . d5 e5 f5 . | e5 - c#5 - a4 - . . | f5 . d5 . f5 g5 a5 . | bb5 - - a5 g5 - . .
    lead   bb5 . f5 . d5 f5 bb5 . | a5 - - g5 f5 - c5 - | g5 - e5 - bb4 - e5 d5 | c#5 - e5 - a4 - . .
    gears  1' 5 3 5 1' 5 3 5 3' 1' 5 1' 3 5 1' 5
    bass   1 . 1 . 5 . 1 5
    drums  ki . sw . ki k sw . | ki . sw . ki k sw i
    [B]
    chords Gm | C | F | Bb | Eb | Gm | Asus4 | A7
    horn   d5 - - - g5 - bb5 - | g5 - - f5 e5 - - - | c5 - - - f5 - a5 - | f5 - - e5 d5 - - -
    horn   eb5 - g5 - ~bb5 - - - | d6 - bb5 - g5 - - - | a5 - - - e5 - d5 - | c#5 - e5 - g5 - . .
    gears  1 3 5 1' 3' 1' 5 3
    pad    *
    chime  1 - . . | .
    bass   1 - - 1 5 - 3 -
    drums  kc . w . si . w k | ki . w . si . w . | ki . w . si . w k | ki . w . t t l l
    [A2 from A]
    chords Dm | A | Dm | Gm | Bb | Gm | Dm A | Dm
    lead   d5 . a4 . d5 e5 f5 . | e5 - c#5 - a4 - . . | f5 . d5 . f5 g5 a5 . | bb5 - - c6 d6 - . .
    lead   d6 . bb5 . f5 bb5 d6 . | bb5 - - a5 g5 - bb5 - | a5 - f5 - e5 - c#5 - | d5 - - - - - . .
    pad    * | * | * | * | * | * | * * | *
    chime  1 5 | .
    drums  ki h sw h ki k sw h | ki h sw h ki k sw s
    """,
    {
        "lead": Player(band.REED, echo=0.2),
        "horn": Player(band.BRASS, -1, echo=0.22),
        "gears": Player(band.HARPSICHORD, -9),
        "chime": Player(band.BELL, -9, octave=1),
        "pad": Player(band.STRINGS, -17),
        "bass": Player(band.SLAP_BASS, -1, octave=-1),
    },
    drum_decibels=-2,
    echo_beats=0.5,
)

# A chase, pushed along in threes and twos.
BOSS = Song(
    """
    tempo 172
    order A A2 B A3
    [A]
    chords Cm | Cm | Db | Cm | Cm | Ab | Fm | G
    lead   c5 - . c5 eb5 - g5 - | g5 - f#5 g5 eb5 - c5 - | db5 - - f5 - - ab5 - | g5 - - - - - . .
    lead   c5 - . c5 eb5 - g5 - | ~c6 - - ab5 - - eb5 - | f5 - - ab5 - - c6 - | b5 - - - g5 - . .
    stabs  * . . * . . * .
    bass   1 1 1' 1 1 1' 1 5
    drums  kc h s k h k s h | k h s k h k s h | k h s k h k s h | k h s k s s t l
    [A2 from A]
    chords Cm | Cm | Db | Cm | Ab | Fm | G | Cm
    lead   c5 - . c5 eb5 - g5 - | g5 - f#5 g5 eb5 - c5 - | db5 - - f5 - - ab5 - | g5 - - - - - . .
    lead   ab5 - - eb5 - - c6 - | ab5 - - f5 - - c5 - | d5 - g5 - b5 - d6 - | c6 - - - - - . .
    [B]
    chords Fm | Bb | Eb | Ab | Db | Ddim | G | G7
    horn   ab5 - - - - - g5 f5 | f5 - - - d5 - bb4 - | g5 - - - - - f5 eb5 | eb5 - - - c5 - ab4 -
    horn   db5 - f5 - ab5 - - - | d5 - f5 - ab5 - - - | g5 - - - ~b5 - - - | d6 - b5 - g5 f5 d5 b4
    whirl  1 3 5 1' 5 3 1 3 5 1' 3' 1' 5 3 5 3
    pad    *
    bass   1 - 1 1 5 - 1 1
    drums  kc . h k s . o . | k . h k s . o . | k . h k s . o . | k . s . k . s . s s s s t t l l
    [A3 from A2]
    whirl  1' 5 3 5 1' 5 3 5 1' 5 3 5 3' 1' 5 3
    """,
    {
        "lead": Player(band.REED, echo=0.18),
        "horn": Player(band.BRASS, -0.5, echo=0.18),
        "stabs": Player(band.BRASS, -12),
        "whirl": Player(band.HARPSICHORD, -11, octave=1),
        "pad": Player(band.STRINGS, -16),
        "bass": Player(band.SLAP_BASS, -1, octave=-1),
    },
)

MUSIC = {"title": TITLE, "hills": HILLS, "mine": MINE, "keep": KEEP, "boss": BOSS}
