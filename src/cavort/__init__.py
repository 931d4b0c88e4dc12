"""Action games out of state machines. This module and `cavort.filters` are the whole public API."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

if _TYPE_CHECKING:
    from cavort.app.loading import load
    from cavort.crowd.public import Crowd
    from cavort.machine.findings import CavortError, LoadError
    from cavort.world.actor import Actor
    from cavort.world.faults import Fault
    from cavort.world.library import Machine
    from cavort.world.python import action, pixel_filter, trigger
    from cavort.world.simulation import Effect
    from cavort.world.snapshot import Snapshot
    from cavort.world.world import World

__all__ = [
    "Actor",
    "CavortError",
    "Crowd",
    "Effect",
    "Fault",
    "LoadError",
    "Machine",
    "Snapshot",
    "World",
    "action",
    "load",
    "pixel_filter",
    "trigger",
]

# Each name is imported when first used, so that the command line starts without the engine.
_HOMES = {
    "Actor": "world.actor",
    "CavortError": "machine.findings",
    "Crowd": "crowd.public",
    "Effect": "world.simulation",
    "Fault": "world.faults",
    "LoadError": "machine.findings",
    "Machine": "world.library",
    "Snapshot": "world.snapshot",
    "World": "world.world",
    "action": "world.python",
    "load": "app.loading",
    "pixel_filter": "world.python",
    "trigger": "world.python",
}

if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'cavort' has no attribute '{name}'")
        value = globals()[name] = getattr(_import_module(f"cavort.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return __all__
