"""Leafy masses, built from small sprays of leaves and lit from the upper left."""

from random import Random

from artwork.pixels import Picture, Point, blank, grid, oval, recolour, stamp

# The centre and radius of one rounded mass of leaves.
Bough = tuple[int, int, int]

SPRAY = grid("""
    ..lll..
    .lllll.
    lllllll
    lllllll
    l.lll.l
    ...l...
""")


def leaves(size: Point, boughs: list[Bough], ramp: str, seed: int) -> Picture:
    """Draw boughs back to front. The ramp runs from shadow to light."""
    canvas, dice = blank(*size), Random(seed)
    for x, y, radius in boughs:
        stamp(canvas, oval(2 * radius, 2 * radius, ramp[0]), x - radius, y - radius)
        sprays = []
        for row, down in enumerate(range(-radius, radius + 1, 3)):
            for across in range(-radius + row % 2 * 2, radius + 1, 4):
                dx, dy = across + int(dice.random() * 2), down + int(dice.random() * 2)
                if dx * dx + dy * dy <= (radius - 1) ** 2:
                    from_light = ((dx / radius + 0.35) ** 2 + (dy / radius + 0.7) ** 2) ** 0.5
                    tone = int((1 - from_light / 1.65) * len(ramp) + dice.random() * 0.4 - 0.3)
                    sprays.append((max(0, min(tone, len(ramp) - 1)), dx, dy))
        for tone, dx, dy in sorted(sprays):
            stamp(canvas, recolour(SPRAY, "l", ramp[tone]), x + dx - 3, y + dy - 3)
    return canvas
