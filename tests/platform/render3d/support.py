"""Pictures as arrays, indexed by row and then column."""

import pygame

from cavort.runtime.camera import Camera

STILL = Camera()


def pixels(canvas):
    return pygame.surfarray.array3d(canvas).swapaxes(0, 1).astype(int)


def mostly(picture, channel):
    """Where one of red, green and blue stands far above both others."""
    others = picture[..., [each for each in range(3) if each != channel]].max(axis=-1)
    return picture[..., channel] > 1.6 * others + 20
