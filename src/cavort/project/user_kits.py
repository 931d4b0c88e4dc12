"""Kits from outside the engine: a game's own, and those of installed packages."""

from __future__ import annotations

import sys
from collections.abc import Container, Iterable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial
from types import FrameType

from cavort.base.diagnostics import Span, load_error
from cavort.model.declarations import Kit
from cavort.project.game_module import python_error
from cavort.runtime.python_hooks import bridge

ENTRY_POINTS = "cavort.kits"
# In a fingerprint, a name with this prefix is an installed kit, and not a file.
KIT_PREFIX = "kit:"


def own_kits(kits: Iterable[Kit], built_in: Container[str]) -> dict[str, Kit]:
    """A game's kits by name."""
    found: dict[str, Kit] = {}
    for kit in kits:
        if (first := found.setdefault(kit.name, kit)) is not kit:
            message = f"there is already a kit `{kit.name}`, at {first.span.file}:{first.span.line}"
            raise load_error(kit.span, "duplicate", message)
    return {
        name: _renamed(_bridged(kit)) if name in built_in else _bridged(kit) for name, kit in found.items()
    }


def installed_kit(name: str, span: Span) -> Kit | None:
    """The kit that a package offers for the `uses NAME` at `span`. Only that one is imported."""
    from importlib.metadata import entry_points  # slow to import, and most games never need it

    entries = {each.value: each for each in entry_points(group=ENTRY_POINTS, name=name)}
    if not entries:
        return None
    if len(entries) > 1:
        message = (
            f"several installed packages offer a kit `{name}`: {', '.join(sorted(entries))}; "
            "import the one that you mean in game.py"
        )
        raise load_error(span, "duplicate", message)
    (entry,) = entries.values()
    try:
        kit = entry.load()
    except (Exception, SystemExit) as error:
        prefix = f"cannot load the kit `{name}` from `{entry.value}`: "
        raise python_error(error, span, partial(_is_in_package, entry.module), prefix) from error
    if not isinstance(kit, Kit) or kit.name != name:
        message = f"the entry point `{name} = {entry.value}` must be a `cavort.Kit` whose name is `{name}`"
        raise load_error(span, "python", message)
    return _bridged(kit)


def distributions_of(kits: Iterable[Kit]) -> dict[str, str]:
    """For each of these kits that a package offers, by name: that package's name and version."""
    # A kit is known by where it is made, since game.py may have imported it, and it may have been renamed.
    places = {kit.span for kit in kits if not kit.package.startswith("cavort.")}
    if not places:
        return {}
    from importlib.metadata import entry_points

    found = {}
    for entry in entry_points(group=ENTRY_POINTS):
        with suppress(AttributeError):  # the entry point of a kit that is not in use may be wrong
            if entry.dist and entry.module in sys.modules and entry.load().span in places:
                found[entry.name] = f"{entry.dist.name} {entry.dist.version}"
    return found


def _is_in_package(module: str, frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] == module.partition(".")[0]


def _renamed(kit: Kit) -> Kit:
    """Built-in kits know each other by name, and must not take this one for the kit that it hides."""
    renamed: Kit = vars(kit).setdefault("renamed", copy(kit))
    vars(renamed)["name"] = f"{kit.name} (the game's own)"
    return renamed


def _bridged(kit: Kit) -> Kit:
    """Its triggers and actions get the conversions and guards of a game's other Python functions.

    The kit stays the same object, since a world runs each kit once for all the machines that use it.
    """
    for each in kit.includes:
        _bridged(each)
    vars(kit)["functions"] = tuple(
        each if each.foreign else replace(each, call=bridge(each), foreign=True) for each in kit.functions
    )
    return kit
