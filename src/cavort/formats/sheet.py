"""Our sprite sheet format: a TOML file that cuts an image into cells, or adjusts another form of sprite."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cavort.assets.file_types import ASEPRITE_SUFFIXES
from cavort.assets.sprite_sheet import Animation, Box, Frame, Picture, Sheet
from cavort.base.diagnostics import LoadError, Span, did_you_mean, load_error
from cavort.formats.documents import find_file, image_size
from cavort.formats.sprite_files import read_timeline, source_beside
from cavort.formats.toml import Pair, Table, read_toml

_Boxes = dict[str, tuple[Box, ...]]


def read_color_key(top: Table) -> tuple[int, int, int] | None:
    written = top.text("color_key", None)
    if written is None:
        return None
    if not (match := re.fullmatch(r"#?([0-9a-fA-F]{6})", written.strip())):
        top.report(top.span("color_key"), "type", '`color_key` must be a colour, as in "#ff00ff"')
        return None
    red, green, blue = bytes.fromhex(match[1])
    return red, green, blue


def with_details(table: Table, frames: Sequence[Frame], count: int) -> tuple[Frame, ...]:
    """The frames with the table's `ticks`, `offsets` and `boxes`. `count` is 0 if their number is unknown."""
    ticks = table.integers("ticks", None, low=1)
    offsets = table.pairs("offsets", None)
    boxes = _read_boxes(table.table("boxes"), count)
    for key, values in (("ticks", ticks), ("offsets", offsets)):
        if count and values is not None and len(values) not in (1, count):
            message = f"`{key}` has {len(values)} values and `frames` has {count}; give one, or one per frame"
            table.report(table.span(key), "range", message)
    if not (ticks or offsets or boxes):
        return tuple(frames)
    detailed = []
    for index, frame in enumerate(frames):
        across, down = offsets[index % len(offsets)] if offsets else (0, 0)
        # Slices belong to the picture, so they move with it.
        own = {
            name: tuple((x + across, y + down, width, height) for x, y, width, height in found)
            for name, found in frame.boxes.items()
        }
        if boxes:
            own = own | boxes.get(None, {}) | boxes.get(index, {})
            own = {name: found for name, found in own.items() if found}
        origin = (frame.origin[0] - across, frame.origin[1] - down)
        detailed.append(
            Frame(frame.picture, ticks[index % len(ticks)] if ticks else frame.ticks, origin, own)
        )
    return tuple(detailed)


def with_color_key(frames: Sequence[Frame], color_key: tuple[int, int, int] | None) -> list[Frame]:
    return [replace(frame, picture=replace(frame.picture, color_key=color_key)) for frame in frames]


def with_image(animations: Mapping[str, Animation], image: Path, span: Span) -> dict[str, Animation]:
    """The same frames, cut from another picture."""
    first, *others = {frame.picture.path for each in animations.values() for frame in each.frames}
    if others or first.suffix.lower() in ASEPRITE_SUFFIXES:
        message = "`image` needs a `source` that is cut from one picture: a grid sheet or a JSON export"
        raise load_error(span, "file", message)
    ours, theirs = image_size(image, span), image_size(first, span)
    if ours != theirs:
        sizes = f"{image.name} is {ours[0]} x {ours[1]}, and {first.name} is {theirs[0]} x {theirs[1]}"
        raise load_error(span, "range", f"{sizes}; a picture must be as large as the one that it replaces")

    def moved(frame: Frame) -> Frame:
        return replace(frame, picture=replace(frame.picture, path=image))

    return {name: Animation(tuple(map(moved, each.frames)), each.loop) for name, each in animations.items()}


def _read_boxes(table: Table, count: int) -> dict[int | None, _Boxes]:
    """By the number of their frame; under None, those of every frame."""
    boxes: dict[int | None, _Boxes] = {}
    for key in table:
        if not table.is_table(key):
            boxes.setdefault(None, {})[key] = table.boxes(key, ())
            continue
        inner = table.table(key)
        found = {name: inner.boxes(name, ()) for name in inner}
        if re.fullmatch(r"[0-9]{1,9}", key) and (not count or int(key) < count):
            boxes.setdefault(int(key), {}).update(found)
        elif count:
            message = f"there is no frame `{key}`: this animation has numbers 0 to {count - 1}"
            table.report(table.span(key), "range", message)
    return boxes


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
        return find_file(path.parent, written, top.span("source"), folders=True)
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
        span = top.span("image")
        animations = with_image(animations, find_file(chain[-1].parent, written, span), span)
    for name, table in own.items():
        if name not in animations:
            message = f"`{source.name}` has no animation `{name}`{did_you_mean(name, animations)}"
            table.report(table.span(), "unknown-name", message)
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
        raise load_error(top.span("source"), "loop", f"`{source.name}` ends up being its own `source`")
    if len(chain) > MAX_BORROWINGS:
        message = f"the chain of sheets that are each other's `source` is past the limit of {MAX_BORROWINGS}"
        raise load_error(top.span("source"), "limit", message)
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
        whole = image_size(image, top.span("image"))
    except LoadError as error:
        for diagnostic in error.diagnostics:
            top.report(diagnostic.span, diagnostic.code, diagnostic.message)
        return None
    if size is None and "size" in top:
        return None
    width, height = size or (max(whole[0] - 2 * margin, 1), max(whole[1] - 2 * margin, 1))
    # As in Tiled, the margin on the right and at the bottom may be absent.
    columns = (whole[0] - margin + spacing) // (width + spacing)
    rows = (whole[1] - margin + spacing) // (height + spacing)
    if columns < 1 or rows < 1:
        message = f"a cell of {width} x {height} does not fit in the image, which is {whole[0]} x {whole[1]}"
        top.report(top.span("size"), "range", message + f" with a margin of {margin}" * bool(margin))
        return None
    if columns * rows > MAX_CELLS:
        message = f"this cuts the image into {columns * rows:,} cells; the limit is {MAX_CELLS:,}"
        top.report(top.span("size"), "limit", message)
        return None
    origin = origin or (width // 2, height)
    return _Grid(image, color_key, (width, height), origin, margin, spacing, columns, columns * rows)


def _image(path: Path, written: str | None, top: Table) -> Path:
    if written is None:
        bitmap = not path.with_suffix(".png").exists() and path.with_suffix(".bmp").exists()
        written = path.stem + (".bmp" if bitmap else ".png")
    return find_file(path.parent, written, top.span("image"))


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
        table.report(table.span("frames"), "missing", message)
    if not cells or grid is None:
        with_details(table, (), len(cells or ()))
        return None
    for index, cell in enumerate(cells):
        if cell >= grid.cells:
            message = (
                f"there is no cell {cell}: cut into cells of {grid.size[0]} x {grid.size[1]}, "
                f"the image has numbers 0 to {grid.cells - 1}"
            )
            table.report(table.span("frames", index), "range", message)
    return Animation(with_details(table, [grid.frame(cell) for cell in cells], len(cells)), loop)
