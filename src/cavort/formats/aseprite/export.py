"""Aseprite's JSON export, which describes the frames in a picture beside it."""

from __future__ import annotations

import json
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Any

from cavort.assets.file_types import ASEPRITE_SUFFIXES, IMAGE_LIMITS, is_image_too_large
from cavort.assets.sprite_sheet import Box, LayeredPicture, Picture
from cavort.base.diagnostics import LoadError, Span, load_error
from cavort.base.files import read_text
from cavort.formats.animation_frames import (
    DEFAULT_MILLISECONDS,
    DIRECTIONS,
    MAX_FRAMES,
    Point,
    Slice,
    SliceKey,
    SourceFrame,
    Tag,
    Timeline,
)
from cavort.formats.aseprite.frame_order import Arrangement, Listing
from cavort.formats.documents import JsonDocument, find_file, image_size
from cavort.formats.records import Record, Source

# 65,536 frames as the editor writes them take about 20 MB.
MAX_FILE_BYTES = 32 * 1024 * 1024
_LARGEST = 2**31 - 1
# In the order of their numbers.
_BLEND_MODES = (
    *("normal", "multiply", "screen", "overlay", "darken", "lighten", "color_dodge", "color_burn"),
    *("hard_light", "soft_light", "difference", "exclusion"),
    *("hsl_hue", "hsl_saturation", "hsl_color", "hsl_luminosity", "addition", "subtract", "divide"),
)
_EDITOR = re.compile("aseprite|libresprite", re.I)
# 1.1.8 to 1.2.34, and 1.3 up to beta 14.
_SHIFTS_TAGS = re.compile(
    r"1\.(1\.([89]|1[0-9])|2(\.([12]?[0-9]|3[0-4])|(?!\.))|3-beta([1-9]|1[0-4]))(?![0-9])"
)


def read_export(path: Path) -> Timeline:
    document = JsonDocument(path, read_text(path, MAX_FILE_BYTES))
    if not isinstance(document.value, dict) or "frames" not in document.value:
        raise load_error(Span(str(path)), "file", "this is not an Aseprite export: it has no `frames`")
    top = _ExportRecord(document.value, Source(path, document.span_of))
    meta = top.child("meta") if "meta" in top else _ExportRecord({}, top.source)
    names, frames = _frames(top, document.text)
    image = _image(path, meta)
    size = image_size(image, meta.span)
    stills = [_still(frame, image, size) for frame in frames]
    tags = [_tag(each) for each in meta.children("frameTags")]
    slices = [_slice(each) for each in meta.children("slices")]
    moving = any(key.frame for each in slices for key in each.keys)
    span, layers = Span(str(path)), _layers(meta)
    listing = Listing(
        span, names, tags, [each.text("name") for each in layers], bool(slices), moving, _shifts_tags(meta)
    )
    # Other packers write this format too, but their tags count the entries.
    is_editors = _EDITOR.search(str(meta.data.get("app"))) or names[0].lower().endswith(ASEPRITE_SUFFIXES)
    found = listing.arranged() if is_editors and any(names) else listing.as_written()
    return Timeline(span, _flattened(found, stills, layers), found.tags, slices, found.numbers)


def _flattened(
    found: Arrangement, stills: list[SourceFrame], layers: list[_ExportRecord]
) -> list[SourceFrame]:
    """Puts together what Split Layers took apart."""
    if all(len(stack) == 1 for stack in found.stacks):
        return [stills[entry] for [entry] in found.stacks]
    modes: dict[str | None, int] = {}
    for layer in layers:
        if modes.setdefault(layer.text("name"), mode := _blend_mode(layer)) != mode:
            message = "layers of one name blend in different ways; rename one, or export without Split Layers"
            raise layer.refusal(message, "duplicate")
    stacks = ([(stills[each], modes[found.layers[each]]) for each in stack] for stack in found.stacks)
    return [_layered(stack, layers[0].span) for stack in stacks]


def _blend_mode(layer: _ExportRecord) -> int:
    mode = layer.text("blendMode", "normal")
    if mode not in _BLEND_MODES:
        message = f"the blend mode `{mode}` is not known"
    elif any(cel.integer("zIndex", default=0) for cel in layer.children("cels")):
        message = "a cel of this layer has a z-index, which counts layers that may not be listed"
    else:
        return _BLEND_MODES.index(mode)
    raise layer.refusal(f"{message}; export without Split Layers", "unsupported")


def _layered(stack: list[tuple[SourceFrame, int]], span: Span) -> SourceFrame:
    left, top = (min(still.corner[axis] for still, _ in stack) for axis in (0, 1))
    layers = tuple((s.picture.area, (s.corner[0] - left, s.corner[1] - top), mode) for s, mode in stack)
    width, height = (max(corner[axis] + area[2 + axis] for area, corner, _ in layers) for axis in (0, 1))
    if is_image_too_large(width, height):
        raise load_error(span, "limit", f"a frame's layers cover {width:,} x {height:,}; {IMAGE_LIMITS}")
    bottom = stack[0][0]
    picture = LayeredPicture(bottom.picture.path, (0, 0, width, height), layers=layers)
    return replace(bottom, picture=picture, corner=(left, top))


class _ExportRecord(Record):
    editor = "Aseprite"
    wrong_code, missing_code = "type", "missing"

    def _as_number(self, key: str, value: Any) -> float:
        if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,10}", value):
            return int(value)  # the editor quotes `repeat`
        raise self.wrong(key, "a whole number")

    def integer(self, key: str, low: int = -_LARGEST, default: int | None = None) -> int:
        return self.whole(key, default, low, _LARGEST)

    def corner(self, low: int = -_LARGEST) -> Point:
        return self.integer("x", low), self.integer("y", low)

    def size(self) -> Point:
        return self.integer("w", 0), self.integer("h", 0)

    def box(self, low: int = -_LARGEST) -> Box:
        return (*self.corner(low), *self.size())


def _frames(top: _ExportRecord, text: str) -> tuple[list[str], list[_ExportRecord]]:
    """Their names, and what is said of each."""
    if isinstance(top.data["frames"], dict):
        named = top.child("frames")
        names = _in_order(list(named.data))
        frames = [named.child(name, required=True) for name in names]
        _refuse_grid(frames)
        _refuse_repeated_names(named, text)
    else:
        frames = top.children("frames")
        names = [str(each.data.get("filename") or "") for each in frames]
        _refuse_grid(frames)
    if not 0 < len(frames) <= MAX_FRAMES:
        message = f"the export has {len(frames):,} frames; a sprite has 1 to {MAX_FRAMES:,}"
        raise load_error(top.span, "limit" if frames else "missing", message)
    return names, frames


def _refuse_grid(frames: list[_ExportRecord]) -> None:
    """A cell has the grid's size as its canvas, and its place in the document as its corner."""
    for frame in frames:
        if "spriteSourceSize" in frame and "sourceSize" in frame:
            (x, y, *size), canvas = frame.child("spriteSourceSize").box(), frame.child("sourceSize").size()
            if tuple(size) == canvas and min(canvas) > 0 and (x >= canvas[0] or y >= canvas[1]):
                message = "this is a cell of the grid, not a frame; export without Split Grid"
                raise load_error(
                    frame.span, "unsupported", f"{message}, or cut the picture with a grid sheet"
                )


def _layers(meta: _ExportRecord) -> list[_ExportRecord]:
    """Those that hold pictures. The editor gives a group no opacity."""
    listed = [each for each in meta.children("layers") if "name" in each]
    return [each for each in listed if "opacity" in each] or listed


def _shifts_tags(meta: _ExportRecord) -> bool:
    is_fork = "libresprite" in str(meta.data.get("app")).lower()
    return not is_fork and bool(_SHIFTS_TAGS.match(str(meta.data.get("version"))))


def _refuse_repeated_names(frames: _ExportRecord, text: str) -> None:
    # A dict keeps only the last frame of a name.
    pairs = dict(json.loads(text, object_pairs_hook=list))["frames"]
    for name, count in Counter(name for name, _ in pairs).items():
        if count > 1:
            message = f"{count} frames are named `{name}`; export with the default Item Filename"
            raise frames.refusal(f"{message}, and without Split Layers or Split Tags", "duplicate")


def _in_order(names: list[str]) -> list[str]:
    """As written, unless they differ only in a number: formatters sort `hero 10` before `hero 2`."""
    parts = {name: re.split(r"([0-9]{1,9})([^0-9]*)$", name[-300:]) for name in names}
    if all(len(each) > 1 for each in parts.values()) and len({(p[0], p[2]) for p in parts.values()}) == 1:
        return sorted(names, key=lambda name: int(parts[name][1]))
    return names


def _image(path: Path, meta: _ExportRecord) -> Path:
    if written := meta.text("image", ""):
        # Old versions write the whole path on the artist's computer.
        names = [written, PureWindowsPath(written).name]
    else:
        inner = Path(path.stem)
        names = [f"{path.stem}.png", *[f"{inner.stem}.png"] * (inner.suffix.lower() in ASEPRITE_SUFFIXES)]
    for name in names[:-1]:
        try:
            return find_file(path.parent, name, meta.span)
        except LoadError:
            continue
    return find_file(path.parent, names[-1], meta.span)


def _still(frame: _ExportRecord, image: Path, size: Point) -> SourceFrame:
    if frame.data.get("rotated") not in (None, False):
        raise frame.refusal("this frame is rotated; pack the sheet without rotation", "unsupported")
    x, y, width, height = area = frame.child("frame", required=True).box(low=0)
    if x + width > size[0] or y + height > size[1]:
        message = f"`{image.name}` is {size[0]} x {size[1]}, so it has no {width} x {height} frame"
        raise frame.refusal(f"{message} at ({x}, {y}); export both files again", "range")
    canvas = frame.child("sourceSize").size() if "sourceSize" in frame else (width, height)
    left = top = 0
    if "spriteSourceSize" in frame:
        left, top, inner_width, inner_height = frame.child("spriteSourceSize").box()
        # The editor counts inner padding as part of the frame, and Extrude repeats the edges into it.
        if width - inner_width == height - inner_height > 0:
            padding = (width - inner_width) // 2
            area = x + padding, y + padding, inner_width, inner_height
    return SourceFrame(
        Picture(image, area), frame.integer("duration", 0, DEFAULT_MILLISECONDS), canvas, (left, top)
    )


def _tag(tag: _ExportRecord) -> Tag:
    direction = tag.choice("direction", DIRECTIONS, "forward")
    first, last, repeat = tag.integer("from", 0), tag.integer("to", 0), tag.integer("repeat", 0, 0)
    return Tag(tag.text("name"), first, last, direction, repeat, tag.span)


def _slice(found: _ExportRecord) -> Slice:
    keys = []
    for key in found.children("keys"):
        pivot = key.child("pivot").corner() if "pivot" in key else None
        keys.append(SliceKey(key.integer("frame", 0), key.child("bounds", required=True).box(), pivot))
    return Slice(found.text("name"), tuple(keys))
