"""Whatever script the engine writes, it reads back."""

import io
import json
import struct
import unicodedata
from math import isfinite
from pathlib import Path
from random import Random

import pytest

from cavort.base.diagnostics import LoadError
from cavort.devtools.testing.input_sequence import InputFrame, InputSequence, lines_of, sequence_of
from cavort.formats.input_script import parser as scripts
from cavort.formats.input_script.lexer import script_rows
from cavort.formats.input_script.parser import parse_script
from cavort.formats.input_script.writer import literal
from cavort.language.lexer import read_lines
from cavort.project.loading import open_game
from cavort.session.recording import recorder as writing
from cavort.session.recording.recorder import Recorder
from cavort.session.rewind import RewindBuffer
from cavort.session.script_player import ScriptPlayer, TickInput
from cavort.session.session import Session
from tests.support import make_game, write

BUTTONS = ["set", "expect", "set·up", "seed", "version", "to", "冬", "e5", "inf"]
AXES = ["send", *(f"a_long_name_for_axis_{n}" for n in range(400))]
MACHINE = f"""
game:
    saved var text = ""
    var number = 0
machine to:
    input {", ".join(BUTTONS)}
    sense word = "", far = 1.0
    event to(say = "", much = 0)
    var said = "", total = 0
    on to(say, much): said = say; total = much
""" + "".join(f"    input {name} = 0.0\n" for name in AXES)
LETTERS = "\"'\\#()[]{},=:;<> \t\n\r\0\x1a\x7f\x85\xa0\u200b\u2028\ufeff\ud800éß冬🙂\U000e0001a0"
NUMBERS = [0.0, -0.0, 5e-324, 1e-7, 0.1, 2.0**53, -(2.0**63), 1e16, 1e22, 1.7976931348623157e308]


def any_text(dice):
    letters = dice.choices([*LETTERS, " to "], k=dice.choice([0, 1, 3, 20, 10_000]))
    return unicodedata.normalize("NFC", "".join(letters))


def any_number(dice):
    number = struct.unpack("d", dice.randbytes(8))[0]
    return number if dice.random() < 0.5 and isfinite(number) else dice.choice(NUMBERS)


def any_hold(dice):
    buttons = {dice.choice(["", "p2."]) + name for name in dice.sample(BUTTONS, dice.randint(0, 3))}
    axes = {name: any_number(dice) for name in AXES[: dice.choice([0, 1, 2, len(AXES)])]}
    return TickInput(
        frozenset(buttons), axes, dice.choice([{}, {"word": any_text(dice), "far": any_number(dice)}])
    )


def any_order(dice):
    text, number = literal(any_text(dice)), literal(any_number(dice))
    return dice.choice([f"send to({text}, much={number}) to to", f"set to: said = {text}, total = {number}"])


def exactly(world):
    """`repr` tells 0.0 from -0.0."""
    [actor] = world.actors
    return repr((world.sim.values, world.sim.pads, actor.v_said, actor.v_total, actor.v_word, actor.v_far))


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return open_game([write(tmp_path_factory.mktemp("trips") / "m.fsm", MACHINE)])


@pytest.mark.parametrize("seed", range(12))
def test_a_recording_gives_back_every_value(game, seed):
    dice, file = Random(seed), io.StringIO()
    orders = parse_script("\n".join(f"{tick} {any_order(dice)}" for tick in range(0, 12, 2)), "orders")
    rewind_buffer = RewindBuffer(Session(game, orders, -(seed**40), {"text": any_text(dice)}))
    recorder, played = Recorder(file, rewind_buffer, None), []
    for _ in range(12):
        rewind_buffer.step(
            any_hold(dice), dice.choice([{}, {"text": any_text(dice), "number": any_number(dice)}])
        )
        recorder.catch_up()
        played.append(exactly(rewind_buffer.world))
    recorder.finish()
    again = RewindBuffer(Session(game, parse_script(file.getvalue().encode().decode(), "again")))
    assert (again.session.seed, again.end) == (rewind_buffer.session.seed, 12)
    for wanted in played:
        again.step()
        assert exactly(again.world) == wanted


@pytest.mark.parametrize("seed", range(12))
def test_the_monkeys_script_gives_back_its_plan(game, seed):
    dice, frames = Random(seed), []
    for _ in range(6):
        tick_input = any_hold(dice)
        held = {
            *((name, True) for name in tick_input.buttons),
            *tick_input.axes.items(),
            *tick_input.senses.items(),
        }
        frames.append(InputFrame(frozenset(held), (any_order(dice),)))
    plan = InputSequence(seed, (f"set game.text = {literal(any_text(dice))}",), tuple(frames))
    script = parse_script("\n".join(lines_of(plan)).encode().decode(), "monkey")
    assert sequence_of(script) == plan and ScriptPlayer(script, game).length == 6


@pytest.mark.parametrize("seed", range(5))
def test_a_plain_line_is_read_as_a_machines_would_be(seed):
    dice = Random(seed)
    parts = [
        "1",
        " ",
        " ",
        "a=",
        '"',
        '"x(#"',
        '"\\""',
        "(",
        ")",
        "(b, 'c')",
        "#",
        "\t",
        "\xa0",
        "\u200b",
        ":",
    ]
    for _ in range(400):
        row, ours, theirs = "".join(dice.choices(parts, k=dice.randint(1, 6))), [], []
        assert list(script_rows(row, "f", ours)) == read_lines(row, "f", theirs, nested=False)
        assert ours == theirs


def test_a_long_saved_string_is_replayed_and_becomes_a_test(cli, tmp_path):
    make_game(tmp_path / "g", 'game:\n    saved var text = ""\nmachine main:\n    input go\n')
    text = '\n"' * 5000
    write(Path("a.inputs"), f"set game.text = {json.dumps(text)}\n5 go\n")
    cli("run g --headless --inputs a.inputs --record r.rec")
    cli("replay r.rec --test g/tests/a.inputs")
    assert f"expect main: game.text == {json.dumps(text)}" in Path("g/tests/a.inputs").read_text("utf-8")
    cli("test g")


def test_a_long_run_in_which_nothing_is_pressed_is_read(game, monkeypatch):
    for module in (scripts, writing):
        monkeypatch.setattr(module, "MAX_GAP", 100)
    rewind_buffer, file = RewindBuffer(Session(game)), io.StringIO()
    for _ in range(250):
        rewind_buffer.step()
    recorder = Recorder(file, rewind_buffer, None)
    recorder.catch_up()  # all at once, as after a fault
    recorder.finish()
    assert parse_script(file.getvalue(), "long").length == 250


def test_version_1_saved_such_a_run_with_no_line_between():
    assert parse_script("# cavort recording 1\nversion 1\nseed 0\n2499999 -\n", "old").length == 2_500_000


def test_lines_in_any_order_lead_to_a_late_tick():
    assert parse_script("2500000 -\n900000 -\n1800000 -\n", "s").length == 2_500_001


@pytest.mark.parametrize("start", ["", "# cavort recording 1\n", "# cavort recording 2\n"])
@pytest.mark.parametrize(
    "line", [f"{10**12} -", f"1 expect {'1 + ' * 5000}1", f"1 a={'1+' * 9000}1"], ids=range(3)
)
def test_an_absurd_line_is_refused(start, line):
    with pytest.raises(LoadError, match="limit of"):
        parse_script(f"{start}0 -\n{line}\n", "s")


def test_only_the_engines_own_files_may_pass_the_size_limit(cli, tmp_path, monkeypatch):
    make_game(tmp_path / "g", "machine main:\n    input go\n    var x = 0\n    tick: x += go\n")
    write(Path("a.inputs"), "".join(f"{tick} go\n" for tick in range(9)))
    cli("run g --headless --inputs a.inputs --record r.rec")
    monkeypatch.setattr(scripts, "MAX_FILE_BYTES", 20)
    cli("replay r.rec --test g/tests/a.inputs")
    cli("run g --headless --inputs r.rec")
    cli("test g")
    assert "larger than the limit" in cli("run g --headless --inputs a.inputs", 1).stderr


def test_a_session_meets_only_what_a_script_can_say(game):
    session = Session(game, start={"text": "e\u0301", "number": float("inf")})
    session.advance(TickInput())
    claims = ["total == 0", "total == 1", "game.number == inf", 'game.text == "e\u0301"', "no one: true"]
    assert list(filter(session.holds, claims)) == ["total == 0"]


@pytest.mark.parametrize("value", ["big * big", "big * big - big * big", 'letter + "\\u0301"', "odd()"])
def test_a_test_is_made_of_values_that_no_script_can_spell(cli, tmp_path, value):
    python = "import cavort\n@cavort.trigger\ndef odd(actor) -> str:\n    return '\\0\\ud800'\n"
    start = "0" if "big" in value else '""'
    machine = f"""
        game:
            var value = {start}, plain = 0
        machine main:
            var big = 1e300, letter = "e"
            tick: game.value = {value}; game.plain = 1
    """
    make_game(tmp_path / "g", machine, {"game.py": python})
    cli("run g --headless --ticks 2 --record r.rec")
    cli("replay r.rec --test g/tests/a.inputs")
    assert "1 expectation" in cli("test g").stdout


def test_the_monkeys_script_has_a_line_in_every_long_wait(monkeypatch):
    for module in ("cavort.formats.input_script.parser", "cavort.devtools.testing.input_sequence"):
        monkeypatch.setattr(f"{module}.MAX_GAP", 100)
    plan = InputSequence(frames=(InputFrame(),) * 250)
    assert sequence_of(parse_script("\n".join(lines_of(plan)), "monkey")) == plan
