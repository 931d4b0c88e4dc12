"""What the lexers make of particular lines, and how Pygments finds them."""

import subprocess
import sys

import pytest
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import STANDARD_TYPES, Error, Keyword

from cavort.editors.lexers import TOKENS, MachineLexer, ScriptLexer
from cavort.editors.rules import Role
from tests.editors.support import lexed


def marked(kind, text):
    """The text with Pygments' CSS class after each run of one token. Names and signs are left bare."""
    runs = []
    for token, value in lexed(kind, text + "\n"):
        mark = STANDARD_TYPES[token]
        if runs and runs[-1][0] == mark:
            runs[-1][1] += value
        else:
            runs.append([mark, value])
    shown = (value if mark in ("w", "n", "p", "o") else f"<{value}|{mark}>" for mark, value in runs)
    return "".join(shown).removesuffix("\n")


MACHINE_LINES = {
    "machine a extends b uses c, d:": "<machine|kd> <a|nc> <extends|kd> <b|nc> <uses|kd> <c|nn>, <d|nn>:",
    "game:\n  saved var best = 0": "<game|kd>:\n  <saved|kd> <var|kd> <best|nv> = <0|m>",
    "game.score += 1": "<game|bp>.score += <1|m>",
    "extend final 200: pass": "<extend|kd> <final|kd> <200|nc>: <pass|k>",
    "var a = max(b, c), d: e = none": "<var|kd> <a|nv> = <max|nf>(b, c), <d|nv>: <e|nc> = <none|kc>",
    "var a: dict[str, list[b]] = {}, c: data.d": (
        "<var|kd> <a|nv>: <dict|nc>[<str|nc>, <list|nc>[<b|nc>]] = {}, <c|nv>: <data|nc>.<d|nc>"
    ),
    "for a, b in data.c.items(): del d[a]": "<for|k> a, b <in|ow> <data|bp>.c.<items|nf>(): <del|k> d[a]",
    "if format: break; continue": "<if|k> format: <break|k>; <continue|k>",
    "let a: set[str] = b.data.c | data": "<let|k> <a|nv>: <set|nc>[<str|nc>] = b.data.c | data",
    "after[0] = [\n  state for state in b]": "after[<0|m>] = [\n  state <for|k> state <in|ow> b]",
    "after.append(1)": "after.<append|nf>(<1|m>)",
    "ignore rest, restless": "<ignore|k> <rest|k>, restless",
    "else->clear a": "<else->clear|k> <a|nc>",
    "when a -> popped": "<when|k> a <->|k> <popped|nc>",
    "when pressed(a, within=5)": "<when|k> <pressed|nf>(a, <within|na>=<5|m>)",
    "n = 1_000 + .5e-3 - 0xFF * x2": "n = <1_000|m> + <.5e-3|m> - <0xFF|m> * x2",
    "stateless = notes or iffy": "stateless = notes <or|ow> iffy",
    "state खड़ा: when inés -> 待つ": "<state|kd> <खड़ा|nc>: <when|k> inés <->|k> <待つ|nc>",
    "state\xa0a:": "<state|kd>\xa0<a|nc>:",
    r'a = "# \" \d\u00e9" # b': r'a = <"# |s><\"|se>< \d|s><\u00e9|se><"|s> <# b|c1>',
    r"a = r'\n\'' + b": r"a = <r|sa><'\n\''|s> + b",
    'a = "{b}"': 'a = <"{b}"|s>',
    'a = f"{{{game.b:06}!"': 'a = <f|sa><"|s><{{|se><{|si><game|bp>.b<:06}|si><!"|s>',
    "a = f\"{'}' if b else c}\"": "a = <f|sa><\"|s><{|si><'}'|s> <if|k> b <else|k> c<}|si><\"|s>",
    'command a = "~30$B,q"': '<command|kd> <a|nv> = <"|s>~<30|m>$<B|ss><,q"|s>',
    "a  # allow: trap, empty-stack": "a  <# |c1><allow: trap, empty-stack|cp>",
    "a  # why  # allow unused": "a  <# why  # |c1><allow unused|cp>",
    "a  # we allow: trap": "a  <# we allow: trap|c1>",
    "var a = (1,  # b\n  c), d = 2": "<var|kd> <a|nv> = (<1|m>,  <# b|c1>\n  c), <d|nv> = <2|m>",
    "when (a\n    or b) -> c": "<when|k> (a\n    <or|ow> b) <->|k> <c|nc>",
}
SCRIPT_LINES = {
    "seed -7  # a": "<seed|k> -<7|m>  <# a|c1>",
    "set game.best = 900": "<set|k> <game|bp>.best = <900|m>",
    "30 right p2.left aim_x=0.5": "<30|nl> right p2.left aim_x=<0.5|m>",
    "34 -  # a": "<34|nl> <-|kc>  <# a|c1>",
    "5 set=true seed send to": "<5|nl> set=<true|kc> seed send to",
    "5 sender": "<5|nl> sender",
    "5 send hit(to=1) to foe": "<5|nl> <send|k> <hit|nd>(<to|na>=<1|m>) <to|k> <foe|nc>",
    "5 set hero: x = 4": "<5|nl> <set|k> <hero|nc>: x = <4|m>",
    "5 expect (a or\n  6)": "<5|nl> <expect|k> (a <or|ow>\n  <6|m>)",
    "5 expect (a\n6 b": "<5|nl> <expect|k> (a\n<6|nl> b",
}


@pytest.mark.parametrize("text", MACHINE_LINES)
def test_lines_of_machines(text):
    assert marked("fsm", text) == MACHINE_LINES[text]


@pytest.mark.parametrize("text", SCRIPT_LINES)
def test_lines_of_scripts(text):
    assert marked("inputs", text) == SCRIPT_LINES[text]


@pytest.mark.parametrize(
    "line",
    [
        "machine a extends b uses c:",
        "    event hit(damage = max(1, (2)), by: foe = none)",
        '    command a(time=4) = "~D, a", b = "b"',
        "    on hit(a) if a in (1, 2) -> push b: c = f\"{max(a, 1):02} {'d'}\\n\"  # allow: trap",
    ],
)
def test_a_half_typed_line_does_not_spoil_the_next(line):
    for end in range(len(line)):
        tokens = lexed("fsm", f"{line[:end]}\n    choice next:\n")
        assert (Keyword.Declaration, "choice") in tokens, line[:end]
        assert Error not in dict(tokens)


def test_every_role_has_a_token():
    assert set(TOKENS) == set(Role)


def test_pygments_finds_them():
    for alias, lexer in {"cavort": MachineLexer, "fsm": MachineLexer, "cavort-inputs": ScriptLexer}.items():
        assert type(get_lexer_by_name(alias)) is lexer
    assert type(get_lexer_for_filename("hero.fsm")) is MachineLexer
    assert type(get_lexer_for_filename("jump.inputs")) is ScriptLexer


def test_they_import_nothing_of_the_engine():
    code = "import sys, cavort.editors.lexers; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.split(".")[1] for name in modules if name.startswith("cavort.")} == {"editors"}
