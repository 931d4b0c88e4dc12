"""Diagrams show every state and rule, keep users' text as text, and overwrite no source."""

import itertools
import os
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from PIL import Image

from cavort.analysis.diagram import as_dot, as_mermaid, graphviz
from cavort.analysis.diagram.chart import MAX_LABEL_LINES, Chart, Shape
from cavort.analysis.diagram.priority import priorities
from cavort.cli.main import main
from cavort.model.statechart import Kind, Move
from cavort.project.templates import GAMES
from tests.reference.machines import random_program
from tests.reference.play import load
from tests.support import write

needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")

KNIGHT = """\
machine knight:
    input go, menu
    event hit, reset
    var life = 3
    on reset -> clear alive
    state alive:
        on hit: life -= 1
        on hit -> stunned
        when life < 1 -> dead
        layer legs:
            choice which:
                when go -> running
                else -> standing
            state standing:
                when go -> running
                after 99 -> running
            state running:
                when go -> stay
                after 9 -> again running
        layer arms:
            state ready:
                pass
        when menu -> push paused
    state stunned:
        after 5 -> resume alive
    state paused:
        when not menu -> pop
    final dead:
        pass

machine squire:
    state waiting:
        pass
"""
TEXTS = [
    *("<b>&amp;&lt;</b>", "#35; ; %% :", r"\\N \\G \\\\ ]]", 'a"b|-->', "$$x$$ fa:fa-car"),
    *("`c` **b** _i_", "%%{init: {}}%%", "direction LR", "www.a.org", "1. é 速 😀", "ﬂ°°60¶ß"),
]
NAMES = ["end", "note", "graph", "subgraph", "node", "style", "default", "s1", "_x_", "待機"]


def first(text):
    return next(iter(load(text).models.values()))


def saying(text, name="a"):
    return first(f"machine graph:\n    var t = ''\n    state {name}:\n        when t=='{text}' -> pop\n")


def words(captions):
    return [(caption.priority, " ".join(caption.lines)) for caption in captions]


def svg_texts(data):
    return [each.text for each in ElementTree.fromstring(data).iter("{http://www.w3.org/2000/svg}text")]


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "m.fsm", KNIGHT)

    def invoke(*arguments, status=0):
        result = CliRunner().invoke(main, ["graph", *map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return invoke


def test_every_kind_of_state_and_arrow_is_shown():
    chart = Chart(first(KNIGHT))
    starts = {node.children[0]: f"({node.name})" for node in chart.walk() if node.children}
    edges = [
        (starts.get(edge.source, edge.source.name), starts.get(edge.target, edge.target.name), edge.verb)
        for edge in chart.edges
    ]
    assert dict(zip(edges, (words(edge.captions) for edge in chart.edges), strict=True)) == {
        ("", "alive", ""): [],
        ("(alive)", "layer legs", ""): [],
        ("(alive)", "layer arms", ""): [],
        ("(layer legs)", "which", ""): [],
        ("(layer arms)", "ready", ""): [],
        ("any state", "(alive)", "clear"): [(None, "on reset")],
        ("any in alive", "stunned", ""): [(None, "on hit")],
        ("any in alive", "dead", ""): [(1, "life < 1")],
        ("which", "running", ""): [(None, "go")],
        ("which", "standing", ""): [(None, "else")],
        ("standing", "running", ""): [(2, "go"), (3, "after 99")],
        ("running", "running", "again"): [(3, "after 9")],
        ("any in alive", "paused", "push"): [(4, "menu")],
        ("stunned", "H*", "resume"): [(None, "after 5")],
        ("paused", "pop", ""): [(None, "not menu")],
    }
    named = {node.name: node for node in chart.walk()}
    assert words(named["running"].notes) == [(2, "go → stay")]
    assert words(named["any in alive"].notes) == [(None, "on hit: …")]
    assert [named[name].shape for name in ("which", "dead")] == [Shape.CHOICE, Shape.FINAL]
    assert [node.name for node in named["layer legs"].children] == ["", "which", "standing", "running"]


def test_a_machine_without_states_is_one_box():
    chart = Chart(first("machine coin:\n    event taken\n    on taken: remove()\n"))
    assert [(node.name, words(node.notes)) for node in chart.walk()] == [("coin", [(None, "on taken: …")])]


@pytest.mark.parametrize("seed", range(25))
def test_random_machines_lose_no_rule_and_number_rivals_in_order(seed):
    for model in load(random_program(seed)).models.values():
        chart, numbers = Chart(model), priorities(model)
        shown = sum(len(edge.captions) for edge in chart.edges) + sum(len(n.notes) for n in chart.walk())
        assert shown == len(model.rules)
        assert {end for edge in chart.edges for end in (edge.source, edge.head)} <= set(chart.walk())
        arrows = [r for r in model.rules if r.move is not Move.REACT and r.owner.kind is not Kind.CHOICE]
        for early, late in itertools.combinations(arrows, 2):
            together = early.owner.contains(late.owner) or late.owner.contains(early.owner)
            differ = (early.move, early.target) != (late.move, late.target)
            if together and differ and early.event == late.event:
                assert numbers[early] < numbers[late]


def test_long_and_unprintable_conditions_are_tamed():
    assert len(Chart(saying("x" * 5000)).edges[1].captions[0].lines) == MAX_LABEL_LINES
    assert words(Chart(saying("\u202e")).edges[1].captions) == [(None, r"t=='\u202e'")]


@needs_graphviz
@pytest.mark.parametrize(("text", "name"), list(zip(TEXTS, itertools.cycle(NAMES))))
def test_graphviz_shows_text_as_written(text, name):
    shown = svg_texts(graphviz.as_picture(saying(text, name), "svg"))
    assert sorted(shown) == sorted(["graph", name, "pop", f"t=='{text}'"])


@pytest.mark.parametrize(("text", "name"), list(zip(TEXTS, itertools.cycle(NAMES))))
def test_mermaid_gets_text_only_in_quotes_and_without_markup(text, name):
    source, plain = (
        as_mermaid(model).partition("flowchart TB")[2] for model in (saying(text, name), saying(""))
    )
    assert source.split('"')[::2] == plain.split('"')[::2]
    labels = [label.replace("<wbr>", "") for label in source.split('"')[1::2] if label != "<i>pop</i>"]
    decoded = [re.sub(r"#(\d+);", lambda match: chr(int(match[1])), label) for label in labels]
    assert decoded == [" ", name, f"t=='{text}'"]
    for label in labels:
        assert not re.search(r"[<>&#;%`*$:\\|]|\b_|direction |www\.|\d\. ", re.sub(r"#\d+;", "?", label))
    assert "ﬂ#176;" not in source


def test_formats_and_machines_are_chosen(cli, tmp_path):
    knight, squire = load(KNIGHT).models.values()
    assert cli("m.fsm") == cli("m.fsm", "-o", "-") == as_mermaid(knight)
    assert cli("m.fsm", "--format", "DOT", "--machine", "squire") == as_dot(squire)
    for name, options, form in [
        ("a.GV", (), as_dot),
        ("a.mmd", (), as_mermaid),
        ("a.txt", ("--format=dot",), as_dot),
    ]:
        assert cli("m.fsm", "-o", name, *options) == ""
        assert (tmp_path / name).read_bytes() == form(knight).encode()
    assert 'title: "screens"' in cli(GAMES / "starter")
    assert "did you mean `squire`" in cli("m.fsm", "--machine", "squier", status=1)
    assert "`.pdf` names no format" in cli("m.fsm", "-o", "a.pdf", status=2)
    assert "error" in cli("m.fsm", "-o", "m.fsm/a.dot", status=1)


@needs_graphviz
def test_pictures_are_drawn(cli, tmp_path):
    cli(GAMES / "starter", "--machine", "hero", "-o", "a.png")
    with Image.open(tmp_path / "a.png") as image:
        assert image.format == "PNG"
    assert {"layer legs", "life < 1", "resume"} <= set(svg_texts(cli("m.fsm", "--format", "svg").encode()))


def test_sources_are_never_overwritten(cli, tmp_path):
    os.link(tmp_path / "m.fsm", tmp_path / "link.dot")
    write(tmp_path / "other.fsm", KNIGHT)
    for name in ("m.fsm", "link.dot", "other.fsm"):
        assert "would overwrite" in cli("m.fsm", "--format", "dot", "-o", name, status=1)
        assert (tmp_path / name).read_text(encoding="utf-8") == KNIGHT


def test_a_game_keeps_its_art(cli, tmp_path):
    game = shutil.copytree(GAMES / "starter", tmp_path / "game")
    sheet = (game / "art" / "hero.png").read_bytes()
    assert "would overwrite" in cli(game / "machines" / "hero.fsm", "-o", game / "art" / "hero.png", status=1)
    assert (game / "art" / "hero.png").read_bytes() == sheet


def test_without_graphviz_the_output_is_left_alone(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "SVG needs Graphviz" in cli("m.fsm", "-o", "a.svg", status=1)
    assert not (tmp_path / "a.svg").exists()


@needs_graphviz
@pytest.mark.parametrize(
    ("limit", "message"), [("MAX_PICTURE_EDGES", "15 arrows"), ("MAX_LAYOUT_SECONDS", "lay out")]
)
def test_pictures_have_limits(cli, monkeypatch, limit, message):
    monkeypatch.setattr(graphviz, limit, 0)
    assert message in cli("m.fsm", "-o", "a.svg", status=1)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_no_png_goes_to_a_terminal(tmp_path):
    command = [sys.executable, "-m", "cavort", "graph", write(tmp_path / "m.fsm", KNIGHT), "--format=png"]
    near, far = os.openpty()
    with os.fdopen(near, "rb"), os.fdopen(far, "wb") as terminal:
        done = subprocess.run(command, stdout=terminal, stderr=subprocess.PIPE, timeout=30)
    assert done.returncode == 2
    assert b"-o FILE.png" in done.stderr


@pytest.mark.parametrize(("kind", "form"), [("dot", as_dot), ("mermaid", as_mermaid)])
def test_output_is_the_same_utf8_everywhere(tmp_path, kind, form):
    text = KNIGHT.replace("ready", "待機")
    command = [sys.executable, "-m", "cavort", "graph", write(tmp_path / "m.fsm", text), "--format", kind]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert done.stdout == form(first(text)).encode()
