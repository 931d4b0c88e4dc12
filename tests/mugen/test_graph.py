"""A character as a model, and its diagrams."""

import shutil

import pytest

from cavort.model.statechart import Move
from cavort.mugen.character import Character
from cavort.mugen.diagram import diagram_model
from cavort.mugen.language.terms import Store
from cavort.mugen.statechart import model_of
from tests.mugen.author_support import cavort, controller, write_hero, zipped

STATES = "[Statedef 300]\n[Statedef 301]\n"


def arrows(model, owner):
    rules = (rule for rule in model.rules if rule.owner.name == owner and rule.move is not Move.REACT)
    return [(rule.move, rule.target and rule.target.name) for rule in rules]


def test_the_model_has_states_rules_and_actions(tmp_path):
    model = model_of(Character(write_hero(tmp_path, controller("VarSet", "var(1) = 2"))))
    jab, command = model.named["200"], model.root.rules[-1]
    assert (command.target, command.label, command.span.line) == (jab, '"punch" && ctrl', 6)
    assert jab.title == "Jab" and jab.blocks["enter"][0].call.function.name == "Statedef"
    assert jab.rules[1].move is Move.REACT and isinstance(jab.rules[1].actions[0].call, Store)
    assert (Move.GO, "5000") in arrows(model, "hero") and "-1" not in model.named


@pytest.mark.parametrize(
    ("kind", "line", "move", "targets"),
    [
        ("ChangeState", "value = cond(ctrl, 300, 301)", Move.GO, ["300", "301"]),
        ("SelfState", "value = 300 + (Time > 3)", Move.GO, ["300", "301"]),
        ("ChangeState", "value = 300 + random % 3", Move.GO, ["300", "301"]),
        ("ChangeState", "value = var(3)", Move.GO, [None]),
        ("ChangeState", "value = 999", Move.GO, ["999"]),
        ("HitDef", "p1stateno = 300", Move.GO, ["300"]),
        ("HitDef", "p2stateno = -1", Move.SEND, []),
        ("Projectile", "p2stateno = 300", Move.SEND, ["300"]),
        ("TargetState", "value = 300", Move.SEND, ["300"]),
        ("Helper", "stateno = 300", Move.SEND, ["300"]),
    ],
)
def test_ways_into_a_state(tmp_path, kind, line, move, targets):
    model = model_of(Character(write_hero(tmp_path, controller(kind, line) + STATES)))
    assert arrows(model, "200")[1:] == [(move, each) for each in targets]


def test_common_states_are_only_ends(tmp_path):
    part = diagram_model(Character(write_hero(tmp_path, STATES)))
    assert {name: each.title for name, each in part.named.items()} == {
        "200": "Jab",
        "300": "",
        "301": "",
        "0": "common",
    }


def test_a_part_has_its_neighbours_and_its_cancels(tmp_path):
    more = (
        STATES + "[Statedef -2]\n" + controller("ChangeState", "value = 300", trigger="StateNo = [200, 210]")
    )
    part = diagram_model(Character(write_hero(tmp_path, more)), [range(200, 201)])
    assert arrows(part, "200") == [(Move.GO, "0"), (Move.GO, "300")] and "301" not in part.named


def test_every_format_from_every_source(tmp_path):
    hero = write_hero(tmp_path / "hero", controller("ChangeState", "value = var(1)"))
    texts = {
        cavort("graph", each).output for each in (hero, hero / "hero.def", zipped(hero, tmp_path / "h.zip"))
    }
    (text,) = texts
    assert "AnimTime = 0" in text and "computed" in text and "start" not in text
    assert cavort("graph", hero, "--format", "dot", "--state", "-1").output.startswith('digraph "hero"')
    if shutil.which("dot"):
        assert cavort("graph", hero, "-o", tmp_path / "hero.png").exit_code == 0


def test_refusals(tmp_path):
    hero = write_hero(tmp_path)
    for arguments, words in (
        (("graph", hero, "--state", "7"), "no state 7"),
        (("graph", hero, "--state", "jab"), "neither"),
        (("graph", hero, "--format", "dot", "-o", hero / "hero.cns"), "overwrite"),
        (("graph", hero / "hero.cns"), "no character"),
        (("table", hero), "cavort graph"),
    ):
        result = cavort(*arguments)
        assert result.exit_code and words in result.output
