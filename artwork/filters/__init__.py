"""The filters demo: a glass ball with a star in it, and patches to hold it against."""

from pathlib import Path

import numpy as np
from PIL import Image

BALL = 64  # so that the default fade of 4 a row ends at its foot
PATCH = (76, 68)
VIEW = (480, 270)
# Flat colours, since a palette swap needs exact ones. The ball's machine names them too.
STAR_LIGHT, STAR_DARK = (254, 231, 97), (247, 150, 34)


def _ramp(level, low, high):
    share = np.clip((level - low) / (high - low), 0, 1)
    return share * share * (3 - 2 * share)


def _mix(under, over, share):
    return under + (np.array(over) - under) * share[..., None]


def ball():
    y, x = (np.indices((BALL, BALL)) + 0.5 - BALL / 2) / (BALL / 2 - 0.5)
    radius = np.hypot(x, y)
    z = np.sqrt(np.clip(1 - radius**2, 0, 1))
    lit = -0.45 * x - 0.55 * y + 0.7 * z
    color = _mix(np.array((10.0, 36, 110)), (24, 150, 240), _ramp(lit, -0.3, 1.0))
    # Glass gathers the light on the side away from it.
    gathered = _ramp(0.55 * x + 0.8 * y, 0.35, 0.95) * (1 - _ramp(radius, 0.84, 0.97))
    color = _mix(color, (130, 235, 255), 0.9 * gathered)
    alpha = 150 + 95 * (1 - z) ** 1.3 + 40 * gathered

    turn = (np.arctan2(x, -y) - 0.2 + np.pi / 5) % (2 * np.pi / 5) - np.pi / 5
    star = radius * (np.cos(turn) + 2.4 * np.abs(np.sin(turn))) < 0.47
    color[star] = np.where(turn[star, None] < 0, STAR_LIGHT, STAR_DARK)
    alpha[star] = 232

    along, across = (x - y) / 1.414, (x + y) / 1.414
    glint = 1 - _ramp(np.hypot(along / 0.3, (across + 0.68 - 0.7 * along**2) / 0.14), 0.45, 1.15)
    spark = 1 - _ramp(np.hypot(x - 0.1, y + 0.76), 0.03, 0.08)
    shine = np.maximum(glint, 0.85 * spark)
    color, alpha = _mix(color, (255, 255, 255), shine), alpha + (250 - alpha) * shine
    edge = np.clip((1 - radius) * BALL / 2 + 0.5, 0, 1)
    return np.dstack((color, np.minimum(alpha, 250) * edge))


def _plain(color):
    return np.full((PATCH[1], PATCH[0], 4), (*color, 255), float)


def bricks():
    y, x = np.indices(PATCH[::-1])
    row, down = np.divmod(y + 1, 10)
    column, across = np.divmod(x + row % 2 * 10 + 4, 20)
    chance = np.random.default_rng(5)
    stones = np.array([(194, 133, 105), (184, 111, 80), (228, 166, 114), (158, 98, 74)], float)
    color = stones[chance.integers(0, len(stones), (8, 6))[row, column]]
    color += 22 * ((down == 1) | (across == 1))[..., None] - 30 * ((down == 9) | (across == 19))[..., None]
    color += chance.choice((-16, 0, 12), x.shape, p=(0.1, 0.8, 0.1))[..., None]
    mortar = (down == 0) | (across == 0)
    color[mortar] = (62, 39, 49)
    moss = np.sin(x / 7) + np.sin(y / 5 + x / 13) + chance.random(x.shape) + y / 45 > 2.5
    color[moss & (mortar | (down < 3))] = (99, 170, 77)
    return np.dstack((color, np.full(x.shape, 255)))


def backdrop():
    y, x = np.indices(VIEW[::-1])
    color = _mix(np.array((38.0, 43, 68)), (24, 20, 37), y / VIEW[1])
    color += 12 * ((x // 8 + y // 8) % 2)[..., None]
    return np.dstack((color, np.full(x.shape, 255)))


def _write(folder: Path, name: str, origin: tuple[int, int], cells: dict[str, np.ndarray]) -> None:
    height, width, _ = next(iter(cells.values())).shape
    pixels = np.rint(np.hstack(list(cells.values()))).clip(0, 255).astype(np.uint8)
    Image.fromarray(pixels).save(folder / f"{name}.png", optimize=True)
    lines = ["version = 1", f"size = [{width}, {height}]", f"origin = {list(origin)}"]
    for number, title in enumerate(cells):
        lines += ["", f"[animations.{title}]", f"frames = [{number}]"]
    (folder / f"{name}.toml").write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


def build(game: Path) -> None:
    art = game / "art"
    art.mkdir(parents=True, exist_ok=True)
    _write(art, "ball", (BALL // 2, BALL // 2), {"still": ball()})
    _write(
        art,
        "patch",
        (0, 0),
        {"white": _plain((255, 255, 255)), "red": _plain((255, 0, 0)), "bricks": bricks()},
    )
    _write(art, "backdrop", (0, 0), {"still": backdrop()})
