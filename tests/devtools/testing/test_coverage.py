from pathlib import Path

from cavort.project.templates import GAMES
from tests.mugen.support import do, state, write_character
from tests.support import make_game, write

DOOR = """
    machine door:
        input push, kick
        state shut:
            when pressed(push) -> open
            when pressed(kick) -> broken
        state open:
            after 2 -> shut
        state broken:
            state swinging:
                after 3 -> hanging
            state hanging:
                when pressed(push) -> shut
"""


def listed(result):
    assert result.exit_code == 0, result.output
    return [" ".join(line.split()) for line in result.output.partition("\n\n")[2].splitlines()]


def test_only_the_outermost_state_is_listed_with_or_without_sync(cavort):
    write(Path("door.fsm"), DOOR)
    write(Path("door.inputs"), "0 push\n20 expect active(shut)")
    wanted = [
        "door.fsm: 2 of 5 states, 2 of 5 arrows",
        "5 in shut: pressed(kick) -> broken",
        "8 state broken",
        "coverage: 2 of 5 states, 2 of 5 arrows",
    ]
    assert listed(cavort("test door.fsm --coverage")) == wanted
    assert listed(cavort("test door.fsm --coverage --sync")) == wanted


def test_random_runs_count(cavort):
    write(Path("door.fsm"), DOOR)
    result = cavort("test door.fsm --coverage --monkey 2 --ticks 900")
    assert listed(result)[-1] == "coverage: 5 of 5 states, 5 of 5 arrows"


def test_heirs_share_their_base_and_crowds_are_set_aside(cavort):
    text = """
        machine main uses crowd:
            enter: spawn(quick); spawn(slow); spawn_crowd(ant, 3)
        machine base:
            const wait = 99
            state first:
                after wait -> second
            state second: pass
        machine quick extends base:
            const wait = 1
        machine slow extends base: pass
        machine ant:
            var x = 0, y = 0
            state out:
                after 1 -> home
            state home: pass
        machine ghost:
            state pale: pass
    """
    make_game(Path("g"), text, {"tests/t.inputs": "5 -"})
    assert listed(cavort("test g --coverage"))[1:] == [
        "16 machine ghost",
        "Not measured, since they run only as crowds: ant",
        "coverage: 2 of 3 states, 1 of 1 arrow",
    ]


def test_a_state_that_every_heir_replaces_is_not_counted(cavort):
    machines = """
        machine monster:
            state roaming: pass
        machine main extends monster:
            state roaming:
                tick: print()
    """
    make_game(Path("g"), machines, {"tests/t.inputs": "1 expect active(roaming)"})
    assert listed(cavort("test g --coverage"))[-1] == "coverage: 1 of 1 state, 0 of 0 arrows"


def test_a_character_lists_only_its_own_files(cavort):
    moves = (
        do(f"ChangeState; value = {n}", f'command = "{key}" && ctrl') for n, key in ((700, "a"), (701, "b"))
    )
    back = do("ChangeState; value = 0; ctrl = 1", "Time = 3")
    states = state(-1, *moves) + state(700, back, head="ctrl = 0") + state(701, back, head="ctrl = 0")
    write_character(Path("tiny"), states)
    write(Path("tiny/tests/a.inputs"), "5 a\n6 expect stateno == 700\n20 -")
    lines = listed(cavort("test tiny --coverage"))
    assert [line.partition(" ")[2] for line in lines] == [
        "1 of 2 states, 2 of 4 arrows",
        "ChangeState -1 -> 701",
        "Statedef 701",
        "1 of 2 states, 2 of 4 arrows",
    ]


def test_a_lone_fighter_plays_against_itself(cavort):
    result = cavort(f"test '{GAMES / 'fighter/machines/tor.fsm'}' --monkey 1 --ticks 300 --coverage")
    files = [line.partition(": ")[0] for line in listed(result) if ".fsm: " in line]
    assert [Path(each).name for each in files] == ["fighter.fsm", "tor.fsm"]
