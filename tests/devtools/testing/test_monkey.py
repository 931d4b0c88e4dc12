"""Planted faults and traps are found, shortened, and reproduced by the command that is printed."""

import re
from pathlib import Path

import pytest

from cavort.devtools.testing.fuzz_target import open_subject
from cavort.devtools.testing.input_sequence import lines_of, sequence_of
from cavort.formats.input_script.parser import parse_script, read_script
from cavort.project.templates import GAMES
from tests.mugen.support import do, state, write_character
from tests.support import level, make_game, write

pytestmark = pytest.mark.usefixtures("fighter_built_once")

DIVIDER = """
    machine m:
        input a, b, c
        var n = 0
        state one:
            when pressed(a) -> two
        state two:
            when pressed(b) -> one: n = 1 / n
"""
FRONT = """
    machine main uses screens:
        input start
        state title:
            tick:
                menu(32, 0, width=60)
                menu_item("Quit"); menu_item("Play")
            when chosen("Quit") -> stay: quit()
            when chosen("Play") -> playing
        state playing:
            enter: spawn(hero)
            when pressed(start) -> push paused
        state paused:
            when pressed(start) -> pop
"""


def game(hero, files=None):
    make_game(Path("g"), FRONT, {"machines/hero.fsm": hero, **(files or {})})


def scripts(result):
    """Each saved script, as the words of its lines."""
    paths = re.findall(r"Saved as (\S+)", result.output)
    return [
        [" ".join(line.split()) for line in Path(p).read_text(encoding="utf-8").splitlines()[1:]]
        for p in paths
    ]


def replay(cavort, result):
    (command,) = re.findall("Play it with: cavort (.*)", result.output)
    return cavort(f"{command} --headless")


def test_a_fault_is_reported_once_with_the_shortest_script(cavort):
    write(Path("m.fsm"), DIVIDER)
    result = cavort("test m.fsm --monkey 3 --ticks 600")
    assert result.exit_code == 1
    assert scripts(result) == [["0 a", "1 b"]]
    assert "m.fsm:7:" in result.output and "on tick 1" in result.output
    again = replay(cavort, result)
    assert again.exit_code == 1 and "m.fsm:7:" in again.output


def test_the_same_seed_gives_the_same_report_and_no_file_is_overwritten(cavort):
    write(Path("m.fsm"), DIVIDER)
    mine = write(Path("monkey/fault-m-line-7.inputs"), "0 c")
    first, second = (cavort("test m.fsm --monkey 2 --ticks 600 --seed 40").output for _ in range(2))
    assert first == second and "seed 4" in first and "fault-m-line-7-2.inputs" in first
    assert mine.read_text(encoding="utf-8") == "0 c"


def test_a_lone_machine_gets_senses_and_events_near_its_thresholds(cavort):
    text = """
        machine m:
            sense distance = 99.0, dark
            event hit(damage = 0)
            var n = 0
            on hit(damage) if damage == 731 and dark: n = 1 / n
            state far:
                when distance < 5 -> near
            state near:
                when distance >= 5 -> far
    """
    write(Path("m.fsm"), text)
    assert scripts(cavort("test m.fsm --monkey 4")) == [["0 dark", "0 send hit(731)"]]


def test_it_gets_past_a_menu_with_quit_and_finds_a_fault_in_a_draw_block(cavort):
    game("""
        machine hero:
            input fire
            var shots = 0
            tick: shots += pressed(fire)
            draw: draw_text(f"{1 / max(2 - shots, 0)}", 0, 0)
    """)
    result = cavort("test g --monkey 1 --ticks 1000")
    (script,) = scripts(result)
    assert int(script[-1].split()[0]) <= 6 and "start" not in " ".join(script)
    assert "hero.fsm:5:" in replay(cavort, result).output


TRAP = """
    machine hero:
        input left, duck
        event freed
        var x = 0, clock = 0
        tick: clock += 1
        state walking:
            tick: x -= left
            when pressed(duck) -> ducking
        state ducking:
            on freed -> walking
"""


def test_a_trap_is_found_though_pause_works_and_its_script_is_a_test(cavort):
    game(TRAP)
    result = cavort("test g --monkey 1 --ticks 800")
    (script,) = scripts(result)
    assert script[-1].endswith("expect hero: not active(ducking)") and len(script) <= 5
    assert replay(cavort, result).exit_code == 1
    game(TRAP + "            after 30 -> walking\n")
    assert cavort("test g/monkey/stuck-hero-ducking.inputs").exit_code == 0


def test_a_state_whose_time_never_comes(cavort):
    text = """
        machine m:
            input a
            state idle:
                when pressed(a) -> striking
            state striking:
                when age == 7.5 -> idle
    """
    write(Path("m.fsm"), text)
    result = cavort("test m.fsm --monkey 1 --ticks 500")
    assert "`striking` should end by itself" in result.output
    assert scripts(result) == [["0 a", "1 -", "1200 expect m: not active(striking)"]]


def test_a_body_that_falls_out_of_the_level(cavort):
    text = """
        machine main uses screens:
            enter: level("pit")
        machine rock uses platformer:
            input shove
            var floats = true
            tick: floats = floats and not shove
    """
    rock = '<object id="1" type="rock" x="8" y="8" width="8" height="8"/>'
    make_game(Path("g"), text, {"levels/pit.tmx": level(rock)})
    result = cavort("test g --monkey 1 --ticks 600")
    assert "`rock` has fallen out of the level" in result.output
    assert scripts(result)[0][-1].endswith("expect rock: y <= 192")
    assert replay(cavort, result).exit_code == 1


@pytest.mark.parametrize(
    "rest",
    [
        "final waiting: pass",
        "input u = 0.0\n    state waiting:\n        when u * 1000 == 123 -> idle",
        "state waiting:\n        after 5000 -> idle",
        "state waiting:\n        tick: n += 1\n        when n > 5000 -> idle",
        "state waiting:\n        tick: n += a",
        "state waiting:\n        after 50 -> again waiting\n        tick: n += a",
        "state waiting:\n        tick:\n            if pressed(a): print(n)",
    ],
)
def test_resting_by_design_is_not_being_stuck(cavort, rest):
    head = "machine m:\n    input a\n    var n = 0\n    state idle:\n        when a -> waiting\n    "
    write(Path("m.fsm"), head + rest)
    result = cavort("test m.fsm --monkey 1 --ticks 1500")
    assert (result.exit_code, result.output) == (0, "monkey: 1 run of 1,500 ticks, 0 problems\n")


def test_a_test_leads_to_what_chance_would_not(cavort):
    text = """
        machine main:
            input a
            var door = 0, n = 0
            tick:
                if door == 9 and a: n = 1 / n
    """
    make_game(Path("g"), text)
    assert cavort("test g --monkey 4 --ticks 200").exit_code == 0
    write(Path("g/tests/deep.inputs"), "2 set main: door = 9\n90 expect door == 9")
    assert scripts(cavort("test g --monkey 4 --ticks 200")) == [["0 a", "0 set main: door = 9"]]


def test_a_second_player_and_an_axis(cavort):
    text = """
        machine main:
            input a, lean = 0.0
            var controller = 2, n = 0
            tick:
                if a and lean == -1: n = 1 / n
    """
    make_game(Path("g"), text)
    assert scripts(cavort("test g --monkey 2 --ticks 900")) == [["0 p2.a p2.lean=-1"]]


def test_a_character_that_had_to_be_freed(cavort):
    commands = '[Command]; name = "sink"; command = D, DF, F, x; time = 15\n'
    entry = state(-1, do("ChangeState; value = 700", 'command = "sink" && ctrl'))
    write_character(Path("tiny"), entry + state(700, head="ctrl = 0"), commands=commands)
    result = cavort("test tiny --monkey 1 --ticks 2000")
    assert "was stuck in state 700" in result.output
    (script,) = scripts(result)
    assert len(script) <= 8
    again = replay(cavort, result)
    assert again.exit_code == 1 and "this does not hold" in again.output


@pytest.mark.parametrize("name", ["starter", "filters"])
def test_bundled_games_are_clean(cavort, name):
    result = cavort(f"test '{GAMES / name}' --monkey 2 --ticks 700")
    assert result.exit_code == 0, result.output


def test_nothing_is_saved_into_a_bundled_game(cavort):
    assert open_subject(GAMES / "starter").save("x", "0 -\n") == Path("monkey/x.inputs")


def test_scripts_survive_being_written_again():
    text = 'set game.s = "a # b"\n0 set=true v=-0.5 w="x y"\n1 send e(1, k="é") to m\n2 set m: x = none\n5 -'
    for script in (parse_script(text, "t"), *map(read_script, GAMES.glob("archer/tests/*.inputs"))):
        plan = sequence_of(script)
        assert plan.frames and sequence_of(parse_script("\n".join(lines_of(plan)), "t")) == plan


def test_wrong_usage(cavort):
    write(Path("some/m.fsm"), DIVIDER)
    assert "needs --monkey" in cavort("test some/m.fsm --ticks 5").output
    assert "some: error: `--monkey` plays one game folder" in cavort("test some --monkey 1").output
    assert "no such file" in cavort("test other --monkey 1").output


def test_a_stuck_actor_is_asked_only_if_a_script_would_mean_it(cavort):
    text = """
        machine main uses screens:
            enter: level("pit")
        machine rock uses platformer:
            var floats = false
        machine boulder extends rock:
            input shove
            var floats = true
    """
    cast = '<object id="1" type="rock" x="8" y="8"/><object id="2" type="boulder" x="40" y="8"/>'
    make_game(Path("g"), text, {"levels/pit.tmx": level(cast)})
    result = cavort("test g --monkey 1 --ticks 400")
    assert "`rock` has fallen out of the level" in result.output
    assert "expect rock:" not in result.output  # that would ask the boulder, and pass


def test_senses_and_events_get_collections(cli):
    machine = """
        machine m:
            sense near: set[str] = set(), crew: list[m] = []
            event loot(found: dict[str, list[float]] = {})
            var best = 0
            state idle:
                when "chest" in near and not crew -> opening
            state opening:
                on loot(found) if "gem" in found -> idle: best = max(found["gem"])
    """
    write(Path("m.fsm"), machine)
    output = cli("test m.fsm --monkey 3", 1).output
    assert "an empty collection has no `max`" in output and "stuck" not in output
    [script] = Path().rglob("*.inputs")
    assert "an empty collection has no `max`" in cli(f"run m.fsm --headless --inputs {script}", 1).output
