"""M.U.G.E.N's expressions. None stands for bottom."""

import pytest

from cavort.mugen.numbers import rounded
from tests.mugen.support import Bout, character, do, state

PRECEDENCE = {
    **{"1 + 2 * 3": 7, "(1 + 2) * 3": 9, "7 - 2 - 1": 4, "2 * 3 ** 2": 18, "-2 ** 2": 4, "2 ** 3 ** 2": 64},
    **{"!0 + 1": 2, "~1 + 1": -1, "1 + 1 > 1": 1, "3 > 2 > 1": 0, "0 = 1 < 0": 1, "6 & 2 = 2": 0},
    **{
        "1 | 2 ^ 3 & 1": 3,
        "1 || 0 && 0": 1,
        "1 ^^ 1 && 0": 1,
        "1 || 1 ^^ 1": 1,
        "2 && 4": 1,
        "1 && 2 | 0": 1,
    },
    **{"(1 < 2) + (2 < 3)": 2, "-(1 < 2)": -1, "!!5": 1, "!.5": 0, "2 ^^ 3": 0},
}
NUMBERS = {
    **{"7 / 2": 3, "-7 / 2": -3, "7 / 2.0": 3.5, "7. / 2": 3.5, "1 + .5": 1.5, "2 * 1.0": 2.0, "1 = 1.0": 1},
    **{"7 % 3": 1, "-7 % 3": -1, "7 % -3": 1, "0 ** 0": 1, "2 ** -1": 0.5, "4 ** .5": 2.0, "2 ** 5": 32},
    **{"Floor(.7 * 100)": 70, "Ceil(.1 * 10)": 1, ".1 + .2 = .3": 1, "1.0 / 3": rounded(1 / 3)},
    **{"Cond(1, 3, 2.0) / 2": 1, "Cond(0, 3, 3.0) / 2": 1.5, "Floor(Cond(0, 1, .7) * 100)": 70},
    **{
        "2147483647 + 1": -(2**31),
        "-2147483647 - 2": 2**31 - 1,
        "65536 * 65536": 0,
        "46341 * 46341": -2147479015,
    },
    **{"99999999999": 2**31 - 1, "-(2147483647 + 1)": -(2**31), "Floor(2.0 ** 40)": 2**31 - 1},
}
# The documentation makes the first three bottom, the fourth the largest integer, and the last a float.
AS_IKEMEN = {"7.5 % 2": 1, "3.5 & 1": 1, "~1.5": -2, "2 ** 31": -(2**31), "(-2) ** 3": -8}
BOTTOMS = {
    **dict.fromkeys(("1 / 0", "1.0 / 0", "1 % 0", "1 % .5", "-1 ** .5", "Ln(0)", "Acos(2)", "Var(60)")),
    **dict.fromkeys(("1 || 1 / 0", "0 && 1 / 0", "!(1 / 0)", "5 + 0 * (1 / 0)", "0 != [1, 1 / 0]")),
    **{
        "Cond(1, 2, 1 / 0)": 2,
        "IfElse(0, 1 / 0, 3)": 3,
        "Cond(1 / 0, 1, 1)": None,
        "IfElse(1, 1 / 0, 1)": None,
    },
}
INTERVALS = {
    **{
        "1 = [1, 2]": 1,
        "1 = (1, 2]": 0,
        "2 = [1, 2)": 0,
        "1.5 = (1, 2)": 1,
        "3 != [1, 2]": 1,
        "2 != [1, 2]": 0,
    },
    **{"2 = [3, 1]": 0, "1 + 1 = [2, 1 + 2]": 1, "3 = (1 + 2)": 1, "(1 = [0, 2]) && (5 = [0, 2])": 0},
}
ASSIGNMENTS = {
    **{"Var(0) := 2 + 3": 5, "(Var(1) := 2.9) + Var(1)": 4, "(FVar(1) := 3) / 2": 1.5, "Var(60) := 1": None},
    **{"Var(2) := Var(3) := 4": 4, "(Var(1 + 1) := 7) * Var(2)": 49, "Cond(1, 0, Var(4) := 1) + Var(4)": 0},
    "((Var(5) := Var(5) + 1) = [1, 1]) + Var(5)": 2,
}
REDIRECTIONS = {
    **{"Enemy, Life": 1000, "EnemyNear, Facing": -1, "Enemy(0), TeamSide": 2, "EnemyNear(1), Life": None},
    **{
        "Helper, Var(0)": 3,
        "Helper(7), Var(0) + Var(0)": 3,
        "Helper(8), Time": None,
        "Helper, Var(Var(0))": 3,
    },
    **{"Parent, Time": None, "Root, Time": None, "Partner, Life": None, "Partner(0), Life": None},
    **{"Target, Life": None, "PlayerID(Enemy, ID), TeamSide": 2, "PlayerID(999), Life": None},
    **{'Enemy, Name = "tiny"': 1, "Helper, StateType = C": 1, "Helper, AnimElem = 1, >= 0": 1},
}
OLD_STYLE = {
    **{
        "AnimElem = 1": 0,
        "AnimElem = 1, 2": 1,
        "AnimElem = 1, > 1": 1,
        "AnimElem = 1, < 2": 0,
        "AnimElem = 2": None,
    },
    **{
        "TimeMod = 2, 0": 1,
        "TimeMod = 4, 1": 0,
        "TimeMod > 4, 1": 1,
        "!StateType = S": 0,
        "StateType != C": 1,
    },
    **{"1 + (MoveType = I)": 2, "ProjHit = 0": 1, "ProjHit5 = 1, < 9": 0, 'Command != "a"': 1},
}
TABLES = PRECEDENCE | NUMBERS | AS_IKEMEN | BOTTOMS | INTERVALS | ASSIGNMENTS | REDIRECTIONS | OLD_STYLE
STATES = state(1000, "Helper; id = 7; stateno = 1") + state(1, "VarSet; var(0) = 3", head="type = C")


@pytest.mark.parametrize(("expression", "value"), TABLES.items())
def test_an_expression_has_its_value_and_type(expression, value):
    found = Bout(STATES).run(2).ask(expression)
    assert (found, type(found)) == (value, type(value))


def test_winmugen_has_its_own_powers_and_whole_distances():
    bout = Bout(character(info=""), gap=50.5).run()
    assert [bout.ask(each) for each in ("2 ** 3", "2 ** 5", "P2Dist X", "P2BodyDist X")] == [8, 64, 50, 18]


def test_bottom_is_false_in_a_trigger_and_0_in_a_parameter():
    never, second = do("VarSet; var(0) = 1", "!(1 / 0)"), do("VarSet; var(1) = 1; trigger2 = 1", "1 / 0")
    bout = Bout(state(1000, never, second, "VelSet; x = 1 / 0; y = -2", head="velset = 5, 5")).run()
    assert [bout.ask(each) for each in ("Var(0)", "Var(1)", "Vel X", "Vel Y")] == [0, 1, 0, -2]


@pytest.mark.parametrize(("added", "total"), [("1 / 0", -3), ("1.5", -2)])
def test_var_add_converts_its_value_first(added, total):
    assert Bout(state(1000, "VarSet; var(0) = -3", f"VarAdd; var(0) = {added}")).run().ask("Var(0)") == total
