"""The type `text` in machines."""

import json
from pathlib import Path

import pytest

import cavort
from tests.support import level, make_game, start, write
from tests.translation.support import game_with

HEAD = """
    game:
        var shared: text = ""
    machine m:
        var line: text = "", log: list[text] = [], s = "", n = 2, names = ["a", "b"]
        event say(words: text = "")
        on say(words): print(words)
        enter:
            {}
"""


def printed(folder, code):
    world, _ = start(folder, HEAD.format(code))
    return [effect.values[0] for _ in range(2) for effect in world.step()]


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ('print(tr("got", n=n, item=tr(names[0]), ok=true))', 'tr("got", item=tr("a"), n=2, ok=true)'),
        ("print(f\"{n:02} {tr('a')}\" + s + '!' + '?')", '"02 " + tr("a") + "!?"'),
        ('line = "a"; line += tr("b"); game.shared = line; print(game.shared)', '"a" + tr("b")'),
        ('print("a" if n else tr("b"), tr("b") if n else "a")', 'a tr("b")'),
        ('log = names + [tr("c")]; print(log, tr("c") in log)', '["a", "b", tr("c")] true'),
        ('print(", ".join(tr(each) for each in names))', 'tr("a") + ", " + tr("b")'),
        ('print({"a": "b"}.get(s, tr("c")))', 'tr("c")'),
        ('send(say(tr("a", n=n)))', 'tr("a", n=2)'),
        ('print(tr("a", x=1, y=n) == tr("a", y=2, x=1), tr("a", x=1) == tr("a", x=n))', "true false"),
        ('line = "a"; print(line == "a", "a" == line, "a" == tr("a"))', "true true false"),
        ('print(tr("a") + s == tr("a"), len({tr("a"), tr("a") + s}))', "true 1"),
    ],
)
def test_text_is_joined_held_sent_and_compared(tmp_path, code, shown):
    assert printed(tmp_path, code) == [shown]


@pytest.mark.parametrize(
    ("code", "cure"),
    [
        *((f"print({each})", "work with its key") for each in ("len(line)", "line[:2]", '"a" in line')),
        ("print(sorted(log))", "give `by=`"),
        ('print(line < "a")', "compared with `==`"),
        ('print(f"{line:>8}")', "place it with `align=`"),
        ('s = tr("a")', "as in `line: text`"),
        ('s = "a" if n else tr("a")', "as in `line: text`"),
        ('s = (tr("a") if false else "b") + "c"', "as in `line: text`"),
        ('names.append(f"{line}")', "`lines: list[text]`"),
        ("sound(line)", "use its key here"),
        ("line = tr(line)", "needs no `tr`"),
        ('line = tr("a", 3)', "with a name for each value"),
        ('line = tr("a", who=self)', "must be a number, a string or text"),
    ],
)
def test_nothing_may_depend_on_the_words(tmp_path, code, cure):
    with pytest.raises(cavort.LoadError) as error:
        printed(tmp_path, code)
    [only] = error.value.diagnostics
    assert cure in only.message and only.span.line == 8


@pytest.mark.parametrize(
    ("grown", "limit"),
    [
        ('line + line + tr("a")', "10,000 characters"),
        ('tr("a", x=line, y=line, z=line)', "10,000 characters"),
        ('tr("a", x=line)', "deeper than the limit of 16"),
    ],
)
def test_text_that_keeps_growing_is_a_fault(tmp_path, grown, limit):
    with pytest.raises(cavort.Fault, match=limit):
        printed(tmp_path, f"for _ in range(100): line = {grown}")


def test_text_cannot_be_saved(tmp_path):
    with pytest.raises(cavort.LoadError, match="hold its key as a string"):
        start(tmp_path, 'game:\n    saved var line = tr("a")\nmachine m: pass')


def test_a_machine_may_start_its_bases_text_with_a_plain_string(tmp_path):
    base = 'machine base:\n    var line: text\n    tick: line += tr("a")'
    world, actor = start(tmp_path, f'machine m extends base:\n    var line = "Hi"\n{base}')
    world.step()
    assert str(actor["line"]) == '"Hi" + tr("a")'


@pytest.mark.parametrize("order", [1, -1])
def test_an_event_carries_text_everywhere_or_nowhere(tmp_path, order):
    machines = ['machine a:\n    event say(x: text = "")', 'machine b:\n    event say(x = "")'][::order]
    with pytest.raises(cavort.LoadError, match="it must be the same here"):
        start(tmp_path, "\n".join(machines))


def test_a_games_own_names_hide_the_new_words(tmp_path):
    text = "machine m:\n    var languages = 2\n    def tr(x) = x * languages\n    enter: print(tr(4))"
    world, _ = start(tmp_path, text)
    assert world.step()[0].values == ("8",)


def test_a_level_gives_text_a_plain_string(cli):
    line = '<properties><property name="line" value="Hi"/></properties>'
    sign = f'<object id="1" type="sign" x="0" y="0">{line}</object>'
    machines = 'machine main uses screens:\n    enter: level("a")\nmachine sign:\n    var line = tr("a")\n'
    make_game(Path("g"), machines, {"levels/a.tmx": level(sign)})
    assert (
        json.loads(cli("run g --headless --ticks 2 --trace -").stdout.splitlines()[-1])["vars"]["line"]
        == "Hi"
    )


def test_tools_show_text_as_it_is_written(cli):
    machines = """
        machine main:
            var line: text = "", n = 0
            state waiting:
                tick: n += 1; line = tr("a", n=n)
                when line == tr("a", n=n * 0 + 2) -> done
            final done: pass
    """
    game_with("key,en\na,A\n", machines)
    write(Path("run.inputs"), '0 expect line == tr("a", n=1)\n3 expect line == tr("a", n=9)\n')
    failure = cli("run g --headless --inputs run.inputs --record run.rec", 1).output
    assert failure.count("error") == 1 and 'tr("a", n=2)' in failure
    assert 'tr("a", n=2)' in cli("why run.rec --tick 2").output
    assert "line == tr(&quot;a&quot;, n=n * 0" in cli("graph g/machines/main.fsm --format dot").output
