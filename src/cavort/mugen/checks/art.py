"""Actions, sprites and sounds that are missing or damaged."""

from __future__ import annotations

from collections.abc import Iterator

from cavort.base.diagnostics import Diagnostic, Span, warning
from cavort.base.messages import first_few
from cavort.mugen.character import Character
from cavort.mugen.files.snd import Sounds

# Those that Elecbyte's documentation does not call optional. Common states and opponents show them.
REQUIRED_ACTIONS = (
    *(0, 5, 6, 10, 11, 12, 20, 21, 40, 41, 42, 43, 47, 100, 105),
    *(first + stance for first in (120, 130, 140, 150, *range(5000, 5030, 5)) for stance in range(3)),
    *(5030, 5040, 5050, 5070, 5080, 5090, 5100, 5110, 5120, 5160, 5170, 5200, 5210, 5300),
)
_MAX_NAMED = 12


def check_art(character: Character) -> Iterator[Diagnostic]:
    text = character.text(character.definition.anim)
    if missing := [str(each) for each in REQUIRED_ACTIONS if each not in character.actions]:
        named = first_few(missing, _MAX_NAMED)
        message = f"every character needs action{'s' * (len(missing) > 1)} {named}, which this one lacks"
        yield warning(Span(text.file), "missing", message)
    if character.sounds is not None:
        yield from damaged_sounds(character.sounds, Span(str(character.definition.sound)))
    if (sprites := character.sprites) is None:
        return
    yield from sprites.damage()
    for action in {id(each.elements): each for each in character.actions.values()}.values():
        # A number of -1 is as common a way to show nothing as a group of -1.
        lacking = [each for each in action.elements if min(each.sprite) >= 0 and each.sprite not in sprites]
        if lacking:
            (group, number), others = lacking[0].sprite, len({each.sprite for each in lacking}) - 1
            message = f"there is no sprite {group},{number}, so nothing is drawn for it"
            message += f"; this action lacks {others} more" if others else ""
            yield warning(text.span(lacking[0].line), "missing", message)


def damaged_sounds(sounds: Sounds, span: Span) -> Iterator[Diagnostic]:
    for group, number in sounds:
        if sounds.wave((group, number)) is None:
            message = f"sound {group},{number} is empty, damaged or compressed, so it is not played"
            yield warning(span, "sounds", message)
