"""Projects and level files saved by the LDtk editor."""

from cavort.formats.ldtk.projects import read_ldtk

__all__ = ["read_ldtk"]
