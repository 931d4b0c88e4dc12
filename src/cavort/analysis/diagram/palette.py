"""Colours, the same in every format. Shapes and words repeat whatever a colour says."""

from __future__ import annotations

from cavort.analysis.diagram.chart import Shape

INK = "#1f2937"
LINE = "#64748b"
PRIORITY = "#c2410c"
VERB = "#7c3aed"

# Fill and outline.
COLORS = {
    Shape.STATE: ("#dbeafe", "#3b6fb6"),
    Shape.FINAL: ("#dcfce7", "#2f855a"),
    Shape.CHOICE: ("#fef3c7", "#b7791f"),
    Shape.START: (INK, INK),
    Shape.ANY: ("#ffffff", LINE),
    Shape.POP: ("#f3e8ff", VERB),
    Shape.HISTORY: ("#f3e8ff", VERB),
    Shape.COMPUTED: ("#fef3c7", "#b7791f"),
    Shape.GROUP: ("#f5f8fc", "#94a3b8"),
    Shape.LAYER: ("#f0fdfa", "#3a9c92"),
}
