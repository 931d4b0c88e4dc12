"""Names that come out of collections, and collections in tables and diagrams."""

from pathlib import Path

import pytest

from cavort.analysis.unparse import unparse
from cavort.language.build import build_program
from cavort.project.loading import open_game, vocabulary
from tests.analysis.test_findings import assert_as_marked
from tests.support import add_sheet, level, make_game, write


def test_names_are_followed_through_collections(tmp_path):
    machines = """
        machine main uses screens:
            const caves = ["-", "cave", "cavee"], moves = {"a": "walk", "b": "swim"}
            const pairs = [["walk", "Go for a walk"], ["die", "Give up"]]
            var stage = 1, key = "a", mixed = ["wlak", "Anything"]  #! missing: did you mean `walk`?
            const sprite = "hero"
            def show(names): play(pick(names))
            enter:
                level(caves[stage])  #! missing: did you mean `cave`?
                play(moves[key])  #! missing: no animation `swim`
                play(moves.get(key, "run"))  #! missing: no animation `swim` #! missing: no animation `run`
                for name in ["walk", "jump"]: play(name)  #! missing: no animation `jump`
                for i, name in enumerate(shuffled(["idle", "hop"])): play(name)  #! missing: `hop`
                sound(pick(["boom"]))  #! missing: there is no sound `boom`
                for name, label in pairs: play(name); print(label)
                for pair in pairs: play(pair[0])
                play(pairs[stage][0])
                play(mixed[stage])
                for name in ["walk", "nothing"]:
                    if name != "nothing": play(name)
                for name in ["crawl"]: play(name); print(1 if name == "a" else 2)  #! missing: `crawl`
                let chosen_name = pick(["walk", "nothing"])
                if chosen_name != "nothing": play(chosen_name)
                for name in ["nothing"]:
                    name = "walk"
                    play(name)
                show(["walk", "fly"])  #! missing: no animation `fly`
                spawn(pick(["extra"]), sprite="costume")
        machine extra:
            var sprite = "hero"
            enter: play("bow")
    """
    make_game(tmp_path, machines, {"levels/cave.tmx": level("")})
    add_sheet(tmp_path, "hero")
    add_sheet(tmp_path, "costume")
    write(tmp_path / "art/costume.toml", "size = [4, 4]\n[animations.bow]\nframes = [0]\n")
    assert_as_marked(tmp_path / "machines/main.fsm", root=tmp_path)


def test_a_sprite_that_only_a_list_names_is_loaded(cli):
    machines = 'machine main:\n    draw:\n        for name in ["gem"]: draw_sprite(name, 9, 9)\n'
    add_sheet(make_game(Path("g"), machines), "gem")
    Path("g/art/gem.toml").unlink()
    cli("check g --strict")
    assert list(open_game([Path("g")]).library.assets.sheets) == ["gem"]


HEAD = """
machine m:
    input jump
    var xs = [3, 1], names = {"a", "b"}, bag = {"a": 1}, grid = [[1], [2]], s = "a,b", n = 1
    const long = list(range(3000))
    var crew: list[m] = []
    state a:
"""
CONDITIONS = [
    "xs",
    "not xs and names",
    "len(xs) > n",
    "n not in xs",
    '"a" in bag and bag["a"] > 0 or bag.get(s, 2) == 2',
    "xs[-1] == grid[n][0]",
    "xs[1:] != xs[::-1] + [n, 2] * 2",
    "(names | {s}) - set() & {s} == names",
    'bag == {s: n, "b": 2}',
    "any(x > n for x in xs if x)",
    "not all([c > 0 for row in grid for c in row])",
    "any(i == c for i, (c,) in enumerate(grid, 1))",
    "sum(k * v for k, v in zip(xs, bag.values())) > 2",
    "len({k: v for k, v in bag.items() if v}) > len({x % 2 for x in xs})",
    "sorted(xs, by=[-x for x in xs], reverse=true)[0] == max(xs, default=0)",
    '"-".join(s.split(",")).upper().startswith("A") and s[0] < "b"',
    'f"{xs[0]}!" == str(bag)',
    "n in long and n not in long[n:]",
    "pick(xs, weights=xs) in shuffled(xs)",
    "xs.index(n) == xs.count(n) and list(reversed(xs)) == list(range(n, 4, 2))",
    "any(each is m and each.n > 0 for each in actors(m)) and self in crew",
    "xs == [] or names == set() or bag == {}",
    "(xs if jump else [n])[0] > 1",
    "n in [1, 2] or s in {'a', 'it\\'s'}",
]


def guard_of(condition):
    program = build_program(
        f"{HEAD}        when {condition} -> b\n    final b: pass\n", "m.fsm", vocabulary()
    )
    model = program.models["m"]
    return model.rules[0].guard, model


@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_condition_reads_back_as_it_is_printed(condition):
    guard, model = guard_of(condition)
    assert guard_of(unparse(guard, model))[0] == guard


def test_a_table_works_out_what_its_column_tells(cli):
    rules = """        when any([jump, n > 5]) -> b
        when any(x > 3 and jump for x in xs) -> b
    state b:
        when not xs and n not in long and all([jump and x for x in xs]) -> a
"""
    write(Path("m.fsm"), HEAD + rules)
    assert cli("table m.fsm --format csv").stdout.split("\n")[1:3] == [
        'a,none,"b if n > 5, else a",b',
        'b,none,"a if not xs and n not in long and all([false for x in xs]), else b",'
        '"a if not xs and n not in long and all([x != 0 for x in xs]), else b"',
    ]
    assert "any(x &gt; 3 and jump for x" in cli("graph m.fsm --format dot").stdout


def test_a_table_as_source_takes_them_in_its_conditions(cli):
    cell = "b if any([age in [2, 9], all(n > age if left else false for n in range(5) if n)]), else a"
    write(Path("t.csv"), f'state,none,left\na,"{cell}",-\nb,-,a\n')
    assert cli("run t.csv --headless --ticks 4 --trace -").stdout.count('"state": "b"') == 2
    write(Path("t.fsm"), cli("table t.csv --format fsm").stdout)
    assert cli("run t.fsm --headless --ticks 4 --trace -").stdout.count('"state": "b"') == 2
