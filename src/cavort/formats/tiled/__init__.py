"""Maps saved by the Tiled editor, in XML or JSON, with their tilesets and templates."""

from cavort.formats.tiled.maps import read_tiled
from cavort.formats.tiled.worlds import read_world

__all__ = ["read_tiled", "read_world"]
