"""Five loops and a fanfare on the lamplighter's theme, which climbs 5 1 2 3 5 6 and sinks back."""

from artwork.archer.sound.music import LUTE
from artwork.audio import instruments as band
from artwork.audio.tracker import Player, Song
from artwork.audio.voices import Envelope, Instrument, fm, pulse

CONCERTINA = Instrument(pulse(0.3, 5), Envelope(0.035, 0.3, 0.8, 0.09), vibrato=0.12)
HARP = Instrument(fm(2, 1.1, 0.09), Envelope(0.003, 0.35, 0, 0.4), gate=1)
MUSIC_BOX = Instrument(fm(5, 0.6, 0.07), Envelope(0.002, 0.6, 0, 0.7), gate=1)
HORN = Instrument(fm(1, 1.4, 2), Envelope(0.05, 0.5, 0.8, 0.16), vibrato=0.12)
CHOIR = Instrument(pulse(0.45, 2), Envelope(0.4, 1, 0.9, 0.6), vibrato=0.1, gate=0.95)

# A harbour waltz, which gives the theme plainly, in D major.
VILLAGE = Song(
    """
    tempo 106
    beats 3
    order A B A2
    [A]
    chords D | D | G | D | Em | Bm | G | A
    lead   a4 - d5 - - e5 | f#5 - - - a5 - | b5 - - a5 g5 - | a5 - f#5 - - .
    lead   g5 - - f#5 e5 - | f#5 - d5 - b4 - | d5 - - e5 g5 f#5 | e5 - - - - .
    lute   . * *
    bass   1 - . | 5, - .
    drums  l . . . . . | . . h . h .
    [B from A]
    chords Bm | F#m | G | D | Em | F#7 | Bm - G | Asus4 - A
    lead   d4 | c#4 | b3 - d4 | f#4 | g4 | f#4 - e4 | d4 | e4 - .
    flute  f#5 - b5 - - c#6 | c#6 - a5 - f#5 - | g5 a5 b5 - d6 - | a5 - - - f#5 -
    flute  e5 f#5 g5 - b5 - | a#5 - - g#5 f#5 - | b5 - f#5 - g5 f#5 | e5 - - - c#5 -
    lute   .
    harp   1 5 1' 3' 1' 5
    [A2 from A]
    chords D | D7 | G | Gm | D | Bm | Em - A7 | D
    lead   a4 - d5 - - e5 | f#5 - - - a5 - | ~b5 - - a5 g5 - | bb5 - - a5 g5 -
    lead   f#5 - a5 - d6 - | b5 - - a5 f#5 - | g5 - e5 - c#5 - | d5 - - - . .
    flute  f#4 - a4 | d5 - c5 | b4 - d5 | d5 - bb4 | a4 - f#5 | d5 - b4 | b4 g4 a4 | f#4 - .
    pad    * | * | * | * | * | * | * - * | *
    """,
    {
        "lead": Player(CONCERTINA, -2, echo=0.15),
        "flute": Player(band.FLUTE, -6, echo=0.2),
        "lute": Player(LUTE, -11),
        "harp": Player(HARP, -8, echo=0.2),
        "pad": Player(band.STRINGS, -20),
        "bass": Player(band.ROUND_BASS, -3, octave=-1),
    },
    drum_decibels=-14,
    echo_beats=1,
)

# Setting out: the theme in B minor, at a brisk walk.
WOOD = Song(
    """
    tempo 120
    swing 0.56
    order A A2 B A3
    [A]
    chords Bm | Bm | G | F#m
    flute  f#4 - b4 - - c#5 d5 - | f#5 - - - . d5 e5 f#5 | g5 - - f#5 e5 d5 b4 d5 | f#5 - c#5 - - - . .
    wood   1 5 1' 5 3' 5 1' 5
    bass   1 . . 1 5, . 1 .
    drums  k . h w . k h . | k . h w . k h h
    [A2 from A]
    chords Bm | D | E | G A
    flute  f#4 - b4 - - c#5 d5 - | f#5 - - - a5 - f#5 a5 | ~b5 - - a5 g#5 - e5 - | g5 f#5 d5 - e5 - - .
    [B from A]
    chords D | A | Em | Bm | G | D | Em | F#
    lute   a5 - f#5 a5 d6 - a5 f#5 | e5 - c#5 e5 a5 - - . | g5 - e5 g5 b5 - a5 g5 | f#5 e5 d5 c#5 b4 - - .
    lute   b4 d5 g5 - b5 - a5 g5 | a5 - f#5 - d5 e5 f#5 - | g5 f#5 e5 - b5 - g5 - | f#5 - c#5 - a#4 - c#5 -
    flute  d5 | c#5 | b4 | d5 - - . | d5 | f#5 | e5 | c#5 - - .
    wood   1 . 5 3 . 5 1' 5
    pad    *
    drums  k h w h k k w h | k h w h k k w o
    [A3 from A]
    chords Bm | D | G F#7 | Bm
    flute  f#5 - b5 - - c#6 d6 - | a5 - - - f#5 - e5 f#5 | g5 - b5 - a#5 - f#5 - | b5 - - - - - . .
    lute   d5 - f#5 - | f#5 - d5 - | d5 - c#5 e5 | d5 b4 f#4 .
    pad    * | * | * * | *
    """,
    {
        "flute": Player(band.FLUTE, -1, echo=0.22),
        "lute": Player(LUTE, 0, echo=0.2),
        "wood": Player(band.MARIMBA, -6, echo=0.15),
        "pad": Player(band.STRINGS, -20),
        "bass": Player(band.ROUND_BASS, -3, octave=-1),
    },
    drum_decibels=-9,
)

# A procession in G Dorian. The bells answer the horn.
RUINS = Song(
    """
    tempo 96
    order A B
    [A]
    chords Gm | Bb | C | Gm | Eb | Bb | Cm | Dsus4 D
    horn   d4 - g4 - - - - a4 | bb4 - - - d5 - - - | e5 - - d5 c5 - - - | d5 - bb4 - - - . .
    horn   eb5 - - d5 bb4 - g4 - | f4 - bb4 - d5 - - - | c5 - - bb4 g4 - c5 - | a4 - - - - - . .
    bell   g5 | . | . | . . d6 g5 | . | . | . | . . a5 d5
    keys   1 5 1' 5 3' 1' 5 1'
    pad    * | * | * | * | * | * | * * | * *
    bass   1 - - 1 5, - 1 -
    drums  l . . i t . i . | l . . i t . l l
    [B from A]
    chords Gm | F | Eb | Bb | Cm | Gm | Eb F | D
    bell   d6 - g5 - - - - f5 | c5 - - - a4 - c5 - | g4 - - bb4 eb5 - g5 - | f5 - d5 - - - . .
    bell   g5 - c6 - - d6 eb6 - | d6 - - c6 bb5 - g5 - | bb5 - g5 - a5 - c6 - | a5 - f#5 - d5 - . .
    horn   bb3 d4 | f4 | eb4 | d4 f4 | eb4 g4 | g4 bb4 | g4 f4 | f#4 - - .
    drums  lk . i i t . i k | l . i i t . t l
    """,
    {
        "horn": Player(HORN, -3, echo=0.25),
        "bell": Player(band.BELL, -2, echo=0.3),
        "keys": Player(band.HARPSICHORD, -10, echo=0.25),
        "pad": Player(CHOIR, -18),
        "bass": Player(band.ROUND_BASS, -4, octave=-1),
    },
    drum_decibels=-10,
)

# The Queen's lullaby: the waltz again, slowly, in E minor, among drips of water.
HOLLOW = Song(
    """
    tempo 74
    beats 3
    order A B
    [A]
    chords Em | Em | Cmaj7 | Em | Am | Em | F | Bsus4 - B
    box    b4 - e5 - - f#5 | g5 - - - b5 - | c6 - - b5 g5 - | b5 - g5 - - .
    box    a5 - - g5 e5 - | g5 - e5 - b4 - | c5 - - e5 a5 g5 | f#5 - - - d#5 -
    harp   1 5 3' | 1 5 1'
    choir  * | * | * | * | * | * | * | * - *
    bass   1
    drums  . . . i . . | . | . w . . . . | .
    [B from A]
    chords C | G | Am | Em | Cmaj7 | Am | B7 | Em
    voice  g4 - c5 - - d5 | d5 - - - b4 - | e5 - - d5 c5 - | b4 - g4 - - .
    voice  e5 - g5 - - e5 | c5 - - b4 a4 - | f#4 - a4 - d#5 - | e5 - - - . .
    box    . | . . g5 b5 d6 - | . | . . e5 g5 b5 - | . | . . a5 c6 e6 - | . | . . b5 g5 e5 -
    harp   1 5 1' 3' - -
    """,
    {
        "box": Player(MUSIC_BOX, -1, echo=0.36),
        "voice": Player(band.FLUTE, -6, echo=0.3),
        "harp": Player(HARP, -9, echo=0.3),
        "choir": Player(CHOIR, -19),
        "bass": Player(band.ROUND_BASS, -7, octave=-1),
    },
    drum_decibels=-16,
    echo_beats=1,
)

# The theme in D minor over beating wings. In the middle, the lullaby shows why she fights.
BOSS = Song(
    """
    tempo 160
    order A B A2
    [A]
    chords Dm | Dm | Bb | Dm | Gm | Dm | Eb | A
    brass  a4 - - d5 - - - e5 | f5 - - - a5 - - - | bb5 - - a5 g5 f5 d5 f5 | a5 - f5 - - - . .
    brass  g5 - - f5 g5 - bb5 - | a5 - f5 - d5 - a4 - | bb4 - eb5 - g5 - f5 eb5 | e5 - - - c#5 - a4 .
    wings  1' 5 3 5 1' 5 3' 5 1' 5 3 5 1' 3' 5' 3'
    pad    *
    bass   1 1 1' 1 1 1' 1 5
    drums  kc h s k k h s h | k h s k k h s h | k h s k k h s h | k h s k k s t l
    [B from A]
    chords Bb | F | Gm | Dm | Bb | Gm | Asus4 | A7
    brass  .
    voice  f5 - bb5 - - - - c6 | c6 - - - a5 - - - | d6 - - c6 bb5 - - - | a5 - f5 - - - . .
    voice  d6 - - - f6 - - d6 | bb5 - - a5 g5 - - - | e5 - a5 - d6 - - - | c#6 - - - e6 - - .
    bell   1' . 5' .
    wings  1 5 1' 3' 5' 3' 1' 5
    bass   1 - - 1 - - 5, -
    drums  kc . h . s . h k | k . h . s . h h | k . h . s . h k | k . h k s s t l
    [A2 from A]
    chords Dm | F | Gm | Bb | Dm | Bb | Gm A | Dm A
    brass  a4 - - d5 - - - e5 | f5 - - - a5 - c6 - | ~d6 - - c6 bb5 - g5 - | bb5 - f5 - - - g5 a5
    brass  a5 - - f5 a5 - d6 - | d6 - - c6 bb5 - f5 - | g5 - bb5 - a5 - c#6 - | d6 - - - . e5 c#5 a4
    voice  f4 a4 | c5 f5 | g5 d5 | d5 | f5 | f5 d5 | d5 e5 | f5 .
    pad    * | * | * | * | * | * | * * | * *
    """,
    {
        "brass": Player(band.BRASS, -1, echo=0.15),
        "voice": Player(band.FLUTE, -3, echo=0.25),
        "bell": Player(band.BELL, -11),
        "wings": Player(band.HARPSICHORD, -10),
        "pad": Player(band.STRINGS, -17),
        "bass": Player(band.SLAP_BASS, -3, octave=-1),
    },
    drum_decibels=-5,
)

FANFARE = Song(
    """
    tempo 172
    [A]
    chords D - G A | D
    brass  a4 d5 e5 f#5 - a5 b5 - g5 a5 - c#6 | ~d6 - - .
    harp   1 5 1' 3' 1 5 1 5 | 1 3 5 1' 3' 5' 1'' - - - . .
    pad    * - * * | * - - .
    bass   1 - 1 1 | 1 - - .
    drums  l . t t | lc
    """,
    {
        "brass": Player(band.BRASS, echo=0.15),
        "harp": Player(HARP, -5, octave=1),
        "pad": Player(band.STRINGS, -14),
        "bass": Player(band.ROUND_BASS, -3, octave=-1),
    },
    drum_decibels=-7,
)

MUSIC = {"village": VILLAGE, "wood": WOOD, "ruins": RUINS, "hollow": HOLLOW, "boss": BOSS}
