"""Questions about the bundled games, as their own scripts play them."""

from random import Random

import pytest

from cavort.devtools.explain.transition_log import listening
from cavort.project.templates import GAMES, bundled
from tests.devtools.explain.support import scripted

TICKS = 48
# No state changes so early in these, and a tick of the crowd is slow.
QUIET = {"filters": 8, "crowd": 3}


def transitions(past):
    """Without those by which an actor starts, on the tick that opens its level."""
    past.seek(0)
    found = []
    with listening(past.world.actors[0].machine.library.machines.values()) as log:
        for _ in range(past.end):
            present, known = past.world.actors, len(log.transitions)
            past.step()
            found += [each for each in log.transitions[known:] if each.actor in present]
    return found


@pytest.mark.parametrize("name", bundled())
def test_every_game_answers(name):
    past, dice = (
        scripted(min((GAMES / name / "tests").glob("*.inputs")), QUIET.get(name, TICKS)),
        Random(name),
    )
    moves = [each for each in transitions(past) if each.rule.target and each.tick > 0]
    assert moves or name in QUIET
    for each in moves[:: len(moves) // 3 + 1]:
        answer = past.leaves_no_trace(each.tick, each.rule.target.name, each.actor.id)
        assert "It did enter" in answer
        assert f":{each.span.line}  " in answer
    for tick in dice.sample(range(past.end), 3):
        past.seek(tick)
        actor = dice.choice(past.world.actors)
        goal = dice.choice([None, *actor.machine.model.named])
        assert past.leaves_no_trace(tick, goal, actor.id).startswith(actor.machine.name)


def test_the_hero_is_meant_rather_than_the_screens():
    past = scripted(GAMES / "platformer" / "tests" / "fuse_moves.inputs", 40)
    assert past.ask(39).startswith("fuse was in idle")
    assert "def wants_jump" in past.ask(39, "jumping", "hero")


def test_a_fighters_command():
    past = scripted(GAMES / "fighter" / "tests" / "sable.inputs", 40)
    assert past.ask(30).startswith("sable")
    assert "the command b was not given" in past.ask(30, "stand_b")
