"""Torches, braziers and the ember, each in its own light, and the gloom around them."""

import math

from artwork.dungeon.drawing import grid, padded, paint, shadow, stack
from artwork.fighter.canvas import Canvas
from artwork.fighter.sheets import Clip, Sheet

EMBER = grid("""
    ....YY....
    ...YwYy...
    ..YwwYyo..
    .YwwYYyoo.
    YYwYYyyooR
    yYYYyyooRR
    oyyyyooRRr
    .oyyooRRr.
    ..oooRRr..
    ...oRRr...
    ....Rr....
""")
BOWL = grid("""
    45mmmmmmmm32
    344555444322
    .3344433322.
    ...233221...
    ....3421....
    ....3421....
    ..34444322..
    .3333332222.
""")
SCONCE = grid("Nyyyyn .nNNm. ..Nn.. ..Nn.. .3432. ..nm..")


def flame(width: int, height: int, phase: float) -> Canvas:
    def shade(x: int, y: int) -> str:
        up = 1 - (y + 0.5) / height
        reach = math.sin(math.pi * (0.2 + 0.8 * up) ** 0.9) * (1 - 0.3 * up)
        sway = 0.4 * up * math.sin(phase - 5 * up)
        heat = reach - abs((2 * x + 1) / width - 1 + sway) + 0.08 * math.sin(phase * 2 + y)
        return "Y" if heat > 0.55 else "y" if heat > 0.33 else "o" if heat > 0.1 else "R" if heat > 0 else "."

    return paint(width, height, shade)


def glow(radius: float) -> Canvas:
    """Firelight in three steps, in the middle of a cell of 64."""

    def shade(x: int, y: int) -> str:
        steps = max(0, math.ceil(3 * (1 - math.hypot(x - 31.5, y - 31.5) / radius)))
        return f"ff9a3c{steps * 15:02x}"

    return paint(64, 64, shade)


def gloom(x: int, y: int) -> str:
    """Darkens the corners of the view."""
    far = math.hypot((x - 159.5) / 160, (y - 89.5) / 110)
    return f"0c0818{min(140, max(0, int((far - 0.6) * 26)) * 6):02x}"


def sheets() -> dict[str, Sheet]:
    torch, brazier, ember = [], [], []
    for step in range(6):
        phase = step * math.tau / 6
        light, bob = (glow(30 + math.sin(phase)), 0, 0), round(1.4 * math.sin(phase))
        bowl = (shadow(16), 24, 41), (padded(BOWL), 25, 35)
        torch.append(stack(64, 64, light, (padded(SCONCE), 28, 30), (flame(7, 9, phase), 28, 22)))
        brazier.append(stack(64, 64, light, *bowl, (flame(11, 14, phase), 26, 23)))
        ember.append(stack(64, 64, light, light, (shadow(10), 27, 40), (padded(EMBER), 26, 23 + bob)))
    return {
        "torch": {"idle": Clip(torch, 6, (32, 38))},
        "brazier": {"idle": Clip(brazier, 5, (32, 46))},
        "ember": {"idle": Clip(ember, 8, (32, 46))},
        "gloom": {"idle": Clip([paint(320, 180, gloom)])},
    }
