"""Small Tiled maps for tests, and Tiled's own tools to compare with."""

import base64
import dataclasses
import gzip
import os
import random
import shutil
import struct
import subprocess
import zlib
from functools import partial
from pathlib import Path

import pytest
import zstandard
from PIL import Image

from cavort.base.diagnostics import LoadError
from cavort.formats.tiled import read_tiled

SAMPLES = Path(__file__).resolve().parents[3] / "shared" / "samples" / "tiled"
SHEET = (
    '<tileset firstgid="1" name="sheet" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>'
)
PACKERS = {
    "": bytes,
    "gzip": partial(gzip.compress, mtime=0),
    "zlib": zlib.compress,
    "zstd": zstandard.compress,
}


def noise(path, width, height, alphas=(255,)):
    """An image without symmetry, so that any wrong flip or cut shows."""
    chance = random.Random(path.name)
    pixels = b"".join(chance.randbytes(3) + bytes([chance.choice(alphas)]) for _ in range(width * height))
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.frombytes("RGBA", (width, height), pixels).save(path)


def attributes(values):
    return " ".join(f'{name}="{value}"' for name, value in values.items() if value is not None)


def packed(cells, compression=""):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(cells)}I", *cells))).decode()


def layer(cells, width=2, **more):
    rows = ",\n".join(",".join(map(str, cells[at : at + width])) for at in range(0, len(cells), width))
    settings = attributes({"name": "ground", "width": width, "height": len(cells) // width, **more})
    return f'<layer {settings}><data encoding="csv">\n{rows}\n</data></layer>'


def write_map(folder, body, tilesets=SHEET, **more):
    """Line 1 is the map, line 2 its tilesets, and the body starts on line 3. The sheet has 8 tiles."""
    if not (folder / "sheet.png").exists():
        noise(folder / "sheet.png", 32, 16)
    settings = {"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, **more}
    path = folder / "map.tmx"
    path.write_text(f"<map {attributes(settings)}>\n{tilesets}\n{body}\n</map>\n", encoding="utf-8")
    return path


def write_full_map(folder):
    """A map with an external tileset, a template, and every kind of layer, object and property."""
    noise(folder / "art" / "tree.png", 12, 20)
    (folder / "art" / "things.tsx").write_text(
        """<?xml version="1.0" encoding="UTF-8"?>
<tileset name="things" tilewidth="12" tileheight="20" tilecount="2" columns="0" objectalignment="bottom">
 <tileoffset x="1" y="-2"/>
 <tile id="0" type="tree">
  <properties><property name="age" type="int" value="3"/><property name="leaf" value="green"/></properties>
  <image source="tree.png"/>
  <objectgroup><object id="1" x="4" y="8" width="4" height="12"/></objectgroup>
  <animation><frame tileid="0" duration="100"/><frame tileid="5" duration="50"/></animation>
 </tile>
 <tile id="5"><image source="../sheet.png"/></tile>
</tileset>
""",
        encoding="utf-8",
    )
    (folder / "art" / "oak.tx").write_text(
        """<template>
 <tileset firstgid="1" source="things.tsx"/>
 <object name="oak" gid="1" width="24" height="40">
  <properties><property name="age" type="int" value="90"/><property name="owl" value="no"/></properties>
 </object>
</template>
""",
        encoding="utf-8",
    )
    body = f"""<properties>
 <property name="title" value="Café &amp; wood"/>
 <property name="story">one
two</property>
 <property name="lives" type="int" value="3"/>
 <property name="gravity" type="float" value="0.5"/>
 <property name="dark" type="bool" value="true"/>
 <property name="fog" type="color" value="#80102030"/>
 <property name="sign" type="file" value="art/tree.png"/>
 <property name="boss" type="object" value="2"/>
</properties>
<imagelayer name="sky" offsetx="3" offsety="1" parallaxx="0.5" repeatx="1">
 <image source="art/tree.png" trans="ff00ff"/>
</imagelayer>
<group name="world" offsetx="2" opacity="0.5" tintcolor="#ff8000">
{layer([1, 0x8000_0002, 9, 0])}
<objectgroup name="things">
 <object id="1" template="art/oak.tx" x="20" y="50">
  <properties><property name="owl" value="yes"/></properties>
 </object>
 <object id="2" name="pond" type="water" x="1" y="2" width="3" height="4"><ellipse/></object>
 <object id="3" x="5" y="6" rotation="30"><polygon points="0,0 4,-1.5 2,3"/></object>
 <object id="4" x="5" y="7"><polyline points="0,0 1,1"/></object>
 <object id="5" x="5" y="8" visible="0"><point/></object>
 <object id="6" x="5" y="9" width="40" height="9"><text wrap="1">Keep &lt;out&gt;</text></object>
 <object id="7" gid="3" x="0" y="16" width="8" height="8"/>
</objectgroup>
</group>"""
    tilesets = SHEET + '<tileset firstgid="9" source="art/things.tsx"/>'
    return write_map(folder, body, tilesets, backgroundcolor="#123456")


def diagnostic(path):
    with pytest.raises(LoadError) as caught:
        read_tiled(path)
    (only,) = caught.value.diagnostics
    return only


def content(level):
    """All of a level but the places that it was read from and the extent of its export."""

    def without_places(pairs):
        return {name: value for name, value in pairs if name != "span"}

    return dataclasses.asdict(
        dataclasses.replace(level, path=None, picture_area=None), dict_factory=without_places
    )


def run_tool(folder, name, *arguments):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"), str(folder))
    environment = {**os.environ, **homes, "QT_QPA_PLATFORM": "offscreen"}
    subprocess.run([name, *map(str, arguments)], env=environment, check=True, capture_output=True, timeout=60)
