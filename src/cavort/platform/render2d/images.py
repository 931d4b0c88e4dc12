"""Pictures as surfaces that are ready to draw."""

from __future__ import annotations

import warnings
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from PIL import Image, ImageChops, UnidentifiedImageError

from cavort.assets.file_types import ASEPRITE_SUFFIXES, IMAGE_FORMATS, MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE
from cavort.assets.sprite_sheet import LayeredPicture, Picture
from cavort.base.diagnostics import Span, load_error
from cavort.mugen.portraits import Likeness

if TYPE_CHECKING:
    from cavort.formats.aseprite.document import Document

ColorKey = tuple[int, int, int] | None


class Images:
    """Decodes each file once. Its surfaces are shared, so copy one before changing it."""

    def __init__(self) -> None:
        self._files: dict[tuple[Path, int, ColorKey], pygame.Surface] = {}
        self._documents: dict[Path, Document] = {}
        self._pictures: dict[Picture, pygame.Surface] = {}
        self._stamps: dict[Path, object] = {}

    def unchanged(self) -> Images:
        """A new one that starts with the files that have not been saved since."""
        kept = Images()
        kept._stamps = {path: stamp for path, stamp in self._stamps.items() if stamp == _stamp(path)}
        kept._files = {key: surface for key, surface in self._files.items() if key[0] in kept._stamps}
        return kept

    def surface(self, picture: Picture) -> pygame.Surface:
        """The picture with per-pixel alpha. Raises `LoadError` if its file is damaged or too small."""
        surface = self._pictures.get(picture)
        if surface is None:
            surface = self._pictures[picture] = self._cut(picture)
        return surface

    def _cut(self, picture: Picture) -> pygame.Surface:
        if isinstance(picture, Likeness):
            return _likeness(picture)
        if isinstance(picture, LayeredPicture):
            return self._blended(picture)
        key = (picture.path, picture.frame, picture.color_key)
        if key not in self._files:
            self._stamps.setdefault(picture.path, _stamp(picture.path))
            layered = picture.path.suffix.lower() in ASEPRITE_SUFFIXES
            image = self._flatten(picture.path, picture.frame) if layered else _decode(picture.path)
            self._files[key] = to_surface(_keyed(image, picture.color_key))
        whole = self._files[key]
        x, y, width, height = picture.area
        if min(picture.area) < 0 or x + width > whole.width or y + height > whole.height:
            raise load_error(
                Span(str(picture.path)),
                "image",
                f"the image is {whole.width} x {whole.height}, "
                f"so it has no {width} x {height} picture at ({x}, {y})",
            )
        return whole.subsurface(picture.area)

    def _blended(self, picture: LayeredPicture) -> pygame.Surface:
        from cavort.formats.aseprite.pixels import draw_layers

        cuts = (self._cut(Picture(picture.path, area, picture.color_key)) for area, _, _ in picture.layers)
        pixels = draw_layers(picture, (pygame.image.tobytes(each, "RGBA") for each in cuts))
        return to_surface(Image.fromarray(pixels))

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


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def _likeness(picture: Likeness) -> pygame.Surface:
    size, pixels = picture.area[2:], picture.sprites.pixels(picture.key)
    if pixels is None:
        return pygame.Surface(size, pygame.SRCALPHA)
    image = Image.fromarray(pixels)
    if pixels.ndim == 2:
        image.putpalette(picture.sprites.colours(picture.key, picture.remaps), "RGBA")
    # Averaging would only blur pixel art that is of nearly the right size.
    way = Image.Resampling.BOX if image.width >= 1.5 * size[0] else Image.Resampling.NEAREST
    return to_surface(image.convert("RGBA").resize(size, way))


def first_frame(path: Path) -> tuple[Image.Image, int]:
    """All of a file's first frame as RGBA, and how many frames the file has."""
    if path.suffix.lower() in ASEPRITE_SUFFIXES:
        images = Images()
        return images._flatten(path, 0), len(images._documents[path].cels)
    image, frames = _decode(path), 1
    # Counting reads the later frames, which may be damaged without harm to the first.
    with suppress(Exception), Image.open(path, formats=IMAGE_FORMATS) as file:
        frames = getattr(file, "n_frames", 1)
    return image, frames


def to_surface(image: Image.Image) -> pygame.Surface:
    """An RGBA image in the layout that `convert_alpha` gives, which itself would need a window."""
    return pygame.image.frombytes(image.tobytes("raw", "BGRA"), image.size, "BGRA")


def _decode(path: Path) -> Image.Image:
    span = Span(str(path))
    image = None
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=IMAGE_FORMATS) as file:
            if max(file.size) <= MAX_IMAGE_SIDE and file.width * file.height <= MAX_IMAGE_PIXELS:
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
        limits = f"{MAX_IMAGE_SIDE:,} pixels a side and {MAX_IMAGE_PIXELS:,} in all"
        raise load_error(span, "limit", f"the image is too large; the limit is {limits}")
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
