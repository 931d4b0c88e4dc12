"""The debug overlay: hitboxes, hurtboxes, and bodies that hurt."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from cavort.assets.level import Color
from cavort.kits.collision.debug_draw import frame
from cavort.kits.hitboxes import rules, shapes
from cavort.kits.hitboxes.body import Combatant, Striker
from cavort.runtime.draw_commands import Line, Shape

_HIT, _CONTACT = (255, 70, 70, 255), (255, 150, 40, 255)
_HURT, _SAFE = (90, 130, 255, 255), (200, 200, 200, 255)


def debug_shapes(actors: Sequence[Striker]) -> Iterator[Shape]:
    for actor in actors:
        is_safe = rules.is_intangible(actor) or rules.is_invulnerable(actor)
        hurt = shapes.frame_areas(actor, "hurt")
        # A moving kit draws the body itself.
        if not hurt and rules.role_of(actor).feels and (is_safe or not actor.has_mover):
            hurt = shapes.body_areas(actor)
        yield from _outlines(hurt, _SAFE if is_safe else _HURT)
        if isinstance(actor, Combatant) and actor.v_contact_damage > 0.0:
            yield from _outlines(shapes.body_areas(actor), _CONTACT)
        yield from _outlines(shapes.frame_areas(actor, "hit"), _HIT)


def _outlines(areas: Sequence[shapes.Area], color: Color) -> Iterator[Shape]:
    for box, corners in shapes.within_limits(areas):
        sides = (Line(*start, *end, color) for start, end in pairwise((*corners, *corners[:1])))
        yield from sides if corners else frame(box, color)
