"""A chart as a Mermaid flowchart. Mermaid's state diagrams have no dashed arrows and no names for layers."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cavort.analysis.diagram.chart import Caption, Chart, Edge, Node, Shape
from cavort.analysis.diagram.palette import COLORS, INK, LINE, VERB
from cavort.model.statechart import Model

_OUTLINES = {
    Shape.STATE: '("{}")',
    Shape.FINAL: '((("{}")))',
    Shape.CHOICE: '{{"{}"}}',
    Shape.START: '((" "))',
    Shape.ANY: '("{}")',
    Shape.POP: '(("{}"))',
    Shape.HISTORY: '(("{}"))',
    Shape.COMPUTED: '(("{}"))',
}
_DASHED = (Shape.ANY, Shape.LAYER)
# Even in quotes, Mermaid reads HTML, Markdown, maths, icons and directives, so little may pass as it is.
_UNSAFE = re.compile(
    r"""[^\w ().,=!+\-/'…→]
    | (?<![^\W_])_ | _(?![^\W_])  # emphasis
    | ^[-+=] | (?<=\d)[.)](?=\ |$)  # lists and headings
    | (?<=www)\.  # links
    | (?<=direction)\   # a statement, wherever it stands
    """,
    re.VERBOSE,
)


def as_mermaid(model: Model) -> str:
    chart = Chart(model)
    lines = [line for node in chart.nodes for line in _node(node)]
    lines += map(_edge, chart.edges)
    lines += (f"{above.id} ~~~ {below.id}" for above, below in chart.ties)
    lines += _styles(chart)
    body = "".join(f"    {line}\n" for line in lines)
    way = "LR" if chart.sideways else "TB"
    # A machine's name has only letters, digits and `_`; the quotes keep `null` a name.
    return f'---\ntitle: "{chart.title}"\n{_SETTINGS}---\nflowchart {way}\n{body}'


_SETTINGS = """\
config:
  themeVariables: {edgeLabelBackground: "#ffffff", fontSize: 13px}
  flowchart: {nodeSpacing: 40, rankSpacing: 40, padding: 10, subGraphTitleMargin: {top: 2, bottom: 6}}
"""


def _node(node: Node) -> Iterator[str]:
    name = _text(node.name)
    if node.children:
        yield f'subgraph {node.id} ["<b>{name}</b>"]'
        yield from (f"    {line}" for child in node.children for line in _node(child))
        yield "end"
        return
    if node.shape in (Shape.ANY, Shape.POP):
        name = f"<i>{name}</i>"
    rows = [name, *(f"<small>{_caption(note)}</small>" for note in node.notes)]
    yield node.id + _OUTLINES[node.shape].format("<br>".join(rows))


def _edge(edge: Edge) -> str:
    rows = [*map(_caption, edge.captions), *([f"<b>{edge.verb}</b>"] if edge.verb else [])]
    label = f'|"{"<br>".join(rows)}"|' if rows else ""
    return f"{edge.source.id} {'-.->' if edge.dashed else '-->'}{label} {edge.head.id}"


def _styles(chart: Chart) -> Iterator[str]:
    nodes = list(chart.walk())
    for shape, (fill, outline) in COLORS.items():
        if members := ",".join(node.id for node in nodes if node.shape is shape):
            dashes = ",stroke-dasharray:5 3" if shape in _DASHED else ""
            yield f"classDef is_{shape.value} fill:{fill},stroke:{outline},color:{INK}{dashes}"
            yield f"class {members} is_{shape.value}"
    for dashed, color in ((False, LINE), (True, VERB)):
        if members := ",".join(str(n) for n, edge in enumerate(chart.edges) if edge.dashed is dashed):
            yield f"linkStyle {members} stroke:{color},color:{INK}"


def _caption(caption: Caption) -> str:
    number = f"<b>[{caption.priority}]</b> " if caption.priority else ""
    return number + "<br>".join(map(_text, caption.lines))


def _text(text: str) -> str:
    escaped = _UNSAFE.sub(lambda match: f"#{ord(match[0])};", text)
    # Mermaid marks entities with `ﬂ°` and `¶ß`, and replaces those in the finished picture too.
    return escaped.replace("ﬂ#176;", "ﬂ<wbr>#176;").replace("#182;ß", "#182;<wbr>ß")
