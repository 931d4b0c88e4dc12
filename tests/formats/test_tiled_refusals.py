import base64
import json
import random
import re
import struct
import tracemalloc
import zlib

import pygame
import pytest

from cavort.base.diagnostics import LoadError
from cavort.formats.tiled import read_tiled
from cavort.platform.render2d.images import Images
from cavort.platform.render2d.levels import LevelPainter
from tests.formats.tiled_support import (
    PACKERS,
    SHEET,
    diagnostic,
    layer,
    noise,
    packed,
    run_tool,
    write_full_map,
    write_map,
)


def base64_layer(data, compression=""):
    return f'<layer name="ground"><data encoding="base64" compression="{compression}">{data}</data></layer>'


def one_object(text):
    return f"<objectgroup><object {text}/></objectgroup>"


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        (layer([1, 2, 3, 99]), 5, "layer `ground` has tile id 99 at column 1, row 1"),
        (layer([1, 2, 3, "x"]), 3, "entry 4 is `x`"),
        (layer([1, 2, 3, -1]), 3, "entry 4 is `-1`"),
        (layer([1, 2, 3], height=2), 3, "needs 2 x 2 = 4 tiles here, but has 3"),
        ("<layer/>", 3, "`data` is missing"),
        (base64_layer("AAA*"), 3, "not valid base64"),
        (base64_layer(packed([1] * 4, "zlib")[:-4], "zlib"), 3, "cut short or corrupt"),
        (base64_layer(packed([1] * 4), "zstd"), 3, "cut short or corrupt"),
        (base64_layer(packed([1] * 4), "lzma"), 3, "`compression` cannot be `lzma`"),
        (layer([0] * 4, opacity="half"), 3, "`opacity` must be a number, but it is `half`"),
        (layer([0] * 4, tintcolor="red"), 3, "#RRGGBB"),
        (one_object('gid="9"'), 3, "tile id 9"),
        (one_object('x="nan"'), 3, "`x` must be from"),
        (one_object('template="gone.tx"'), 3, "cannot find `gone.tx`"),
        (one_object('template="map.tmx"'), 1, "not a Tiled template: it is a `map`"),
        ('<imagelayer>\n<image source="shet.png"/></imagelayer>', 4, "did you mean `sheet.png`?"),
        ('<imagelayer><image source="map.tmx"/></imagelayer>', 3, "cannot be read"),
        ('<imagelayer><image format="png"><data>AA</data></image></imagelayer>', 3, "embedded"),
        ('<properties><property name="hp" type="int" value="1.5"/></properties>', 3, "`hp` is of type int"),
        ("<group>" * 40 + "</group>" * 40, 3, "nested more than 32 deep"),
        ("<group>" * 5000 + "</group>" * 5000, 3, "nested more than 100 deep"),
        ("<layer>", 4, "mismatched tag"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_names_the_file_the_place_and_the_cause(tmp_path, body, line, words):
    found = diagnostic(write_map(tmp_path, body))
    assert words in found.message
    assert (found.span.file, found.span.line) == (str(tmp_path / "map.tmx"), line)


def test_points_at_the_wrong_cell(tmp_path):
    assert diagnostic(write_map(tmp_path, layer([1, 2, 3, 99]))).span.excerpt() == "    3,99\n      ^^"


def test_json_errors_have_lines(tmp_path):
    path = tmp_path / "map.json"
    text = '{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "note": "}\\"{",\n"layers": [\n'
    path.write_text(text + ' {"type": "tilelayer", "data": [4]}]}', encoding="utf-8")
    assert str(diagnostic(path).span) == f"{path}:3:2"
    path.write_text(text, encoding="utf-8")
    assert "ends too early" in diagnostic(path).message


def test_a_fault_in_a_tileset_is_reported_there(tmp_path):
    path, tileset = write_full_map(tmp_path), tmp_path / "art" / "things.tsx"
    tileset.write_text(
        tileset.read_text(encoding="utf-8").replace('tileid="5"', 'tileid="4"'), encoding="utf-8"
    )
    found = diagnostic(path)
    assert (found.span.file, found.span.line) == (str(tileset), 8)
    assert "no such tile" in found.message


@pytest.mark.parametrize("orientation", ["isometric", "staggered", "hexagonal", "oblique"])
def test_other_orientations(tmp_path, orientation):
    assert (
        f"this map is {orientation}" in diagnostic(write_map(tmp_path, "", orientation=orientation)).message
    )


def test_absurd_sizes(tmp_path):
    assert diagnostic(write_map(tmp_path, "", width=10**6, height=10**6)).code == "limit"
    assert diagnostic(write_map(tmp_path, layer([1], 1, x=10**8, y=10**8))).code == "limit"
    assert diagnostic(write_map(tmp_path, '<layer width="99999" height="99999"/>')).code == "limit"
    noise(tmp_path / "sheet.png", 600, 600)
    assert diagnostic(write_map(tmp_path, "", SHEET.replace('"8"', '"1"'))).code == "limit"


@pytest.mark.parametrize("side", [10_000, 1_000_000])
def test_absurd_image(tmp_path, side):
    path = write_map(tmp_path, "")
    png = (tmp_path / "sheet.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    (tmp_path / "sheet.png").write_bytes(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])
    assert diagnostic(path).code == "limit"


@pytest.mark.parametrize("compression", ["gzip", "zlib", "zstd"])
def test_a_bomb_is_not_unpacked(tmp_path, compression, monkeypatch):
    # Reading a file reserves address space up to this limit, which tracemalloc would count.
    monkeypatch.setattr("cavort.formats.tiled.syntax.MAX_DOCUMENT_BYTES", 100_000)
    bomb = base64.b64encode(PACKERS[compression](bytes(20_000_000))).decode()
    path = write_map(tmp_path, base64_layer(bomb, compression))
    assert "but has more" in diagnostic(path).message
    tracemalloc.start()
    try:
        diagnostic(path)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_entities(tmp_path):
    path = write_map(tmp_path, '<objectgroup name="&b;"/>')
    path.write_text(
        '<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]>' + path.read_text(encoding="utf-8"),
        encoding="utf-8",
    )
    assert "entities" in diagnostic(path).message


def test_names_that_differ_only_in_case(tmp_path):
    path = write_map(tmp_path, "", SHEET.replace("sheet.png", "SHEET.png"))
    if (tmp_path / "Sheet.png").exists():
        pytest.skip("this file system ignores letter case")
    noise(tmp_path / "Sheet.png", 8, 8)
    assert "could mean `Sheet.png` or `sheet.png`" in diagnostic(path).message


ODD_TEXT = ["", "0", "-1", "1e-300", "1e400", "nan", "999999999", "-999999999", "4294967295", "x", ".", "0.5"]
ODD_JSON = [
    None,
    True,
    -1,
    0,
    0.5,
    10**400,
    999_999_999,
    "",
    "x",
    "\0",
    "\ud800",
    [],
    [[]],
    [{}],
    {},
    {"0": 1},
]


def mutate_bytes(data, chance):
    at, other = chance.randrange(len(data)), chance.randrange(len(data))
    inserts = [b"", chance.randbytes(1), data[other : other + chance.randrange(60)]]
    rest = data[at + chance.randrange(4) :] if chance.random() < 0.9 else b""
    return data[:at] + chance.choice(inserts) + rest


def mutate_xml(data, chance):
    found = list(re.finditer(rb'(\w+)="([^"]*)"', data))
    one, other = chance.choice(found), chance.choice(found)
    name, value = chance.choice([(one[1], chance.choice(ODD_TEXT).encode())] * 2 + [(other[1], one[2])])
    return data[: one.start()] + name + b'="' + value + b'"' + data[one.end() :]


def mutate_json(data, chance):
    def slots(value):
        for key in value if isinstance(value, dict) else range(len(value) if isinstance(value, list) else 0):
            yield value, key
            yield from slots(value[key])

    top = json.loads(data)
    holder, key = chance.choice(list(slots(top)))
    holder[key] = chance.choice(ODD_JSON)
    return json.dumps(top).encode()


@pytest.mark.parametrize("name", ["map.tmx", "art/things.tsx", "art/oak.tx", "art/tree.png", "map.json"])
def test_mutations_load_and_draw_or_are_refused(tmp_path, name, rounds=250):
    path, victim = write_full_map(tmp_path), tmp_path / name
    if victim.suffix == ".json":
        run_tool(tmp_path, "tiled", "--embed-tilesets", "--export-map", "json", path, victim)
        path = victim
    by_shape = {".json": mutate_json, ".png": mutate_bytes}.get(victim.suffix, mutate_xml)
    original, chance, refused = victim.read_bytes(), random.Random(name), 0
    for _ in range(rounds):
        victim.write_bytes(chance.choice([mutate_bytes, by_shape, by_shape])(original, chance))
        try:
            level = read_tiled(path)
            painter = LevelPainter(level, Images())
            for each in level.layers:
                painter.draw_layer(pygame.Surface((32, 32)), each, 0, 0, 120)
        except LoadError as error:
            refused += 1
            assert error.diagnostics[0].span.file.startswith(str(tmp_path))
    assert 0 < refused < rounds


@pytest.mark.parametrize("compression", PACKERS)
def test_mutated_tile_data(tmp_path, compression):
    original, chance, refused = base64.b64decode(packed([1, 2, 3, 4], compression)), random.Random(1), 0
    for _ in range(100):
        data = base64.b64encode(mutate_bytes(original, chance)).decode()
        try:
            assert len(read_tiled(write_map(tmp_path, base64_layer(data, compression))).layers[0].cells) == 4
        except LoadError:
            refused += 1
    assert refused
    whole = base64_layer(base64.b64encode(original).decode(), compression)
    assert list(read_tiled(write_map(tmp_path, whole)).layers[0].cells) == [1, 2, 3, 4]
