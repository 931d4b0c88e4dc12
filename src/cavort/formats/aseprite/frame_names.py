"""Working back from the names of an export's frames to the filename format that made them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

# `{title} ({layer}) #{tag} {frame}.{extension}`, less the parts that an export has no use for.
_DEFAULT = re.compile(
    r"(?P<title>.*?)(?P<layer> \(.*\))?(?P<tag> #.*?)?(?P<frame> (?:0|[1-9][0-9]*))?\.(?:ase|aseprite|)", re.I
)
_NUMBER = re.compile(r"[0-9]{1,9}")
# Short tags, such as `a`, are found all over a name by chance.
_MAX_MENTIONS = 8
# No system has longer file names, and the patterns here are slow on endless ones.
_MAX_NAME = 255

_Span = tuple[int, int, str]  # where a field lies in a name, and its pattern


class Label(NamedTuple):
    """What one name says. A field that the format lacks is None; outside all tags, `tag` is empty."""

    tag: str | None = None
    layer: str | None = None
    number: int | None = None


class FrameNames:
    """`stills` are the tags of one frame."""

    def __init__(
        self, names: Sequence[str], tags: Collection[str], stills: Collection[str], layers: Collection[str]
    ) -> None:
        names = [name[-_MAX_NAME:] for name in names]
        self._known = {"tag": tags, "layer": layers}
        self._defaults = [found for name in names if (found := _DEFAULT.fullmatch(name))]
        self.are_default = len(self._defaults) == len(names)
        self._names = [_numbered(each, stills) for each in self._defaults] if self.are_default else names

    def differ_in(self, field: str) -> bool:
        """Whether they have the default format, and several of this field."""
        return self.are_default and len({each[field] for each in self._defaults}) > 1

    def readings(self, fields: int) -> Iterator[list[Label]]:
        """Each way to read all names by one format that has so many of `{tag}` and `{layer}`."""
        # The first frame may lie outside all tags, and then its name is one of the shortest.
        seeds = dict.fromkeys((self._names[0], max(self._names, key=len)))
        for pattern in dict.fromkeys(each for seed in seeds for each in self._patterns(seed, fields)):
            compiled = re.compile(pattern)
            matches = [found for name in self._names if (found := compiled.fullmatch(name))]
            if len(matches) < len(self._names):
                continue
            named = [(each.groupdict().get("tag"), each.groupdict().get("layer")) for each in matches]
            groups = (n for n in range(1, compiled.groups + 1) if n not in compiled.groupindex.values())
            columns = [[int(each[group]) for each in matches] for group in groups]
            # Digits that never change belong to the title, unless all frames are the first of something.
            counters = [each for each in columns if len(set(each)) > 1]
            if not counters and fields and self.are_default:
                counters = columns[-1:]
            elif not counters:
                yield [Label(*each) for each in named]
                counters = [each for each in columns[-1:] if each[0] <= 1 and fields]
            for numbers in counters:
                yield [Label(*each, number) for each, number in zip(named, numbers, strict=True)]

    def last_numbers(self) -> list[Label]:
        """For names that fit no one format. They count as unnumbered unless each has a number."""
        found = [_NUMBER.findall(name) for name in self._names]
        counts = all(found) and len(set(self._names)) > 1
        return [Label(number=int(each[-1]) if counts else None) for each in found]

    def _patterns(self, seed: str, fields: int) -> Iterator[str]:
        for mentions in product(*([None, *self._mentions(seed, field)] for field in self._known)):
            spans = sorted(filter(None, mentions))
            if len(spans) == fields and (fields < 2 or spans[0][1] <= spans[1][0]):
                pattern, done = "", 0
                for start, end, field in spans:
                    pattern, done = pattern + _literal(seed[done:start]) + field, end
                yield pattern + _literal(seed[done:])

    def _mentions(self, seed: str, field: str) -> Iterator[_Span]:
        known = sorted(filter(None, self._known[field]), key=lambda name: (-len(name), name))
        pattern = f"(?P<{field}>{'|'.join(map(re.escape, [*known, '']))})"
        lead = {"tag": " #", "layer": " ("}[field] if self.are_default else ""
        found = (each for name in known if name in seed for each in re.finditer(re.escape(lead + name), seed))
        return ((each.start() + len(lead), each.end(), pattern) for each in islice(found, _MAX_MENTIONS))


def _numbered(name: re.Match[str], stills: Collection[str]) -> str:
    """The default format gives no number to a tag or layer of one frame."""
    stem, dot, extension = name[0].rpartition(".")
    is_still = " #" in stem and stem.rpartition(" #")[2] in stills
    lacks = is_still or (not name["frame"] and (name["tag"] or name["layer"]))
    return f"{stem} 0{dot}{extension}" if lacks else name[0]


def _literal(text: str) -> str:
    return f"({_NUMBER.pattern})(?![0-9])".join(map(re.escape, re.split("[0-9]+", text)))
