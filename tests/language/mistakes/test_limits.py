"""Input at each limit loads and runs; input past it is refused."""

import pytest

import cavort
from cavort.model import limits
from tests.support import run, start

HEAD = "machine m:\n var n = 1, out = 0\n"


def padded_file(size):
    text = HEAD + " tick: out = 1\n" + f"#{'.' * 998}\n" * (size // 1000 - 1)
    return text + "#" * (size - len(text))


def long_line(length):
    return HEAD + " tick: out =".ljust(length - 1) + "1\n"


def nested(heads, last):
    return HEAD + "".join(f"{' ' * depth}{line}\n" for depth, line in enumerate([*heads, last], 1))


def nested_states(depth):
    return nested([f"state s{i}:" for i in range(depth - 2)], "tick: out = 1")


def nested_layers(depth):
    return nested([f"layer s{i}:" for i in range(depth - 2)], "tick: out = 1")


def nested_ifs(depth):
    return nested(["tick:", *["if n:"] * (depth - 3)], "out = 1")


def negations(depth):
    return HEAD + f" when {'not ' * (depth - 1)}n -> stay\n tick: out = 1\n"


def calls(depth):
    return HEAD + f" tick: out = {'abs(' * (depth - 2)}n{')' * (depth - 2)}\n"


def conditionals(depth):
    return HEAD + f" tick: out = {'0 if out else ' * (depth - 2)}n\n"


def value_defs(depth):
    chain = "".join(f" def d{i + 1} = d{i}\n" for i in range(depth - 3))
    return HEAD + f" def d0 = n\n{chain} tick: out = d{depth - 3}\n"


def action_defs(depth):
    chain = "".join(f" def d{i + 1}: d{i}()\n" for i in range(depth - 3))
    return HEAD + f" def d0: out = n\n{chain} tick: d{depth - 3}()\n"


def constants(depth):
    chain = "".join(f" const c{i} = c{i + 1}\n" for i in range(depth - 1))
    return HEAD + f"{chain} const c{depth - 1} = 1\n tick: out = c0\n"


def generations(depth):
    chain = "".join(f"machine g{i} extends g{i + 1}: pass\n" for i in range(depth - 1))
    return chain + f"machine g{depth - 1} extends m: pass\n{HEAD} tick: out = 1\n"


def press_window(ticks):
    return HEAD + f" input a\n tick: out = 1 + pressed(a, within={ticks})\n"


def long_constant(length):
    halves = f' const a = "{"a" * (length // 2)}"\n const b = "{"b" * (length - length // 2)}"\n'
    return HEAD + f"{halves} const both = a + b\n tick: out = 1\n"


def expanded(terms):
    """Each use of `hundred` counts for 100 terms, and the action around them for 2."""
    uses = ["hundred"] * ((terms - 2) // 100) + ["n"] * ((terms - 2) % 100)
    return HEAD + f" def hundred = max({'n, ' * 98})\n tick: out = max({', '.join(uses)})\n"


SIZED = [
    (padded_file, limits.MAX_FILE_BYTES),
    (long_line, limits.MAX_LINE_LENGTH),
    *((make, limits.MAX_NESTING) for make in (nested_states, nested_layers, nested_ifs)),
    *((make, limits.MAX_EXPRESSION_DEPTH) for make in (negations, calls, conditionals)),
    *((make, limits.MAX_EXPRESSION_DEPTH) for make in (value_defs, action_defs, constants)),
    (generations, limits.MAX_EXTENDS_DEPTH),
    (press_window, limits.MAX_PRESS_WINDOW),
    (long_constant, limits.MAX_TEXT_LENGTH),
    (expanded, limits.MAX_EXPANDED_NODES),
]


def refusals(folder, text):
    with pytest.raises(cavort.LoadError) as caught:
        start(folder, text)
    return caught.value.diagnostics


def assert_past(limit, folder, text):
    diagnostic, *_ = diagnostics = refusals(folder, text)
    assert {each.code for each in diagnostics} == {"limit"}
    assert f"{limit:,}" in diagnostic.message


@pytest.mark.parametrize(("make", "limit"), SIZED)
def test_at_the_limit_and_past_it(make, limit, tmp_path):
    world, actor = start(tmp_path, make(limit))
    world.step()
    assert actor["out"] == 1
    assert_past(limit, tmp_path, make(limit + 1))


@pytest.mark.parametrize(("make", "limit"), [each for each in SIZED if each[1] in (40, 100)])
def test_far_past_a_limit_of_depth(make, limit, tmp_path):
    assert_past(limit, tmp_path, make(700))


@pytest.mark.parametrize(
    "value", ["(" * 3000 + "n" + ")" * 3000, "-" * 9000 + "n", "n" + "**n" * 3000], ids=len
)
def test_expressions_too_deep_for_python_itself(value, tmp_path):
    assert_past(limits.MAX_EXPRESSION_DEPTH, tmp_path, HEAD + f" tick: out = {value}\n")


@pytest.mark.parametrize(
    "defs",
    [
        " def d0 = n\n" + "".join(f" def d{i + 1} = d{i} + d{i}\n" for i in range(30)),
        " def d0: n += 1\n" + "".join(f" def d{i + 1}: d{i}(); d{i}()\n" for i in range(30)),
        f" def d(v) = v + v\n tick: n = {'d(' * 30}n{')' * 30}\n",
    ],
    ids=["values", "actions", "arguments"],
)
def test_defs_that_double(defs, tmp_path):
    assert_past(limits.MAX_EXPANDED_NODES, tmp_path, HEAD + defs)


def test_depth_made_by_passing_arguments_on(tmp_path):
    text = HEAD + f" def d(v) = {'-' * 40}v\n tick: out = {'d(' * 20}n{')' * 20}\n"
    assert_past(limits.MAX_EXPRESSION_DEPTH, tmp_path, text)


def test_a_few_lines_that_expand_past_the_limit_of_a_machine(tmp_path):
    text = expanded(limits.MAX_EXPANDED_NODES // 2).replace("tick: out =", "def many =")
    assert_past(limits.MAX_MACHINE_NODES, tmp_path, text + " tick:\n" + "  out = many\n" * 1000)


def test_the_terms_of_a_whole_machine(tmp_path, monkeypatch):
    monkeypatch.setattr("cavort.language.resolve.scope.MAX_MACHINE_NODES", 1000)
    world, actor = start(tmp_path, HEAD + " tick:\n" + "  out += 1\n" * 490)
    world.step()
    assert actor["out"] == 490
    assert_past(1000, tmp_path, HEAD + " tick:\n" + "  out += 1\n" * 510)


WIDE = {
    "elif": " tick:\n  if n == 0: out = 2\n" + "  elif n == 5: out = 2\n" * 1200 + "  else: out = 1\n",
    "arrows": " when n == 0 -> stay\n" * 1200 + " when true -> stay: out = 1\n",
    "choices": "".join(f" choice c{i}:\n  else -> c{i + 1}\n" for i in range(1200))
    + " state c1200: tick: out = 1\n",
    "layers": "".join(f" layer l{i}: tick: out = 1\n" for i in range(300)),
}


@pytest.mark.parametrize("shape", WIDE)
def test_what_is_long_but_not_deep_has_no_limit(shape, tmp_path):
    world, actor = start(tmp_path, HEAD + WIDE[shape])
    world.step()
    assert actor["out"] == 1


@pytest.mark.parametrize("line", [" tick nope\n", " when nope -> stay\n", " )\n"])
def test_a_flood_of_mistakes_is_cut_short(line, tmp_path):
    *shown, last = refusals(tmp_path, HEAD + line * 1000)
    assert len(shown) == limits.MAX_ERRORS
    assert last.code == "limit"


def test_a_runaway_push(tmp_path):
    world, _ = start(tmp_path, "machine m:\n state a: when true -> push b\n state b: when true -> push a")
    run(world, limits.MAX_STACK_DEPTH)
    with pytest.raises(cavort.Fault, match=rf"m\.fsm:2:.*{limits.MAX_STACK_DEPTH}"):
        world.step()


def test_a_runaway_spawn(tmp_path):
    world, _ = start(tmp_path, "machine m:\n tick: spawn(m)")
    run(world, limits.MAX_ACTORS.bit_length() - 1)
    with pytest.raises(cavort.Fault, match=rf"m\.fsm:2:.*{limits.MAX_ACTORS:,} actors"):
        world.step()


def test_a_runaway_send(tmp_path):
    world, _ = start(tmp_path, "machine m:\n event e\n enter: send(e)\n on e: send(e); send(e)")
    run(world, limits.MAX_QUEUED_EVENTS.bit_length() - 1)
    with pytest.raises(cavort.Fault, match=rf"m\.fsm:4:.*{limits.MAX_QUEUED_EVENTS:,} events"):
        world.step()


def test_runaway_text(tmp_path):
    world, _ = start(tmp_path, 'machine m:\n var text = "a"\n tick: text += text')
    run(world, limits.MAX_TEXT_LENGTH.bit_length() - 1)
    with pytest.raises(cavort.Fault, match=rf"m\.fsm:3:.*{limits.MAX_TEXT_LENGTH:,} characters"):
        world.step()
