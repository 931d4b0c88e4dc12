"""A crowd as dots, coloured by state."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import cycle

import numpy as np

from cavort.assets.colors import parse_color
from cavort.assets.level import Color
from cavort.compiler import layout
from cavort.kits.crowd.draw_commands import Dots
from cavort.kits.crowd.emitter import ALIVE
from cavort.kits.crowd.storage import CrowdStorage
from cavort.model.statechart import Model
from cavort.model.types import NUMBER
from cavort.runtime.camera import Camera

_PALETTE = ("blue", "yellow", "red", "green", "purple", "orange", "cyan", "pink", "magenta", "brown")


def dots_of(crowd: CrowdStorage, camera: Camera) -> Iterator[Dots]:
    """Nothing, for a machine without the numbers `x` and `y`."""
    model, columns = crowd.machine.model, crowd.columns
    numbers = {each.name for each in model.declared("var", "sense") if each.type == NUMBER}
    if not (crowd.started and numbers >= {"x", "y"}):
        return
    xs, ys = columns[layout.own("x")], columns[layout.own("y")]
    colors = crowd.colors or _default_colors(model)
    # A leaf says which states are active in its own layer only. Of several layers, the last written wins.
    painted = [next((s.index for s in state.outward() if s.index in colors), 0) for state in model.states]
    kinds = columns[layout.leaf(0)]
    for region in range(1, len(model.regions)):
        own = [index - model.regions[region].index >= 0 for index in painted]
        leaves = columns[layout.leaf(region)]
        kinds = np.where(np.array([*own, False])[leaves], leaves, kinds)
    if (alive := columns.get(ALIVE)) is not None:
        xs, ys, kinds = xs[alive], ys[alive], kinds[alive]
    palette = tuple(colors.get(index, parse_color("white")) for index in painted)
    zoom = crowd.machine.library.assets.zoom
    yield Dots(xs, ys, kinds, palette, camera, zoom, crowd.glows, crowd.first_id, crowd.clock)


def _default_colors(model: Model) -> Mapping[int, Color]:
    innermost = (state.index for state in model.states if not state.children)
    return dict(zip(innermost, cycle(map(parse_color, _PALETTE))))
