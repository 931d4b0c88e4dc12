"""Reading `.aseprite` and `.ase` files. Messages count frames from 1, as the editor does."""

from __future__ import annotations

from array import array
from pathlib import Path

from cavort.assets.file_types import MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE, is_image_too_large
from cavort.base.diagnostics import Span
from cavort.base.files import read_bytes
from cavort.formats.animation_frames import DEFAULT_MILLISECONDS, DIRECTIONS, Slice, SliceKey, Tag
from cavort.formats.aseprite.byte_reader import ByteReader
from cavort.formats.aseprite.document import Cel, Content, Document, Layer, Tileset

# A long animation of many layers is a few megabytes.
MAX_FILE_BYTES = 128 * 1024 * 1024
# For all frames together, for all that is unpacked, and for the layers of one frame: 512 MB as RGBA.
MAX_PIXELS = 2 * MAX_IMAGE_PIXELS
# 250 layers in each of 1,000 frames. Reading takes about a second at this limit.
MAX_RECORDS = 250_000
# Drawing recurses over groups; real files nest about five deep.
MAX_GROUP_DEPTH = 64

_BLEND_MODES = 19
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64
_LAYER_OPACITY, _GROUP_OPACITY = 1, 2
_GROUP, _TILEMAP = 1, 2
_RAW, _LINKED, _COMPRESSED, _TILES = range(4)


def read_document(path: Path) -> Document:
    return _Reader(path).read()


def canvas_size(path: Path) -> tuple[int, int]:
    document = _Reader(path).document
    return document.width, document.height


class _Reader:
    def __init__(self, path: Path) -> None:
        data = read_bytes(path, MAX_FILE_BYTES)
        self._span = Span(str(path))
        self._file = file = ByteReader(path, data, 0, len(data), "the header")
        if data[4:6] != b"\xe0\xa5":
            raise file.refusal("syntax", "this is not an Aseprite file")
        size, self._count, width, height, bits, self._flags, self._speed, clear = file.fields("I2x4HIH8xB99x")
        if size > len(data):
            raise file.refusal("syntax", f"the file is cut short: it has {len(data):,} of {size:,} bytes")
        if bits not in (8, 16, 32):
            raise file.refusal("unsupported", f"a pixel has 8, 16 or 32 bits, not {bits}")
        if not (width and height and self._count):
            raise file.refusal("range", f"the sprite is empty: {self._count} frames of {width} x {height}")
        if is_image_too_large(width, height) or width * height * self._count > MAX_PIXELS:
            limits = f"{MAX_IMAGE_SIDE:,} pixels a side, {MAX_IMAGE_PIXELS:,} a frame, {MAX_PIXELS:,} in all"
            found = f"{self._count:,} frames of {width:,} x {height:,}"
            raise file.refusal("limit", f"the sprite has {found}; the limit is {limits}")
        self.document = Document(width, height, bits // 8, clear)
        self._palette = bytearray(1024)
        self._has_new_palette = False
        self._tilesets: dict[int, Tileset] = {}
        self._groups: list[int] = []  # those around the next layer
        self._pixels = self._records = 0

    def read(self) -> Document:
        for number in range(1, self._count + 1):
            self._frame(self._file.part(f"frame {number}"))
        return self.document

    def _count_records(self, at: ByteReader, count: int) -> range:
        self._records += count
        if self._records > MAX_RECORDS:
            raise at.refusal("limit", f"the limit is {MAX_RECORDS:,} cels, colours, tags and other records")
        return range(count)

    def _count_pixels(self, at: ByteReader, count: int) -> None:
        self._pixels += count
        if self._pixels > MAX_PIXELS:
            raise at.refusal("limit", f"the file's pictures pass the limit of {MAX_PIXELS:,} pixels in all")

    def _frame(self, frame: ByteReader) -> None:
        document = self.document
        magic, old_count, milliseconds, count = frame.fields("HHH2xI")
        if magic != 0xF1FA:
            raise frame.refusal("syntax", "no frame starts here; the file is damaged")
        document.milliseconds.append(milliseconds or self._speed or DEFAULT_MILLISECONDS)
        document.cels.append({})
        for _ in self._count_records(frame, count or old_count):
            self._chunk(frame.part(frame.subject))
        document.palettes.append(bytes(self._palette))
        drawn = sum(cel.content.size[0] * cel.content.size[1] for cel in document.cels[-1].values())
        if drawn + self._groups_apart() * document.width * document.height > MAX_PIXELS:
            raise frame.refusal("limit", f"its layers pass the limit of {MAX_PIXELS:,} pixels")

    def _groups_apart(self) -> int:
        """How many groups the present frame draws on canvases of their own."""
        layers, groups = self.document.layers, set[int]()
        for index in self.document.cels[-1]:
            parent = layers[index].parent
            while parent is not None and parent not in groups and layers[parent].isolated:
                groups.add(parent)
                parent = layers[parent].parent
        return len(groups)

    def _chunk(self, chunk: ByteReader) -> None:
        # The other kinds, such as notes and colour profiles, change neither pixels nor timing.
        match chunk.fields("H")[0]:
            case 0x0004 | 0x0011 as kind if not self._has_new_palette:
                self._old_palette(chunk, six_bits=kind == 0x0011)
            case 0x2004:
                self._layer(chunk)
            case 0x2005:
                self._cel(chunk)
            case 0x2018:
                self._tags(chunk)
            case 0x2019:
                self._new_palette(chunk)
            case 0x2022:
                self._slice(chunk)
            case 0x2023:
                self._tileset(chunk)

    def _set_color(self, index: int, color: list[int]) -> None:
        if index < 256:  # no pixel can name a later one
            self._palette[index * 4 : index * 4 + 4] = color

    def _old_palette(self, chunk: ByteReader, six_bits: bool) -> None:
        index = 0
        for _ in range(*chunk.fields("H")):
            skip, count = chunk.fields("BB")
            index += skip
            for _ in self._count_records(chunk, count or 256):
                color = [(c << 2 | c >> 4) & 255 if six_bits else c for c in chunk.fields("3B")]
                self._set_color(index, [*color, 255])
                index += 1

    def _new_palette(self, chunk: ByteReader) -> None:
        self._has_new_palette = True
        first, last = chunk.fields("4xII8x")
        for step in self._count_records(chunk, max(last - first + 1, 0)):
            flags, *color = chunk.fields("H4B")
            self._set_color(first + step, color)
            if flags & 1:
                chunk.text()

    def _layer(self, chunk: ByteReader) -> None:
        layers = self.document.layers
        flags, kind, level, blend, opacity = chunk.fields("3H4xHB3x")
        name = chunk.text()
        chunk.subject = f"the layer `{name}`"
        if kind > _TILEMAP or blend >= _BLEND_MODES:
            unknown = f"layer type {kind}" if kind > _TILEMAP else f"blend mode {blend}"
            raise chunk.refusal("unsupported", f"{unknown} is not known")
        if level > len(self._groups):
            raise chunk.refusal("syntax", "the group that holds it is missing")
        if level > MAX_GROUP_DEPTH:
            raise chunk.refusal("limit", f"groups are nested more than {MAX_GROUP_DEPTH} deep")
        del self._groups[level:]
        parent = self._groups[-1] if self._groups else None
        shown = flags & (_VISIBLE | _REFERENCE) == _VISIBLE and (parent is None or layers[parent].shown)
        isolated = kind == _GROUP and bool(self._flags & _GROUP_OPACITY)
        background = bool(flags & _BACKGROUND)
        if background or not (isolated or self._flags & _LAYER_OPACITY):
            opacity = 255
        tileset = chunk.fields("I")[0] if kind == _TILEMAP else None
        if kind == _GROUP:
            self._groups.append(len(layers))
        layers.append(Layer(name, parent, shown, background, isolated, blend, opacity, tileset))

    def _cel(self, chunk: ByteReader) -> None:
        document = self.document
        index, x, y, opacity, kind, z = chunk.fields("HhhBHh5x")
        if index >= len(document.layers):
            raise chunk.refusal("range", f"a cel lies on layer {index + 1}, which the file lacks")
        layer = document.layers[index]
        if not layer.shown:
            return
        chunk.subject += f", layer `{layer.name}`"
        if kind == _LINKED:
            (frame,) = chunk.fields("H")
            if frame >= len(document.cels) or index not in document.cels[frame]:
                raise chunk.refusal("range", f"the cel is linked to frame {frame + 1}, which has none")
            content = document.cels[frame][index].content
        elif kind in (_RAW, _COMPRESSED):
            width, height = chunk.fields("HH")
            self._count_pixels(chunk, width * height)
            unpack = chunk.take if kind == _RAW else chunk.inflate
            content = Content(width, height, unpack(width * height * document.depth))
        elif kind == _TILES:
            content = self._tiles(chunk, layer)
        else:
            raise chunk.refusal("unsupported", f"cel type {kind} is not known")
        document.cels[-1][index] = Cel(x, y, opacity, z, content)

    def _tiles(self, chunk: ByteReader, layer: Layer) -> Content:
        columns, rows, bits, *masks = chunk.fields("3H4I10x")
        tileset = None if layer.tileset is None else self._tilesets.get(layer.tileset)
        if tileset is None:
            raise chunk.refusal("range", "the layer's tileset is missing")
        if tileset.pixels is None:
            raise chunk.refusal("unsupported", "its tileset lies in another file; embed it in this one")
        if bits != 32:
            raise chunk.refusal("unsupported", f"a tile has 32 bits, not {bits}")
        self._count_pixels(chunk, columns * rows * tileset.width * tileset.height)
        data = chunk.inflate(columns * rows * 4)
        for tile in set(array("I", data)):
            if (number := tile & masks[0]) >= tileset.count and (tileset.empty_first or tile != 0xFFFFFFFF):
                raise chunk.refusal("range", f"there is no tile {number}; the tileset has {tileset.count}")
        return Content(columns, rows, data, tileset, tuple(masks))

    def _tileset(self, chunk: ByteReader) -> None:
        number, flags, count, width, height = chunk.fields("3IHH16x")
        chunk.subject = f"the tileset `{chunk.text()}`"
        if not (width and height):
            raise chunk.refusal("range", f"its tiles are {width} x {height}")
        if flags & 1:
            chunk.fields("II")
        pixels = None
        if flags & 2:
            chunk.fields("I")
            self._count_pixels(chunk, max(count, 1) * width * height)
            pixels = chunk.inflate(count * width * height * self.document.depth)
        self._tilesets[number] = Tileset(width, height, count, pixels, bool(flags & 4))

    def _tags(self, chunk: ByteReader) -> None:
        for _ in self._count_records(chunk, *chunk.fields("H8x")):
            first, last, direction, repeat = chunk.fields("HHBH10x")
            name = chunk.text()
            if direction >= len(DIRECTIONS):
                raise chunk.refusal("unsupported", f"the tag `{name}` has the unknown direction {direction}")
            self.document.tags.append(Tag(name, first, last, DIRECTIONS[direction], repeat, self._span))

    def _slice(self, chunk: ByteReader) -> None:
        count, flags = chunk.fields("II4x")
        name, keys = chunk.text(), []
        for _ in self._count_records(chunk, count):
            frame, x, y, width, height = chunk.fields("IiiII16x" if flags & 1 else "IiiII")
            keys.append(SliceKey(frame, (x, y, width, height), chunk.fields("ii") if flags & 2 else None))
        self.document.slices.append(Slice(name, tuple(keys)))
