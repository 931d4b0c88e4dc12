"""One Box2D world, made to do what the kit's words say."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from cavort.assets.level import Point
from cavort.kits.rigid.body import BODY_TYPES, Body, Settings, form_of
from cavort.kits.rigid.box2d_binding import (
    JOINED_GROUND,
    LEVEL,
    OWN_GROUND,
    Box2D,
    Fixtures,
    Member,
    Triple,
    address,
    normal_of,
    pose_of,
)
from cavort.kits.rigid.contacts import Contacts, Listener
from cavort.kits.rigid.ground import Edge
from cavort.kits.rigid.restitution import Bounces
from cavort.kits.rigid.sensor_overlaps import Overlaps
from cavort.kits.rigid.speed_limits import SpeedLimits

_VELOCITY_ITERATIONS, _POSITION_ITERATIONS = 8, 3
# In metres a second. Box2D finds contacts before it moves bodies, so one that parts faster is over.
_PARTING = 0.5

Pair = tuple[Body | None, Body | None]


class Contact(NamedTuple):
    """Two bodies that began to touch. The normal points from the first to the second; None is the level."""

    bodies: Pair
    ground: str  # the level's kind there
    normal: Point
    poses: tuple[Triple, Triple]
    impulse: float


class _Ray(Box2D.b2RayCastCallback):  # type: ignore[misc]
    def __init__(self, fixtures: Fixtures, caster: Body, ignores: int) -> None:
        super().__init__()
        self._fixtures, self._caster, self._ignores = fixtures, caster, ignores
        self.nearest: tuple[float, Body | None] = (1.0, None)

    def ReportFixture(self, fixture: Any, point: Any, normal: Any, fraction: float) -> float:
        met = self._fixtures[address(fixture)]
        body = met.member.actor
        if (
            body is self._caster
            or met.category == self._ignores
            or fixture.sensor
            or (body and not body.alive)
        ):
            return -1.0
        self.nearest = (fraction, body)
        return fraction


class Physics:
    """Lengths are metres and angles radians. The methods that change anything are named in orders."""

    def __init__(self, edges: list[Edge], scale: float, gravity: float, seconds: float) -> None:
        self.scale, self._seconds, self._tick = scale, seconds, 0
        self.world = Box2D.b2World(gravity=(0.0, gravity))
        self.world.autoClearForces = False  # a force lasts for all the steps of a tick
        self.bodies: dict[Body, Member] = {}
        self._level = Member(None, self.world.CreateStaticBody(), LEVEL, 0)
        self._fixtures, self._contacts = Fixtures(), Contacts()
        self._bounces = Bounces(gravity)
        self._listener = Listener(self._fixtures, self._contacts, self._bounces)
        self._overlaps = Overlaps(self.world, self._fixtures, self._contacts)
        self._speed_limits = SpeedLimits(
            gravity, seconds, max((each.end[1] for each in edges), default=0.0) / scale
        )
        self._groups = {0.0: 0}
        self._travellers: set[int] = set()  # their ids
        self._anyone_listens = False
        self._placed: dict[Member, None] = {}  # made or teleported since the last step
        self._jointed: dict[Member, None] = {}
        # Makes the ground of travellers, when the first is built.
        self.joined_edges: Callable[[], list[Edge]] | None = None
        for edge in edges:
            self._add_edge(edge, OWN_GROUND)

    def _add_edge(self, edge: Edge, category: int) -> None:
        before, start, end, after = (
            each and (each[0] / self.scale, each[1] / self.scale) for each in edge[:4]
        )
        shape = Box2D.b2EdgeShape(vertices=[start, end])
        if before:
            shape.vertex0, shape.hasVertex0 = before, True
        if after:
            shape.vertex3, shape.hasVertex3 = after, True
        self._fixtures.attach(self._level, shape, edge.kind, category=category)

    def step(self) -> None:
        """One tick."""
        if self._speed_limits.bounce:
            contacts = (edge.contact for member in self._speed_limits.pushed for edge in member.body.contacts)
            self._bounces.watched |= {
                address(contact)
                for contact in contacts
                if contact.touching and (contact.fixtureA.restitution or contact.fixtureB.restitution)
            }
        substeps = self._speed_limits.plan(self._tick, self.bodies.values())
        for _ in range(substeps):
            # Box2D starts from the last step's impulses, and those of an overstrained joint grow without end.
            self.world.warmStarting = not self._speed_limits.restrain(self._jointed if substeps > 1 else ())
            self._substep(self._seconds / substeps)
        self.world.ClearForces()
        self._listener.fresh = {}
        self._contacts.end_tick()
        self._tick += 1

    def _substep(self, seconds: float) -> None:
        placed, self._placed, listener = self._placed, {}, self._listener
        if placed:
            self._meet_neighbours(list(placed))
        # Reading poses is slow, so only those are read that a sensor or a bounce may need.
        everyone = self._speed_limits.bounce or (self._anyone_listens and self._overlaps.sensors)
        movers = self.bodies.values() if everyone else self._overlaps.kinematic
        listener.paths = {
            each: [pose_of(each.body)]
            for each in movers
            if each.settings.body != "static" and each.body.awake
        }
        listener.watched, self._bounces.watched, self._bounces.seconds = self._bounces.watched, set(), seconds
        self.world.Step(seconds, _VELOCITY_ITERATIONS, _POSITION_ITERATIONS)
        for contact, impulse in self._bounces.correct():
            if touch := listener.fresh.get(contact):
                touch.impulse += impulse
        if self._anyone_listens:
            self._overlaps.after_step(listener.paths, placed, self._tick)

    def _meet_neighbours(self, placed: list[Member]) -> None:
        """Box2D would pair them a step late, and never looks at a static sensor and a sleeping body."""
        self.world.contactManager.FindNewContacts()
        for member in placed:
            for edge in member.body.contacts if member.settings.body == "static" else ():
                edge.other.awake = True

    def admit(self, actor: Body) -> None:
        """Before it is built: this one is a traveller."""
        self._travellers.add(actor.id)
        for edge in self.joined_edges() if self.joined_edges else ():
            self._add_edge(edge, JOINED_GROUND)
        self.joined_edges = None

    def _ignored_by(self, actor: Body) -> int:
        return OWN_GROUND if actor.id in self._travellers else JOINED_GROUND

    def build(self, actor: Body, settings: Settings, listens: bool) -> None:
        """Make the actor's body, or make it over. Its joints and its motion stay."""
        if actor not in self.bodies:
            self.bodies[actor] = Member(actor, self.world.CreateBody(), settings, self._tick, listens)
        member = self.bodies[actor]
        body = member.body
        self._strip(member)
        member.settings = settings
        member.ignores = self._ignored_by(actor)
        body.type = BODY_TYPES.index(settings.body)
        body.bullet, body.fixedRotation = settings.bullet, settings.upright
        body.linearDamping, body.angularDamping = settings.damping, settings.spin_damping
        body.gravityScale, body.awake = settings.gravity_scale, True
        form = form_of(settings.shape, settings.width, settings.height, settings.outline, self.scale)
        shapes = [Box2D.b2PolygonShape(vertices=list(piece)) for piece in form.pieces]
        group = self._groups.setdefault(settings.group, -len(self._groups))
        for shape in shapes or [Box2D.b2CircleShape(radius=form.radius)]:
            self._fixtures.attach(member, shape, density=settings.mass / form.area, groupIndex=group)
        _tune_welds(body)
        self._overlaps.add(member)
        self._placed[member] = None
        self._speed_limits.push(member)
        self._speed_limits.bounce = max(self._speed_limits.bounce, settings.bounce)
        self._anyone_listens |= listens
        if listens or settings.bounce:
            # Until then, the step makes no calls into Python at all.
            self.world.contactListener = self._listener

    def _strip(self, member: Member) -> None:
        self._overlaps.remove(member)
        for handle in member.body.fixtures:
            key = address(handle)
            member.body.DestroyFixture(handle)
            del self._fixtures[key]
        member.fixtures = []

    def destroy(self, actor: Body) -> None:
        member = self.bodies.pop(actor)
        body, member.paused = member.body, False
        keys = [address(fixture) for fixture in body.fixtures]
        for other in (*(edge.other for edge in body.contacts), *(edge.other for edge in body.joints)):
            other.awake = True
        self._overlaps.remove(member)
        self.world.DestroyBody(body)
        self._speed_limits.forget(member)
        for members in (self._jointed, self._placed):
            members.pop(member, None)
        for key in keys:
            del self._fixtures[key]
        member.fixtures = []

    def pause(self, actor: Body, paused: bool) -> None:
        """A paused body keeps its pose and motion, and is out of the others' way."""
        member = self.bodies[actor]
        for edge in member.body.contacts:
            edge.other.awake = True
        member.paused, member.body.active, member.body.awake = paused, not paused, True
        self._placed[member] = None
        self._speed_limits.push(member)

    def place(self, actor: Body, x: float, y: float, angle: float) -> None:
        member = self.bodies[actor]
        for edge in member.body.contacts:
            edge.other.awake = True
        member.body.transform = ((x, y), angle)
        member.body.awake = True
        self._placed[member] = None

    def propel(self, actor: Body, vx: float, vy: float, spin: float) -> None:
        body = self._body(actor)
        body.linearVelocity, body.angularVelocity = (vx, vy), 0.0 if body.fixedRotation else spin
        self._speed_limits.push(self.bodies[actor])

    def push(self, actor: Body, lasting: bool, vector: Point, at: Point, turn: float) -> None:
        """A force for one tick, or an impulse; `at` is from the centre of mass, in the body's own frame."""
        body = self._body(actor)
        point = body.worldCenter + body.GetWorldVector(at)
        (body.ApplyForce if lasting else body.ApplyLinearImpulse)(vector, point, True)
        if turn:
            (body.ApplyTorque if lasting else body.ApplyAngularImpulse)(turn, True)
        self._speed_limits.push(self.bodies[actor], lasting * math.hypot(*vector), lasting * abs(turn))

    def weld(self, actor: Body, other: Body | None, pose: Triple | None) -> None:
        """A body has one weld of its own. With a `pose`, as seen from the other, it is put there first."""
        body, base = self._body(actor), self._body(other)
        for edge in body.joints:
            if isinstance(edge.joint, Box2D.b2WeldJoint) and address(edge.joint.bodyB) == address(body):
                self._undo(actor, edge.joint)
        if pose:
            point = base.GetWorldPoint(pose[:2])
            self.place(actor, point.x, point.y, base.angle + pose[2])
        self._jointed |= {self.bodies[each]: None for each in (actor, other) if each}
        self.world.CreateWeldJoint(bodyA=base, bodyB=body, anchor=tuple(body.position))
        _tune_welds(body)

    def hinge(self, actor: Body, other: Body | None, at: Point) -> None:
        """Two bodies have one hinge between them."""
        body, base = self._body(actor), self._body(other)
        for edge in body.joints:
            if isinstance(edge.joint, Box2D.b2RevoluteJoint) and address(edge.other) == address(base):
                self.world.DestroyJoint(edge.joint)
        self._jointed |= {self.bodies[each]: None for each in (actor, other) if each}
        self.world.CreateRevoluteJoint(bodyA=base, bodyB=body, anchor=at)

    def unjoin(self, actor: Body) -> None:
        for edge in self._body(actor).joints:
            self._undo(actor, edge.joint)

    def _undo(self, actor: Body, joint: Any) -> None:
        self.world.DestroyJoint(joint)
        # Box2D would let the two go on passing through each other until one had moved some way.
        for fixture in self._body(actor).fixtures:
            fixture.Refilter()
        self._placed[self.bodies[actor]] = None

    def resume(self, touched: tuple[Pair, ...], asleep: tuple[Body, ...]) -> None:
        """Go on from another world. The next step tells only of the contacts that differ from that one's."""
        self._substep(0.0)
        self._contacts.resume([(self._member(a), self._member(b)) for a, b in touched])
        for actor in asleep:
            self._body(actor).awake = False

    def recast(self, actors: Mapping[int, Body]) -> None:
        """Give each body to the actor that has its actor's id."""
        members, self.bodies = self.bodies, {}
        for old, member in members.items():
            member.actor = actors[old.id]
            self.bodies[member.actor] = member

    def _member(self, actor: Body | None) -> Member:
        return self._level if actor is None else self.bodies[actor]

    def _body(self, actor: Body | None) -> Any:
        return self._member(actor).body

    # The rest only looks.

    def torn(self) -> Body | None:
        """A body whose numbers the solver has lost. Only joints under an absurd strain do that."""
        for member in self._jointed:
            actor = member.actor
            if actor and member.body.awake and not math.isfinite(sum(self.pose(actor) + self.motion(actor))):
                return actor
        return None

    def pose(self, actor: Body) -> Triple:
        return pose_of(self.bodies[actor].body)

    def motion(self, actor: Body) -> Triple:
        body = self.bodies[actor].body
        velocity = body.linearVelocity
        return velocity.x, velocity.y, body.angularVelocity

    def sleeps(self, actor: Body) -> bool:
        return not self._body(actor).awake

    def joints(self) -> Iterator[tuple[str, Body, Body | None, Point]]:
        """Each as the order that makes it, who gave that, the other end, and where it is."""
        actors = {address(member.body): actor for actor, member in self.bodies.items()}
        for joint in reversed(self.world.joints):
            kind = "weld" if isinstance(joint, Box2D.b2WeldJoint) else "hinge"
            yield kind, actors[address(joint.bodyB)], actors.get(address(joint.bodyA)), tuple(joint.anchorB)

    def touching(self) -> list[Pair]:
        pairs = [self._fixtures.of(each) for each in self.world.contacts if each.touching]
        return [(a.member.actor, b.member.actor) for a, b in (*pairs, *self._overlaps.touching())]

    def anchors(self, actor: Body) -> list[Point]:
        anchors = [edge.joint.anchorB for edge in self._body(actor).joints]
        return [(each.x, each.y) for each in anchors]

    def supports(self, actor: Body) -> Iterator[tuple[Body | None, Point]]:
        """What presses on the body, each with the direction in which it does."""
        member = self.bodies[actor]
        body = member.body
        for other, (x, y) in self._pressing(member):
            parting = body.linearVelocity - other.body.GetLinearVelocityFromWorldPoint(body.position)
            if parting.x * x + parting.y * y < _PARTING:
                yield other.actor, (x, y)

    def _pressing(self, member: Member) -> Iterator[tuple[Member, Point]]:
        for edge in member.body.contacts:
            if (contact := edge.contact).touching:
                a, b = self._fixtures.of(contact)
                if not (a.sensor or b.sensor):
                    x, y = normal_of(contact)
                    yield (a.member, (x, y)) if b.member is member else (b.member, (-x, -y))
        if not (member.dynamic or member.settings.sensor):
            yield from self._overlaps.pressing(member)

    def begun(self) -> Iterator[Contact]:
        for touch in self._contacts.begun:
            a, b = touch.first, touch.second
            yield Contact(
                (a.member.actor, b.member.actor), a.kind or b.kind, touch.normal, touch.poses, touch.impulse
            )

    def parted(self) -> list[Pair]:
        return [(a.actor, b.actor) for a, b in self._contacts.parted]

    def cast(self, caster: Body, start: Point, end: Point) -> tuple[float, Body | None]:
        """The share of the way at which a ray first meets something, and whose that is."""
        ray = _Ray(self._fixtures, caster, self._ignored_by(caster))
        if math.dist(start, end) > 1e-3:
            self.world.RayCast(ray, start, end)
        return ray.nearest


def _tune_welds(body: Any) -> None:
    """Box2D's stiff weld does not hold where neither end can turn. A spring on its angle mends that."""
    for edge in body.joints:
        if isinstance(edge.joint, Box2D.b2WeldJoint):
            turns = any(
                each.type == Box2D.b2_dynamicBody and not each.fixedRotation for each in (body, edge.other)
            )
            edge.joint.SetFrequency(0.0 if turns else 1.0)
