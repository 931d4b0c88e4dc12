"""An editor's timeline, with its milliseconds, tags and slices, and the sheet that it makes."""

from __future__ import annotations

import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from cavort.assets.sprite_sheet import Animation, Box, Frame, Picture, Sheet
from cavort.base.diagnostics import Span, load_error

Point = tuple[int, int]

DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")
UNNAMED = "idle"
DEFAULT_MILLISECONDS = 100
# Of all a sprite's animations, with repeats written out: 18 minutes at 60 a second.
MAX_FRAMES = 65_536
# Frames times slices: 16 slices on each of 16,384 frames.
MAX_BOXES = 262_144

_ORIGIN_NAMES = ("origin", "pivot")


@dataclass(frozen=True, slots=True)
class SourceFrame:
    """One frame. A trimmed picture lies at `corner` on its canvas."""

    picture: Picture
    milliseconds: int
    canvas: Point
    corner: Point = (0, 0)


@dataclass(frozen=True, slots=True)
class Tag:
    name: str
    first: int
    last: int
    direction: str
    repeat: int  # 0 for ever
    span: Span


@dataclass(frozen=True, slots=True)
class SliceKey:
    """Holds from `frame` until the next key. An empty box hides the slice."""

    frame: int
    box: Box
    pivot: Point | None  # from the box's corner


@dataclass(frozen=True, slots=True)
class Slice:
    name: str
    keys: tuple[SliceKey, ...]


@dataclass(frozen=True, slots=True)
class Timeline:
    span: Span
    stills: Sequence[SourceFrame]
    tags: Sequence[Tag] = ()
    slices: Sequence[Slice] = ()
    numbers: Sequence[int] = ()  # of the stills, as slices count them, if that is not 0, 1, 2 and so on

    def animations(self) -> dict[str, Tag]:
        """The tags by name, where a second `idle` is `idle 2`. Without any, all frames make one loop."""
        named: dict[str, Tag] = {}
        latest = {unicodedata.normalize("NFC", tag.name): 1 for tag in self.tags}  # each name's last number
        count = len(self.stills)
        for tag in self.tags or [Tag(UNNAMED, 0, count - 1, "forward", 0, self.span)]:
            if not 0 <= tag.first <= tag.last < count:
                span = f"frames {tag.first + 1} to {tag.last + 1}"
                raise load_error(tag.span, "range", f"the tag `{tag.name}` covers {span}, of {count}")
            name = own = unicodedata.normalize("NFC", tag.name)
            while name in named or (name != own and name in latest):
                latest[own] += 1
                name = f"{own} {latest[own]}"
            named[name] = tag
        return named

    def sheet(
        self, ticks_per_second: int, origin: Point | None = None, loops: dict[str, bool] | None = None
    ) -> Sheet:
        """`origin` and `loops` replace what the timeline itself says."""
        marks = self._marks(origin)
        animations, room = {}, MAX_FRAMES
        for name, tag in self.animations().items():
            loop = (loops or {}).get(name, not tag.repeat)
            order = _order(tag, loop, room)
            room -= len(order)
            ticks = to_ticks([self.stills[number].milliseconds for number in order], ticks_per_second)
            frames = (Frame(self.stills[n].picture, t, *marks[n]) for n, t in zip(order, ticks, strict=True))
            animations[name] = Animation(tuple(frames), loop)
        return Sheet(animations)

    def _marks(self, origin: Point | None) -> list[tuple[Point, dict[str, tuple[Box, ...]]]]:
        """Each frame's origin on its picture, and its boxes."""
        if len(self.stills) * len(self.slices) > MAX_BOXES:
            found = f"{len(self.slices):,} slices on {len(self.stills):,} frames"
            raise load_error(self.span, "limit", f"{found} pass the limit of {MAX_BOXES:,} boxes")
        changes = [(each.name, sorted(each.keys, key=_frame_of)) for each in self.slices]
        marks = []
        for number, still in zip(self.numbers or range(len(self.stills)), self.stills, strict=True):
            passed = ((name, keys, bisect_right(keys, number, key=_frame_of)) for name, keys in changes)
            present = ((name, keys[count - 1]) for name, keys, count in passed if count)
            shown = [(name, key) for name, key in present if min(key.box[2:]) > 0]
            x, y = origin or _pivot(shown) or (still.canvas[0] // 2, still.canvas[1])
            boxes: dict[str, list[Box]] = {}
            for name, key in shown:
                if name.lower() not in _ORIGIN_NAMES:
                    left, top, width, height = key.box
                    boxes.setdefault(name, []).append((left - x, top - y, width, height))
            point = (x - still.corner[0], y - still.corner[1])
            marks.append((point, {name: tuple(found) for name, found in boxes.items()}))
        return marks


def _frame_of(key: SliceKey) -> int:
    return key.frame


def _pivot(shown: list[tuple[str, SliceKey]]) -> Point | None:
    named = [key for name, key in shown if name.lower() in _ORIGIN_NAMES]
    key = next(iter(named or [key for _, key in shown if key.pivot]), None)
    if key is None:
        return None
    left, top, width, height = key.box
    across, down = key.pivot or (width // 2, height // 2)
    return left + across, top + down


def _order(tag: Tag, loop: bool, room: int) -> list[int]:
    """The frames in the order of showing. A ping-pong shows the frame that it turns on once."""
    run = list(range(tag.first, tag.last + 1))
    if tag.direction.endswith("reverse"):
        run.reverse()
    bounces = tag.direction.startswith("pingpong") and len(run) > 1
    passes = tag.repeat or 1 + bounces
    period = run + run[-2:0:-1] if bounces else run
    length = passes * (len(run) - bounces) + bounces
    if loop and bounces and passes % 2 == 0:
        length -= 1  # the first frame comes round again anyway
    if length > room:
        message = f"with the tag `{tag.name}`, the animations pass the limit of {MAX_FRAMES:,} frames"
        raise load_error(tag.span, "limit", message)
    return [period[step % len(period)] for step in range(length)]


def to_ticks(milliseconds: Sequence[int], ticks_per_second: int) -> list[int]:
    """Each frame ends on the tick nearest its true end, as far as giving every frame a tick allows."""
    ends = [(time * ticks_per_second + 500) // 1000 for time in accumulate(milliseconds)]
    total = max(ends[-1], len(ends))
    ticks, reached = [], 0
    for to_come, end in zip(reversed(range(len(ends))), ends, strict=True):
        ticks.append(max(min(end, total - to_come) - reached, 1))
        reached += ticks[-1]
    return ticks
