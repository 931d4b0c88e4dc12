"""The checker, tables, `why` and hot reload, over random machines that are full of collections.

For a longer search, set CAVORT_SEEDS to a range such as `1000:2000`.
"""

import os
import re
import shutil
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from cavort.analysis.tables.derive import derive
from cavort.analysis.unparse import unparse
from cavort.compiler import layout
from cavort.devtools.check.paths import check
from cavort.model.types import type_of
from cavort.runtime.library import Library
from tests.analysis.test_soundness import contradictions
from tests.devtools.explain import test_random_machines as explaining
from tests.devtools.hot_reload.test_random_machines import Carried, game_from
from tests.reference.machines import random_program
from tests.reference.play import FOLDER, Engine, load, random_cues
from tests.reference.recipes import collection_recipe

SEEDS = range(*map(int, os.environ.get("CAVORT_SEEDS", "0:3").split(":")))
TICKS = 10
pytestmark = pytest.mark.parametrize("seed", SEEDS)


def text_of(seed, variant=""):
    """A variant has the same machines and features, and is otherwise unrelated."""
    recipe = collection_recipe(seed)
    return random_program(f"{seed}{variant}", replace(recipe, features=recipe.features - {"faults"}))


@cache
def library_of(seed):
    return Library(load(text_of(seed)))


def test_the_checker_foretells_no_fault_in_a_machine_that_has_none(seed, tmp_path):
    shutil.copytree(FOLDER / "data", tmp_path / "data")
    (tmp_path / "m.fsm").write_text(text_of(seed), encoding="utf-8")
    found = check(tmp_path / "m.fsm", strict=True)
    assert not [str(each) for each in found if each.severity == "error" or "fault" in each.message]


def test_nothing_that_the_checker_rules_out_happens(seed, monkeypatch):
    assert not contradictions(text_of(seed), seed, monkeypatch, Counter(), runs=2, ticks=TICKS)


def test_tables_are_made_and_guards_read_back(seed):
    library, lines = library_of(seed), text_of(seed).split("\n")
    model = library.program.models["main"]
    assert derive(model, ["both"])[0].rows
    for rule in model.rules:
        number, said = rule.span.line - 1, unparse(rule.guard, model)
        lines[number] = re.sub(r"when .* ->", lambda _, said=said: f"when {said} ->", lines[number])
    again = load("\n".join(lines)).models["main"]
    assert [unparse(each.guard, again) for each in again.rules] == [
        unparse(each.guard, model) for each in model.rules
    ]
    assert all(
        unparse(each, model) for state in model.states for block in state.blocks.values() for each in block
    )


def test_why_agrees_with_the_run_and_leaves_it_alone(seed):
    assert list(explaining.answers(library_of(seed), seed, TICKS, questions=4))


def test_reloading_an_unchanged_machine_changes_nothing(seed):
    games = game_from(library_of(seed)), game_from(Library(load(text_of(seed))))
    plain, carried = Engine(games[0].library, seed), Carried(games[0], seed)
    for tick, cue in enumerate(random_cues(seed, TICKS)):
        carried.into(games[tick % 2])
        assert carried.step(cue) == plain.step(cue)


def test_variables_keep_to_their_types_when_another_machine_is_loaded(seed):
    games = game_from(library_of(seed)), game_from(Library(load(text_of(seed, "b"))))
    carried = Carried(games[0], seed)
    for tick, cue in enumerate(random_cues(seed, TICKS)):
        carried.into(games[tick // 2 % 2])
        carried.step(cue)
        held = [(each, carried.world.sim.values[name]) for name, each in carried.program.game.items()]
        for actor in carried.world.actors:
            held += [
                (each, getattr(actor, layout.own(each.name))) for each in actor.machine.model.declared("var")
            ]
        assert not [each.name for each, value in held if not each.type.accepts(type_of(value))]
