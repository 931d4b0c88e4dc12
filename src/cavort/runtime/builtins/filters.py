"""The actions that recolour an actor's sprite. They only note what is to be done."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from cavort.assets.colors import parse_color
from cavort.base.diagnostics import did_you_mean
from cavort.model import terms
from cavort.model.declarations import Role, declare
from cavort.model.maths import MachineError
from cavort.runtime.actor import Actor
from cavort.runtime.builtins.draw import Color
from cavort.runtime.filter_chain import NAMES, Filtering, Step, numeric, swap, tint

if TYPE_CHECKING:
    from cavort.runtime.library import Machine

PREFIX = "filter_"
_PLAIN = Filtering()


def set_filter(actor: Actor, step: Step) -> None:
    actor.filtering = (actor.filtering or _PLAIN).with_step(step)


def _filter_gray(actor: Actor) -> None:
    """[Filter](filters.md) the sprite to the mean of its red, green and blue."""
    set_filter(actor, Step("gray"))


def _filter_hue(actor: Actor, degrees: float) -> None:
    """Give every pixel this hue, from 0 to 359: 0 is red, 120 green and 240 blue."""
    set_filter(actor, numeric("hue", degrees))


def _filter_shift_hue(actor: Actor, degrees: float) -> None:
    """Turn every pixel's hue."""
    set_filter(actor, numeric("shift_hue", degrees))


def _filter_saturation(actor: Actor, level: float) -> None:
    """Give every pixel this saturation, from 0 to 255."""
    set_filter(actor, numeric("saturation", level))


def _filter_shift_saturation(actor: Actor, amount: float) -> None:
    """Add to every pixel's saturation."""
    set_filter(actor, numeric("shift_saturation", amount))


def _filter_value(actor: Actor, level: float) -> None:
    """Give every pixel this brightness, from 0 to 255."""
    set_filter(actor, numeric("value", level))


def _filter_shift_value(actor: Actor, amount: float) -> None:
    """Add to every pixel's brightness."""
    set_filter(actor, numeric("shift_value", amount))


def _filter_checker(actor: Actor) -> None:
    """Make the pixels transparent where x + y is even."""
    set_filter(actor, Step("checker"))


def _filter_fade(actor: Actor, step: float = 4) -> None:
    """Lower alpha, which is from 0 to 255, by `step` more on each row down."""
    set_filter(actor, numeric("fade", step))


def _filter_opacity(actor: Actor, share: float) -> None:
    """Multiply alpha by a `share` from 0 to 1."""
    set_filter(actor, numeric("opacity", share))


def _filter_tint(actor: Actor, color: Color, share: float = 0.5) -> None:
    """Mix in a colour, by a `share` from 0 to 1."""
    set_filter(actor, tint(parse_color(color), share))


def _filter_swap(actor: Actor, old: Color, new: Color, *more: str) -> None:
    """Replace exact colours, all at once. Further pairs may follow."""
    if len(more) % 2:
        raise MachineError(f"`filter_swap` takes colours in pairs, and `{more[-1]}` has no partner")
    colors = [parse_color(each) for each in (old, new, *more)]
    set_filter(actor, swap(zip(colors[::2], colors[1::2], strict=True)))


def _flash(actor: Actor, color: Color = "white", ticks: float = 6) -> None:
    """Show the sprite in one colour for so many ticks, over its filters."""
    step = tint(parse_color(color), 1.0)
    actor.filtering = (actor.filtering or _PLAIN)._replace(flash=step, flash_end=actor.now + ticks)


def _clear_filters(actor: Actor, name: str = "") -> None:
    """Take off all filters, or the one named, such as "hue". A flash runs on."""
    if name and name not in NAMES and name not in (known := _filters_of(actor.machine)):
        raise MachineError(f"`{actor.machine.name}` has no filter `{name}`{did_you_mean(name, known)}")
    if old := actor.filtering:
        chain = tuple(step for step in old.chain if name and step.name != name)
        flashing = old.flash and actor.now < old.flash_end
        actor.filtering = old._replace(chain=chain) if chain or flashing else None


@lru_cache(maxsize=64)
def _filters_of(machine: Machine) -> frozenset[str]:
    called = (term.function.name for term in machine.model.terms if isinstance(term, terms.Call))
    return frozenset((*NAMES, *(name.removeprefix(PREFIX) for name in called if name.startswith(PREFIX))))


FUNCTIONS = tuple(
    declare(each, Role.ACTION)
    for each in (
        _filter_gray,
        _filter_hue,
        _filter_shift_hue,
        _filter_saturation,
        _filter_shift_saturation,
        _filter_value,
        _filter_shift_value,
        _filter_checker,
        _filter_fade,
        _filter_opacity,
        _filter_tint,
        _filter_swap,
        _flash,
        _clear_filters,
    )
)
