"""Characters of our own making in whole matches: rounds, the common states, and `.fsm` opponents."""

import json
import zipfile

import pytest
from click.testing import CliRunner

from cavort.cli.main import main
from cavort.kits.fight.tools.match_setup import open_match, outcome
from cavort.runtime.draw_list import compose
from cavort.session.session import Session
from tests.mugen.support import Bout, character, do, lines, once, state, write_character
from tests.support import write

pytestmark = pytest.mark.usefixtures("fighter_built_once")

PUNCH = "HitDef; attr = S, NA; damage = 120; guardflag = M; ground.hittime = 12; ground.velocity = -4"
THROW = "HitDef; attr = S, NT; hitflag = M-; p1stateno = 810; p2stateno = 820"
ATTACK = "movetype = A; physics = S; anim = 200; ctrl = 0"
BACK = "ChangeState; value = 0; ctrl = 1"
FIGHTER = (
    state(200, PUNCH, once(BACK, 14), head=ATTACK)
    + state(800, THROW, once(BACK, 14), head=ATTACK)
    + state(
        810,
        do("TargetBind; pos = -30, -40", "Time < 10"),
        once("TargetLifeAdd; value = -77", 10),
        once("TargetState; value = 821", 10),
        once(BACK, 20),
        head="movetype = A",
    )
    + state(820, "ChangeAnim2; value = 5030", head="type = A; movetype = H; velset = 0, 0")
    + state(821, once("SelfState; value = 5050", 3), head="type = A; movetype = H; velset = 2, -3")
    + state(180, do("AssertSpecial; flag = RoundNotOver", "Time < 200"))
    + state(191, do("AssertSpecial; flag = Intro"), "VarSet; var(1) = 7", once("ChangeState; value = 0", 80))
    + "[Statedef -1]\n"
    + do("ChangeState; value = 200", 'Ctrl && Command = "a" && StateType != A')
    + do("ChangeState; value = 800", 'Ctrl && Command = "b" && StateType != A')
)


@pytest.fixture
def tiny(tmp_path):
    return str(write_character(tmp_path / "tiny", FIGHTER))


def close_up(first, second):
    world = Session(open_match(first, second, skip_intro=True)).world
    world.step()
    one, other = world.actors[:2]
    one["x"], other["x"] = -20, 20
    return world, one, other


def states_of(world, player, ticks, held=()):
    seen = []
    for tick in range(ticks):
        world.step(held if tick < 2 else ())
        compose(world.sim, debug=True)
        if player.state not in seen[-1:]:
            seen.append(player.state)
    return seen


def test_a_match_has_intros_rounds_and_a_winner(tiny):
    world = Session(open_match(tiny, tiny, levels=(8, 8)), seed=2).world
    phases, states = [], set()
    while not outcome(world):
        world.step()
        (match,) = world.sim.actor_table.of_machine("match")
        if not phases or phases[-1][0] != match["phase"]:
            phases.append((match["phase"], world.tick))
        states |= {match["p1"].state, match["p2"].state}
        assert world.tick < 40_000
    assert [phase for phase, _ in phases[:6]] == ["intro", "ready", "fight", "over", "result", "intro"]
    assert phases[1][1] > 80 and phases[5][1] - phases[4][1] >= 200
    assert {"191", "180", "5000", "5050", "5150", "820"} <= states


def test_a_skipped_intro_has_still_been_played(tiny):
    _, one, _ = close_up(tiny, tiny)
    assert (one.state, one["ctrl"], one.var1) == ("0", True, 7)


def test_a_character_hits_a_machine_and_a_machine_a_character(tiny):
    world, one, other = close_up(tiny, "sable")
    assert states_of(world, other, 40, ["a"])[:2] == ["reeling", "standing"] and other["life"] == 880
    one["x"], other["x"] = -20, 20
    assert states_of(world, one, 60, ["p2.b"]) == ["0", "5000", "5001", "0"] and one["life"] == 940


def test_a_character_throws_a_machine_through_its_own_states(tiny):
    world, _, other = close_up(tiny, "sable")
    states_of(world, other, 6, ["b"])
    assert (other.stand_in.state, other["x"], other["y"]) == ("820", -50, -40)
    assert states_of(world, other, 160) == ["held", "flying", "bouncing", "lying", "rising", "standing"]
    assert other["life"] == 923 and len(other.ring.fighters) == 2


def test_a_machine_throws_a_character(tiny):
    world, _, other = close_up("tor", tiny)
    assert states_of(world, other, 260, ["a", "b"])[-6:] == ["5050", "5100", "5101", "5110", "5120", "0"]
    assert other["life"] == 860


def test_triggers_read_a_machine_as_a_character(tmp_path):
    watcher = state(-2, do("VarSet; var(0) = P2StateNo + (EnemyNear, Var(3)) + 10000 * (P2MoveType = A)"))
    world, one, _ = close_up(str(write_character(tmp_path / "w", watcher)), "tor")
    states_of(world, one, 3, ["p2.down", "p2.c"])
    assert one.var0 == 10_400


@pytest.mark.parametrize(
    ("keys", "states"),
    [
        (["right"], [20, 0]),
        (["down"], [10, 12, 0]),
        (["up"], [40, 50, 52, 0]),
    ],
)
def test_the_stick_needs_no_states_of_the_characters_own(keys, states):
    bout = Bout(gap=200).run(1)
    seen = bout.watch("StateNo", 2, held=keys) + bout.watch("StateNo", 60)
    assert list(dict.fromkeys(seen)) == states


@pytest.mark.parametrize(
    ("more", "keys", "states"),
    [
        ("", [], [5000, 5001, 0]),
        ("", ["p2.down"], [5010, 5011, 11]),
        ("", ["p2.right"], [150, 151, 130]),
        ("", ["p2.right", "p2.down"], [152, 153, 131]),
        ("fall = 1; ground.velocity = -2, -5", [], [5000, 5030, 5050, 5100, 5101, 5110, 5120, 0]),
        ("ground.velocity = -2, -5", [], [5000, 5030, 5040, 52, 0]),
        ("fall = 1; ground.type = Trip; ground.velocity = -1, -2", [], [5070, 5071, 5110, 5120, 0]),
    ],
)
def test_the_common_states_of_being_hit(more, keys, states):
    hit = PUNCH.replace("HitDef;", f"HitDef; {more}; pausetime = 3, 3;")
    bout = Bout(state(1000, once(hit, 8), head=ATTACK), gap=35).run(8, keys)
    assert list(dict.fromkeys(bout.watch("StateNo", 200, bout.p2, keys)))[: len(states)] == states


@pytest.mark.parametrize(
    ("states", "ticks"),
    [(state(1000, "ChangeState; value = 77; ctrl = 0"), 60), (state(1000, head="ctrl = 0"), 900)],
)
def test_a_stuck_character_is_freed(states, ticks):
    bout = Bout(states).run(ticks - 1)
    assert not bout.p1.v_ctrl
    assert bout.run(2).p1.v_ctrl and "was stuck" in bout.warnings[-1]


def test_the_computer_sets_off_an_old_characters_own_ai(tmp_path):
    secret = '[Command]; name = "cpu"; command = U, D, F, B, U; time = 1'
    path = str(
        write_character(tmp_path, state(-1, do("VarSet; var(9) = 1", 'Command = "cpu"')), commands=secret)
    )
    world = Session(open_match(path, path, levels=(0, 4), skip_intro=True)).world
    for _ in range(200):
        world.step()
    assert [each.var9 for each in world.actors[:2]] == [0, 1]


def test_whose_common_states_count(tmp_path):
    def standing_sets(number):
        return lines(state(0, f"VarSet; var(0) = {number}") + state(5900, "ChangeState; value = 0"))

    def marker(data=None):
        world = Session(open_match(str(path), "tor", skip_intro=True, data=data)).world
        world.step()
        return world.actors[0].var0

    path = write_character(tmp_path / "mugen" / "chars" / "tiny")
    path.write_text(path.read_text(encoding="utf-8") + "stcommon = common1.cns\n", encoding="utf-8")
    assert marker() == 0
    write(tmp_path / "mugen" / "data" / "common1.cns", standing_sets(1))
    assert marker() == 1
    asked = write(tmp_path / "other" / "common1.cns", standing_sets(2)).parent
    assert marker(asked) == 2
    write(path.parent / "Common1.CNS", standing_sets(3))
    assert marker(asked) == 3


def fight(*arguments):
    return CliRunner().invoke(main, ["fight", *map(str, arguments), "--headless", "--skip-intro"])


def test_a_trace_and_a_script_with_a_zipped_character(tmp_path, tiny):
    with zipfile.ZipFile(tmp_path / "tiny.zip", "w") as archive:
        for file in (tmp_path / "tiny").iterdir():
            archive.write(file, f"tiny/{file.name}")
    script = write(tmp_path / "s.inputs", "0 a\n0 expect tiny: stateno == 200 and not ctrl")
    result = fight(tmp_path / "tiny.zip", tiny, "--inputs", script, "--trace", "-")
    first, second = map(json.loads, result.stdout.splitlines()[:2])
    assert (result.exit_code, first["id"], first["state"], second["id"], second["state"]) == (
        0,
        1,
        "200",
        2,
        "0",
    )
    wanted = {
        "time": 1,
        "anim": 200,
        "x": -70,
        "y": 0,
        "vx": 0,
        "vy": 0,
        "facing": 1,
        "life": 1000,
        "power": 0,
    }
    assert (wanted | {"ctrl": False}).items() <= first["vars"].items()


def test_a_warning_is_shown_once(tmp_path):
    path = write_character(tmp_path, state(-2, do("ChangeAnim; value = 4321")))
    assert fight(path, "tor", "--ticks", 30).stderr.count("has no action 4321") == 1


def test_only_the_states_that_are_met_are_read():
    fighter = character(FIGHTER + state(4242, "Null"))
    Bout(fighter).run(3, ["a"])
    assert [number for number in (200, 4242) if "controllers" in vars(fighter.statedefs[number])] == [200]


def test_an_element_may_be_compared_without_the_comma():
    bout = Bout(state(1000, head="anim = 200; ctrl = 0"))
    bout.run(3)
    assert bout.watch("AnimElem = 1 > 0", 1) == bout.watch("AnimElem = 1, > 0", 1) == [1]


@pytest.mark.parametrize(("when", "life"), [("Time < 9", 880), ("Time < 3", 1000)])
def test_unguardable_holds_only_while_it_is_asserted(when, life):
    states = state(1000, once(PUNCH, 0), do("AssertSpecial; flag = Unguardable", when), head=ATTACK)
    bout = Bout(states, gap=120).run(5, ["p2.right"])
    bout.p2.v_x = bout.p1.v_x + 35
    assert bout.run(4, ["p2.right"]).p2.v_life == life
