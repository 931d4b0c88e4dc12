"""The world as a list of things to draw, from the back to the front. Making it changes nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from cavort.machine.codegen import layout
from cavort.machine.model import State
from cavort.world.actor import Actor
from cavort.world.animation import Frame
from cavort.world.camera import Camera
from cavort.world.library import Stage
from cavort.world.navigator import Frame as Suspended
from cavort.world.scenes import Scene
from cavort.world.simulation import Effect, Simulation
from cavort.world.sprites import animation_of

_X, _Y, _FACING = map(layout.own, ("x", "y", "facing"))


class Backdrop(NamedTuple):
    """The layers of a level that lie behind its actors, or those in front."""

    stage: Stage
    camera: Camera
    front: bool


class Sprite(NamedTuple):
    frame: Frame
    x: float
    y: float
    flipped: bool
    camera: Camera


class Paint(NamedTuple):
    order: Effect
    camera: Camera


Item = Backdrop | Sprite | Paint


def compose(sim: Simulation) -> list[Item]:
    sim.roster.publish()
    return sim.guarded(_Composer(sim).whole, changes=False)


class _Composer:
    def __init__(self, sim: Simulation) -> None:
        self._sim = sim
        self._items: list[Item] = []
        self._actors: dict[Scene, list[Actor]] = {}
        for actor in sim.roster.visible():
            self._actors.setdefault(actor.scene, []).append(actor)

    def whole(self) -> list[Item]:
        self._scene(self._sim.scenes.root)
        return self._items

    def _scene(self, scene: Scene) -> None:
        camera = scene.room.camera
        if scene.stage:
            self._items.append(Backdrop(scene.stage, camera, front=False))
        for actor in self._actors.get(scene, ()):
            if animation := animation_of(actor):
                # The tick that has just run is the one to show.
                frame = animation.frames[
                    animation.frame_at(max(actor.now - actor.animation_start - 1.0, 0.0))
                ]
                x, y, flipped = (
                    getattr(actor, _X, 0.0),
                    getattr(actor, _Y, 0.0),
                    getattr(actor, _FACING, 1.0) < 0,
                )
                self._items.append(Sprite(frame, x, y, flipped, camera))
            if actor.machine.code.blocks["draw"] or actor.machine.model.owns:
                self._states(actor, camera)
        if scene.stage:
            self._items.append(Backdrop(scene.stage, camera, front=True))

    def _states(self, actor: Actor, camera: Camera) -> None:
        copies: Counter[State] = Counter()
        for state, age in _bottom_up(actor):
            if scene := self._sim.scenes.open.get((actor, state.index, copies[state])):
                self._scene(scene)
            copies[state] += 1
            if draw := actor.machine.code.blocks["draw"].get(state):
                # A suspended state has lent the slot of its age to another.
                slot = layout.entered(state)
                entered, self._sim.painting = getattr(actor, slot), []
                setattr(actor, slot, actor.now - age)
                try:
                    draw(actor, self._sim, actor.now)
                finally:
                    setattr(actor, slot, entered)
                self._items += [Paint(order, camera) for order in self._sim.painting]


def _bottom_up(actor: Actor) -> list[tuple[State, float]]:
    """Suspended states, then active ones, each with its age, and each after the states around it."""
    model, navigator = actor.machine.model, actor.machine.navigator
    active = sorted(
        {outer for state in actor.resting_states() for outer in state.outward()}, key=lambda s: s.index
    )
    ages = tuple((state.index, actor.now - getattr(actor, layout.entered(state))) for state in active)
    stacks = tuple((region, navigator.stack(actor, region)) for region in range(len(model.regions)))
    return [(model.states[index], age) for index, age in _unstack(ages, stacks)]


def _unstack(
    ages: tuple[tuple[int, float], ...], stacks: tuple[tuple[int, tuple[Suspended, ...]], ...]
) -> Iterator[tuple[int, float]]:
    order = list(ages)
    for _, stack in stacks:
        for frame in reversed(stack):
            # Just after the state that it shares with what lies above, and so before all of that.
            at = next(place for place, (index, _) in enumerate(order) if index == frame.base) + 1
            order[at:at] = _unstack(frame.ages, frame.stacks)
    return iter(order)
