"""Ready-made instruments."""

from artwork.audio.voices import Envelope, Instrument, fm, pulse, triangle

SQUARE = Instrument(pulse(0.5, 7), Envelope(0.005, 0.2, 0.65, 0.06), vibrato=0.2)
REED = Instrument(pulse(0.25, 8), Envelope(0.008, 0.25, 0.7, 0.06), vibrato=0.22)
FLUTE = Instrument(pulse(0.42, 2), Envelope(0.03, 0.4, 0.75, 0.12), vibrato=0.2)
BRASS = Instrument(fm(1, 2.6, 1.2), Envelope(0.018, 0.3, 0.75, 0.08), vibrato=0.16)
BELL = Instrument(fm(4, 1.1, 0.18), Envelope(0.002, 0.45, 0, 0.5), gate=1)
MARIMBA = Instrument(fm(3, 1.3, 0.04), Envelope(0.002, 0.13, 0, 0.1), gate=1)
HARPSICHORD = Instrument(pulse(0.125, 12), Envelope(0.002, 0.11, 0.1, 0.04))
STRINGS = Instrument(pulse(0.3, 4), Envelope(0.15, 1, 0.8, 0.25), vibrato=0.08, gate=0.92)
ROUND_BASS = Instrument(triangle, Envelope(0.005, 0.25, 0.65, 0.04), gate=0.85)
SLAP_BASS = Instrument(fm(1, 3, 0.14), Envelope(0.003, 0.15, 0.55, 0.03), gate=0.8)
