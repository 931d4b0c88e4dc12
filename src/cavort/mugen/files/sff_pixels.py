"""Unpacks one sprite of an `.sff`. Imported on first use, so that a match without pictures needs no numpy."""

from __future__ import annotations

import io
import warnings

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from cavort.mugen.files.sff_index import PCX_HEADER, Compression, PixelData

# Rows of palette numbers, or rows of red, green, blue and alpha.
Pixels = NDArray[np.uint8]

MAX_SPRITE_SIDE = 16_384
# 128 MB once it is ready to draw.
MAX_SPRITE_PIXELS = 32 * 2**20
_LENGTH = 4  # packed data starts with its unpacked length, which the size already tells


class DamagedSprite(Exception):
    """The message ends a sentence that starts with the sprite."""


def unpack(file: bytes, stored: PixelData) -> Pixels:
    (width, height), compression, depth, start, end = stored
    if compression == Compression.LOST:
        raise DamagedSprite("is a link to a sprite that is not in the file")
    _check_size(width, height)
    if not (width and height):
        return np.zeros((0, 0), np.uint8)
    data, count = file[start:end], width * height
    match compression:
        case Compression.PCX:
            return _pcx(data, width, height)
        case Compression.RAW if depth in (24, 32):
            rows = _rows(data, width * depth // 8, height).reshape(height, width, -1)
            return rows if depth == 32 else np.dstack([rows, np.full((height, width), 255, np.uint8)])
        case Compression.RAW if depth in (5, 8):
            return _rows(data, width, height)
        case Compression.RLE8:
            return _rle8(data[_LENGTH:], width, height)
        case Compression.RLE5:
            return _rows(_rle5(data[_LENGTH:], count), width, height)
        case Compression.LZ5:
            return _rows(_lz5(data[_LENGTH:], count), width, height)
        case Compression.PNG8 | Compression.PNG24 | Compression.PNG32:
            return _png(data[_LENGTH:], compression == Compression.PNG8, stored.size)
    raise DamagedSprite(f"is of an unknown format ({compression}, with {depth} bits a pixel)")


def _check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SPRITE_SIDE or width * height > MAX_SPRITE_PIXELS:
        limits = f"{MAX_SPRITE_SIDE:,} pixels a side and {MAX_SPRITE_PIXELS:,} in all"
        raise DamagedSprite(f"is {width} x {height}; the limit is {limits}")


def _rows(data: bytes | bytearray, width: int, height: int) -> Pixels:
    # Some editors leave out the end of the last row.
    if not data or len(data) < width * (height - 1):
        raise DamagedSprite("is cut short")
    count = width * height
    return np.frombuffer(data[:count].ljust(count, b"\0"), np.uint8).reshape(height, width)


def _pcx(data: bytes, width: int, height: int) -> Pixels:
    if len(data) <= PCX_HEADER:
        raise DamagedSprite("is cut short")
    packed, bits, planes = data[2], data[3], max(data[65], 1)
    if bits != 8 or planes not in (1, 3, 4):
        raise DamagedSprite("is not a PCX picture of 256 colours")
    stride = max(int.from_bytes(data[66:68], "little"), width)
    if stride * planes * height > 4 * MAX_SPRITE_PIXELS:
        raise DamagedSprite("has rows that are far longer than it is wide")
    rows = (_pcx_runs if packed else _rows)(data[PCX_HEADER:], stride * planes, height)
    if planes == 1:
        return np.ascontiguousarray(rows[:, :width])
    colours = np.full((height, width, 4), 255, np.uint8)
    colours[..., :planes] = rows.reshape(height, planes, stride)[..., :width].transpose(0, 2, 1)
    return colours


def _pcx_runs(data: bytes, width: int, height: int, blank: bytes = b"\0") -> Pixels:
    """By Pillow's decoder. `Image.open` would refuse a small sprite that has no palette of its own."""
    # Decoded as one long row, since some editors let a run cross the end of a row.
    image = Image.new("L", (width * height, 1))
    try:
        image.frombytes(data and data + blank * width, "pcx", "L", width * height)
    except ValueError as error:
        # Its other complaint is of a run that goes past the last pixel, which does no harm.
        if "not enough" in str(error):
            raise DamagedSprite("is cut short") from None
    return np.asarray(image).reshape(height, width)


_TOP_BIT_FLIPPED = bytes(code ^ 0x80 for code in range(256))


def _rle8(data: bytes, width: int, height: int) -> Pixels:
    """It is PCX's encoding with the top bit of every byte flipped."""
    return _pcx_runs(data.translate(_TOP_BIT_FLIPPED), width, height, b"\x80") ^ np.uint8(0x80)


_SHORT_RUNS = [bytes([code & 0x1F]) * (code >> 5) for code in range(256)]
_RLE5_RUNS = [bytes([code & 0x1F]) * ((code >> 5) + 1) for code in range(256)]


def _rle5(data: bytes, count: int) -> bytearray:
    """Each packet is one long run of any colour, and then short runs of the first 32."""
    out, at = bytearray(), 0
    while len(out) < count and at + 1 < len(data):
        length, coloured, short = data[at] + 1, data[at + 1] >> 7, data[at + 1] & 0x7F
        out += (data[at + 2 : at + 3] if coloured else b"\0") * length
        at += 2 + coloured + short
        out += b"".join([_RLE5_RUNS[code] for code in data[at - short : at]])
    return out


_FLAGS = [tuple(bool(flags >> bit & 1) for bit in range(8)) for flags in range(256)]


def _lz5(data: bytes, count: int) -> bytearray:
    """A byte of flags tells for each of eight packets whether it is a run, or a copy of earlier pixels."""
    out, take = bytearray(), iter(data).__next__
    spare = spared = 0
    try:
        while len(out) < count:
            for copies in _FLAGS[take()]:
                code = take()
                if not copies:
                    out += _SHORT_RUNS[code] or bytes([code]) * (take() + 8)
                    continue
                if length := code & 0x3F:
                    # Every fourth short copy has its distance in the top bits of all four.
                    spare, spared, length = spare << 2 | code >> 6, spared + 1, length + 1
                    if spared == 4:
                        back, spare, spared = spare + 1, 0, 0
                    else:
                        back = take() + 1
                else:
                    back, length = (code << 2 | take()) + 1, take() + 3
                if back > len(out):
                    if len(out) >= count:
                        break
                    raise DamagedSprite("copies pixels from before its start")
                if length < back:
                    out += out[-back : length - back]
                else:
                    out += (out[-back:] * (length // back + 1))[:length]
    except StopIteration:
        pass
    return out


def _png(data: bytes, indexed: bool, size: tuple[int, int]) -> Pixels:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            # The file's limits were checked against the size in its table.
            if image.size != size:
                raise DamagedSprite("is not of the size that the file's table says")
            # The colours of an indexed one are in the file's palettes, not in the PNG.
            return np.asarray(image if indexed and image.mode in ("P", "L") else image.convert("RGBA"))
    except DamagedSprite:
        raise
    except Exception:  # Pillow's decoders raise errors of many types
        raise DamagedSprite("is a damaged PNG picture") from None
