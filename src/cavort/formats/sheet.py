"""Our sprite sheet format: a TOML file that cuts an image into cells, or adjusts another form of sprite."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass
from pathlib import Path

from cavort.formats.files import find_file, image_size
from cavort.formats.sheet_details import read_color_key, with_color_key, with_details, with_image
from cavort.formats.sprite_files import read_timeline, source_beside
from cavort.formats.toml import Pair, Table, read_toml
from cavort.machine.findings import LoadError, did_you_mean, refusal
from cavort.world.animation import Animation, Frame, Picture, Sheet

VERSION = 1
DEFAULT_TICKS = 6
# A 4096 px square image in 16 px cells. More comes from a slip in `size`, and would be slow to load.
MAX_CELLS = 65_536
# They are read recursively. A costume is one step from its sheet.
MAX_BORROWINGS = 20


@dataclass(frozen=True, slots=True)
class _Grid:
    image: Path
    color_key: tuple[int, int, int] | None
    size: Pair
    origin: Pair
    margin: int
    spacing: int
    columns: int
    cells: int

    def frame(self, cell: int) -> Frame:
        row, column = divmod(cell, self.columns)
        width, height = self.size
        x, y = self.margin + column * (width + self.spacing), self.margin + row * (height + self.spacing)
        return Frame(Picture(self.image, (x, y, width, height), self.color_key), DEFAULT_TICKS, self.origin)


def read_sheet(path: Path, ticks_per_second: int = 60, borrowers: tuple[Path, ...] = ()) -> Sheet:
    """The sheet that the file describes, or a `LoadError` with all its mistakes."""
    with read_toml(path, VERSION) as top:
        tables = top.table("animations")
        if source := _source(top, tables, path):
            return _adjusted(top, tables, source, ticks_per_second, (*borrowers, path))
        grid = _read_grid(top, path)
        animations = {
            name: animation for name in tables if (animation := _read_animation(tables, name, grid))
        }
    assert grid, "a missing grid was reported"
    if not animations:
        animations["idle"] = Animation(tuple(map(grid.frame, range(grid.cells))), loop=True)
    return Sheet(animations)


def _source(top: Table, tables: Table, path: Path) -> Path | None:
    """What the sheet adjusts; None if it cuts a grid."""
    if (written := top.text("source", None)) is not None:
        return find_file(path.parent, written, top.place("source"), folders=True)
    if any(key in top for key in ("image", "size", "margin", "spacing")):
        return None
    if any(tables.is_table(name) and "frames" in tables.table(name) for name in tables):
        return None
    return source_beside(path)


def _adjusted(
    top: Table, tables: Table, source: Path, ticks_per_second: int, chain: tuple[Path, ...]
) -> Sheet:
    """`chain` ends with this sheet's file. Before it are those that borrow from it."""
    color_key = read_color_key(top)
    own = {unicodedata.normalize("NFC", name): tables.table(name) for name in tables}
    loops = {name: loop for name, table in own.items() if (loop := table.flag("loop", None)) is not None}
    if source.suffix.lower() == ".toml" and source.is_file():
        lent = _lent(top, source, ticks_per_second, chain).animations
        animations = {name: Animation(each.frames, loops.get(name, each.loop)) for name, each in lent.items()}
    else:
        origin = top.pair("origin", None)
        animations = dict(read_timeline(source).sheet(ticks_per_second, origin, loops).animations)
    if (written := top.text("image", None)) is not None:
        place = top.place("image")
        animations = with_image(animations, find_file(chain[-1].parent, written, place), place)
    for name, table in own.items():
        if name not in animations:
            message = f"`{source.name}` has no animation `{name}`{did_you_mean(name, animations)}"
            table.report(table.place(), "unknown-name", message)
            with_details(table, (), 0)
            continue
        frames = animations[name].frames
        animations[name] = Animation(with_details(table, frames, len(frames)), animations[name].loop)
    if color_key:
        for name, each in animations.items():
            animations[name] = Animation(tuple(with_color_key(each.frames, color_key)), each.loop)
    return Sheet(animations)


def _lent(top: Table, source: Path, ticks_per_second: int, chain: tuple[Path, ...]) -> Sheet:
    if any(source.samefile(each) for each in chain):
        raise refusal(top.place("source"), "loop", f"`{source.name}` ends up being its own `source`")
    if len(chain) > MAX_BORROWINGS:
        message = f"the chain of sheets that are each other's `source` is past the limit of {MAX_BORROWINGS}"
        raise refusal(top.place("source"), "limit", message)
    return read_sheet(source, ticks_per_second, chain)


def _read_grid(top: Table, path: Path) -> _Grid | None:
    """The image's cells, or None after reporting why they are not known."""
    written = top.text("image", None)
    size = top.pair("size", None, low=1)
    origin = top.pair("origin", None)
    margin, spacing = top.integer("margin", 0, low=0), top.integer("spacing", 0, low=0)
    color_key = read_color_key(top)
    if written is None and "image" in top:
        return None
    try:
        image = _image(path, written, top)
        whole = image_size(image, top.place("image"))
    except LoadError as error:
        for finding in error.findings:
            top.report(finding.place, finding.code, finding.message)
        return None
    if size is None and "size" in top:
        return None
    width, height = size or (max(whole[0] - 2 * margin, 1), max(whole[1] - 2 * margin, 1))
    # As in Tiled, the margin on the right and at the bottom may be absent.
    columns = (whole[0] - margin + spacing) // (width + spacing)
    rows = (whole[1] - margin + spacing) // (height + spacing)
    if columns < 1 or rows < 1:
        message = f"a cell of {width} x {height} does not fit in the image, which is {whole[0]} x {whole[1]}"
        top.report(top.place("size"), "range", message + f" with a margin of {margin}" * bool(margin))
        return None
    if columns * rows > MAX_CELLS:
        message = f"this cuts the image into {columns * rows:,} cells; the limit is {MAX_CELLS:,}"
        top.report(top.place("size"), "limit", message)
        return None
    origin = origin or (width // 2, height)
    return _Grid(image, color_key, (width, height), origin, margin, spacing, columns, columns * rows)


def _image(path: Path, written: str | None, top: Table) -> Path:
    if written is None:
        bitmap = not path.with_suffix(".png").exists() and path.with_suffix(".bmp").exists()
        written = path.stem + (".bmp" if bitmap else ".png")
    return find_file(path.parent, written, top.place("image"))


def _read_animation(tables: Table, name: str, grid: _Grid | None) -> Animation | None:
    """One animation, or None if a reported mistake leaves it unknown."""
    if not tables.is_table(name):
        tables.table(name)  # reports the wrong type
        return None
    table = tables.table(name)
    cells = table.integers("frames", None, low=0)
    loop = table.flag("loop", True)
    if "frames" not in table or cells == ():
        message = f"the animation `{name}` needs the numbers of its cells, as in `frames = [0, 1, 2]`"
        table.report(table.place("frames"), "missing", message)
    if not cells or grid is None:
        with_details(table, (), len(cells or ()))
        return None
    for index, cell in enumerate(cells):
        if cell >= grid.cells:
            message = (
                f"there is no cell {cell}: cut into cells of {grid.size[0]} x {grid.size[1]}, "
                f"the image has numbers 0 to {grid.cells - 1}"
            )
            table.report(table.place("frames", index), "range", message)
    return Animation(with_details(table, [grid.frame(cell) for cell in cells], len(cells)), loop)
