"""The grammar of `.inputs` files."""

from __future__ import annotations

from cavort.editors.code_grammar import code_rules
from cavort.editors.patterns import ANY_GAP, GAP, NAME, SPACE, word
from cavort.editors.rules import Grammar, Match, Part, Region, Role

# A line that continues another is indented.
_NEW_LINE = "^(?=[0-9])"
_END = Match((f"$|{_NEW_LINE}", Role.PLAIN))
_TICK: Part = ("[0-9]+", Role.TICK)
# The machine whose actor is meant.
_SUBJECT: Part = (f"(?:{NAME}(?={SPACE}*:))?", Role.MACHINE)
_TYPING = f"(?:type(?={SPACE}*[\"'])|scroll(?={SPACE}+[-+]?[0-9]))"


def _order(verb: str, inside: str, name: Part) -> Region:
    # `set=true` holds an input of that name.
    keyword = (f"{word(verb)}(?!{SPACE}*=(?!=))", Role.KEYWORD)
    return Region(Match(_TICK, GAP, keyword, ANY_GAP, name), inside, _END)


SCRIPT: Grammar = {
    "root": [
        "comment",
        Region(Match((word("version", "seed", "set"), Role.KEYWORD)), "expression", _END),
        _order("expect", "expression", _SUBJECT),
        _order("set", "expression", _SUBJECT),
        _order("send", "message", (f"(?:{NAME})?", Role.EVENT)),
        # An input may have either name, so what follows decides.
        Region(Match(_TICK, GAP, (_TYPING, Role.KEYWORD)), "expression", _END),
        Region(Match(_TICK), "held", _END),
        Region(Match((NAME, Role.NAME)), "expression", _END),
    ],
    "message": [Match((word("to"), Role.KEYWORD), ANY_GAP, (f"(?:{NAME})?", Role.MACHINE)), "expression"],
    "held": [Match((f"[-–—](?={SPACE}*(?:#|$))", Role.LITERAL)), "expression"],
    **code_rules(_NEW_LINE),
}
