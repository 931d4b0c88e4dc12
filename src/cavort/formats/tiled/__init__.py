"""Maps saved by the Tiled editor, in XML or JSON, with their tilesets and templates."""

from cavort.formats.tiled.maps import read_tiled

__all__ = ["read_tiled"]
