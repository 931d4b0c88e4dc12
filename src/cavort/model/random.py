"""Randomness without state: a roll is a hash of who asks, where and when."""

from __future__ import annotations

_MASK = 0xFFFF_FFFF_FFFF_FFFF
UNIT = 1 / 2**53  # the step between two rolls


def mix(bits: int) -> int:
    """The finaliser of SplitMix64: every bit of the result depends on every bit given."""
    bits &= _MASK
    bits = (bits ^ bits >> 30) * 0xBF58_476D_1CE4_E5B9 & _MASK
    bits = (bits ^ bits >> 27) * 0x94D0_49BB_1331_11EB & _MASK
    return bits ^ bits >> 31


def in_turns(site: int, *turns: int) -> int:
    """The site of a roll on these turns of the loops around it, outermost first and counted from 0."""
    for turn in turns:
        site = mix(site + (turn + 1) * 0x9E37_79B9_7F4A_7C15)
    return site


def roll(key: int, actor: int, tick: float, site: int) -> float:
    """A number from 0 up to 1. `key` is the world's seed, mixed."""
    return (mix(mix(key + (actor << 32) + site) + int(tick) * 0x9E37_79B9_7F4A_7C15) >> 11) * UNIT
