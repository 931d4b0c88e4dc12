"""Action games out of state machines. This module and `cavort.filters` are the whole public API."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

if _TYPE_CHECKING:
    from cavort.base.diagnostics import CavortError, LoadError
    from cavort.kits.crowd.api import Crowd
    from cavort.project.loading import load
    from cavort.runtime.actor import Actor
    from cavort.runtime.faults import Fault
    from cavort.runtime.library import Machine
    from cavort.runtime.python_hooks import action, pixel_filter, trigger
    from cavort.runtime.simulation import Effect
    from cavort.runtime.snapshot import Snapshot
    from cavort.runtime.world import World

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
    "Actor": "runtime.actor",
    "CavortError": "base.diagnostics",
    "Crowd": "kits.crowd.api",
    "Effect": "runtime.simulation",
    "Fault": "runtime.faults",
    "LoadError": "base.diagnostics",
    "Machine": "runtime.library",
    "Snapshot": "runtime.snapshot",
    "World": "runtime.world",
    "action": "runtime.python_hooks",
    "load": "project.loading",
    "pixel_filter": "runtime.python_hooks",
    "trigger": "runtime.python_hooks",
}

if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'cavort' has no attribute '{name}'")
        value = globals()[name] = getattr(_import_module(f"cavort.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return __all__
