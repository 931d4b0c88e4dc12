"""Small LDtk projects. Their tileset has four tiles of 8 pixels, each with a white top left corner."""

import json
from pathlib import Path

from PIL import Image

SAMPLES = Path(__file__).resolve().parents[3] / "shared" / "samples" / "ldtk" / "samples"
RED, GREEN, BLUE, YELLOW = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 0, 255)
WHITE, CLEAR = (255, 255, 255, 255), (0, 0, 0, 0)


def tile(x, y, number, **more):
    return {"px": [x, y], "src": [8 * number, 0], **more}


def layer(kind, name="Layer", grid=8, **more):
    return {"__type": kind, "__identifier": name, "__gridSize": grid, "layerDefUid": 1, **more}


def tiles(*placed, **more):
    return layer("Tiles", gridTiles=list(placed), __tilesetDefUid=2, **more)


def int_grid(rows, name="Walls", **more):
    values = [int(each) for row in rows for each in row]
    return layer("IntGrid", name, __cWid=len(rows[0]), __cHei=len(rows), intGridCsv=values, **more)


def field(name, kind, value):
    return {"__identifier": name, "__type": kind, "__value": value}


def entity(name, *fields, iid="e", px=(0, 0), size=(8, 8), **more):
    box = {"px": px, "width": size[0], "height": size[1]}
    return {"__identifier": name, "iid": iid, "defUid": 3, **box, "fieldInstances": fields, **more}


def entities(*placed, **more):
    return layer("Entities", "Things", entityInstances=placed, **more)


def level(*layers, name="One", **more):
    return {
        "identifier": name,
        "iid": f"id-{name}",
        "pxWid": 32,
        "pxHei": 16,
        "layerInstances": layers,
        **more,
    }


def project(*levels, layer_def=(), entity_def=(), image="tiles.png", **more):
    values = [{"value": 1, "identifier": "dirt", "color": "#FF0000"}, {"value": 2, "color": "#0000FF"}]
    definitions = {
        "layers": [{"uid": 1, "intGridValues": values, **dict(layer_def)}],
        "tilesets": [{"uid": 2, "relPath": image, "tileGridSize": 8}, {"uid": 4, "embedAtlas": "LdtkIcons"}],
        "entities": [{"uid": 3, **dict(entity_def)}],
    }
    return {"jsonVersion": "1.5.3", "defs": definitions, "levels": levels, **more}


def save(folder, data, name="world.ldtk"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    if not (folder / "tiles.png").exists():
        image = Image.new("RGBA", (32, 8))
        for number, color in enumerate((RED, GREEN, BLUE, YELLOW)):
            image.paste(color, (8 * number, 0, 8 * number + 8, 8))
            image.putpixel((8 * number, 0), WHITE)
        image.save(folder / "tiles.png")
    path.write_text(json.dumps(data, indent=1), encoding="utf-8")
    return path
