"""A canvas as the bytes of a PNG file."""

from __future__ import annotations

import io

import pygame


def png_bytes(canvas: pygame.Surface) -> bytes:
    encoded = io.BytesIO()
    pygame.image.save(canvas, encoded, "png")
    return encoded.getvalue()
