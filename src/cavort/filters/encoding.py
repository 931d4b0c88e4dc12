"""Encodes the image files of `cavort filter`."""

from __future__ import annotations

import io
from pathlib import Path

from PIL import Image

from cavort.assets.level import Color
from cavort.base.diagnostics import Span, load_error

_WITH_ALPHA = {".png": "PNG", ".webp": "WEBP", ".tga": "TGA", ".tif": "TIFF", ".tiff": "TIFF"}
SAVED_AS = {**_WITH_ALPHA, ".bmp": "BMP", ".gif": "GIF", ".jpg": "JPEG", ".jpeg": "JPEG", ".pcx": "PCX"}
_OPTIONS: dict[str, dict[str, object]] = {"WEBP": {"lossless": True, "exact": True}, "JPEG": {"quality": 95}}


def encode_image(image: Image.Image, path: Path, background: Color | None) -> bytes:
    """In the format that the path's suffix names."""
    span, suffix = Span(str(path)), path.suffix.lower()
    if background:
        image = Image.alpha_composite(Image.new("RGBA", image.size, background), image)
    if suffix not in _WITH_ALPHA:
        if any(image.getchannel("A").histogram()[:255]):
            message = f"{suffix} would lose the image's alpha; write a .png, or add a solid `--background`"
            raise load_error(span, "image", message)
        image = image.convert("RGB")
    encoded, kind = io.BytesIO(), SAVED_AS[suffix]
    try:
        image.save(encoded, kind, **_OPTIONS.get(kind, {}))
    except (OSError, ValueError) as error:
        raise load_error(span, "file", f"the image cannot be written: {error}") from None
    return encoded.getvalue()
