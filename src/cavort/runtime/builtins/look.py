"""The actions that scale and blend an actor's sprite. They only note what is to be done."""

from __future__ import annotations

from math import isnan

from cavort.model.declarations import LEFT_OUT, Role, declare
from cavort.model.drawable import require_choice, require_drawable
from cavort.model.easing import Curve
from cavort.runtime.actor import Actor
from cavort.runtime.draw_commands import Blend
from cavort.runtime.look import Look, Squash

_PLAIN = Look()


def _set(actor: Actor, look: Look) -> None:
    actor.sprite_look = None if look == _PLAIN else look


def _set_scale(actor: Actor, x: float, y: float = LEFT_OUT) -> None:
    """[Scale](effects.md#scale) the sprite about its origin, by `x` both ways unless `y` is given."""
    y = x if isnan(y) else y
    require_drawable(x, y)
    _set(actor, (actor.sprite_look or _PLAIN)._replace(scale_x=x, scale_y=y))


def _squash(actor: Actor, x: float, y: float, ticks: float = 12, curve: Curve = "out_quad") -> None:
    """Multiply the sprite's scale by `x` and `y`, and ease back over so many ticks."""
    require_drawable(x, y, ticks)
    require_choice("curve", curve, Curve)
    _set(actor, (actor.sprite_look or _PLAIN)._replace(squash=Squash(x, y, actor.now, ticks, curve)))


def _set_blend(actor: Actor, blend: Blend = "normal") -> None:
    """Give the sprite a blend mode: "normal", "add", "subtract", "multiply", "screen" or "lighten"."""
    require_choice("blend", blend, Blend)
    _set(actor, (actor.sprite_look or _PLAIN)._replace(blend=blend))


FUNCTIONS = tuple(declare(each, Role.ACTION) for each in (_set_scale, _squash, _set_blend))
