"""Write full-colour animations of unequal sizes as one grid sheet."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PIL import Image

from artwork.fighter.canvas import Canvas, size_of, solid
from artwork.pixels import Point

WIDEST = 1024  # pixels; wider cells get a row each


@dataclass(frozen=True)
class Clip:
    frames: list[Canvas]
    ticks: int | list[int] = 1
    origin: Point = (0, 0)
    loop: bool = True
    boxes: dict[str, list[int]] = field(default_factory=dict)  # by their keys, such as "hit" or "2.hit"


Sheet = dict[str, Clip]


def centred(frames: list[Canvas], ticks: int | list[int] = 1, *, loop: bool = False) -> Clip:
    width, height = size_of(frames[0])
    return Clip(frames, ticks, (width // 2, height // 2), loop)


def _save(picture: Canvas, path: Path) -> None:
    """Indexed if the colours allow it, which is much smaller."""
    picture[~solid(picture)] = 0
    words = picture.view("<u4")[..., 0]
    colours = np.unique(words)
    image = Image.fromarray(picture)
    if len(colours) <= 256:
        image = Image.fromarray(np.searchsorted(colours, words).astype(np.uint8))
        image.putpalette(colours.tobytes(), "RGBA")
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, optimize=True)


def write_sheet(sheet: Sheet, folder: Path, name: str) -> None:
    """Cells are padded so that the clips' origins meet. Frames that look the same share a cell."""
    origin = np.max([clip.origin for clip in sheet.values()], axis=0)
    rest = np.max([np.subtract(size_of(clip.frames[0]), clip.origin) for clip in sheet.values()], axis=0)
    width, height = (origin + rest).tolist()
    lines = [
        "version = 1",
        f'image = "{name}.png"',
        f"size = {[width, height]}",
        f"origin = {origin.tolist()}",
    ]
    cells: dict[bytes, int] = {}
    for title, clip in sheet.items():
        (left, top), (across, down) = origin - clip.origin, size_of(clip.frames[0])
        margins = ((top, height - top - down), (left, width - left - across), (0, 0))
        numbers = [cells.setdefault(np.pad(frame, margins).tobytes(), len(cells)) for frame in clip.frames]
        lines += ["", f"[animations.{title}]", f"frames = {numbers}", f"ticks = {clip.ticks}"]
        lines += [] if clip.loop else ["loop = false"]
        lines += [f"boxes.{key} = {area}" for key, area in clip.boxes.items()]
    columns = max(1, min(len(cells), WIDEST // width))
    picture = np.zeros((-(-len(cells) // columns) * height, columns * width, 4), np.uint8)
    for cell, number in cells.items():
        y, x = number // columns * height, number % columns * width
        picture[y : y + height, x : x + width] = np.frombuffer(cell, np.uint8).reshape(height, width, 4)
    _save(picture, folder / f"{name}.png")
    (folder / f"{name}.toml").write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
