"""Each file of findings/ says what must be found on a line, as `#! code: words`. Nothing else may be."""

import json
import re
from itertools import combinations
from pathlib import Path

import pytest
from click.testing import CliRunner

from cavort.cli.main import main
from cavort.devtools.check.paths import check
from tests.support import add_sheet, level, make_game, write

FILES = sorted((Path(__file__).parent / "findings").glob("*.fsm"))


def assert_as_marked(path, *, root=None):
    text = path.read_text(encoding="utf-8")
    marks = [
        (number, code, words.strip())
        for number, line in enumerate(text.split("\n"), 1)
        for code, words in re.findall(r"#! ([\w-]+):?([^#]*)", line)
    ]
    found = check(root or path, strict=path.stem == "forgotten")
    assert sorted((each.span.line, each.code) for each in found) == sorted(mark[:2] for mark in marks), found
    for number, code, words in marks:
        assert any(words in each.message for each in found if (each.span.line, each.code) == (number, code))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_findings(path):
    assert_as_marked(path)


def test_missing_things_in_a_game(tmp_path):
    machines = """
        machine main uses screens:
            input fire  #! unbound: bind it in game.toml
            enter: level("cavee")  #! missing: did you mean `cave`?
            tick: if_needed()
            def if_needed:
                if fire: spawn(hero); spawn(ghost); spawn(chameleon)
            draw:
                draw_sprite("hero", 0, 0, "wlak")  #! missing: did you mean `walk`?
                draw_sprite("villain", 0, 0)  #! missing: add it to art/
                draw_text("hi", 0, 0, "yelow")  #! missing: did you mean `yellow`?
        machine walker:
            sense floor
            state walking:
                enter: play("walk" if floor else "swim")  #! missing: has no animation `swim`
        machine hero extends walker:
            pass
        machine ghost:  #! missing: add art/ghost.toml
            enter: play("walk")
        machine chameleon:
            var sprite = "hero"
            enter: play("die"); sprite = "heroo"  #! missing: did you mean `hero`?
    """
    make_game(tmp_path, machines, {"levels/cave.tmx": level("")})
    add_sheet(tmp_path, "hero")
    assert_as_marked(tmp_path / "machines" / "main.fsm", root=tmp_path)


def test_tags_and_built_names_that_fit_nothing(tmp_path):
    machines = """
        machine main uses topdown, steering:
            const touches = "dor"  #! missing: did you mean `door`?
            tick:
                chase(nearest("prye"), 1)  #! missing: did you mean `prey`?
                flee(nearest("set_by_a_level"), 1)
                if count_near("victim", 9): play(f"wa{direction}k")
                play(f"wlak_{direction}")  #! missing: like `wlak_…`
        machine door:
            var x = 0, y = 0, width = 32, height = 32, solid = true, tags = "prey"
            enter: tags = "victim"
    """
    add_sheet(make_game(tmp_path, machines), "main")
    assert_as_marked(tmp_path / "machines" / "main.fsm", root=tmp_path)


def test_finished_on_a_looping_animation(tmp_path):
    machines = """
        machine main:
            sense near
            state walking:
                enter: play("walk")
                when finished -> dying  #! impossible: loop = false
                when near -> dying
            state dying:
                enter: play("die")
                when finished -> changing
            state changing:
                enter: play("walk")
                tick:
                    if near: play("die")
                when finished -> inheriting
            state inheriting:
                when finished -> walking
    """
    add_sheet(make_game(tmp_path, machines), "main")
    assert_as_marked(tmp_path / "machines" / "main.fsm", root=tmp_path)


def test_python_can_go_either_way(tmp_path):
    python = """
        import cavort

        @cavort.trigger
        def lucky(actor) -> bool:
            return actor["known_to_python"] > 0

        @cavort.action
        def vanish(actor) -> None:
            actor.remove()
    """
    machines = """
        machine main:
            var known_to_python = 0
            state a:
                when lucky() -> b
                when lucky() and not lucky() -> c
            state b:
                enter: vanish()
            final c: pass
    """
    assert check(make_game(tmp_path, machines, {"game.py": python}), strict=True) == []


def test_a_tangled_guard_is_undecided(tmp_path):
    """Ten pigeons in nine holes: impossible, and beyond any quick search."""
    pigeons, holes = range(10), range(9)
    lines = ["machine m:", f" sense {', '.join(f'p{p}_{h}' for p in pigeons for h in holes)}"]
    housed = " and ".join(f"({' or '.join(f'p{p}_{h}' for h in holes)})" for p in pigeons)
    for h in holes:
        lines.append(
            f" def h{h} = "
            + " and ".join(f"not (p{a}_{h} and p{b}_{h})" for a, b in combinations(pigeons, 2))
        )
    lines += [
        " state a:",
        f"  when {housed} and {' and '.join(f'h{h}' for h in holes)} -> b",
        " final b: pass",
    ]
    assert [each.code for each in check(write(tmp_path / "m.fsm", "\n".join(lines)))] == ["undecided"]


def test_the_commands_show_warnings(tmp_path):
    text = """
        machine m:
            input go
            state a:
                when go -> b
            state b:
                after 5 -> a
            final c: pass
    """
    path = str(write(tmp_path / "m.fsm", text))

    def codes(*options):
        result = CliRunner().invoke(main, ["check", path, "--json", *options])
        return result.exit_code, [
            (each["line"], each["severity"], each["code"]) for each in json.loads(result.stdout)
        ]

    assert codes() == (0, [(7, "warning", "unreachable")])
    assert codes("--strict") == (1, [(5, "warning", "forgotten"), (7, "warning", "unreachable")])
    run = CliRunner().invoke(main, ["run", path, "--headless", "--ticks", "1"])
    assert (run.exit_code, run.stdout) == (0, "")
    assert "[unreachable]" in run.stderr and "[forgotten]" not in run.stderr
