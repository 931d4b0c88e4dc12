"""The letters that name stances, modes and kinds of attack."""

from __future__ import annotations

import re

from cavort.kits.fight import hits

STANCES = {"s": "stand", "c": "crouch", "a": "air", "l": "down"}
MODES = {"i": "idle", "a": "attack", "h": "hurt"}
ATTACKING_STANCES = hits.STAND | hits.CROUCH | hits.AIR

_STRENGTHS = {
    "n": hits.OF_STRENGTH["normal"],
    "s": hits.OF_STRENGTH["special"],
    "h": hits.OF_STRENGTH["super"],
}
_FORMS = {"a": hits.OF_FORM["strike"], "t": hits.OF_FORM["throw"], "p": hits.OF_FORM["projectile"]}
CLASSES = {
    strength + form: of_strength & of_form
    for strength, of_strength in (_STRENGTHS | {"a": hits.ANY_CLASS}).items()
    for form, of_form in (_FORMS | {"": hits.ANY_CLASS}).items()
}
_FLAGS = {"h": hits.STAND, "l": hits.CROUCH, "m": hits.STAND | hits.CROUCH, "a": hits.AIR, "d": hits.DOWN}
_FLAGS |= {"f": hits.FALLING, "+": hits.ONLY_HURT, "-": hits.NOT_HURT, "p": hits.PROJECTILES}


def stances_in(letters: str) -> int:
    return sum(hits.STANCES[STANCES[letter]] for letter in "sca" if letter in letters)


def read_attribute(written: str) -> tuple[int, bool]:
    """Such as "SC, NA, SA", and whether all of it made sense."""
    first, *rest = (each.strip() for each in written.lower().split(","))
    # With the stances left out, as in "NA, SA", the first word can only be a class.
    if not re.fullmatch("[sca]*", first) and first in CLASSES:
        return read_attribute(f", {written}")[0], False
    words = [word for each in rest for word in each.split()]
    kind = stances_in(first)
    for word in words:
        kind |= CLASSES.get(word, CLASSES.get(word[:2], 0))
    return kind, bool(re.fullmatch("[sca]*", first)) and all(word in CLASSES and word[1:] for word in words)


def read_flags(written: str) -> int:
    flags = 0
    for letter in written.lower():
        flags |= _FLAGS.get(letter, 0)
    return flags
