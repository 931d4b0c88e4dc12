"""One Box2D world. This is the only module that touches the binding, and none of its objects leaves it.

Its handles are live aliases, dangle once destroyed, and must not be created inside a callback. So values are
copied out, bodies are found by actor, joints are found through their bodies, and callbacks only take notes.
"""

from __future__ import annotations

import math
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

from cavort.kits.rigid.body import BODY_TYPES, Body, Settings, form_of
from cavort.kits.rigid.ground import Edge
from cavort.world.level import Point

with warnings.catch_warnings():
    # Under `-W error`, the binding's own deprecation warnings would crash the import.
    warnings.simplefilter("ignore")
    import Box2D

_VELOCITY_ITERATIONS, _POSITION_ITERATIONS = 8, 3
# In metres a second. Box2D finds contacts before it moves bodies, so one that parts faster is over.
_PARTING = 0.5

Triple = tuple[float, float, float]
Pair = tuple[Body | None, Body | None]


class Touch(NamedTuple):
    """Two bodies that began to touch. The normal points from the first to the second; None is the level."""

    bodies: tuple[Body | None, Body | None]
    ground: str  # the level's kind there
    normal: Point
    poses: tuple[Triple, Triple]


class _Notes(Box2D.b2ContactListener):  # type: ignore[misc]
    def __init__(self, parts: dict[int, tuple[Body | None, str]]) -> None:
        super().__init__()
        self._parts = parts
        self.listening: set[Body | None] = set()
        self.begun: list[tuple[Touch, list[float]]] = []  # each with its strongest impulse
        self.ended: list[tuple[Body | None, Body | None]] = []
        self.fresh: dict[int, list[float]] = {}

    def BeginContact(self, contact: Any) -> None:
        first, second = contact.fixtureA, contact.fixtureB
        (a, kind_a), (b, kind_b) = self._parts[_key(first)], self._parts[_key(second)]
        if a in self.listening or b in self.listening:
            normal = (0.0, 0.0) if first.sensor or second.sensor else _normal(contact)
            touch = Touch((a, b), kind_a or kind_b, normal, (_pose(first.body), _pose(second.body)))
            impulse = self.fresh[_key(contact)] = [0.0]
            self.begun.append((touch, impulse))

    def EndContact(self, contact: Any) -> None:
        a, b = self._parts[_key(contact.fixtureA)][0], self._parts[_key(contact.fixtureB)][0]
        if a in self.listening or b in self.listening:
            self.ended.append((a, b))

    def PreSolve(self, contact: Any, manifold: Any) -> None:
        """Left to the default, this costs as much as the step."""

    def PostSolve(self, contact: Any, impulse: Any) -> None:
        if self.fresh and (strongest := self.fresh.get(_key(contact))):
            strongest[0] = max(strongest[0], sum(impulse.normalImpulses))


class _Ray(Box2D.b2RayCastCallback):  # type: ignore[misc]
    def __init__(self, parts: dict[int, tuple[Body | None, str]], caster: Body) -> None:
        super().__init__()
        self._parts, self._caster = parts, caster
        self.nearest: tuple[float, Body | None] = (1.0, None)

    def ReportFixture(self, fixture: Any, point: Any, normal: Any, fraction: float) -> float:
        body = self._parts[_key(fixture)][0]
        if body is self._caster or fixture.sensor or (body and not body.alive):
            return -1.0
        self.nearest = (fraction, body)
        return fraction


class Physics:
    """Lengths are metres and angles radians. The methods that change anything are named in orders."""

    def __init__(self, edges: list[Edge], scale: float, gravity: float, seconds: float) -> None:
        self.scale, self._seconds = scale, seconds
        self.world = Box2D.b2World(gravity=(0.0, gravity))
        self.bodies: dict[Body, Any] = {}
        self._parts: dict[int, tuple[Body | None, str]] = {}  # by fixture
        self._jointed: dict[Body, None] = {}
        self._ground = self.world.CreateStaticBody()
        self._notes = _Notes(self._parts)
        self._resumed: list[Pair] | None = None  # until the step after `resume`: those who have parted
        for edge in edges:
            self._add_edge(edge)

    def _add_edge(self, edge: Edge) -> None:
        before, start, end, after = (
            each and (each[0] / self.scale, each[1] / self.scale) for each in edge[:4]
        )
        shape = Box2D.b2EdgeShape(vertices=[start, end])
        if before:
            shape.vertex0, shape.hasVertex0 = before, True
        if after:
            shape.vertex3, shape.hasVertex3 = after, True
        self._parts[_key(_attach(self._ground, shape, friction=0.6))] = (None, edge.kind)

    def step(self) -> None:
        notes = self._notes
        if self._resumed is None:
            notes.begun, notes.fresh = [], {}
        else:
            notes.ended, self._resumed = notes.ended + self._resumed, None
        self.world.Step(self._seconds, _VELOCITY_ITERATIONS, _POSITION_ITERATIONS)

    def build(self, actor: Body, settings: Settings, listens: bool) -> None:
        """Make the actor's body, or make it over. Its joints and its motion stay."""
        if actor not in self.bodies:
            self.bodies[actor] = self.world.CreateBody()
        body = self.bodies[actor]
        for fixture in body.fixtures:
            body.DestroyFixture(fixture)
        body.type = BODY_TYPES.index(settings.body)
        body.bullet, body.fixedRotation = settings.bullet, settings.upright
        body.linearDamping, body.angularDamping = settings.damping, settings.spin_damping
        body.gravityScale, body.awake = settings.gravity_scale, True
        form = form_of(settings.shape, settings.width, settings.height, settings.outline, self.scale)
        shapes = [Box2D.b2PolygonShape(vertices=list(piece)) for piece in form.pieces]
        for shape in shapes or [Box2D.b2CircleShape(radius=form.radius)]:
            fixture = _attach(
                body,
                shape,
                density=settings.mass / form.area,
                friction=settings.friction,
                restitution=settings.bounce,
                isSensor=settings.sensor,
                groupIndex=-int(settings.group),
            )
            self._parts[_key(fixture)] = (actor, "")
        if listens:
            # Until someone listens, the step makes no calls into Python at all.
            self._notes.listening.add(actor)
            self.world.contactListener = self._notes

    def destroy(self, actor: Body) -> None:
        body = self.bodies.pop(actor)
        keys = [_key(fixture) for fixture in body.fixtures]
        for other in (*(edge.other for edge in body.contacts), *(edge.other for edge in body.joints)):
            other.awake = True
        self.world.DestroyBody(body)
        self._notes.listening.discard(actor)
        self._jointed.pop(actor, None)
        for key in keys:
            del self._parts[key]

    def place(self, actor: Body, x: float, y: float, angle: float) -> None:
        body = self.bodies[actor]
        for edge in body.contacts:
            edge.other.awake = True
        body.transform = ((x, y), angle)
        body.awake = True

    def propel(self, actor: Body, vx: float, vy: float, spin: float) -> None:
        body = self.bodies[actor]
        body.linearVelocity, body.angularVelocity = (vx, vy), 0.0 if body.fixedRotation else spin

    def push(self, actor: Body, lasting: bool, vector: Point, at: Point, turn: float) -> None:
        """A force for one step, or an impulse; `at` is from the centre of mass, in the body's own frame."""
        body = self.bodies[actor]
        point = body.worldCenter + body.GetWorldVector(at)
        (body.ApplyForce if lasting else body.ApplyLinearImpulse)(vector, point, True)
        if turn:
            (body.ApplyTorque if lasting else body.ApplyAngularImpulse)(turn, True)

    def weld(self, actor: Body, other: Body | None, pose: Triple | None) -> None:
        """A body has one weld of its own. With a `pose`, as seen from the other, it is put there first."""
        body, base = self.bodies[actor], self._body(other)
        for edge in body.joints:
            if isinstance(edge.joint, Box2D.b2WeldJoint) and _key(edge.joint.bodyB) == _key(body):
                self.world.DestroyJoint(edge.joint)
        if pose:
            point = base.GetWorldPoint(pose[:2])
            self.place(actor, point.x, point.y, base.angle + pose[2])
        self._jointed |= dict.fromkeys(filter(None, (actor, other)))
        self.world.CreateWeldJoint(bodyA=base, bodyB=body, anchor=tuple(body.position))

    def hinge(self, actor: Body, other: Body | None, at: Point) -> None:
        """Two bodies have one hinge between them."""
        body, base = self.bodies[actor], self._body(other)
        for edge in body.joints:
            if isinstance(edge.joint, Box2D.b2RevoluteJoint) and _key(edge.other) == _key(base):
                self.world.DestroyJoint(edge.joint)
        self._jointed |= dict.fromkeys(filter(None, (actor, other)))
        self.world.CreateRevoluteJoint(bodyA=base, bodyB=body, anchor=at)

    def unjoin(self, actor: Body) -> None:
        for edge in self.bodies[actor].joints:
            self.world.DestroyJoint(edge.joint)

    def resume(self, touched: tuple[Pair, ...], asleep: tuple[Body, ...]) -> None:
        """Go on from another world. The next step tells only of the contacts that differ from that one's."""
        notes = self._notes
        self.world.Step(0.0, 0, 0)
        before, now = set(map(frozenset, touched)), set(map(frozenset, self.touching()))
        notes.begun = [each for each in notes.begun if frozenset(each[0].bodies) not in before]
        self._resumed = [pair for pair in touched if frozenset(pair) not in now]
        for actor in asleep:
            self.bodies[actor].awake = False

    def _body(self, actor: Body | None) -> Any:
        return self._ground if actor is None else self.bodies[actor]

    # The rest only looks.

    def torn(self) -> Body | None:
        """A body whose numbers the solver has lost. Only joints under an absurd strain do that."""
        for actor in self._jointed:
            if self.bodies[actor].awake and not math.isfinite(sum(self.pose(actor) + self.motion(actor))):
                return actor
        return None

    def pose(self, actor: Body) -> Triple:
        return _pose(self.bodies[actor])

    def motion(self, actor: Body) -> Triple:
        body = self.bodies[actor]
        velocity = body.linearVelocity
        return velocity.x, velocity.y, body.angularVelocity

    def sleeps(self, actor: Body) -> bool:
        return not self.bodies[actor].awake

    def joints(self) -> Iterator[tuple[str, Body, Body | None, Point]]:
        """Each as the order that makes it, who gave that, the other end, and where it is."""
        actors = {_key(body): actor for actor, body in self.bodies.items()}
        for joint in reversed(self.world.joints):
            kind = "weld" if isinstance(joint, Box2D.b2WeldJoint) else "hinge"
            yield kind, actors[_key(joint.bodyB)], actors.get(_key(joint.bodyA)), tuple(joint.anchorB)

    def touching(self) -> list[Pair]:
        contacts = (each for each in self.world.contacts if each.touching)
        return [(self._parts[_key(c.fixtureA)][0], self._parts[_key(c.fixtureB)][0]) for c in contacts]

    def anchors(self, actor: Body) -> list[Point]:
        anchors = [edge.joint.anchorB for edge in self.bodies[actor].joints]
        return [(each.x, each.y) for each in anchors]

    def supports(self, actor: Body) -> Iterator[tuple[Body | None, Point]]:
        """What presses on the body, each with the direction in which it does."""
        body = self.bodies[actor]
        for edge in body.contacts:
            contact = edge.contact
            if contact.touching and not (contact.fixtureA.sensor or contact.fixtureB.sensor):
                (a, _), (b, _) = self._parts[_key(contact.fixtureA)], self._parts[_key(contact.fixtureB)]
                x, y = (each if b is actor else -each for each in _normal(contact))
                parting = body.linearVelocity - edge.other.GetLinearVelocityFromWorldPoint(body.position)
                if parting.x * x + parting.y * y < _PARTING:
                    yield (a if b is actor else b), (x, y)

    def touches(self, actor: Body, other: Body | None) -> bool:
        there = _key(self._body(other))
        return any(
            edge.contact.touching and _key(edge.other) == there for edge in self.bodies[actor].contacts
        )

    def begun(self) -> list[tuple[Touch, float]]:
        return [(touch, impulse[0]) for touch, impulse in self._notes.begun]

    def take_ended(self) -> list[tuple[Body | None, Body | None]]:
        ended, self._notes.ended = self._notes.ended, []
        return ended

    def cast(self, caster: Body, start: Point, end: Point) -> tuple[float, Body | None]:
        """The share of the way at which a ray first meets something, and whose that is."""
        ray = _Ray(self._parts, caster)
        if math.dist(start, end) > 1e-3:
            self.world.RayCast(ray, start, end)
        return ray.nearest


def _attach(body: Any, shape: Any, **settings: object) -> Any:
    fixture = body.CreateFixture(shape=shape, **settings)
    shape.thisown = True  # Box2D took a copy, but the binding has given up the original and would leak it
    return fixture


def _key(handle: Any) -> int:
    """The address behind a handle. The binding makes a new Python object for it each time."""
    return int(handle.this)


def _normal(contact: Any) -> Point:
    manifold = contact.worldManifold  # held, since its `normal` points into it and would outlive it
    return manifold.normal.x, manifold.normal.y


def _pose(body: Any) -> Triple:
    position = body.position
    return position.x, position.y, body.angle
