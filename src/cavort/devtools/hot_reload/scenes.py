"""Scenes: each stays for as long as the state that started it does."""

from __future__ import annotations

from cavort.devtools.hot_reload.object_map import ObjectMap
from cavort.devtools.hot_reload.states import same_named_state
from cavort.runtime.scenes import Scene
from cavort.runtime.simulation import Simulation

_COPIED = ("parent", "camera", "suspended", "stood", "shake", "bursts")


def fill_scene(old: Scene, new: Scene, object_map: ObjectMap) -> None:
    """One whose state is gone is closed, but stays in the world until that settles."""
    for name in _COPIED:
        setattr(new, name, object_map(getattr(old, name)))
    new.closed = old.closed
    if old.key:
        screen, index, copy = old.key
        model = object_map(screen).machine.model
        state = same_named_state(screen.machine.model.states[index], model)
        new.key = object_map(screen), state.index if state else 0, copy
        new.closed |= not (state and model.owns_scenes and object_map(screen).alive)
    if new.closed:
        return
    new.set_level(object_map(old.game_level))
    successors = (each.migrate(object_map) for each in old.states.values())
    new.states = {type(each): each for each in successors if each}


def close_orphans(sim: Simulation) -> None:
    """Close the scenes of states that their screens are no longer in."""
    for scene in sim.scenes.all[1:]:
        assert scene.key and scene.parent
        screen, index, copy = scene.key
        state = screen.machine.model.states[index]
        scene.closed |= copy >= screen.machine.transitions.suspended_copies(screen, state) + screen.is_in(
            state
        )
        # A state that is kept holds on to what it started, though one around it is gone.
        while (outer := scene.parent).closed and outer.parent and outer.key and outer.key[0] is screen:
            scene.parent = outer.parent
        scene.closed |= scene.parent.closed
    sim.scenes.open = {scene.key: scene for scene in sim.scenes if scene.key and not scene.closed}
    sim.scenes.unsettled = True
