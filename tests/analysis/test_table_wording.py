"""Terms are written as text that reads back as the same terms."""

import re
import textwrap

import pytest

from cavort.analysis.unparse import unparse
from cavort.model import terms
from tests.reference.machines import random_program
from tests.reference.play import load

HEAD = """game:
    var score = 0
machine m:
    input a, b, stick = 0.0
    event hit(damage = 1)
    var x = 0, y = 0, name = "", pal: m = none
    state s:
"""


def model_of(body):
    return load(HEAD + textwrap.indent(body, " " * 8) + "\n").models["m"]


@pytest.mark.parametrize(
    "text",
    [
        "(a or b) and not (a and x > 0) or b",
        "x - (y - 1) * 2 - y > x / (y * 2)",
        "(-x) ** 2 + -x ** -y > (x ** y) ** 2 + (-2) ** x",
        "b - a == stick",
        "(x > 0) == (y > 0)",
        "(x > 0) + a > 1",
        "(x if a else y if b else 2) > ((x if a else y) if b else 0.25)",
        "pressed(a, within=5) and released(b) and since(pressed(b)) < age(s) + age",
        "active(s) or previous(s) or chance(0.5) or finished",
        "pal is m and pal.x > game.score and pal != self and pal is not m and pal != none",
        "count(m) > max(x, y, 3) + round(x) + round(x, 2)",
        r'name == "a \"b\" \\ \n \x1b é"',
        'f"{{{x:03}}} {name}" == name',
        '{"k": [data.items["a"]]}[name][x].rare or [{data.items["b"]}][x]',
    ],
)
def test_conditions_come_back_as_written(text):
    model = model_of(f"when {text} -> stay")
    assert unparse(model.rules[0].guard, model) == text


def test_needless_brackets_go():
    model = model_of("when ((a) and (not (x > (y * 2)))) or (b) -> stay")
    assert unparse(model.rules[0].guard, model) == "a and not x > y * 2 or b"


def test_actions_come_back_as_written():
    text = textwrap.dedent("""\
        let old_1 = x + 1
        old_1 = 2
        if a:
            send(hit(damage=old_1), to=m)
        elif b:
            pal = spawn(m, x=3)
        else:
            camera_follow(offset_y=-20)
            send(hit())""")
    model = model_of("tick:\n" + textwrap.indent(text, "    "))
    assert "\n".join(unparse(each, model) for each in model.named["s"].blocks["tick"]) == text


def flat(term):
    """Its nodes in order, less what depends on the line's own text, or on how `and` and `or` are grouped."""
    leaves = [each for each in terms.walk([term]) if not isinstance(each, terms.Logic)]
    return [type(each) if each.children() or isinstance(each, terms.Random) else each for each in leaves]


@pytest.mark.parametrize("seed", range(25))
def test_random_guards_read_back(seed):
    text = random_program(seed)
    model, lines = load(text).models["main"], text.split("\n")
    for rule in model.rules:
        number, said = rule.span.line - 1, unparse(rule.guard, model)
        lines[number] = re.sub(r"(when|after) .* ->", f"when {said} ->", lines[number])
    again = load("\n".join(lines)).models["main"]
    assert [flat(rule.guard) for rule in again.rules] == [flat(rule.guard) for rule in model.rules]
