"""Small worlds, drawn as text and saved as LDtk projects or Tiled worlds."""

import json

import cavort

VALUES = {"#": 1, "-": 2, "H": 3, "^": 4}
KINDS = {"#": "solid", "-": "one_way", "H": "ladder", "^": "hazard"}
COLORS = {"#": "#8b9bb4", "-": "#feae34", "H": "#63c74d", "^": "#e43b44"}
TILE = 16

HERO = """
machine hero uses platformer:
    var controller = 1, life = 3, friend: actor = none
    input left, right, jump, up, down
    const sprite = ""
    enter: camera_follow()
    state walking:
        tick: vx = 2 * (right - left)
        when pressed(jump) and floor -> stay: jump()
        when (up and ladder) or (down and ladder_below) -> climbing
    state climbing:
        enter: drop_through()
        tick:
            vx = 0
            vy = down - up - gravity
        when not (ladder or ladder_below) -> walking
    draw: draw_box(x - 6, y - 16, 12, 16, "#ff00ff")
"""


def screen(arguments='"world/A", travellers=hero', more=""):
    return f"""
game:
    var entered: list[str] = []

machine main uses screens, rooms:
    state exploring:
        enter: open_room({arguments})
        on entered_room(name): game.entered.append(name)
{more}
"""


def ref(room, iid):
    return {"entityIid": iid, "levelIid": f"iid-{room}"}


def thing(kind, x, y, iid="", **fields):
    """An entity, by the middle of its bottom edge."""
    kinds = {str: "String", bool: "Bool", int: "Int", dict: "EntityRef", list: "Array<EntityRef>"}
    return {
        "__identifier": kind,
        "iid": iid or f"{kind}-{x}-{y}",
        "px": [x, y],
        "__pivot": [0.5, 1],
        "width": 12,
        "height": 16,
        "fieldInstances": [
            {"__identifier": name, "__type": kinds[type(value)], "__value": value}
            for name, value in fields.items()
        ],
    }


def room(name, x, y, rows, *things, depth=0, color="#202040", tile=TILE):
    rows = rows.split()
    shared = {"__cWid": len(rows[0]), "__cHei": len(rows), "__gridSize": tile}
    cells = [VALUES.get(each, 0) for row in rows for each in row]
    return {
        "identifier": name,
        "iid": f"iid-{name}",
        "worldX": x,
        "worldY": y,
        "worldDepth": depth,
        "pxWid": len(rows[0]) * tile,
        "pxHei": len(rows) * tile,
        "__bgColor": color,
        "layerInstances": [
            {"__identifier": "Things", "__type": "Entities", **shared, "entityInstances": list(things)},
            {"__identifier": "Ground", "__type": "IntGrid", "layerDefUid": 1, **shared, "intGridCsv": cells},
        ],
    }


def project(*rooms, layout="Free", **more):
    values = [{"value": n, "identifier": KINDS[key], "color": COLORS[key]} for key, n in VALUES.items()]
    defs = {"layers": [{"uid": 1, "identifier": "Ground", "intGridValues": values}]}
    return {"jsonVersion": "1.5.3", "worldLayout": layout, "defs": defs, "levels": list(rooms), **more}


def write_game(folder, machines, *rooms, size=(160, 96), **more):
    for part in ("machines", "levels"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    (folder / "game.toml").write_text(f'first_screen = "main"\nsize = {list(size)}\n')
    (folder / "machines/main.fsm").write_text(machines)
    if rooms or more:
        (folder / "levels/world.ldtk").write_text(json.dumps(project(*rooms, **more), indent=1))
    return folder


class Play:
    def __init__(self, folder, machines=None, *rooms, python=(), **more):
        if machines:
            write_game(folder, machines, *rooms, **more)
        self.world = cavort.World()
        self.main = self.world.spawn(cavort.load(folder, python=python))
        self.world.step()

    def all(self, machine):
        return [each for each in self.world.actors if each.machine.name == machine]

    @property
    def hero(self):
        return self.all("hero")[0]

    @property
    def at(self):
        return self.hero["x"], self.hero["y"]

    @property
    def entered(self):
        return [each.removeprefix("world/") for each in self.world["entered"]]

    def run(self, ticks, *held):
        for _ in range(ticks):
            self.world.step(held)
        return self

    def until_room_changes(self, *held):
        before = self.entered
        for _ in range(400):
            if self.run(1, *held).entered != before:
                return self
        raise AssertionError(f"still in {before[-1]}, at {self.at}")


# Ten tiles by six, as large as the view.
HALL = ".......... " * 5 + "##########"
