"""The words that are coloured are the parser's."""

import ast
import inspect
import keyword

from pygments.token import Keyword

from cavort.editors import words
from cavort.formats.input_script import parser as script
from cavort.language import parse_expressions, parser
from cavort.language.resolve import expressions
from cavort.model import command_notation, statechart
from tests.editors.support import lexed


def test_the_tables_agree():
    assert (words.STATES, words.VARIABLES, words.PHASES) == (
        parser._STATES,
        parser._VARIABLES,
        statechart.PHASES,
    )
    assert set(words.MOVES_TO_A_STATE) == set(parser._MOVES)
    assert set(words.LITERALS) == set(expressions._LITERALS)
    assert (words.DIRECTIONS, words.BUTTONS) == (command_notation.DIRECTIONS, command_notation.BUTTONS)
    assert {*words.OPENERS, *words.PHASES, "else", "pass"} == {
        *parser._KEYWORDS,
        "machine",
        *words.BEFORE_VAR,
    }


def test_only_reserved_words_are_coloured_everywhere():
    everywhere = {*words.CONTROL, *words.LOGIC, *words.LITERALS, *words.OWNERS}
    assert parse_expressions.RESERVED - set(keyword.kwlist) <= everywhere <= parse_expressions.RESERVED


def compared_words(module):
    """What the module compares a line's first word with. Not all keywords are in a table."""
    return {
        each.value
        for node in ast.walk(ast.parse(inspect.getsource(module)))
        if isinstance(node, ast.Compare) and ast.unparse(node.left) in ("word", "first.text")
        for each in ast.walk(node)
        if isinstance(each, ast.Constant)
    }


def test_no_word_that_the_parser_looks_for_is_left_out():
    coloured = {*words.OPENERS, *words.CONTROL, *words.MOVES_ALONE, "game"}
    only_refused = {"import", "from"}
    looked_for = compared_words(parser) | compared_words(parse_expressions)
    assert {"machine", "pop", "let"} <= looked_for <= coloured | only_refused


def test_no_word_that_starts_a_line_of_a_script_is_left_out():
    assert set(script.VERBS) < compared_words(script)
    lines = {word: f"0 {word} x\n" for word in script.VERBS} | {
        "type": '0 type "x"\n',
        "scroll": "0 scroll 1\n",
    }
    for word in compared_words(script):
        line = lines.get(word, f"{word} 1\n")
        assert (Keyword, word) in lexed("inputs", line)
