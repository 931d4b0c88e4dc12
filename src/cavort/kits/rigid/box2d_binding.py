"""Box2D's binding, and the records that tie its objects to actors. None of these leaves `Physics`.

Its handles are live aliases, dangle once destroyed, and must not be created inside a callback. So values are
copied out, bodies are found by actor, joints are found through their bodies, and callbacks only take notes.
"""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from cavort.assets.level import Point
from cavort.kits.rigid.body import Body, Settings

with warnings.catch_warnings():
    # Under `-W error`, the binding's own deprecation warnings would crash the import.
    warnings.simplefilter("ignore")
    import Box2D as Box2D

Triple = tuple[float, float, float]

LEVEL = Settings("static", "", 0.0, 0.0, "", 0.0, 0.6, 0.0, False, 0.0, False, True, 0.0, 0.0, 0.0)
# Box2D's categories. A room has its ground twice: as it is, and for travellers joined to the next rooms'.
BODIES, OWN_GROUND, JOINED_GROUND = 1, 2, 4


@dataclass(eq=False, slots=True)
class Member:
    """A body of the world. Only this refers to its actor, so that a world can be handed to another cast."""

    actor: Body | None  # None is the level
    body: Any
    settings: Settings
    made_on: int  # the tick of its world
    listens: bool = False
    paused: bool = False
    ignores: int = 0  # the category of the ground that is not its own
    fixtures: list[Fixture] = field(default_factory=list)

    @property
    def dynamic(self) -> bool:
        return self.settings.body == "dynamic"


@dataclass(eq=False, slots=True)
class Fixture:
    """One convex piece of a body, or one edge of the level."""

    member: Member
    shape: Any
    sensor: bool
    kind: str = ""  # of an edge
    category: int = BODIES


class Fixtures(dict[int, Fixture]):
    """All those of a world, by address."""

    def attach(
        self, member: Member, shape: Any, kind: str = "", category: int = BODIES, **more: object
    ) -> None:
        made = member.settings
        more |= {"categoryBits": category, "maskBits": 0xFFFF & ~member.ignores}
        handle = member.body.CreateFixture(
            shape=shape, friction=made.friction, restitution=made.bounce, isSensor=made.sensor, **more
        )
        shape.thisown = True  # Box2D took a copy, but the binding has given up the original and would leak it
        self[address(handle)] = fixture = Fixture(member, shape, made.sensor, kind, category)
        member.fixtures.append(fixture)

    def of(self, contact: Any) -> tuple[Fixture, Fixture]:
        return self[address(contact.fixtureA)], self[address(contact.fixtureB)]

    def near(self, world: Any, member: Member, poses: Sequence[Triple]) -> list[Fixture]:
        """Others' fixtures that may meet the box around the body in all these poses."""
        boxes = [own.shape.getAABB(at, 0) for at in map(transform, poses) for own in member.fixtures]
        xs, ys = zip(*(end.tuple for box in boxes for end in (box.lowerBound, box.upperBound)), strict=True)
        query = _Query()
        world.QueryAABB(query, Box2D.b2AABB(lowerBound=(min(xs), min(ys)), upperBound=(max(xs), max(ys))))
        found = (self[each] for each in query.found)
        return [each for each in found if each.member is not member and each.category != member.ignores]


class _Query(Box2D.b2QueryCallback):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.found: list[int] = []

    def ReportFixture(self, fixture: Any) -> bool:
        self.found.append(address(fixture))
        return True


def address(handle: Any) -> int:
    """What tells one handle from another. The binding makes a new Python object for it each time."""
    return int(handle.this)


def pose_of(body: Any) -> Triple:
    position = body.position
    return position.x, position.y, body.angle


def transform(pose: Triple) -> Any:
    made = Box2D.b2Transform()
    made.position, made.angle = pose[:2], pose[2]
    return made


def normal_of(contact: Any) -> Point:
    manifold = contact.worldManifold  # held, since its `normal` points into it and would outlive it
    return manifold.normal.x, manifold.normal.y
