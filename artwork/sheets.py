"""Write animations as a sprite sheet: NAME.png and NAME.toml."""

from dataclasses import dataclass, field
from pathlib import Path

from artwork.pixels import Picture, Point, pack, save

COLUMNS = 8


@dataclass(frozen=True)
class Animation:
    frames: list[Picture]
    ticks: int | list[int]
    loop: bool = True
    offsets: list[Point] | None = None
    boxes: dict[str, list[int]] = field(default_factory=dict)  # by their keys, such as "hurt" or "2.hit"


@dataclass(frozen=True)
class Sprite:
    origin: Point
    animations: dict[str, Animation]


def write_sheet(sprite: Sprite, folder: Path, name: str, *, indexed: bool = False) -> None:
    """Frames that look the same share a cell."""
    cells = {frame.tobytes(): frame for each in sprite.animations.values() for frame in each.frames}
    numbers = {key: number for number, key in enumerate(cells)}
    height, width = next(iter(cells.values())).shape
    lines = [
        "version = 1",
        f'image = "{name}.png"',
        f"size = [{width}, {height}]",
        f"origin = {list(sprite.origin)}",
    ]
    for title, animation in sprite.animations.items():
        frames = [numbers[frame.tobytes()] for frame in animation.frames]
        lines += ["", f"[animations.{title}]", f"frames = {frames}", f"ticks = {animation.ticks}"]
        if not animation.loop:
            lines.append("loop = false")
        if animation.offsets:
            lines.append(f"offsets = {[list(offset) for offset in animation.offsets]}")
        lines += [f"boxes.{key} = {area}" for key, area in animation.boxes.items()]
    save(pack(list(cells.values()), COLUMNS), folder / f"{name}.png", indexed=indexed)
    (folder / f"{name}.toml").write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
