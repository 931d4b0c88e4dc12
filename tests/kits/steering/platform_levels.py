"""Random platform levels, and a search over real inputs that knows nothing of the planner."""

from random import Random

from tests.kits.platformer.arena import arena
from tests.kits.steering.yard import yard

HUNTER = """
machine hunter uses platformer, steering:
    var width = 12, height = 14, gravity = 0.25, max_fall = 6, jump_height = 40, apex_gravity = 1
    var speed = 1.5, jumps = false, climbs = false, hunts = true, asks = false
    var able = false, hanging = false, hurt = false
    def mark = nearest("mark")
    tick:
        if asks: able = can_reach(mark, speed, jumps, climbs)
        if hunts: hunt(mark, speed, jump=jumps, climb=climbs)
        hanging = on_ladder
        if hazard: hurt = true
machine gate uses platformer:
    var solid = true, width = 16, height = 48, floats = true, ghost = true, one_way = false
"""


def chase(plan, start, goal, *others, objects=(), **settings):
    settings = {key: float(each) if type(each) is int else each for key, each in settings.items()}
    return yard(HUNTER, ("hunter", *start, settings), ("mark", *goal), *others, plan=plan, objects=objects)


def random_level(seed, columns=20, rows=12):
    """Its plan, its standing spots, and a hunter's settings."""
    dice = Random(seed)
    grid = [["."] * columns for _ in range(rows - 1)] + [["#"] * columns]
    for _ in range(columns * rows // 16):
        row, column, mark = dice.randrange(2, rows - 1), dice.randrange(columns), dice.choice("###=")
        grid[row][column : column + 5] = (mark * dice.randint(1, 5) + "".join(grid[row][column:]))[
            : min(5, columns - column)
        ]
    for _ in range(columns // 7):
        row, column, mark = dice.randrange(2, rows - 2), dice.randrange(columns), dice.choice("#HH")
        for each in range(row, min(row + dice.randint(2, 6), rows - 1)):
            grid[each][column] = mark
    for _ in range(columns // 10):
        grid[-1][dice.randrange(columns)] = "."

    def floors():
        cells = ((row, column) for row in range(1, rows - 1) for column in range(columns))
        return [(r, c) for r, c in cells if grid[r - 1][c] == grid[r][c] == "." and grid[r + 1][c] in "#="]

    for row, column in dice.sample(floors(), columns // 4):
        grid[row][column] = dice.choice("^/\\")
    settings = {
        "width": dice.choice([8, 10, 12, 14]),
        "height": dice.choice([10, 14, 22]),
        "gravity": dice.choice([0.2, 0.25, 0.4]),
        "apex_gravity": dice.choice([1, 0.5]),
        "jump_height": dice.choice([24, 40, 56]),
        "speed": dice.choice([0.9, 1.2, 1.5, 2.5]),
        "jumps": dice.random() < 0.8,
        "climbs": dice.random() < 0.5,
    }
    spots = [(16 * column + 8, 16 * row + 16) for row, column in floors()]
    return " ".join(map("".join, grid)), spots, settings


def reached_by_inputs(plan, start, settings, tries, seed):
    """Where random holds of left, right, jump and drop leave a plain body standing unhurt."""
    own = {key: each for key, each in settings.items() if key not in ("speed", "jumps", "climbs")}
    world, body = arena(plan, {"x": start[0], "y": start[1], "drives": True, **own})
    dice, found = Random(seed), {}
    world.step()
    found[start[0] // 16, start[1]] = start, world.snapshot()
    for _ in range(tries):
        world.restore(dice.choice(list(found.values()))[1])
        body = world.actors[1]
        if move := dice.choice(["", "drop", *["leap"] * 3 * settings["jumps"]]):
            body.send(move)
        turn, ways = dice.randrange(30), [dice.choice([-1, -1, 0, 1, 1]) for _ in "ab"]
        for tick in range(90):
            body["walk"] = settings["speed"] * ways[tick >= turn]
            world.step()
            if body["hazard"] or (body["floor"] and tick >= 12):
                break
        if body["floor"] and not body["hazard"]:
            found.setdefault((body["x"] // 16, round(body["y"])), ((body["x"], body["y"]), world.snapshot()))
    return [point for point, _ in found.values()]
