"""State diagrams: `chart` decides what is shown, and `dot` and `mermaid` write it down."""

from cavort.analysis.diagram.dot import as_dot
from cavort.analysis.diagram.mermaid import as_mermaid

__all__ = ["as_dot", "as_mermaid"]
