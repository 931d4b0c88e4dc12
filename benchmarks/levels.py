"""Loading a large Tiled map, against pytmx."""

from __future__ import annotations

import base64
import random
import struct
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import pytmx  # type: ignore[import-untyped]
from PIL import Image

from benchmarks.measuring import Row, fastest
from cavort.assets.level import TileLayer
from cavort.formats.tiled import read_tiled

SIDE, TILES = 1000, 256


def map_text(cells: list[int], encoding: str) -> str:
    if encoding == "CSV":
        rows = (",".join(map(str, cells[start : start + SIDE])) for start in range(0, len(cells), SIDE))
        data = '<data encoding="csv">\n' + ",\n".join(rows)
    else:
        packed = zlib.compress(struct.pack(f"<{len(cells)}I", *cells))
        data = '<data encoding="base64" compression="zlib">\n' + base64.b64encode(packed).decode()
    return f"""<map orientation="orthogonal" width="{SIDE}" height="{SIDE}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" tilecount="{TILES}" columns="16">
<image source="sheet.png" width="256" height="256"/></tileset>
<layer name="ground" width="{SIDE}" height="{SIDE}">{data}
</data></layer></map>"""


def compare(path: Path, title: str, cells: list[int]) -> Row:
    def ours() -> object:
        return read_tiled(path)

    def theirs() -> object:
        return pytmx.TiledMap(str(path))

    (layer,), rival = read_tiled(path).layers, pytmx.TiledMap(str(path))
    assert isinstance(layer, TileLayer)
    assert layer.cells.tolist() == cells
    assert [rival.tiledgidmap.get(gid, 0) for row in rival.layers[0].data for gid in row] == cells
    del rival
    own, other = fastest(lambda: ours, lambda: theirs, rounds=3)
    return Row(title, f"{own * 1e3:.0f} ms, pytmx {other * 1e3:.0f} ms", other / own, at_least=5)


def measure() -> Iterator[Row]:
    dice = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.tmx"
        Image.new("RGBA", (256, 256)).save(path.with_name("sheet.png"))
        for density, share in (("dense", 1.0), ("sparse", 0.1)):
            cells = [dice.randint(1, TILES) if dice.random() < share else 0 for _ in range(SIDE * SIDE)]
            for encoding in ("CSV", "zlib"):
                path.write_text(map_text(cells, encoding), encoding="utf-8")
                yield compare(path, f"pytmx against loading 1,000 x 1,000, {density} {encoding}", cells)
