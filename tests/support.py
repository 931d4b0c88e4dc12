"""Machines and game folders written from text, for the tests that use cavort from outside."""

import textwrap

from PIL import Image

import cavort

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
SHEET = """
    size = [4, 4]
    origin = [0, 0]
    [animations.idle]
    frames = [0]
    [animations.walk]
    frames = [0, 1, 2]
    ticks = 2
    [animations.die]
    frames = [2, 1]
    ticks = 3
    loop = false
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8", newline="\n")
    return path


def start(folder, text, *, seed=0, python=(), **values):
    """A world with one actor of the text's first machine."""
    world = cavort.World(seed)
    return world, world.spawn(cavort.load(write(folder / "m.fsm", text), python=python), **values)


def run(world, ticks, held=()):
    for _ in range(ticks):
        world.step(held)


def make_game(folder, machines, files=None):
    """A game of 64 by 32 pixels that starts with the machine `main`."""
    settings = {"game.toml": 'version = 1\nsize = [64, 32]\nfirst_screen = "main"\n'}
    for name, text in {**settings, "machines/main.fsm": machines, **(files or {})}.items():
        write(folder / name, text)
    return folder


def add_sheet(folder, name):
    """Three cells, red, green and blue, each with a white pixel at its top left."""
    write(folder / "art" / f"{name}.toml", SHEET)
    image = Image.new("RGB", (12, 4))
    for cell, color in enumerate((RED, GREEN, BLUE)):
        image.paste(color, (cell * 4, 0, cell * 4 + 4, 4))
        image.putpixel((cell * 4, 0), WHITE)
    image.save(folder / "art" / f"{name}.png")


def level(objects):
    """A Tiled map of 320 by 160 pixels. Its objects start on line 3."""
    return (
        '<map orientation="orthogonal" width="40" height="20" tilewidth="8" tileheight="8">\n'
        f'<objectgroup name="cast">\n{objects}\n</objectgroup></map>'
    )
