"""Pictures, from Graphviz's `dot` program."""

from __future__ import annotations

import shutil
import subprocess

from cavort.analysis.diagram.chart import Chart
from cavort.analysis.diagram.dot import as_dot
from cavort.base.diagnostics import CavortError, Span, load_error
from cavort.model.statechart import Model

# Layout time grows much faster than the diagram, and nobody can follow this many.
MAX_PICTURE_EDGES = 1_000
# A smaller diagram can be tangled enough to take as long.
MAX_LAYOUT_SECONDS = 60
# Sharp on dense screens. The size, in inches, keeps a huge diagram to 8,640 pixels a side.
_PNG_OPTIONS = ("-Gdpi=144", "-Gsize=60,60")
_OTHER_WAY = "`--format dot` and `--format mermaid` write it as text"


def as_picture(model: Model, kind: str) -> bytes:
    """An `svg` or `png` file's contents."""
    program = shutil.which("dot")
    if program is None:
        raise CavortError(
            f"cavort: error: {kind.upper()} needs Graphviz, but its program `dot` is not on the PATH; "
            f"install it from graphviz.org or as the package `graphviz`. Without it, {_OTHER_WAY}"
        )
    span = Span(model.span.file, model.span.line)
    other_way = f"`--state NUMBER` draws a part, and {_OTHER_WAY}" if model.scheduled else _OTHER_WAY
    if (edges := len(Chart(model).edges)) > MAX_PICTURE_EDGES:
        message = f"`{model.name}` has {edges:,} arrows, and a picture holds {MAX_PICTURE_EDGES:,}"
        raise load_error(span, "limit", f"{message}; {other_way}")
    command = [program, f"-T{kind}", *(_PNG_OPTIONS if kind == "png" else ())]
    try:
        done = subprocess.run(
            command, input=as_dot(model).encode(), capture_output=True, timeout=MAX_LAYOUT_SECONDS
        )
    except subprocess.TimeoutExpired:
        message = f"Graphviz could not lay out `{model.name}` in {MAX_LAYOUT_SECONDS} seconds"
        raise load_error(span, "limit", f"{message}; {other_way}") from None
    if done.returncode or not done.stdout:
        cause = done.stderr.decode(errors="replace").strip() or f"it ended with status {done.returncode}"
        raise CavortError(f"{span}: error: Graphviz could not draw `{model.name}`: {cause}")
    return done.stdout
