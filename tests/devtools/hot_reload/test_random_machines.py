"""Layers, stacks, history and watches in every mixture."""

import pytest

from cavort.devtools.hot_reload.migrate import migrate
from cavort.model.statechart import Kind
from cavort.project.loading import Game
from cavort.project.settings import Settings
from cavort.runtime.library import Library
from cavort.session.session import Session
from tests.reference.machines import random_program
from tests.reference.play import Engine, load, random_cues

SEEDS = range(14, 20)


def game_of(seed):
    return game_from(Library(load(random_program(seed))))


def game_from(library):
    return Game(Settings("random"), library, library.machines["main"], False)


class Carried(Engine):
    def __init__(self, game, seed):
        super().__init__(game.library, seed)
        self.session = Session(game, seed=seed)
        self.session.world = self.world

    def into(self, game):
        self.session.first = self.world.actors[0] if self.world.actors else self.session.first
        self.session = migrate(self.session, game)
        self.program, self.world = game.library.program, self.session.world


@pytest.mark.parametrize("seed", SEEDS)
def test_an_unchanged_machine_goes_the_same_way(seed):
    games = game_of(seed), game_of(seed)
    plain, carried = Engine(games[0].library, seed), Carried(games[0], seed)
    for tick, cue in enumerate(random_cues(seed, 60)):
        carried.into(games[tick % 2])
        assert carried.step(cue) == plain.step(cue)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_wholly_different_machine_is_left_in_states_that_it_can_rest_in(seed):
    games = game_of(seed), game_of(seed + 1000)
    carried = Carried(games[0], seed)
    for tick, cue in enumerate(random_cues(seed, 60)):
        if tick % 6 == 0:
            carried.into(games[carried.session.game is games[0]])
        for actor in carried.world.actors:
            for state in filter(actor.is_in, actor.machine.model.states):
                assert state.kind is not Kind.CHOICE and (not state.parent or actor.is_in(state.parent))
                wanted = len(state.children) if state.layered else bool(state.children)
                assert sum(map(actor.is_in, state.children)) == wanted
        carried.step(cue)
