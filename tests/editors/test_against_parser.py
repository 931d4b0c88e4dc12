"""On every file of the repository, the lexers take each word for what the parser takes it for."""

import ast
import re
from itertools import accumulate

import pytest
from pygments.token import Comment, Error, Keyword, Name, Number, String, Text

from cavort.base.diagnostics import LoadError
from cavort.formats.input_script.parser import parse_script
from cavort.language import syntax
from cavort.language.lexer import read_lines
from cavort.language.parser import parse
from cavort.model.statechart import Kind, Move
from tests.editors.support import lexed, texts

# Every word that is a keyword only in its span is a name here too.
NAMESAKES = """
machine machine extends extend uses fight:
    var state = 0, when = 0, after = 0, on = 0, tick = 0, var = 0, input = 0, rest = 0, saved = 0
    kept var slot = 0, kept = 0
    def exit: state = 1
    def ignore(event, command = 1): final = event
    def after(layer): let choice = layer
    tick:
        state = when
        when += 1; after -= 1
        after //= 2
        after(1)
        on = tick if var else input
        tick = 1
        exit()
        ignore(1, command=2)
        draw = max(
            state,
            when if on else after,
            on and tick,
            var not in (1, 2),
        )
    state state: when when -> again again
    state again: enter: enter = 1
    state push:
        when(state) -> push
        when -state > 1 -> push push
        after (1 + 2) -> 200
        on on(on)if on -> stay: stay = pop
    state 200: pass
"""


def code_words(code):
    in_strings = {
        id(inner)
        for node in ast.walk(code.node)
        if isinstance(node, ast.JoinedStr)
        for inner in ast.walk(node)
    }
    called = {id(node.func) for node in ast.walk(code.node) if isinstance(node, ast.Call)}
    owners = {id(node.value) for node in ast.walk(code.node) if isinstance(node, ast.Attribute)}
    for node in ast.walk(code.node):
        if id(node) in in_strings:  # Python 3.11 gives these no true positions
            continue
        match node:
            case ast.Name(id="true" | "false" | "none"):
                yield code.span_of(node), Keyword.Constant
            case ast.Name(id="self" | "game"):
                yield code.span_of(node), Name.Builtin.Pseudo
            case ast.Name(id="data") if id(node) in owners:
                yield code.span_of(node), Name.Builtin.Pseudo
            case ast.Name():
                yield code.span_of(node), Name.Function if id(node) in called else Name
            case ast.Constant(value=int() | float()) if not isinstance(node.value, bool):
                yield code.span_of(node), Number


def type_words(code):
    names = (each for each in ast.walk(code.node) if isinstance(each, ast.Name)) if code else ()
    return ((code.span_of(each), Name.Class) for each in names)


def words(node, declared=Name.Variable):
    """The span of each word in a piece of the syntax tree, and the token that it should have."""
    match node:
        case list():
            for each in node:
                yield from words(each, declared)
        case syntax.Code():
            yield from code_words(node)
        case syntax.Let():
            yield node.name.span, Name.Variable
            yield from type_words(node.type)
            yield from words(node.value)
        case syntax.ForLoop():
            yield from words([node.target, node.source, node.body])
        case syntax.IfChain():
            yield from words([*map(list, node.branches), node.otherwise])
        case syntax.Slot():
            yield node.name.span, declared
            yield from type_words(node.type)
            yield from words(node.value)
        case syntax.EventSyntax():
            yield node.name.span, Name.Decorator
            yield from words(node.parameters, Name.Attribute)
        case syntax.Def():
            yield node.name.span, Name.Function
            yield from words([node.parameters, node.body], Name.Attribute)
        case syntax.CommandSyntax():
            yield node.name.span, Name.Variable
            yield from words(node.options, Name.Attribute)
        case syntax.RuleSyntax():
            yield from ((each.span, Name.Attribute) for each in node.arguments)
            if node.event:
                yield node.event.span, Name.Decorator
            if node.target:
                yield node.target.span, Name.Class
            yield from words([node.condition, node.actions])
        case syntax.StateSyntax():
            yield node.name.span, Name.Class
            for phase, actions in node.blocks:
                yield phase.span, Keyword
                yield from words(actions)
            yield from words([node.children, node.rules])
        case syntax.MachineSyntax():
            yield from ((kit.span, Name.Namespace) for kit in node.kits)
            if node.base:
                yield node.base.span, Name.Class
            yield from words([node.body, node.declarations])


def script_words(script):
    for settings in script.holds.values():
        yield from ((each.name.span, Name) for each in settings if "." not in each.name.text)
    orders = [
        each for kind in (script.sets, script.sends, script.expects) for at in kind.values() for each in at
    ]
    for order in orders:
        if order.machine:
            yield order.machine.span, Name.Class
        if hasattr(order, "event"):
            yield order.event.span, Name.Decorator
        if hasattr(order, "condition"):
            yield from code_words(order.condition)


def by_character(kind, text):
    return [token for token, value in lexed(kind, text) for _ in value]


def disagreements(kind, text, expected):
    tokens = by_character(kind, text)
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    for span, token in expected:
        start = starts[span.line - 1] + span.column - 1
        if (found := set(tokens[start : start + span.length])) != {token}:
            yield f"{span}: `{text[start : start + span.length]}` is {found}, not {token}"


@pytest.fixture(scope="module")
def machines():
    """Those without a mistake of syntax, each with its tree."""
    sound = []
    for name, text in {"namesakes": NAMESAKES, **texts("fsm")}.items():
        tree = parse(text, name, diagnostics := [])
        if not diagnostics:
            sound.append((name, text, tree))
    assert len(sound) > 100 and sound[0][0] == "namesakes"
    return sound


def states_in(state):
    yield state
    for child in state.children:
        yield from states_in(child)


@pytest.mark.parametrize("kind", ["fsm", "inputs"])
def test_every_file_comes_back_whole_and_without_errors(kind):
    assert len(texts(kind)) > 50
    for name, text in texts(kind).items():
        assert "".join(value for _, value in lexed(kind, text)) == text, name
        assert Error not in {token for token, _ in lexed(kind, text)}, name


def test_nothing_in_a_sound_machine_is_stepped_over(machines):
    for name, text, _ in machines:
        if not name.startswith("tests"):  # some hold Python that only a later stage refuses
            assert [value for token, value in lexed("fsm", text) if token is Text] == [], name


def test_names_and_numbers_in_machines(machines):
    for _, text, tree in machines:
        assert list(disagreements("fsm", text, words([tree.game, tree.machines]))) == []


def test_there_is_a_keyword_for_each_state_rule_and_move(machines):
    for name, text, tree in machines:
        states = [state for machine in tree.machines for state in states_in(machine.body)]
        rules = [rule for state in states for rule in state.rules]
        parsed = [each.kind.value for each in states] + [each.keyword for each in rules]
        parsed += [rule.move.value for rule in rules if rule.move not in (Move.GO, Move.REACT)]
        coloured = [value for token, value in lexed("fsm", text) if token in Keyword]
        for word in ("when", "after", "on", *(each.value for each in (*Kind, *Move))):
            assert coloured.count(word) == parsed.count(word), (name, word)


def test_comments_are_what_the_parser_drops(machines):
    def code(lines):
        return "".join(line.code + code(line.children) for line in lines)

    for name, text, _ in machines:
        kept = "".join(value for token, value in lexed("fsm", text) if token not in Comment)
        assert re.sub(r"\s", "", kept) == re.sub(r"\s", "", code(read_lines(text, name, []))), name


def test_every_key_of_a_command_is_coloured(machines):
    keys = 0
    for name, text, tree in machines:
        declared = [each for machine in tree.machines for each in machine.declarations]
        notations = [
            each.notation.source_text.text for each in declared if isinstance(each, syntax.CommandSyntax)
        ]
        coloured = [value for token, value in lexed("fsm", text) if token is String.Symbol]
        if not name.startswith("tests"):
            assert coloured == re.findall("[A-Za-z]+", " ".join(notations)), name
            keys += len(coloured)
    assert keys


def test_names_and_numbers_in_scripts():
    compared = 0
    for name, text in texts("inputs").items():
        try:
            expected = list(script_words(parse_script(text, name)))
        except LoadError:
            continue
        assert list(disagreements("inputs", text, expected)) == []
        compared += len(expected)
    assert compared > 1000
