"""A fighter of plain boxes, whose numbers the tests can work out."""

import textwrap

from PIL import Image

import cavort
from tests.support import write

# Bodies are 20 wide. A swing has 4 ticks of start-up, 3 active and 8 of recovery, and reaches 40.
SHEET = """
    size = [4, 4]
    [animations.stand]
    frames = [0]
    boxes.hurt = [-10, -80, 20, 80]
    boxes.push = [-10, -80, 20, 80]
    [animations.swing]
    frames = [0, 0, 0]
    ticks = [4, 3, 8]
    loop = false
    boxes.hurt = [-10, -80, 20, 80]
    boxes.push = [-10, -80, 20, 80]
    boxes.1.hit = [10, -200, 30, 200]
    [animations.fly]
    frames = [0]
    boxes.hit = [-5, -45, 10, 10]
"""
MACHINES = """
    machine match uses ring:
        var fighter1 = "box", fighter2 = "box"
    machine base uses fight:
        const sprite = "box"
        command a = "a", b = "b", c = "c"
        var aimed = "", countered = false
        on hurt(aim, counter) -> reeling: aimed = aim; countered = counter
        on blocked -> blocking
        on thrown -> held
        when ctrl and a -> again first
        when ctrl and b -> again second
        state free:
            enter: ctrl = true; play("stand")
            tick:
                if floor and up: vy = -6
                stance = "air" if vy < 0 or not floor else "crouch" if down else "stand"
        state busy:
            when ctrl -> free
            state first:
                enter: perform("swing")
            state second:
                enter: perform("swing")
            state blocking: pass
            state held: pass
            state reeling:
                enter: play("stand")
                when falling and floor -> lying
            state lying:
                enter: stance = "down"
                after 20 -> free
    machine shot uses fight:
        const sprite = "box", projectile = true
        var times = 1
        enter: vx = 5; play("fly"); hit(30, times=times)
        on spent: remove()
"""


def make(folder, first="hit(50)", second="hit(70)", more="", others=""):
    """A game whose fighter `box` does `first` on A and `second` on B."""
    box = textwrap.dedent(f"""
        machine box extends base:
            extend state first:
                enter: {first}
            extend state second:
                enter: {second}
    """)
    own = box + textwrap.indent(textwrap.dedent(more), "    ") + "\n" + textwrap.dedent(others)
    write(folder / "game.toml", 'size = [384, 216]\nfirst_screen = "match"\n')
    write(folder / "machines" / "base.fsm", MACHINES)
    write(folder / "machines" / "box.fsm", own)
    write(folder / "art" / "box.toml", SHEET)
    Image.new("RGB", (4, 4)).save(folder / "art" / "box.png")
    return folder


class Bout:
    def __init__(self, folder, *moves, at=(-15, 15), **parts):
        self.world = cavort.World()
        self.ring = self.world.spawn(cavort.load(make(folder, *moves, **parts)))
        self.p1, self.p2 = self.ring["p1"], self.ring["p2"]
        self.p1["x"], self.p2["x"] = at

    def hold(self, ticks, keys=""):
        for _ in range(ticks):
            self.world.step(keys.split())
        return self

    def until(self, condition, keys=""):
        """How many ticks it takes."""
        for ticks in range(1, 1000):
            self.world.step(keys.split())
            if condition():
                return ticks
        raise AssertionError("it never happened")
