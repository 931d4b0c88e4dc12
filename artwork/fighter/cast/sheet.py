"""Render a fighter's moves, and write them as a sheet in each costume."""

from collections.abc import Callable
from dataclasses import dataclass
from math import tau
from pathlib import Path

import numpy as np
from PIL import Image

from artwork.fighter.cast.boxes import boxes
from artwork.fighter.cast.colours import Ramps, palette
from artwork.fighter.cast.flow import Air, effects, sparks
from artwork.fighter.cast.paint import ORIGIN, WIDTH, Figure
from artwork.fighter.cast.pose import Box, Build, Moves, Skeleton
from artwork.pixels import Picture, Point, pack

LOOPS = {"stand", "walk", "walk_back", "crouch"}
COLUMNS = 14
GRAVITY = -0.3 - 1j

Draw = Callable[[Skeleton, Air], Figure]


@dataclass(frozen=True)
class Frame:
    picture: Picture
    ticks: int
    boxes: dict[str, list[Box]]


def picture(draw: Draw, body: Skeleton, air: Air) -> Picture:
    result = draw(body, air).picture()
    for layer in effects(body, air):
        glow = layer.mask & (result == 0)
        result[glow] = layer.colours()[glow]
    front = sparks(body, air)
    result[front.mask] = front.colours()[front.mask]
    return np.roll(result[:, ::-1], 2 * ORIGIN[0] - WIDTH, 1) if body.pose.mirror else result


def render(draw: Draw, build: Build, moves: Moves) -> dict[str, list[Frame]]:
    animations: dict[str, list[Frame]] = {}
    for name, poses in moves.items():
        bodies = [Skeleton(build, pose) for pose in poses]
        before = [bodies[-1 if name in LOOPS else 0], *bodies]
        animations[name] = []
        for n, (last, body) in enumerate(zip(before, bodies, strict=False)):
            # The last frame may be held, so nothing in it is still catching up.
            drag = (last.head - body.head) * 0.06 if name in LOOPS or body is not bodies[-1] else 0
            pull = GRAVITY + complex(*body.pose.wind) + drag / max(abs(drag), 1) * 0.8
            air = Air(pull, n * tau / (len(poses) if name in LOOPS else 5), name != "held_flat")
            animations[name].append(Frame(picture(draw, body, air), body.pose.ticks, boxes(name, body)))
    return animations


def save(cells: list[Picture], columns: int, ramps: Ramps, path: Path) -> None:
    image = Image.fromarray(pack(cells, columns))
    image.putpalette(palette(ramps))
    image.save(path, optimize=True, transparency=0)


def header(name: str, cell: Picture, origin: Point) -> list[str]:
    height, width = cell.shape
    return ["version = 1", f'image = "{name}.png"', f"size = [{width}, {height}]", f"origin = {list(origin)}"]


def describe(name: str, frames: list[Frame], numbers: dict[bytes, int]) -> list[str]:
    lines = ["", f"[animations.{name}]", f"frames = {[numbers[frame.picture.tobytes()] for frame in frames]}"]
    lines.append(f"ticks = {[frame.ticks for frame in frames]}")
    if name not in LOOPS:
        lines.append("loop = false")
    for kind in ("push", "hurt", "hit"):
        each = [[list(box) for box in frame.boxes.get(kind, [])] for frame in frames]
        if each[0] and all(found == each[0] for found in each):
            lines.append(f"boxes.{kind} = {each[0]}")
        else:
            lines += [f"boxes.{n}.{kind} = {found}" for n, found in enumerate(each) if found]
    return lines


def write_sheets(animations: dict[str, list[Frame]], costumes: dict[str, Ramps], folder: Path) -> None:
    pictures = {frame.picture.tobytes(): frame.picture for each in animations.values() for frame in each}
    numbers = {key: number for number, key in enumerate(pictures)}
    ys, xs = np.nonzero(np.any(list(pictures.values()), axis=0))
    cells = [each[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1] for each in pictures.values()]
    origin = (ORIGIN[0] - int(xs.min()), ORIGIN[1] - int(ys.min()))
    body = [line for name, frames in animations.items() for line in describe(name, frames, numbers)]
    write_costumes(cells, COLUMNS, origin, body, costumes, folder)


def write_costumes(
    cells: list[Picture],
    columns: int,
    origin: Point,
    body: list[str],
    costumes: dict[str, Ramps],
    folder: Path,
) -> None:
    """The first costume's sheet has the animations, and the others borrow them."""
    first = next(iter(costumes))
    for name, ramps in costumes.items():
        save(cells, columns, ramps, folder / f"{name}.png")
        borrowing = ["version = 1", f'source = "{first}.toml"', f'image = "{name}.png"']
        text = "\n".join(header(name, cells[0], origin) + body if name == first else borrowing) + "\n"
        (folder / f"{name}.toml").write_text(text, encoding="utf-8", newline="\n")
