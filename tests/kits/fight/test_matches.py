"""Whole matches of the bundled game, and `cavort fight`."""

import json
import random
from dataclasses import replace

import pytest
from click.testing import CliRunner

from cavort.cli.main import main
from cavort.kits.fight.tools.match_setup import open_match
from cavort.session.session import Session
from tests.kits.fight.support import make
from tests.reference.hosted import interpret
from tests.support import write
from tools import matches

pytestmark = pytest.mark.usefixtures("fighter_built_once")

MOTIONS = (
    "down,down right,right,right c",
    "right,down,down right,down right b",
    "down,down left,left,left a",
    "down,down right,right,down,down right,right,right c",
    "right,down,left,left c",
    "a b",
    "up right,up right",
    "right,,right",
    ",".join(["down left"] * 20),
)
SWAP = {"left": "right", "right": "left"}


@pytest.fixture(scope="module")
def game():
    return open_match("sable", "tor", skip_intro=True)


def world_of(game, seed=0, **start):
    return Session(replace(game, start=game.start | start), seed=seed).world


def players(world):
    return world.actors[:2]


@pytest.mark.parametrize("seed", range(3, 32, 7))
def test_computer_matches_end_properly(game, seed):
    computers = replace(game, start=game.start | {"cpu1": True, "cpu2": True})
    assert " to " in matches.play(computers, seed)


def mashing(seed, ticks):
    dice, keys = random.Random(seed), []
    while len(keys) < ticks:
        if dice.random() < 0.4:
            keys += [step.split() for step in dice.choice(MOTIONS).split(",") for _ in range(2)]
        else:
            held = dice.choice(["right", "right", "right", "left", "down", "down left", "up", ""]).split()
            keys += [held] * dice.randrange(20) + [[*held, dice.choice("abc")]]
    return keys


def pads(first, second):
    return [*first, *(f"p2.{SWAP.get(key, key)}" for key in second)]


def test_mirrored_inputs_give_a_mirrored_match(game):
    def seen(player, way):
        plain = [player[name] for name in ("y", "vx", "vy", "life", "power", "ctrl")]
        return player.state, player["x"] * way, player["facing"] * way, *plain

    states = set()
    for seed, (left, right) in enumerate(matches.PAIRS):
        one = world_of(game, fighter1=left, fighter2=right)
        other = world_of(game, fighter1=right, fighter2=left)
        for first, second in zip(mashing(seed, 3000), mashing(seed + 10, 3000), strict=False):
            one.step(pads(first, second))
            other.step(pads(second, first))
            assert [seen(p, 1) for p in players(one)] == [seen(p, -1) for p in reversed(players(other))]
            states |= {each.state for each in players(one)}
    assert {"reeling", "flying", "blocking", "held"} <= states


def test_the_same_inputs_on_both_sides_come_to_a_draw(game):
    world, least = world_of(game, fighter1="tor"), 10_000
    for keys in mashing(5, 3000):
        world.step(pads(keys, keys))
        one, other = players(world)
        assert (one.state, one["x"], one["life"]) == (other.state, -other["x"], other["life"])
        least = min(least, one["life"])
    assert least < one["max_life"]


@pytest.mark.parametrize("name", ["sable", "tor"])
@pytest.mark.parametrize("order", ["ab", "ba"])
@pytest.mark.parametrize("apart", [0, 1, 2])
def test_a_throw_is_not_stolen_by_its_first_button(game, name, order, apart):
    world = world_of(game, fighter1=name)
    for keys in [order[0]] * apart + [order]:
        world.step(list(keys))
    assert players(world)[0].state == "throw_attempt"


def test_a_match_rewinds_and_agrees_with_the_reference_interpreter():
    worlds = []
    for interpreted in (False, True):
        game = open_match("tor", "sable", levels=(8, 8), skip_intro=True)
        for machine in game.library.machines.values():
            if interpreted and not machine.model.owns_scenes:
                interpret(machine, 4)
        worlds.append(Session(game, seed=4).world)
    ours, reference = worlds
    for _ in range(30):
        moment = ours.snapshot()
        for _ in range(2):
            ours.restore(moment)
            for _ in range(70):
                ours.step()
        for _ in range(70):
            reference.step()
        assert ours.checksum() == reference.checksum()


def fight(*arguments):
    return CliRunner().invoke(main, ["fight", *map(str, arguments), "--headless"])


def test_the_trace_has_the_players_as_1_and_2(tmp_path):
    script = write(tmp_path / "s.inputs", "0 b p2.x")
    lines = fight("tor", "sable", "--skip-intro", "--inputs", script, "--ticks", 1, "--trace", "-").stdout
    first, second = map(json.loads, lines.splitlines()[:2])
    assert (first["id"], first["machine"], first["state"], second["id"]) == (1, "tor", "stand_b", 2)
    wanted = {"time": 1, "anim": "stand_b", "x": -70, "y": 0, "vx": 0, "vy": 0, "facing": 1, "ctrl": False}
    assert (wanted | {"life": 1150, "power": 0}).items() <= first["vars"].items()


def test_a_fighter_of_another_game_plays_a_whole_match(tmp_path):
    result = fight(make(tmp_path) / "machines" / "box.fsm", "tor", "--ai", 8, "--skip-intro")
    assert result.exit_code == 0 and "Player 2, Tor, wins 2 to" in result.output


def test_a_lone_file_may_extend_a_bundled_fighter(tmp_path):
    path = write(tmp_path / "giant.fsm", "machine giant extends tor:\n    const max_life = 5000")
    assert '"life": 5000' in fight("sable", path, "--ticks", 1, "--trace", "-").stdout


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("sabel tor", 1, "did you mean `sable`"),
        ("sable tor --stage moon", 1, "no such stage"),
        ("sable tor --ai 9", 2, "1<=x<=8"),
        ("sable tor --ai 1 --cpu 1", 2, "not both"),
    ],
)
def test_refusals(arguments, status, words):
    result = fight(*arguments.split())
    assert result.exit_code == status and words in result.output
