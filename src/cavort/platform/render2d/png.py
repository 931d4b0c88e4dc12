"""A canvas as the bytes of a PNG file."""

from __future__ import annotations

from cavort.platform.backend import Surface, graphics


def png_bytes(canvas: Surface) -> bytes:
    return graphics.to_png(canvas)
