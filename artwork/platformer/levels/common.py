"""What all levels' plans share."""

from textwrap import dedent

from artwork.worlds import Thing

CAST = {
    "@": Thing("start"),
    "*": Thing("gem"),
    "+": Thing("heart"),
    "$": Thing("crystal"),
    "!": Thing("checkpoint"),
    "E": Thing("exit"),
    "s": Thing("spring"),
    "x": Thing("crate"),
    "O": Thing("boulder"),
    "e": Thing("beetle"),
    "f": Thing("frog"),
    "u": Thing("urchin"),
    "t": Thing("turret"),
    "v": Thing("bat", offset=(0, -6)),
}


def side_by_side(*parts: str) -> str:
    """One plan from stretches of the same height, so that each fits on a screen of text."""
    rows = zip(*(dedent(part).split() for part in parts), strict=True)
    return "\n".join("".join(row) for row in rows)
