"""What the hero and the skeletons share: a head on a body, which walks."""

from artwork.dungeon.drawing import outlined, shadow, stack
from artwork.fighter.canvas import Canvas

DIRECTIONS = ("down", "up", "side")
FEET = (10, 19)  # in a cell of 20


def figure(head: Canvas, body: Canvas, bob: int = 0, lean: int = 0) -> Canvas:
    """A head and a body, 16 pixels high together, in a cell of 20."""
    parts = stack(20, 20, (body, 4, 18 - len(body)), (head, 4 + lean, 2 + bob))
    return stack(20, 20, (shadow(12), 4, 15), (outlined(parts), 0, 0))


def strides(head: Canvas, bodies: list[Canvas]) -> list[Canvas]:
    rest, first, second = bodies[:3]
    return [figure(head, first, 1), figure(head, rest), figure(head, second, 1), figure(head, rest)]
