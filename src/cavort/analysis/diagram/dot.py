"""A chart in Graphviz's DOT language."""

from __future__ import annotations

from collections.abc import Iterator

from cavort.analysis.diagram.chart import Caption, Chart, Edge, Node, Shape
from cavort.analysis.diagram.palette import COLORS, INK, LINE, PRIORITY, VERB
from cavort.model.statechart import Model

_FONT = 'fontname="Helvetica,Arial,sans-serif"'
_TABLE = '<table border="0" cellspacing="0" cellpadding="1">{}</table>'
_STYLES = {
    Shape.STATE: "",
    Shape.FINAL: "peripheries=2",
    Shape.CHOICE: 'shape=diamond style=filled margin="0.02,0.02"',
    Shape.START: "shape=point width=0.14 height=0.14",
    Shape.ANY: 'style="rounded,filled,dashed" height=0.3',
    Shape.POP: "shape=circle style=filled width=0.4 margin=0.02",
    Shape.HISTORY: "shape=circle style=filled width=0.4 margin=0.02",
    Shape.COMPUTED: "shape=circle style=filled width=0.4 margin=0.02",
    Shape.GROUP: 'style="rounded,filled"',
    Shape.LAYER: 'style="rounded,filled,dashed"',
}
# Graphviz reads `\N` and its kin even in HTML labels, and some versions trip over a bare `]`.
_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "]": "&#93;", "\\": "\\\\"},
)


def as_dot(model: Model) -> str:
    chart = Chart(model)
    order = {node: number for number, node in enumerate(chart.walk())}
    lines = [
        f'graph [{_FONT} fontcolor="{INK}" fontsize=18 label=<<b>{_text(chart.title)}</b>> labelloc=t]',
        "graph [compound=true newrank=true mclimit=10 nodesep=0.45 ranksep=0.55 pad=0.2]",
        *(["graph [rankdir=LR mclimit=1 nodesep=0.2 ranksep=0.35]"] if chart.sideways else []),
        f'node [{_FONT} fontcolor="{INK}" fontsize=13 shape=box style="rounded,filled"]',
        'node [height=0.42 margin="0.16,0.06" penwidth=1.2]',
        f'edge [{_FONT} fontcolor="{INK}" fontsize=11 color="{LINE}" arrowsize=0.75]',
        *(line for node in chart.nodes for line in _node(node)),
        *(_edge(edge, order[edge.target] < order[edge.source]) for edge in chart.edges),
        *(f"{above.id} -> {below.id} [style=invis weight=0]" for above, below in chart.ties),
    ]
    body = "".join(f"    {line}\n" for line in lines)
    return f'digraph "{chart.title}" {{\n{body}}}\n'


def _node(node: Node) -> Iterator[str]:
    fill, outline = COLORS[node.shape]
    style = f'fillcolor="{fill}" color="{outline}" {_STYLES[node.shape]}'.rstrip()
    name = _text(node.name)
    if node.children:
        yield f"subgraph cluster_{node.id} {{"
        yield f"    graph [label=<<b>{name}</b>> labeljust=l fontsize=13 margin=14 {style}]"
        yield from (f"    {line}" for child in node.children for line in _node(child))
        yield "}"
        return
    if node.shape in (Shape.ANY, Shape.POP):
        name = f'<font point-size="11"><i>{name}</i></font>'
    if node.notes:
        name = _TABLE.format(f'<tr><td colspan="2">{name}</td></tr><hr/>{_rows(node.notes)}')
    yield f"{node.id} [label=<{name}> {style}]" if name else f"{node.id} [{style}]"


def _edge(edge: Edge, upward: bool) -> str:
    attributes = []
    if edge.captions:
        verb = f'<tr><td colspan="2"><font color="{VERB}"><b>{edge.verb}</b></font></td></tr>'
        attributes.append(f"label=<{_TABLE.format(_rows(edge.captions) + (verb if edge.verb else ''))}>")
    if edge.source.shape is Shape.START:
        attributes.append(f'color="{INK}"')
    if edge.dashed:
        attributes.append(f'style=dashed color="{VERB}"')
    head = edge.head
    if head is not edge.target:
        attributes.append(f"lhead=cluster_{edge.target.id}")
    if upward:  # written backwards, so that states run down the page in the order of the file
        return f"{head.id} -> {edge.source.id} [dir=back {' '.join(attributes)}]"
    return f"{edge.source.id} -> {head.id} [{' '.join(attributes)}]"


def _rows(captions: list[Caption]) -> str:
    return "".join(map(_row, captions))


def _row(caption: Caption) -> str:
    number = f'<font color="{PRIORITY}" point-size="11"><b>{caption.priority}</b></font>'
    words = "<br/>".join(map(_text, caption.lines))
    return (
        f'<tr><td valign="top" cellpadding="2">{number if caption.priority else ""}</td>'
        f'<td align="left" balign="left" cellpadding="2"><font point-size="11">{words}</font></td></tr>'
    )


def _text(text: str) -> str:
    return text.translate(_ESCAPES)
