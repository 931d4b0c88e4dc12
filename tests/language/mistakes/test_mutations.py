"""Mangled machines and scripts give a `LoadError`, or else run with nothing worse than a `Fault`."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest

import cavort
from cavort.formats.input_script.parser import parse_script
from cavort.project.loading import open_game
from cavort.runtime.draw_list import compose
from cavort.runtime.trace import trace_lines
from cavort.session.session import Session

PAIRS = [
    (path.read_text(encoding="utf-8"), path.with_suffix(".inputs").read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).parents[1].rglob("*.fsm"))
    if path.parent.name != "mistakes"
]
TOKEN = re.compile(r"\w+|->|\s+|.")
STRAYS = [
    *"()[]{}\"':;,.=-+*/%#\\\t\n!é²\x0c\u2028",
    *("->", "**", "0", "-1", "1e308", "0.5", '""', 'f"{', "\n    ", "none", "self", "game", "true", "not "),
    *("push ", "again ", "resume ", "clear ", "pop", "stay", "layer", "choice", "final", "else", "age"),
    *("remove()", "freeze(2)", "random()", "since(", "exit", "draw", "let ", "extend ", " if ", " is "),
]


def mangle(text, chance):
    rows, tokens = text.split("\n"), TOKEN.findall(text)
    row, at = chance.randrange(len(rows)), chance.randrange(len(tokens))
    match chance.randrange(7):
        case 0:
            del rows[row]
        case 1:
            rows.insert(row, chance.choice(rows))
        case 2:
            rows[row] = chance.choice(("    " + rows[row], rows[row][4:], rows[row][: len(rows[row]) // 2]))
        case 3:
            rows = ["".join([*tokens[:at], chance.choice(STRAYS), *tokens[at + chance.randrange(2) :]])]
        case 4:
            rows = ["".join(tokens[:at] + tokens[at + 1 :])]
        case _:
            old, new = (chance.choice(re.findall(r"\w+", text) or ["a"]) for _ in range(2))
            rows[row] = re.sub(rf"\b{old}\b", new, rows[row])
    return "\n".join(rows) or "\n"


def outcome(path, script):
    try:
        game = open_game([path])
        for machine in game.library.machines.values():
            assert machine.code
        session = Session(game, parse_script(script, "m.inputs"))
        for _ in range(10):
            session.advance(session.next_input())
            session.failures()
        compose(session.world.sim)
        trace_lines(session.world)
    except cavort.LoadError as error:
        assert error.diagnostics and str(error)
        return "refused"
    except cavort.Fault:
        return "fault"
    return "ran"


@pytest.mark.parametrize("seed", range(4))
def test_mangled_files(seed, tmp_path):
    chance, outcomes, path = random.Random(seed), Counter(), tmp_path / "m.fsm"
    for _ in range(300):
        machine, script = chance.choice(PAIRS)
        if chance.random() < 0.3:
            script = mangle(script, chance)
        else:
            script = re.sub(r".*expect.*", "", script)
            for _ in range(chance.choice((1, 1, 2, 4))):
                machine = mangle(machine, chance)
        path.write_text(machine, encoding="utf-8")
        try:
            outcomes[outcome(path, script)] += 1
        except Exception as error:
            error.add_note(f"{machine}\n---\n{script}")
            raise
    assert min(outcomes["refused"], outcomes["ran"]) > 50
