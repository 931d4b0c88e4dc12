"""Which sheet, animation and frame an actor shows. Frames follow from the clock, so they cost no ticks."""

from __future__ import annotations

from typing import Annotated

from cavort.assets.sprite_sheet import Animation, Sheet
from cavort.compiler import layout
from cavort.model.declarations import Role, declare
from cavort.runtime.actor import Actor

_SPRITE = layout.own("sprite")


def sheet_of(actor: Actor) -> Sheet | None:
    """The one named by the machine's `sprite`; without that, by the machine or its nearest base."""
    sheets = actor.machine.library.assets.sheets
    name = getattr(actor, _SPRITE, None)
    if name is not None:
        return sheets.get(name)
    for name in actor.lineage:
        if name in sheets:
            return sheets[name]
    return None


def animation_of(actor: Actor) -> Animation | None:
    sheet = sheet_of(actor)
    return sheet.named(actor.animation) if sheet else None


def _elapsed(actor: Actor) -> float:
    return actor.now - actor.animation_start


def _play(
    actor: Actor, name: Annotated[str, "animation"], restart: bool = False, keep_frame: bool = False
) -> None:
    """Start an animation. If it is playing already, nothing happens unless `restart` is true.

    With `keep_frame`, it starts at the frame that the last one had reached.
    """
    if name == actor.animation and not restart:
        return
    old, elapsed = animation_of(actor), _elapsed(actor)
    actor.animation = name
    actor.animation_start = actor.now
    if keep_frame and old and (new := animation_of(actor)):
        actor.animation_start -= _same_moment(old, new, elapsed)


def _same_moment(old: Animation, new: Animation, elapsed: float) -> float:
    frame = old.frame_at(elapsed)
    into = (elapsed % old.ends[-1] if old.loop else elapsed) - (old.ends[frame] - old.frames[frame].ticks)
    frame = frame % len(new.frames) if new.loop else min(frame, len(new.frames) - 1)
    ticks = new.frames[frame].ticks
    return new.ends[frame] - ticks + min(into, ticks - 1)


def _frame(actor: Actor) -> float:
    """The number of the animation's present frame, from 0."""
    animation = animation_of(actor)
    return float(animation.frame_at(_elapsed(actor))) if animation else 0.0


def _frames_left(actor: Actor) -> float:
    """How many frames come after the present one: 0 on the last."""
    animation = animation_of(actor)
    return len(animation.frames) - 1.0 - _frame(actor) if animation else 0.0


def _finished(actor: Actor) -> bool:
    """Whether an animation that plays once has shown all of its last frame. A missing one lasts a tick."""
    animation = animation_of(actor)
    return animation.finished_at(_elapsed(actor)) if animation else _elapsed(actor) >= 1.0


FUNCTIONS = (
    declare(_play, Role.ACTION),
    *(declare(each, Role.TRIGGER, bare=True) for each in (_frame, _frames_left, _finished)),
)
