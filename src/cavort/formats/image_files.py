"""Decodes image files and Aseprite's files into RGBA."""

from __future__ import annotations

import warnings
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image, ImageChops, UnidentifiedImageError

from cavort.assets.file_types import ASEPRITE_SUFFIXES, IMAGE_FORMATS, IMAGE_LIMITS, is_image_too_large
from cavort.base.diagnostics import Span, load_error

if TYPE_CHECKING:
    from cavort.formats.aseprite.document import Document

ColorKey = tuple[int, int, int] | None


class ImageReader:
    """Keeps the Aseprite files that it has parsed, since each has many frames."""

    def __init__(self) -> None:
        self._documents: dict[Path, Document] = {}

    def read(self, path: Path, frame: int = 0, color_key: ColorKey = None) -> Image.Image:
        """Only an Aseprite file has frames after the first. Pixels of the colour key are transparent."""
        layered = path.suffix.lower() in ASEPRITE_SUFFIXES
        return _keyed(self._flatten(path, frame) if layered else _decode(path), color_key)

    def _flatten(self, path: Path, frame: int) -> Image.Image:
        # Imported here, so that games without such files start no slower.
        from cavort.formats.aseprite.binary import read_document
        from cavort.formats.aseprite.pixels import draw_frame

        if path not in self._documents:
            self._documents[path] = read_document(path)
        document = self._documents[path]
        if not 0 <= frame < len(document.cels):
            message = f"the file has {len(document.cels)} frames, so it has no frame {frame + 1}"
            raise load_error(Span(str(path)), "image", message)
        return Image.fromarray(draw_frame(document, frame))


def first_frame(path: Path) -> tuple[Image.Image, int]:
    """All of a file's first frame, and how many frames the file has."""
    reader = ImageReader()
    image, frames = reader.read(path), 1
    if document := reader._documents.get(path):
        return image, len(document.cels)
    # Counting reads the later frames, which may be damaged without harm to the first.
    with suppress(Exception), Image.open(path, formats=IMAGE_FORMATS) as file:
        frames = getattr(file, "n_frames", 1)
    return image, frames


def _decode(path: Path) -> Image.Image:
    span = Span(str(path))
    image = None
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=IMAGE_FORMATS) as file:
            if not is_image_too_large(*file.size):
                image = _rgba(file)
    except Image.DecompressionBombError:
        pass
    except UnidentifiedImageError:
        message = f"the image cannot be read: it is damaged, or none of {', '.join(IMAGE_FORMATS)}"
        raise load_error(span, "image", message) from None
    except Exception as error:  # Pillow's decoders raise errors of many types
        cause = getattr(error, "strerror", None) or error
        raise load_error(span, "image", f"the image cannot be read: {cause}") from None
    if image is None:
        raise load_error(span, "limit", f"the image is too large; {IMAGE_LIMITS}")
    return image


def _keyed(image: Image.Image, color_key: ColorKey) -> Image.Image:
    if color_key is not None:
        red, green, blue, _ = ImageChops.difference(image, Image.new("RGBA", image.size, color_key)).split()
        differs = ImageChops.lighter(ImageChops.lighter(red, green), blue).point([0] + [255] * 255)
        image.putalpha(ImageChops.darker(image.getchannel("A"), differs))
    return image


def _rgba(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit grey to white instead of scaling it.
        image = image.convert("I").point(lambda level: level / 257).convert("L")
    return image.convert("RGBA")
