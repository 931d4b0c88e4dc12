"""What reads as Python means what it does in Python, whether it is worked out at load or in a tick."""

from textwrap import dedent

import pytest

from cavort.analysis.unparse import unparse
from cavort.model.types import spell
from cavort.model.values import OrderedSet

VALUES = {
    "xs": [3, 1, 2, 1],
    "names": ["b", "C", "a"],
    "grid": [[1, 2], [3, 4]],
    "d": {"k": 1, "j": 5},
    "lists": {"k": [1]},
    "s": " Ab,cd ",
    "n": 2,
}

EXPRESSIONS = """
len(xs); len(d); len(s); xs[0]; xs[-1]; xs[n]; grid[1][0]; d["j"]; s[1]; s[-2]; xs[n > 1]
xs[1:]; xs[:n]; xs[::-1]; xs[-3:-1]; xs[::n]; xs[9:]; s[1:3]; s[::-1]; grid[:1]
2 in xs; 7 not in xs; "k" in d; "b,c" in s; [3, 4] in grid; n in [1, 2]; n in {1, 3}; xs in ([1], xs)
xs + [n]; [0] * n; n * xs; [] + xs; s + s; s * n; xs * -1; d | {"z": n}
xs == [3, 1, 2, 1]; xs != []; d == {"j": 5, "k": 1}; grid == [[1, 2]]; s < "B"; "a" <= names[0] <= "z"
d.get("k", 9); d.get("z", n); lists.get("z", []); list(d.keys()); list(d.values()); list(d); list(s)
xs.index(1); xs.count(1); s.index("c"); s.count("b"); s.find("z"); xs.copy()
"-".join(names); s.split(","); s.split(); s.split(",", 0); s.upper(); s.lower(); s.strip(); s.strip(" A")
s.lstrip(); s.rstrip(); s.title(); s.capitalize(); s.startswith(" A"); s.endswith("d"); s.replace("b", "xx")
str(n); int(-n / 3); int("12"); float("1.5") * n; "12".isdigit(); "".join(c for c in s if c != " ")
list(range(n)); list(range(1, 7, n)); list(range(n, -3, -1)); list(range(n, 0)); list(range(5000, 4997, -n))
list(range(3, 0, -1)); list(range(0, 3, -n)); list(reversed(xs)); list(reversed(range(n))); list(reversed(d))
sorted(xs); sorted(names); sorted(xs, reverse=true); sorted(d); sorted(grid, reverse=true); sorted(set(xs))
sum(xs); sum(xs, 10); sum(x > 1 for x in xs); sum(d.values()); min(xs); max(names); max(x * n for x in xs)
min(xs[9:], default=n); min(n, 1); any(xs); all(xs); any([]); all(x > 1 for x in xs); any([x > n for x in xs])
any(x == 3 or xs[99] for x in xs); all(a < b for a in grid[0] for b in grid[1])
any(a > b for a in xs for b in xs)
[x * n for x in xs if x > 1]; [x for row in grid for x in row]; [[x + y for x in range(n)] for y in range(n)]
{k: v + n for k, v in d.items()}; {x: [x] for x in xs}; sorted({x % n for x in xs}); [a - b for a, b in grid]
[i * x for i, x in enumerate(xs)]; [i for i, _ in enumerate(s, 1)]; [a * len(b) for a, b in zip(xs, names)]
[f"{i}{k}{v}" for i, (k, v) in enumerate(d.items())]; [k for k, v in sorted(d.items())[:1]]
dict(zip(names, xs))
[a + b + c for a, b, c in zip(xs, xs[1:], range(1000000000))]; [n for n in xs]
[(x - n) * (x - n) for x in xs]
1 if xs else 0; 1 if xs[9:] else 0; not d; xs if n > 5 else []; [[], [n]]
sorted(set(xs) | {9}); sorted(set(xs) & {1, 9}); sorted(set(xs) - {1}); set(xs) == {1, 2, 3}
"""

BLOCKS = [
    "xs.append(9); xs.insert(0, 8); xs.insert(-1, 7); xs.insert(99, 6); xs.remove(1); xs.extend(xs)",
    "xs[0] = 5; xs[-1] += n; del xs[1]; xs += [4]; xs = xs + xs; xs *= 2",
    "xs.sort(); names.reverse(); d.clear(); d.update({'a': n}); d |= {'b': 1}",
    "n = xs.pop(); xs[0] = xs.pop(1); n += xs.pop(0); n *= d.pop('j'); n -= d.pop('z', 3); grid.pop()",
    "grid[1][0] = 9; grid[0].append(n); grid.append([]); grid[-1] += [1]; "
    "grid.remove([9, 4]); del grid[0][0]",
    "d['z'] = 3; d['k'] += 1; del d['j']; d['j'] = 0; lists['k'].append(2); "
    "lists['j'] = []; n = lists['k'].pop()",
    "grid[0][0] = 7; n = grid.index([7, 2]) + grid.count([3, 4]) + ([7, 2] in grid); xs = grid[:1][0]",
    "for x in list(xs):\n    if x == 1: continue\n    xs.append(x * len(xs))",
    "for y in range(2):\n    for x in range(2):\n        if x > y: break\n        grid[y][x] += 10",
    "for k, v in d.items():\n    names.append(k * v)\n    if v > 9: n = 0\n"
    "    elif v > 1: break\n    else: n += 1",
    "for i in range(1000000000000000000):\n    n += i\n    if i == 3: break",
    "for c in s: d[c] = d.get(c, 0) + 1",
    "for i in range(4): xs.append(xs[-1] + sum(xs) + len([x for x in xs if x > i]))",
]


def declared(word):
    return "\n".join(f"{word} {name} = {value!r}" for name, value in VALUES.items())


def python_values():
    return eval(repr(VALUES)) | {"true": True}


def shown(value):
    def held(each):
        if isinstance(each, dict):
            return {key: held(item) for key, item in each.items()}
        if isinstance(each, set):
            return OrderedSet.fromkeys(each)
        return tuple(map(held, each)) if isinstance(each, list) else each

    return spell(held(value))


@pytest.mark.parametrize("word", ["var", "const"])
@pytest.mark.parametrize("line", EXPRESSIONS.strip().splitlines())
def test_expressions(run, line, word):
    expressions = line.split("; ")
    printed = run("\n".join(f"print({each})" for each in expressions), declared(word))
    assert printed == [shown(eval(each, python_values())) for each in expressions]


@pytest.mark.parametrize("block", BLOCKS)
def test_statements(run, block):
    values = python_values()
    exec(block, values)
    printed = run(f"{block}\nprint({', '.join(VALUES)})", declared("var"))
    assert printed == [" ".join(shown(values[name]) for name in VALUES)]


@pytest.mark.parametrize("line", EXPRESSIONS.strip().splitlines())
def test_terms_are_written_back_with_the_same_meaning(start, run, line):
    expressions = line.split("; ")
    lines = [*declared("var").splitlines(), "tick:", *(f"    print({each})" for each in expressions)]
    model = start("machine m:\n" + "".join(f"    {each}\n" for each in lines)).machine.model
    again = "\n".join(unparse(each, model) for each in model.root.blocks["tick"])
    assert run(again, declared("var")) == [shown(eval(each, python_values())) for each in expressions]


def test_keys_are_a_parallel_list_and_ties_keep_their_order(run):
    block = """
        print(sorted(names, by=ranks), sorted(names, by=ranks, reverse=true))
        print(min(names, by=ranks), max(names, by=ranks), max(d, by=d.values()))
        print(sorted(names, by=[[r, -i] for i, r in enumerate(ranks)]))
    """
    declarations = 'var names = ["a", "b", "c", "d"], ranks = [2, 1, 2, 1], d = {"k": 1, "j": 5}'
    assert run(block, declarations) == [
        '["b", "d", "a", "c"] ["a", "c", "b", "d"]',
        "b a j",
        '["d", "b", "c", "a"]',
    ]


def test_sets_keep_the_order_of_insertion(run):
    block = """
        for each in [3, 1, 2, 3]: seen.add(each)
        seen.discard(1); seen.discard(7); seen.add(1); seen.update([0, 3]); seen.remove(2)
        let last = seen.pop()
        print(seen, last, f"{seen - seen}", {[1, 2], [1, 2]}, [1, 2] in {[last, 2], [1, 2]})
    """
    assert run(block, "var seen: set[int] = set()") == ["{3, 1} 0 set() {[1, 2]} true"]


def test_get_without_a_default_gives_the_empty_value(run):
    assert run(
        'print(d.get("z"), e.get(1), f.get(1))',
        'var d = {"k": 1}, e = {0: [1]}, f = {0: none}',
    ) == ["0 [] none"]


def test_sum_adds_from_left_to_right(run):
    assert run("print(sum(xs))", "var xs = [1e16, 1, 1, -1e16]") == ["0"]


def test_own_names_hide_the_new_words(run):
    declarations = dedent("""
        var range = 3, all = true, list = 4, actors = 5
        def len(a) = 42
        def sum = 7
    """)
    assert run("print(range, all, list, actors, len(1), sum, range(range))", declarations) == [
        "3 true 4 5 42 7 [0, 1, 2]"
    ]
