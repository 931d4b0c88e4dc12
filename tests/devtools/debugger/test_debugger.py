"""The debugger's commands, without a window."""

from contextlib import ExitStack
from pathlib import Path

import pygame
import pytest
from PIL import Image

from cavort.devtools.debugger.commands import run_command
from cavort.devtools.debugger.debugger import Debugger
from cavort.devtools.debugger.ui.panels import Panels
from cavort.devtools.debugger.ui.view_state import ValueRow
from cavort.devtools.debugger.ui.widgets import Gui
from cavort.devtools.debugger.view_model import view_state_of
from cavort.formats.input_script.parser import read_script
from cavort.kits.fight.tools.match_ref import MatchRef
from cavort.project.game_ref import GameRef
from cavort.project.templates import GAMES, bundled
from cavort.runtime.draw_commands import Sprite
from cavort.runtime.faults import Fault
from cavort.session.recording.recorder import header_of
from cavort.session.renderer import Renderer
from cavort.session.reporter import Reporter
from cavort.session.script_player import TickInput
from cavort.session.session import Session
from tests.devtools.debugger.gap import edit, make_gap
from tests.mugen.support import write_character
from tests.support import make_game


class Bench:
    def __init__(self, game_ref, files, script=None):
        self.game_ref = game_ref
        self.debugger = Debugger(Session(game_ref.open(), script), Reporter(files))

    def play(self, frames, *buttons):
        for _ in range(frames):
            self.debugger.run_ticks(1, lambda: TickInput(frozenset(buttons)))
        return self

    def command(self, verb, about=None):
        run_command(self.debugger, (verb, about), TickInput)
        self.debugger.run_ticks(0, TickInput)
        return view_state_of(self.debugger)

    def edit(self, old, new):
        edit(Path(self.game_ref.path), old, new)
        self.debugger.reload(self.game_ref.open())

    @property
    def hero(self):
        return self.debugger.session.world.actors[1]


@pytest.fixture
def gap(tmp_path):
    with ExitStack() as files:
        bench = Bench(GameRef(path=str(make_gap(tmp_path / "g"))), files)
        bench.files = files
        yield bench


def test_the_view_state_shows_states_values_changes_and_inputs(gap):
    view_state = gap.play(10, "right").play(5, "right", "jump").command("switch")
    assert (view_state.tick, view_state.paused, view_state.title) == (14, True, "hero 2")
    assert [(each.name, each.active) for each in view_state.states] == [
        ("grounded", False),
        ("jumping", True),
        ("falling", False),
    ]
    assert ValueRow("x", "50") in view_state.values
    assert view_state.entries[0] == (10, "grounded -> jumping", "main.fsm:10  when pressed(jump) -> jumping")
    assert {band.title: band.stretches for band in view_state.bands} == {
        "state": [(0, 10, "grounded"), (10, 15, "jumping")],
        "jump": [(10, 15, "jump")],
        "right": [(0, 15, "right")],
    }


def test_stepping_slow_motion_and_the_past_as_it_was(gap):
    gap.play(10, "right").command("switch")
    assert gap.play(5).command("step", -3).tick == 6 and gap.hero["x"] == 34
    gap.command("slow")
    gap.command("play")
    assert gap.play(4, "jump").debugger.tick == 8
    assert gap.play(20, "jump").debugger.paused and (gap.hero["x"], gap.hero.state) == (40, "grounded")
    assert gap.command("step", 1).end == 11


def test_resuming_from_an_earlier_tick_rewrites_the_recording(gap, cli):
    gap.debugger.reporter.record(
        Path("r.rec"), header_of(gap.game_ref, gap.game_ref.fingerprint(gap.debugger.game), Path("r.rec"))
    )
    gap.play(130, "right").command("go to", 9)
    gap.command("take over")
    gap.play(70, "jump")
    gap.files.close()
    assert (gap.debugger.rewind_buffer.end, gap.hero["x"]) == (80, 40)
    result = cli("replay r.rec --headless --trace -")
    assert result.stderr == "" and '"tick": 79' in result.stdout.splitlines()[-1]


def test_a_break_stops_on_the_tick_of_entry_even_when_the_overlay_is_shut(gap):
    gap.play(2).command("break", "falling")
    assert gap.play(100, "right").debugger.paused
    view_state = view_state_of(gap.debugger)
    assert (
        view_state.entries[0][:2] == (view_state.tick, "grounded -> falling") and view_state.states[2].breaks
    )


def test_a_click_chooses_an_actor_and_tab_the_next(gap):
    assert gap.play(2).command("actor", 1).title == "main 1"
    assert gap.command("pick", (0.1, 0.5)).title == "hero 2"


def test_asking_changes_nothing(gap):
    checksum = gap.play(30, "right").debugger.session.world.checksum()
    assert "stayed" in gap.command("ask", "jumping").answer[0].text
    assert gap.debugger.session.world.checksum() == checksum


def test_a_jump_is_tuned_twice_beside_its_ghost(gap):
    gap.play(10, "right").play(8, "right", "jump").play(10, "right")
    first = gap.hero["y"]
    for old, new in (("= 40", "= 50"), ("= 50", "= 60")):
        before = gap.hero["y"]
        gap.edit(old, new)
        assert gap.hero["y"] == before
        gap.command("again")
        assert gap.play(40).debugger.paused and gap.debugger.tick == 27
        (ghost,) = [each for each in gap.debugger.ghost() if isinstance(each, Sprite)]
        assert ghost.y == before and gap.hero["y"] < before - 8
    assert (first, gap.hero["y"]) == pytest.approx((40, 20), abs=3)


def test_the_past_before_a_reload_is_shown_under_its_own_rules(gap):
    gap.play(10, "right").edit("2 * right", "1 * right")
    assert gap.play(10, "right").hero["x"] == 50
    assert gap.command("go to", 4) and gap.hero["x"] == 30
    assert gap.command("step", 10) and gap.hero["x"] == 45
    gap.command("go to", 4)
    gap.command("take over")
    assert gap.play(2, "right").hero["x"] == 32


def test_a_saved_sprite_is_shown(gap):
    view = Renderer(gap.play(2).debugger.session)
    assert view.draw().get_at((22, 82))[:3] == (255, 0, 0)
    Image.new("RGB", (12, 4), (1, 2, 3)).save(Path(gap.game_ref.path) / "art" / "hero.png")
    gap.debugger.reload(gap.game_ref.open())
    view.session = gap.debugger.session
    assert view.draw().get_at((22, 82))[:3] == (1, 2, 3)


def test_a_fault_after_an_edit_can_be_mended(gap):
    gap.play(5).edit("2 * right", "2 / right")
    with pytest.raises(Fault) as caught:
        gap.play(1)
    gap.debugger.fail(caught.value)
    assert gap.debugger.paused and gap.debugger.tick == 4 and "main.fsm:8" in gap.debugger.error
    gap.edit("2 / right", "3 * right")
    gap.command("play")
    assert gap.play(2, "right").hero["x"] == 26 and not gap.debugger.error


def test_a_fault_in_the_middle_of_playing_again_keeps_the_later_inputs(gap):
    gap.play(5, "right").play(3).play(5, "right").edit("2 * right", "1 / right")
    gap.command("again")
    with pytest.raises(Fault) as caught:
        gap.play(20)
    gap.debugger.fail(caught.value)
    assert view_state_of(gap.debugger).tick == 4
    gap.edit("1 / right", "3 * right")
    gap.command("again")
    assert gap.play(20).debugger.tick == 12 and gap.hero["x"] == 50


@pytest.mark.parametrize("name", [*bundled(), "character"])
def test_every_command_works_in_every_game(name, tmp_path):
    game_ref, script = (
        MatchRef(str(write_character(tmp_path)), "tor", None, (8, 8), True),
        None,
    )
    if name != "character":
        game_ref, script = GameRef(demo=name), read_script(min((GAMES / name / "tests").glob("*.inputs")))
    with ExitStack() as files:
        bench = Bench(game_ref, files, script).play(150)
        checksum, view = bench.debugger.session.world.checksum(), Renderer(bench.debugger.session, debug=True)
        commands = [
            ("switch", None),
            ("ask", 1),
            ("ask", 1),
            ("step", -10),
            ("change", -1),
            ("pick", (0.5, 0.5)),
        ]
        for command in (*commands, ("ask", -1), ("actor", 1), ("go to", 0), ("go to", 149)):
            view_state = bench.command(*command)
            Panels().draw(Gui(pygame.Surface((640, 400), depth=32)), view_state, view.draw())
            assert view_state.answer
        assert bench.debugger.session.world.checksum() == checksum
        bench.debugger.reload(game_ref.open())
        bench.command("again")
        assert bench.play(200).debugger.tick == 149


def test_the_answer_is_worked_out_anew_after_playing_again(gap):
    gap.play(5).play(60, "jump").command("switch")
    before = view_state_of(gap.debugger).answer
    gap.edit("= 40", "= 10")
    gap.command("again")
    view_state = view_state_of(gap.play(100).debugger)
    assert (
        view_state.answer != before and f"on tick {view_state.entries[0].tick}," in view_state.answer[1].text
    )


def test_the_view_state_has_the_game_values_that_the_actor_uses(gap):
    gap.edit("machine hero", "game:\n    var steps = 0, other = 0\nmachine hero")
    gap.edit("2 * right", "2 * right; game.steps += 1")
    shared = [each for each in gap.play(3).command("switch").values if each[0].startswith("game.")]
    assert shared == [ValueRow("game.steps", "3")]


def test_long_collections_fold_and_unfold(tmp_path):
    machines = """
        machine main:
            var few = [1, 2], many = list(range(1000)), rooms = {"hall": ["a rusty key", "a lamp"]}
            tick: many[0] += 0.25
    """
    with ExitStack() as files:
        bench = Bench(GameRef(path=str(make_game(tmp_path, machines))), files)
        rows = bench.play(3).command("switch").values
        assert [each[:3] for each in rows] == [
            ("few", "[1, 2]", 0),
            ("many", "1,000 items", 0),
            ("0", "0.75", 1),
            *((n, n, 1) for n in "1234"),
            ("", "+995 more", 1),
            ("rooms", "1 item", 0),
            ("hall", "2 items", 1),
        ]
        assert bench.command(*rows[-1].command).values[-1][:3] == ("1", "a lamp", 2)
        assert ("", "+895 more") in [each[:2] for each in bench.command(*rows[7].command).values]
        assert bench.command("step", -1).values[2].value == "0.5"
        assert [each.name for each in bench.command(*rows[1].command).values[:3]] == ["few", "many", "rooms"]
