"""The timeline of an Aseprite file."""

from __future__ import annotations

from pathlib import Path

from cavort.formats.aseprite.binary import read_document
from cavort.formats.timeline import Still, Timeline
from cavort.machine.findings import Place
from cavort.world.animation import Picture


def read_aseprite(path: Path) -> Timeline:
    document = read_document(path)
    canvas = (document.width, document.height)
    stills = [
        Still(Picture(path, (0, 0, *canvas), frame=number), milliseconds, canvas)
        for number, milliseconds in enumerate(document.milliseconds)
    ]
    return Timeline(Place(str(path)), stills, document.tags, document.slices)
