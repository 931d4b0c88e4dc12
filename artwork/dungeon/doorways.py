"""What stands in an arch, 32 pixels square: doors, gates and stairs."""

from artwork.dungeon.drawing import grid, padded, paint, stack
from artwork.fighter.canvas import Canvas
from artwork.fighter.sheets import Clip, Sheet

LOCK = grid("..5554.. .5....4. .5....4. YYYYYYyy YwYkkYyo YYYkkyyo YYyykyyo yyyyyooo")
THRESHOLD = (16, 32)


def arch(x: int, y: int) -> str:
    side = min(x, 31 - x)
    depth = max(3 - side, 6 + max(0, 7 - side) - y)
    if depth < 0:
        return "."
    if depth == 0 or y == 0:
        return "k"
    if side > 12:
        return "5" if y < 5 else "4"
    joint = y % 6 == 1 if y > 6 else side % 6 == 0
    return "2" if joint else "3" if depth == 1 else "5" if y == 1 else "4"


def planks(x: int, y: int) -> str:
    if y in (13, 14, 25, 26):
        return "5" if x % 5 == 2 and y % 2 else "3" if y % 2 else "2"
    return "k" if y == 31 else "m" if x % 5 == 0 else "N" if x % 5 == 1 or (x * 7 + y // 3) % 11 == 0 else "n"


def bars(x: int, y: int) -> str:
    if x % 5 in (0, 1) and y < 31 - x % 5:
        return "3" if x % 5 else "5"
    return {0: "4", 1: "2"}.get(y % 8, "k" if x % 5 == 2 else "_") if y < 29 else "_"


def steps_down(x: int, y: int) -> str:
    tread, row = divmod(max(0, y - 12), 4)
    beside_wall = min(x, 31 - x) < 6
    return "k" if y < 12 else "k12345"[max(0, tread + (row == 0) - beside_wall)]


def steps_up(x: int, y: int) -> str:
    """Torchlight falls down them."""
    tread, row = divmod(y, 5)
    lit, riser = ("YY", "YS", "Sy", "sN", "5N", "53", "42")[tread]
    return "k" if min(x, 31 - x) < 4 else lit if row < 2 else riser if row < 4 else "nnnnm11"[tread]


def in_arch(inside: Canvas, rise: int = 0) -> Canvas:
    return stack(32, 32, (inside[:, 3:29], 3, -rise), (paint(32, 32, arch), 0, 0))


def barrier(leaf: Canvas) -> Sheet:
    frames = [in_arch(leaf, rise) for rise in (0, 1, 0, 2, 5, 9, 14, 19, 25)]
    return {
        "shut": Clip(frames[:1], 1, THRESHOLD),
        "opening": Clip(frames, 3, THRESHOLD, loop=False),
        "open": Clip(frames[-1:], 1, THRESHOLD),
    }


def sheets() -> dict[str, Sheet]:
    flights = {"down": paint(32, 32, steps_down), "up": paint(32, 32, steps_up)}
    return {
        "door": barrier(stack(32, 32, (paint(32, 32, planks), 0, 0), (padded(LOCK), 11, 14))),
        "gate": barrier(paint(32, 32, bars)),
        "stairs": {way: Clip([in_arch(steps)], 1, THRESHOLD) for way, steps in flights.items()},
    }
