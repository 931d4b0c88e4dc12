"""The keys that a sheet may give for an animation, wherever its frames come from."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from cavort.formats.files import image_size
from cavort.formats.toml import Table
from cavort.machine.findings import Place, refusal
from cavort.world.animation import Animation, Box, Frame
from cavort.world.suffixes import ASEPRITE_SUFFIXES

_Boxes = dict[str, tuple[Box, ...]]


def read_color_key(top: Table) -> tuple[int, int, int] | None:
    written = top.text("color_key", None)
    if written is None:
        return None
    if not (match := re.fullmatch(r"#?([0-9a-fA-F]{6})", written.strip())):
        top.report(top.place("color_key"), "type", '`color_key` must be a colour, as in "#ff00ff"')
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
            table.report(table.place(key), "range", message)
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


def with_image(animations: Mapping[str, Animation], image: Path, place: Place) -> dict[str, Animation]:
    """The same frames, cut from another picture."""
    first, *others = {frame.picture.path for each in animations.values() for frame in each.frames}
    if others or first.suffix.lower() in ASEPRITE_SUFFIXES:
        message = "`image` needs a `source` that is cut from one picture: a grid sheet or a JSON export"
        raise refusal(place, "file", message)
    ours, theirs = image_size(image, place), image_size(first, place)
    if ours != theirs:
        sizes = f"{image.name} is {ours[0]} x {ours[1]}, and {first.name} is {theirs[0]} x {theirs[1]}"
        raise refusal(place, "range", f"{sizes}; a picture must be as large as the one that it replaces")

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
            table.report(table.place(key), "range", message)
    return boxes
