"""What the states of screens have started: it stands still while they are suspended, and goes with them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol

from cavort.model.statechart import State
from cavort.runtime.actor import Actor
from cavort.runtime.camera import Camera
from cavort.runtime.draw_commands import DrawCommand
from cavort.runtime.library import GameLevel
from cavort.runtime.particles_shake import Burst, Shake

# The screen, the index of its state, and how many copies of that state lie suspended below this one.
Key = tuple[Actor, int, int]


class Widget(Protocol):
    """An immutable value of a kit's, such as a menu, that a state shows while it is not suspended."""

    def draw_commands(self) -> Iterable[DrawCommand]:
        """What to draw, in view pixels."""


class Mass(Protocol):
    """A crowd: actors that are kept as arrays, and so are in no roster."""

    def end_tick(self, now: float, suspended: bool) -> None: ...

    def save(self) -> Any:
        """A value that never changes, and whose `repr` is exact."""

    def load(self, saved: Any) -> None: ...

    def release(self) -> None:
        """Free all that `load` can bring back. Snapshots keep the crowd itself alive."""


@dataclass(eq=False, slots=True, repr=False)
class Scene:
    id: int
    key: Key | None
    parent: Scene | None
    game_level: GameLevel | None = None
    camera: Camera = field(default_factory=Camera)
    suspended: bool = False
    closed: bool = False
    stood: float = 0.0  # ticks spent suspended
    shake: Shake = field(default_factory=Shake)
    bursts: tuple[Burst, ...] = ()
    widget: Widget | None = None
    journal: object = None  # an immutable record of a kit's, from which it can make `live` again
    live: object = None  # what no snapshot can hold, such as a Box2D world
    crowds: tuple[Mass, ...] = ()

    def __repr__(self) -> str:
        return f"scene {self.id}"

    @property
    def room(self) -> Scene:
        """The scene whose level and camera this one's actors have."""
        scene = self
        while scene.game_level is None and scene.parent and not scene.camera.own:
            scene = scene.parent
        return scene

    def clock(self, now: float) -> float:
        """The time by which this scene's tiles, shake and particles move."""
        return now - self.stood

    def show(self, game_level: GameLevel) -> None:
        """Open a level here. Nothing of an earlier one's look stays."""
        old, replaces = self.room.camera, self.game_level is not None
        if replaces:
            meant_for_it = not (old.placed or any(old.last_bounds))
            self.camera, self.shake = Camera(bounds=old.bounds) if meant_for_it else Camera(), Shake()
            self.bursts = tuple(burst for burst in self.bursts if burst.on_screen)
        self.game_level, self.journal = game_level, None
        # An actor that was there before the level, and stays in it, is still followed.
        if (target := old.target) and target.scene.room is self and not (replaces and target.scene is self):
            self.camera = self.camera._replace(
                target=target, zone=old.zone, offset_y=old.offset_y, look_ahead=old.look_ahead
            )

    def move_camera(self, view: tuple[int, int]) -> None:
        if self.camera.moves:
            self.camera = self.camera.following(view, self.game_level.level if self.game_level else None)

    def end_tick(self, now: float, view: tuple[int, int]) -> None:
        for crowd in self.crowds:
            crowd.end_tick(now, self.suspended)
        if self.suspended:
            self.stood += 1.0
            if not self.camera.placed:  # it was covered on the tick that it opened, and may show through
                self.move_camera(view)
            return
        self.move_camera(view)
        if self.bursts:
            shown = self.clock(now) - 1.0
            self.bursts = tuple(burst for burst in self.bursts if shown - burst.start < burst.life)


class Scenes:
    def __init__(self) -> None:
        self.root = Scene(0, None, None)
        self.all = [self.root]  # each after its parent
        self.open: dict[Key, Scene] = {}
        self.made = 0
        self.unsettled = False

    def __iter__(self) -> Iterator[Scene]:
        return iter(self.all)

    def of(self, actor: Actor) -> list[Scene]:
        """The scenes of a screen's active and suspended states, oldest first."""
        return [scene for key, scene in self.open.items() if key[0] is actor]

    def started_by(self, actor: Actor, written_in: int) -> Scene:
        """The scene for what an actor starts now, in code written in the state of that index."""
        model = actor.machine.model
        if not model.owns:
            return actor.scene
        scene = actor.scene
        for state in reversed([each for each in model.states[written_in].outward() if actor.is_in(each)]):
            key = _key(actor, state)
            if key not in self.open:
                self.made += 1
                self.open[key] = Scene(self.made, key, scene)
                self.all.append(self.open[key])
                self.unsettled = True
            scene = self.open[key]
        return scene

    def close(self, actor: Actor, state: State) -> None:
        if scene := self.open.pop(_key(actor, state), None):
            scene.closed = self.unsettled = True

    def settle(self) -> None:
        """Work out which scenes are suspended, and drop those that are closed."""
        for scene in self.all[1:]:
            assert scene.key and scene.parent
            owner, index, copy = scene.key
            scene.closed |= scene.parent.closed or not owner.alive
            if scene.closed:
                scene.live = None  # at once, since the garbage collector cannot see how large it is
                for crowd in scene.crowds:
                    crowd.release()
            waiting = owner.machine.transitions.suspended_copies(owner, owner.machine.model.states[index])
            scene.suspended = scene.parent.suspended or waiting > copy
        self.keep([scene for scene in self.all if not scene.closed])

    def keep(self, scenes: list[Scene]) -> None:
        self.all = scenes
        self.open = {scene.key: scene for scene in scenes if scene.key}
        self.unsettled = False


def _key(actor: Actor, state: State) -> Key:
    return actor, state.index, actor.machine.transitions.suspended_copies(actor, state)
