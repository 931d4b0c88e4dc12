"""A small writer of Aseprite files. Each function gives one chunk."""

import struct
import zlib

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def pack(layout, *values):
    return struct.pack(f"<{layout}", *values)


def flat(pixels):
    return bytes(level for pixel in pixels for level in pixel)


def text(name):
    return pack("H", len(name.encode())) + name.encode()


def chunk(kind, body):
    return pack("IH", len(body) + 6, kind) + body


def layer(flags=1, kind=0, level=0, blend=0, opacity=255):
    return chunk(0x2004, pack("3H4xHB3x", flags, kind, level, blend, opacity) + text("ink") + bytes(4))


def any_cel(kind, body, on=0, x=0, y=0, opacity=255, z=0):
    return chunk(0x2005, pack("HhhBHh5x", on, x, y, opacity, kind, z) + body)


def cel(*pixels, raw=False, **where):
    data = flat(pixels) if raw else zlib.compress(flat(pixels))
    return any_cel(0 if raw else 2, pack("HH", len(pixels), 1) + data, **where)


def link(frame, **where):
    return any_cel(1, pack("H", frame), **where)


def tileset(*pixels, side=2, flags=6):
    data = zlib.compress(flat(pixels))
    head = pack("3IHH16x", 0, flags, len(pixels) // side**2, side, side) + text("tiles")
    return chunk(0x2023, head + pack("I", len(data)) + data)


def tiles(*cells):
    head = pack("3H4I10x", len(cells), 1, 32, FLIP_DIAGONAL - 1, FLIP_X, FLIP_Y, FLIP_DIAGONAL)
    return any_cel(3, head + zlib.compress(pack(f"{len(cells)}I", *cells)))


def palette(*colors, first=0):
    entries = b"".join(pack("H4B", 1, *color) + text("named") for color in colors)
    return chunk(0x2019, pack("3I8x", first + len(colors), first, first + len(colors) - 1) + entries)


def old_palette(*colors, kind=4, skip=0):
    return chunk(kind, pack("HBB", 1, skip, len(colors)) + flat(color[:3] for color in colors))


def tags(*each):
    """Each is a name, first and last frame, direction and repeat count."""
    body = b"".join(pack("HHBH10x", *numbers) + text(name) for name, *numbers in each)
    return chunk(0x2018, pack("H8x", len(each)) + body)


def slice_of(name, *keys, nine=False):
    """Each key is a frame, a box and perhaps a pivot."""
    body = b"".join(
        pack("5i", *key[:5]) + bytes(16 * nine) + pack(f"{len(key) - 5}i", *key[5:]) for key in keys
    )
    return chunk(0x2022, pack("II4x", len(keys), nine + 2 * (len(keys[0]) > 5)) + text(name) + body)


def aseprite(*frames, size=(1, 1), bits=32, flags=1, transparent=0, milliseconds=100):
    body = b""
    for chunks in frames:
        data = b"".join(chunks)
        body += pack("IHHH2xI", len(data) + 16, 0xF1FA, len(chunks), milliseconds, len(chunks)) + data
    return (
        pack("I5HIH8xB99x", len(body) + 128, 0xA5E0, len(frames), *size, bits, flags, 100, transparent) + body
    )
