"""Action games out of state machines. This module, `filters` and `portable_math` are the public API."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

# Never run, but PyInstaller finds the modules by these imports.
# ruff: noqa: F401
if _TYPE_CHECKING:
    from cavort.assets.level import Layer, Level, LevelObject, ObjectLayer, Tile, TileLayer
    from cavort.assets.sprite_sheet import Animation, Frame, Sheet
    from cavort.assets.transforms import Transform, transform_of
    from cavort.base.diagnostics import CavortError, LoadError
    from cavort.kits.crowd.api import Crowd
    from cavort.model.command_notation import Command
    from cavort.model.declarations import CallingState, Kit, Tag, Variable, const, event, input, sense, var
    from cavort.model.maths import MachineError
    from cavort.model.python_row import Row
    from cavort.model.statechart import State
    from cavort.model.values import AnyText, LocalizedText
    from cavort.project.loading import load
    from cavort.runtime.actor import Actor
    from cavort.runtime.camera import Camera
    from cavort.runtime.draw_commands import Circle, Line, Rectangle, SpriteFrame, Text
    from cavort.runtime.faults import ActorError, Fault
    from cavort.runtime.input_state import Pad
    from cavort.runtime.kit import KitActor, KitContext
    from cavort.runtime.library import Library, Machine
    from cavort.runtime.python_hooks import action, pixel_filter, trigger
    from cavort.runtime.scenes import Scene, SceneState
    from cavort.runtime.simulation import Effect
    from cavort.runtime.snapshot import Snapshot
    from cavort.runtime.state_visit import StateVisit
    from cavort.runtime.world import World

# Each name is imported when first used, so that the command line starts without the engine.
_HOMES = {
    "Actor": "runtime.actor",
    "ActorError": "runtime.faults",
    "Animation": "assets.sprite_sheet",
    "AnyText": "model.values",
    "CallingState": "model.declarations",
    "Camera": "runtime.camera",
    "CavortError": "base.diagnostics",
    "Circle": "runtime.draw_commands",
    "Command": "model.command_notation",
    "Crowd": "kits.crowd.api",
    "Effect": "runtime.simulation",
    "Fault": "runtime.faults",
    "Frame": "assets.sprite_sheet",
    "Kit": "model.declarations",
    "KitActor": "runtime.kit",
    "KitContext": "runtime.kit",
    "Layer": "assets.level",
    "Level": "assets.level",
    "LevelObject": "assets.level",
    "Library": "runtime.library",
    "Line": "runtime.draw_commands",
    "LoadError": "base.diagnostics",
    "LocalizedText": "model.values",
    "Machine": "runtime.library",
    "MachineError": "model.maths",
    "ObjectLayer": "assets.level",
    "Pad": "runtime.input_state",
    "Rectangle": "runtime.draw_commands",
    "Row": "model.python_row",
    "Scene": "runtime.scenes",
    "SceneState": "runtime.scenes",
    "Sheet": "assets.sprite_sheet",
    "Snapshot": "runtime.snapshot",
    "SpriteFrame": "runtime.draw_commands",
    "State": "model.statechart",
    "StateVisit": "runtime.state_visit",
    "Tag": "model.declarations",
    "Text": "runtime.draw_commands",
    "Tile": "assets.level",
    "TileLayer": "assets.level",
    "Transform": "assets.transforms",
    "Variable": "model.declarations",
    "World": "runtime.world",
    "action": "runtime.python_hooks",
    "const": "model.declarations",
    "event": "model.declarations",
    "input": "model.declarations",
    "load": "project.loading",
    "pixel_filter": "runtime.python_hooks",
    "sense": "model.declarations",
    "transform_of": "assets.transforms",
    "trigger": "runtime.python_hooks",
    "var": "model.declarations",
}
__all__ = list(_HOMES)

if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'cavort' has no attribute '{name}'")
        value = globals()[name] = getattr(_import_module(f"cavort.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return __all__
