"""Our sprite sheet format: a TOML file that cuts an image into equal cells and names animations of them."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from cavort.formats.files import find_file, image_size
from cavort.formats.toml import Pair, Table, read_toml
from cavort.machine.findings import LoadError
from cavort.world.animation import Animation, Frame, Picture, Sheet

VERSION = 1
DEFAULT_TICKS = 6
# A 4096 px square image in 16 px cells. More comes from a slip in `size`, and would be slow to load.
MAX_CELLS = 65_536


@dataclass(frozen=True, slots=True)
class _Grid:
    image: Path
    size: Pair
    origin: Pair
    columns: int
    cells: int

    def frame(self, cell: int, ticks: int, offset: Pair = (0, 0)) -> Frame:
        row, column = divmod(cell, self.columns)
        width, height = self.size
        picture = Picture(self.image, (column * width, row * height, width, height))
        return Frame(picture, ticks, (self.origin[0] - offset[0], self.origin[1] - offset[1]))


def read_sheet(path: Path) -> Sheet:
    """The sheet that the file describes, or a `LoadError` with all its mistakes."""
    with read_toml(path, VERSION) as top:
        grid = _read_grid(top, path)
        tables = top.table("animations")
        animations = {
            name: animation for name in tables if (animation := _read_animation(tables, name, grid))
        }
    assert grid, "a missing grid was reported"
    if not animations:
        frames = tuple(grid.frame(cell, DEFAULT_TICKS) for cell in range(grid.cells))
        animations["idle"] = Animation(frames, loop=True)
    return Sheet(animations)


def _read_grid(top: Table, path: Path) -> _Grid | None:
    """The image's cells, or None after reporting why they are not known."""
    written = top.text("image", None)
    size = top.pair("size", None, low=1)
    origin = top.pair("origin", None)
    if written is None and "image" in top:
        return None
    try:
        image = find_file(path.parent, f"{path.stem}.png" if written is None else written, top.place("image"))
        whole = image_size(image, top.place("image"))
    except LoadError as error:
        for finding in error.findings:
            top.report(finding.place, finding.code, finding.message)
        return None
    if size is None and "size" in top:
        return None
    width, height = size or whole
    columns, rows = whole[0] // width, whole[1] // height
    if not columns or not rows:
        message = f"a cell of {width} x {height} does not fit in the image, which is {whole[0]} x {whole[1]}"
        top.report(top.place("size"), "range", message)
        return None
    if columns * rows > MAX_CELLS:
        message = f"this cuts the image into {columns * rows:,} cells; the limit is {MAX_CELLS:,}"
        top.report(top.place("size"), "limit", message)
        return None
    return _Grid(image, (width, height), origin or (width // 2, height), columns, columns * rows)


def _read_animation(tables: Table, name: str, grid: _Grid | None) -> Animation | None:
    """One animation, or None if a reported mistake leaves it unknown."""
    if not tables.is_table(name):
        tables.table(name)  # reports the wrong type
        return None
    table = tables.table(name)
    cells = table.integers("frames", None, low=0)
    ticks = table.integers("ticks", (DEFAULT_TICKS,), low=1)
    offsets = table.pairs("offsets", ((0, 0),))
    loop = table.flag("loop", True)
    if "frames" not in table or cells == ():
        message = f"the animation `{name}` needs the numbers of its cells, as in `frames = [0, 1, 2]`"
        table.report(table.place("frames"), "missing", message)
    if not cells:
        return None
    for key, count in (("ticks", len(ticks)), ("offsets", len(offsets))):
        if count not in (1, len(cells)):
            message = f"`{key}` has {count} values and `frames` has {len(cells)}; give one, or one per frame"
            table.report(table.place(key), "range", message)
    if grid is None or not ticks or not offsets:
        return None
    for index, cell in enumerate(cells):
        if cell >= grid.cells:
            message = (
                f"there is no cell {cell}: cut into cells of {grid.size[0]} x {grid.size[1]}, "
                f"the image has numbers 0 to {grid.cells - 1}"
            )
            table.report(table.place("frames", index), "range", message)
    frames = (
        grid.frame(cell, ticks[index % len(ticks)], offsets[index % len(offsets)])
        for index, cell in enumerate(cells)
    )
    return Animation(tuple(frames), loop)
