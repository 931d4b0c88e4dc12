"""Which of the document's frames each entry of an export is.

Tags and slices count the document's frames, whatever was exported, and the export does not record its
options. So this lists the entries that the editor would write under each choice of options, and keeps the
choices that fit the names. An export that fits none, or several that disagree, is refused.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from cavort.base.diagnostics import LoadError, Span, load_error
from cavort.formats.animation_frames import MAX_FRAMES, Tag
from cavort.formats.aseprite.frame_names import FrameNames, Label

# Frames times layers, with the empty ones.
_MAX_SLOTS = 4 * MAX_FRAMES


class Arrangement(NamedTuple):
    """A timeline. `tags` count its own frames."""

    stacks: list[list[int]]  # each frame's entries, from the bottom layer up
    numbers: list[int]  # each frame's number in the document
    tags: list[Tag]
    layers: Sequence[str | None] = ()  # each entry's
    has_gaps: bool = False  # it takes Ignore Empty
    lacking: tuple[Tag, int] | None = None  # a tag, and a frame of it that was not exported


class _Slot(NamedTuple):
    """An entry that the editor writes, unless it is empty."""

    label: Label
    split: int | None  # the tag that it is written for, under Split Tags
    frame: int


@dataclass(frozen=True)
class Listing:
    """What an export says of its entries and of the document."""

    span: Span
    names: Sequence[str]
    tags: Sequence[Tag]
    layers: Sequence[str]  # from the bottom up, without groups
    has_slices: bool
    slices_move: bool
    shifts_tags: bool  # old versions renumber the tags when they leave out empty frames

    def as_written(self) -> Arrangement:
        numbers = list(range(len(self.names)))
        return Arrangement([[each] for each in numbers], numbers, list(self.tags))

    def arranged(self) -> Arrangement:
        if any(tag.first > tag.last or tag.last >= MAX_FRAMES for tag in self.tags) or (
            sum(len(_frames(tag)) for tag in self.tags) > MAX_FRAMES
        ):
            return self.as_written()  # the timeline refuses such tags
        stills = {tag.name for tag in self.tags if tag.first == tag.last}
        names = FrameNames(self.names, {tag.name for tag in self.tags}, stills, set(self.layers))
        for fields in (2, 1, 0):
            readings = list(names.readings(fields))
            if fits := [each for labels in readings for each in self._fits(labels, names, trusted=True)]:
                return self._chosen(fits, names)
            if any(len({each[:2] for each in labels}) > 1 for labels in readings):
                raise self._unknown()  # several tags or layers are not named by chance
        self._refuse_unlisted(names)
        if fits := list(self._fits(names.last_numbers(), names, trusted=False)):
            return self._chosen(fits, names)
        raise self._unknown()

    def _fits(
        self, labels: list[Label], names: FrameNames, trusted: bool
    ) -> Iterator[tuple[int, Arrangement]]:
        """Each with the number that counting starts from. Only `trusted` names can show what was left out."""
        tagged, layered, counted = (field is not None for field in labels[0])
        end = max((tag.last + 1 for tag in self.tags), default=0)
        may_be_layers = len(self.layers) > 1 and len(labels) % len(self.layers) == 0
        if not (counted or tagged or layered or end == len(labels)) and (end or may_be_layers):
            return  # nothing shows what the entries after the last tag are
        numbers = [each.number or 0 for each in labels]
        lowest = min(numbers)
        layers = self.layers if layered else [None]
        # `{frame}` counts from 0 and `{frame1}` from 1. Other starts are rare, and look like empty frames.
        for base in (lowest,) if lowest > end > 0 else range(min(lowest, 1) + 1):
            frames = [number - base for number in numbers]
            renumbered = self.shifts_tags and counted and not layered and end <= len(labels)
            if renumbered and all(a < b for a, b in pairwise(frames)):
                yield base, self.as_written()._replace(numbers=frames)
                continue
            skips = trusted and counted and not self.shifts_tags and len(set(layers)) == len(layers)
            length = max(end, max(frames) + 1) if skips else len(labels) // len(layers)
            if max(length, sum(len(_frames(tag)) for tag in self.tags)) * len(layers) > _MAX_SLOTS:
                continue
            wanted = [each._replace(number=each.number - base) if each.number else each for each in labels]
            layouts = [(each, skips and (tagged or whole)) for each, whole in self._unsplit(length, layers)]
            # Unnamed tags that fill the export may be those of several documents, with their slices.
            if tagged or (names.differ_in("tag") if names.are_default else trusted or not self.has_slices):
                layouts.append((self._split(layers), skips and tagged))
                if tagged and len({each.tag for each in labels}) == 1:
                    layouts.append((self._split(layers, labels[0].tag), skips))
            for slots, may_skip in layouts:
                if taken := self._taken(wanted, slots, may_skip):
                    yield base, self._arrangement(taken, layers, len(taken) < len(slots))

    def _unsplit(self, length: int, layers: Sequence[str | None]) -> Iterator[tuple[list[_Slot], bool]]:
        """With `{tag}` or `{outertag}`, and with `{frame}` (then True) or `{tagframe}`."""
        by_length = sorted(self.tags, key=lambda tag: tag.last - tag.first)
        inner = {frame: tag for tag in reversed(by_length) for frame in _frames(tag)}
        by_length = sorted(self.tags, key=lambda tag: tag.first - tag.last)
        outer = {frame: tag for tag in reversed(by_length) for frame in _frames(tag)}
        for named in (inner, outer) if inner != outer else (inner,):
            for starts in ({}, inner) if inner else ({},):
                slots = []
                for layer in layers:
                    for frame in range(length):
                        number = frame - starts[frame].first if frame in starts else frame
                        tag = named[frame].name if frame in named else ""
                        slots.append(_Slot(Label(tag, layer, number), None, frame))
                yield slots, not starts

    def _split(self, layers: Sequence[str | None], only: str | None = None) -> list[_Slot]:
        """All tags one after another, or the first of one name."""
        tags = [(index, tag) for index, tag in enumerate(self.tags) if only in (None, tag.name)]
        return [
            _Slot(Label(tag.name, layer, frame - tag.first), index, frame)
            for index, tag in (tags if only is None else tags[:1])
            for layer in layers
            for frame in _frames(tag)
        ]

    def _taken(self, labels: list[Label], slots: list[_Slot], may_skip: bool) -> list[_Slot] | None:
        """Each entry's slot, if they come in the slots' order."""
        if len(labels) > len(slots) or not (may_skip or len(labels) == len(slots)):
            return None
        tagged, layered, counted = (field is not None for field in labels[0])
        seen = [Label(t if tagged else None, layer, n if counted else None) for (t, layer, n), _, _ in slots]
        order = list(range(len(labels)))
        if len(set(labels)) == len(labels) and (tagged or layered or list(self.names) == sorted(self.names)):
            # Formatters and other tools reorder the keys of a hash.
            places = {label: place for place, label in reversed(list(enumerate(seen)))}
            order.sort(key=lambda entry: places.get(labels[entry], 0))
        coming, taken = zip(seen, slots, strict=True), {}
        for entry in order:
            if (found := next((slot for label, slot in coming if label == labels[entry]), None)) is None:
                return None
            taken[entry] = found
        return [taken[entry] for entry in range(len(labels))]

    def _arrangement(self, taken: list[_Slot], layers: Sequence[str | None], has_gaps: bool) -> Arrangement:
        heights = {layer: height for height, layer in enumerate(layers)}
        stacks: dict[tuple[int | None, int], list[int]] = {}
        for entry in sorted(range(len(taken)), key=lambda entry: heights[taken[entry].label.layer]):
            stacks.setdefault((taken[entry].split, taken[entry].frame), []).append(entry)
        places = {key: place for place, key in enumerate(sorted(stacks))}
        only, *others = {each.split for each in taken}
        alone = None if only is None or others else self.tags[only]  # it comes with the tags inside it
        tags, lacking = [], None
        for index, tag in enumerate(self.tags):
            if alone and not alone.first <= tag.first <= tag.last <= alone.last:
                continue
            split = index if others else only
            if missing := [frame for frame in _frames(tag) if (split, frame) not in places]:
                lacking = lacking or (tag, missing[0])
            else:
                tags.append(replace(tag, first=places[split, tag.first], last=places[split, tag.last]))
        named = [each.label.layer for each in taken]
        numbers = [frame for _, frame in places]
        return Arrangement([stacks[key] for key in places], numbers, tags, named, has_gaps, lacking)

    def _chosen(self, fits: list[tuple[int, Arrangement]], names: FrameNames) -> Arrangement:
        candidates = [each for base, each in fits if not base]
        others = [each for base, each in fits if base]
        # Names that start from 1 come from `{frame1}`, or else the first frame was empty.
        if not candidates:
            candidates = others
        elif all(each.lacking for each in candidates):
            candidates += [each for each in others if not (each.has_gaps or names.are_default)]
        else:
            candidates += [each for each in others if not (each.has_gaps and names.are_default)]
        whole = [each for each in candidates if not each.lacking]
        if not whole:
            assert candidates[0].lacking
            tag, frame = candidates[0].lacking
            message = f"the export lacks frame {frame + 1}, which is part of the tag `{tag.name}`"
            advice = "export all frames, without Ignore Empty"
            if any(base for base, _ in fits):
                advice += ", and with {frame} in the Item Filename, not {frame1}"
            raise load_error(tag.span, "missing", f"{message}; {advice}")
        if any(self._outcome(each) != self._outcome(whole[0]) for each in whole[1:]):
            raise self._unknown()
        return whole[0]

    def _outcome(self, found: Arrangement) -> object:
        frames = list(zip(found.stacks, found.numbers, strict=True)) if self.slices_move else found.stacks
        return [(tag.name, frames[tag.first : tag.last + 1]) for tag in found.tags] or frames

    def _refuse_unlisted(self, names: FrameNames) -> None:
        if names.differ_in("layer") and not self.layers:
            message = "the export has Split Layers, but no list of layers to say how they blend"
            advice = "export without Split Layers, or with Layers switched on under Meta (--list-layers)"
        elif names.differ_in("tag") and not self.tags:
            message = "the export has Split Tags, but no list of tags"
            advice = "export with Tags switched on under Meta (--list-tags)"
        elif names.differ_in("title") and (self.tags or self.has_slices or names.differ_in("frame")):
            message, advice = "the export holds several documents", "export each on its own"
        elif names.differ_in("layer"):
            raise self._unknown()
        else:
            return
        raise load_error(self.span, "unsupported", f"{message}; {advice}")

    def _unknown(self) -> LoadError:
        message = "the frames' names do not tell which frames of the document they are"
        advice = "export all frames with the default Item Filename"
        options = "Split Layers, Split Tags or Ignore Empty"
        return load_error(self.span, "unsupported", f"{message}; {advice}, and without {options}")


def _frames(tag: Tag) -> range:
    return range(tag.first, tag.last + 1)
