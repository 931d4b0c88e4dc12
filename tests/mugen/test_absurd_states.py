"""Random controllers with absurd parameters must play, draw and rewind."""

import random

import pytest

from cavort.mugen.controllers import KINDS
from cavort.mugen.language.triggers import TRIGGERS
from cavort.runtime.draw_list import compose
from tests.mugen.support import Bout, character, do, state

NUMBERS = "0 0 1 1 -1 -2 2 3 7 60 200 201 202 1000 1001 1002 5000 5110 .5 -.001 1/0 2147483647 -2147483647-1"
NUMBERS += " 99999999999999999999999999999999999999999.0 -2.0**127 2.0**127*9 2.0**127*9*0 .1**44"
WORDS = "p1 p2 front back left right none add sub addalpha player S C A L H U up trip miss head screen noko"
WORDS += " invisible nojugglecheck unguardable B F junk"
WHOSE = ["", "", "", "enemy,", "parent,", "root,", "helper,", "target,", "playerid(id + 1),"]
ASKED = [
    name for name, each in TRIGGERS.items() if each.kind != "s" and name not in ("command", "hitdefattr")
]
STATES = (1000, 1001, 1002, 0, -2)
# These bring others into play, so they come more often.
LIVELY = ["hitdef", "projectile", "helper", "explod", "changestate"] * 4


def expression(dice: random.Random, depth: int = 2) -> str:
    roll = dice.random() if depth else 0
    if roll < 0.7:
        return dice.choice(NUMBERS.split())
    if roll < 0.85:
        sign = dice.choice(["+", "-", "*", "/", "%", "**", "&", "^", "<", "&&", "||"])
        return f"(({expression(dice, depth - 1)}) {sign} -({expression(dice, depth - 1)}))"
    name = dice.choice(ASKED)
    given = ", ".join(expression(dice, depth - 1) for _ in TRIGGERS[name].takes)
    return f"({dice.choice(WHOSE)}{name}{f'({given})' if given else ''})"


def value(dice: random.Random, name: str, kinds: str) -> str:
    if name.endswith(("stateno", "anim")) and dice.random() < 0.7:
        return str(dice.choice(STATES[:3] if "state" in name else (200, 201, 202)))
    fixed = {
        "a": ["SCA, AA, AP, AT", "S, NA", "A, HT", "SCA", ""],
        "h": ["MAFD", "MAFDP", "-"],
        "q": ['"%d %f %"'],
    }
    if kinds in fixed:
        return dice.choice(fixed[kinds])
    listed = kinds.lstrip("r")
    values = (dice.choice(WORDS.split()) if each == "w" else expression(dice) for each in listed)
    return dice.choice(["", "S", "F"]) * (kinds[0] == "r") + ", ".join(list(values)[: dice.randint(1, 6)])


def controller(dice: random.Random) -> str:
    kind = KINDS[dice.choice([*KINDS, *LIVELY])]
    share = dice.choice((0.1, 0.5, 1.0))
    names = [name for name in kind.parameters if name in (*kind.needs, "attr") or dice.random() < share]
    given = [f"{name} = {value(dice, name, kind.parameters[name])}" for name in names]
    given += [f"{dice.choice(('v', 'fv'))} = {expression(dice)}", f"ignorehitpause = {dice.randint(0, 1)}"]
    when = dice.choice(["Random < 300", "Random < 300", "Time = 0", "GameTime % 5 = 1", expression(dice)])
    if kind.leaves or kind.name.endswith("Pause"):
        when = "Time > 1 && Random < 200"
    return do("; ".join([kind.name, *given]), when)


def absurd_character(dice: random.Random):
    heads = [f"anim = 200; movetype = {dice.choice('AAHI')}; physics = {dice.choice('SCAN')}" for _ in STATES]
    states = (
        state(n, *(controller(dice) for _ in range(9)), head=head)
        for n, head in zip(STATES, heads, strict=True)
    )
    data = "; ".join(
        f"{key} = {dice.choice(NUMBERS.split())}" for key in ("attack", "defence", "fall.defence_up")
    )
    version, width = dice.choice(("", "1.0", "1.1")), dice.choice((320, 320, 16, 427, 1280))
    info = f"mugenversion = {version}; localcoord = {width}"
    return character("".join(states), info=info, constants=f"[Data]; {data}" * dice.randint(0, 1))


@pytest.mark.parametrize("seed", range(20))
def test_absurd_states(seed):
    dice = random.Random(seed)
    bout = Bout(absurd_character(dice), absurd_character(dice), gap=35).run(5)
    start, sums = bout.world.snapshot(), []
    for _ in range(2):
        bout.world.restore(start)
        for tick in range(8):
            compose(bout.run(3, ["a", "p2.right"] if tick % 2 else []).world.sim, debug=tick == 7)
        sums.append(bout.world.checksum())
    assert sums[0] == sums[1]
