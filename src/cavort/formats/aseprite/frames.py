"""The timeline of an Aseprite file."""

from __future__ import annotations

from pathlib import Path

from cavort.assets.sprite_sheet import Picture
from cavort.base.diagnostics import Span
from cavort.formats.animation_frames import SourceFrame, Timeline
from cavort.formats.aseprite.binary import read_document


def read_aseprite(path: Path) -> Timeline:
    document = read_document(path)
    canvas = (document.width, document.height)
    stills = [
        SourceFrame(Picture(path, (0, 0, *canvas), frame=number), milliseconds, canvas)
        for number, milliseconds in enumerate(document.milliseconds)
    ]
    return Timeline(Span(str(path)), stills, document.tags, document.slices)
