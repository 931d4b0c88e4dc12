"""The simulation's own maths, against mpmath and against the rules of C for special values."""

import math
import random
import re
import subprocess
import sys
from itertools import product
from pathlib import Path

import mpmath
import pytest

from cavort.model import portable_math
from cavort.mugen.language.triggers import TRIGGERS

ROOT = Path(__file__).parents[2]


def sized(dice, least, most):
    """A number of either sign, between these powers of two."""
    return math.ldexp(dice.uniform(1, 2), dice.randint(least, most)) * dice.choice((-1, 1))


def far_power(dice):
    base = abs(sized(dice, -1000, 1000)) if dice.random() < 0.5 else 1 + sized(dice, -52, -2)
    return base, dice.uniform(-740, 705) / math.log(base)


ANGLES = [
    lambda dice: (dice.uniform(-7, 7),),
    lambda dice: (sized(dice, -40, 21),),
    lambda dice: (sized(dice, 20, 1022),),
    lambda dice: (dice.randint(1, 10**6) * math.pi / 2,),
    lambda dice: (math.radians(dice.randint(-720, 720)),),
    # The float that lies nearest to a multiple of a quarter turn, of small ones and of all.
    lambda dice: (dice.choice((29 * math.pi / 2, math.ldexp(6381956970095103, 797))),),
]
POINTS = [
    lambda dice: (dice.uniform(-9, 9), dice.uniform(-9, 9)),
    lambda dice: (sized(dice, -8, 8), sized(dice, -8, 8)),
    lambda dice: (sized(dice, -1074, 1021), sized(dice, -1074, 1021)),
    lambda dice: (sized(dice, 1018, 1021), sized(dice, 1018, 1021)),
    lambda dice: (sized(dice, -1074, -1060), sized(dice, -1074, -1060)),
]
RATIOS = [lambda dice: (dice.uniform(-1, 1),), lambda dice: (1 - abs(sized(dice, -53, -2)),)]
ARGUMENTS = {
    **dict.fromkeys(("sin", "cos", "tan", "atan"), ANGLES),
    **dict.fromkeys(("atan2", "hypot"), POINTS),
    **dict.fromkeys(("asin", "acos"), RATIOS),
    "exp": [lambda dice: (dice.uniform(-745, 709),), lambda dice: (sized(dice, -60, 2),)],
    "log": [lambda dice: (abs(sized(dice, -1074, 1022)),), lambda dice: (1 + sized(dice, -52, -2),)],
    "pow": [
        far_power,
        lambda dice: (dice.uniform(0, 100), dice.uniform(-5, 5)),
        lambda dice: (dice.uniform(-9, 9), float(dice.randint(-9, 9))),
    ],
}
SIZES = (0.0, 5e-324, 0.5, 1.0, 2.0, 3.0, 710.0, 1e300, sys.float_info.max, math.inf)
SPECIAL = (*SIZES, *(-each for each in SIZES), math.nan)


@pytest.mark.parametrize("name", ARGUMENTS)
def test_within_two_ulp_of_mpmath(name):
    dice, ours, exact = random.Random(name), getattr(portable_math, name), getattr(mpmath, name, mpmath.power)
    with mpmath.workprec(120):
        for arguments in (draw(dice) for draw in ARGUMENTS[name] for _ in range(500)):
            right = exact(*arguments)
            assert abs(ours(*arguments) - right) <= 2 * mpmath.mpf(math.ulp(float(right))), arguments


def outcome(function, arguments):
    try:
        return f"{function(*arguments):.12g}"
    except (ValueError, OverflowError) as error:
        return type(error)


@pytest.mark.parametrize("name", ARGUMENTS)
def test_zeros_infinities_and_failures_are_those_of_math(name):
    for arguments in product(SPECIAL, repeat=2 if name in ("atan2", "hypot", "pow") else 1):
        ours, theirs = (outcome(getattr(module, name), arguments) for module in (portable_math, math))
        assert ours == theirs, arguments


def test_what_people_compare_with_is_exact():
    m = portable_math
    assert [m.sin(math.pi / 2), m.cos(math.pi), m.cos(0.0), m.exp(0.0)] == [1, -1, 1, 1]
    assert [m.log(1.0), m.log(math.e), m.exp(1.0)] == [0, 1, math.e]
    ways = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
    assert [math.degrees(m.atan2(7.0 * y, 7.0 * x)) for y, x in ways] == [0, 45, 90, 135, 180, -135, -90, -45]
    assert [m.hypot(3.0, 4.0), m.norm(1.0, 2.0, 2.0), m.hypot(0.0, 1e-200)] == [5, 3, 1e-200]
    for base, exponent in product(range(-12, 13), range(15)):
        assert m.pow(float(base), float(exponent)) == base**exponent
    assert [m.pow(9.0, 0.5), m.pow(8.0, 1 / 3), m.pow(2.0, -1074.0), m.pow(10.0, -3.0)] == [
        3,
        2,
        5e-324,
        0.001,
    ]


def test_a_total_is_added_from_the_left():
    assert portable_math.total([0.1] * 10) == 0.9999999999999999


def lint(*command):
    return subprocess.run([sys.executable, "-m", *command], cwd=ROOT, capture_output=True, text=True).stdout


def test_the_linters_forbid_the_platforms_maths(tmp_path):
    lines = [
        "from math import sin",
        "a = sum([0.5, sin(1)])",
        "b = a**1.5",
        "c = pow(a, 3)",
        "d = sum([1, 2**3])",
    ]
    (file := tmp_path / "motion.py").write_text("\n".join(lines) + "\n", encoding="utf-8")
    assert "`math.sin` is banned" in lint("ruff", "check", "--no-cache", "--config=pyproject.toml", str(file))
    found = lint("mypy", f"--cache-dir={tmp_path}", str(file)).splitlines()
    assert [each.rpartition(".py:")[2][0] for each in found if "portable_math" in each] == ["2", "3", "4"]


def test_mugens_triggers_use_it_too():
    """They are templates of text, which no linter reads."""
    assert set(re.findall(r"\bmath\.(\w+)", str(TRIGGERS))) == {"ceil", "floor"}
