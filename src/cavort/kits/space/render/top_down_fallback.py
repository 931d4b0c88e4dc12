"""A vista seen from above, for machines without OpenGL. The eye is in the middle, and looks up the view."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from math import floor, hypot

import pygame
from pygame import Color, Vector2

from cavort.kits.space.draw_commands import Scene3D, Solid
from cavort.kits.space.render.frustum import SUN, focal_length

# How much of the ground the view's height shows.
_SPAN = 220.0
_SLAB = 20.0
_SLABS = (Color(203, 183, 144), Color(196, 175, 136))
_INK, _WHITE = Color(24, 20, 37), Color("white")
_SHADOW = (30, 34, 72)
_SHADOW_OPACITY = 0.36
# Shorter than in perspective, where they would hide the plan.
_SLANT = Vector2(*SUN[:2]) * -0.6
_CORNERS = [Vector2(each) for each in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


class TopDownFallback:
    def __init__(self, canvas: pygame.Surface) -> None:
        self._canvas = canvas
        self._middle, self._scale = Vector2(canvas.size) / 2, canvas.height / _SPAN
        self._reach = hypot(*canvas.size) / 2 / self._scale
        self._film = pygame.Surface(canvas.size, pygame.SRCALPHA)
        # What lies outside the field of view is dimmed.
        self._veil = pygame.Surface(canvas.size, pygame.SRCALPHA)
        self._veil.fill((20, 22, 48, 84))
        edge = Vector2(canvas.width / 2, -focal_length(canvas.size))
        wedge = [self._middle, self._middle + edge, self._middle + edge.reflect((1, 0))]
        pygame.draw.polygon(self._veil, (255, 250, 220, 20), wedge)
        pygame.draw.aalines(self._veil, (255, 250, 220, 130), True, wedge)
        self._eye, self._turn = Vector2(), 0.0

    def draw(self, vista: Scene3D) -> Iterator[tuple[Solid, float, float]]:
        """Gives the labelled solids in view, each with the pixel above it."""
        self._eye, self._turn = Vector2(vista.eye.x, vista.eye.y), -90.0 - vista.eye.heading
        near = [
            each
            for each in vista.solids
            if self._eye.distance_to((each.x, each.y)) < self._reach + 2 * each.size + abs(each.elevation)
        ]
        self._ground()
        self._film.fill((0, 0, 0, 0))
        for solid in sorted(near, key=lambda each: each.color[3]):
            self._shadow(solid)
        self._canvas.blit(self._film)
        near.sort(key=lambda each: each.elevation + each.size)
        for solid in near:
            self._solid(solid)
        self._canvas.blit(self._veil)
        arrow = [self._middle + each for each in ((0, -8), (6, 6), (0, 3), (-6, 6))]
        pygame.draw.polygon(self._canvas, _WHITE, arrow)
        pygame.draw.aalines(self._canvas, _INK, True, arrow)
        places = ((each, self._at(Vector2(each.x, each.y))) for each in near if each.label)
        return (
            (solid, at.x, at.y - solid.size / 2 * self._scale)
            for solid, at in places
            if self._canvas.get_rect().collidepoint(at)
        )

    def _at(self, place: Vector2) -> Vector2:
        return self._middle + (place - self._eye).rotate(self._turn) * self._scale

    def _square(self, middle: Vector2, half: float) -> list[Vector2]:
        return [self._at(middle + corner * min(half, 20 * self._reach)) for corner in _CORNERS]

    def _radius(self, solid: Solid) -> float:
        return min(solid.size / 2, 4 * self._reach) * self._scale

    def _ground(self) -> None:
        self._canvas.fill(_SLABS[0])
        columns, rows = (
            range(floor((each - self._reach) / _SLAB), floor((each + self._reach) / _SLAB) + 1)
            for each in self._eye
        )
        for column, row in product(columns, rows):
            if (column + row) % 2:
                slab = self._square(Vector2(column + 0.5, row + 0.5) * _SLAB, _SLAB / 2)
                pygame.draw.polygon(self._canvas, _SLABS[1], slab)

    def _shadow(self, solid: Solid) -> None:
        color, place = (*_SHADOW, round(solid.color[3] * _SHADOW_OPACITY)), Vector2(solid.x, solid.y)
        low, high = (place + _SLANT * (solid.elevation + rise) for rise in (0, solid.size))
        if solid.shape == "sphere":
            pygame.draw.circle(self._film, color, self._at((low + high) / 2), self._radius(solid))
            return
        foot, tip = self._square(low, solid.size / 2), self._square(high, solid.size / 2)
        for side in range(4):
            pygame.draw.polygon(self._film, color, [foot[side - 1], foot[side], tip[side], tip[side - 1]])
        pygame.draw.polygon(self._film, color, tip)

    def _solid(self, solid: Solid) -> None:
        faded = solid.color[3] < 255
        target = self._canvas.copy() if faded else self._canvas
        (self._sphere if solid.shape == "sphere" else self._cube)(target, solid, Color(solid.color[:3]))
        if faded:
            target.set_alpha(solid.color[3])
            self._canvas.blit(target)

    def _cube(self, target: pygame.Surface, solid: Solid, color: Color) -> None:
        place, half = Vector2(solid.x, solid.y), solid.size / 2
        outer, inner = self._square(place, half), self._square(place, half - min(1.5, half / 4))
        for side in range(4):
            light = (_CORNERS[side - 1] + _CORNERS[side]).dot(_SLANT.normalize()) / -2
            bevel = [outer[side - 1], outer[side], inner[side], inner[side - 1]]
            pygame.draw.polygon(target, color.lerp(_WHITE if light > 0 else _INK, abs(light) / 2), bevel)
        pygame.draw.polygon(target, color, inner)
        pygame.draw.aalines(target, color.lerp(_INK, 0.7), True, outer)

    def _sphere(self, target: pygame.Surface, solid: Solid, color: Color) -> None:
        at, radius = self._at(Vector2(solid.x, solid.y)), self._radius(solid)
        nose = Vector2(radius, 0).rotate(solid.heading + self._turn)
        pygame.draw.polygon(target, _INK, [at + nose * 1.8, at + nose.rotate(50), at + nose.rotate(-50)])
        pygame.draw.aacircle(target, _INK, at, radius + 1)
        pygame.draw.aacircle(target, color, at, radius)
        glint = at - _SLANT.normalize().rotate(self._turn) * radius * 0.45
        pygame.draw.aacircle(target, color.lerp(_WHITE, min(max(solid.shine, 0.2), 0.9)), glint, radius / 4)
