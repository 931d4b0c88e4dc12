"""Tables as one HTML page that needs no other file, and runs no script."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from itertools import groupby

from cavort.analysis.tables.table import SAMPLES, Cell, Mark, Table

_CAPTIONS = {
    "input": "The next state when one column's buttons have just been pressed, and all others are up.",
    "environment": "The next state when one column's senses are true, and all others false.",
    "both": "For each state: senses down the side, buttons along the top.",
    "event": "The next state when an event arrives.",
    "moves": "Where each state can lead, and by which arrow.",
}


def as_html(name: str, tables: Sequence[Table]) -> str:
    style = files(__package__).joinpath("html.css").read_text(encoding="utf-8")
    links = "".join(f'<a href="#{table.kind}">{table.title}</a>' for table in tables)
    legend = "".join(
        f'<div><dt class="{_class(cell.mark)}">{_content(cell, " ")}</dt><dd>{cell.mark.value}</dd></div>'
        for cell in SAMPLES
    )
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(name)}: transition tables</title>\n<style>\n{style}</style>\n</head>\n<body>",
        f"<header><p>Transition tables</p><h1>{escape(name)}</h1><nav>{links}</nav></header>",
        f'<main>\n<dl aria-label="Legend">{legend}</dl>',
    ]
    for table in tables:
        lines.append(f'<section id="{table.kind}"><h2>{table.title}</h2><p>{_CAPTIONS[table.kind]}</p>')
        lines += ['<div class="tables">', *map(_table, table.for_reading()), "</div></section>"]
    return "\n".join([*lines, "</main>\n</body>\n</html>\n"])


def _table(table: Table) -> str:
    heads = "".join(f'<th scope="col">{escape(head)}</th>' for head in (*table.corner, *table.columns))
    lines = [f'<div class="card"><table>\n<thead><tr>{heads}</tr></thead>\n<tbody>']
    for head, group in groupby(table.rows, key=lambda row: row.heads[0]):
        rows = list(group)
        span = f' rowspan="{len(rows)}"' if len(rows) > 1 else ""
        start = f'<th scope="row"{span}>{escape(head)}</th>'
        for row in rows:
            cells = "".join(f'<td class="{_class(c.mark)}">{_content(c, "<br>")}</td>' for c in row.cells)
            lines.append(f"<tr>{start}{cells}</tr>")
            start = ""
    return "\n".join([*lines, "</tbody></table></div>"])


def _class(mark: Mark) -> str:
    return mark.name.lower()


def _content(cell: Cell, between: str) -> str:
    if len(cell.branches) == 1:
        return escape(cell.text)
    return between.join(
        f"{before}<b>{escape(goal)}</b>{escape(after)}" for before, goal, after in cell.clauses()
    )
