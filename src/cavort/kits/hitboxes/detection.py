"""Finding a tick's hits. None is applied yet, so the order of the actors makes no difference."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple, cast

from cavort.assets.level import Point
from cavort.kits.collision.body import NEARBY, BoxActor, Boxed, by_room
from cavort.kits.collision.shapes import bounds
from cavort.kits.collision.spatial_hash import LevelGrid, key_at
from cavort.kits.hitboxes import rules, shapes
from cavort.kits.hitboxes.body import Combatant, Striker
from cavort.kits.hitboxes.shapes import Area
from cavort.runtime.kit import KitContext


class Hit(NamedTuple):
    attacker: Striker
    victim: Striker
    damage: float
    point: Point
    cause: str  # "box", "contact" or "action"


class _Index:
    """Victims by place. Their boxes are worked out only once someone attacks."""

    def __init__(self, victims: Sequence[Striker]) -> None:
        self.grid: LevelGrid[Striker] = LevelGrid(NEARBY)
        self.areas = {each: shapes.within_limits(shapes.hurt_areas(each)) for each in victims}
        for victim, areas in self.areas.items():
            for box, _ in areas:
                self.grid.add(victim, *box)
        ends = [end for areas in self.areas.values() for box, _ in areas for end in (box[:2], box[2:])]
        self._bounds = bounds(ends) if ends else None

    def near(self, bodies: Sequence[Boxed]) -> Iterator[Boxed]:
        """Those whose boxes may have met a victim on this tick."""
        if not self._bounds:
            return
        (left, top, right, bottom), cells = self._bounds, self.grid.cells
        for each in [
            each
            for each in bodies
            if left - (reach := each.v_width + abs(each.v_vx) + 1.0) < each.v_x < right + reach
            if top - (reach := each.v_height + abs(each.v_vy) + 1.0) < each.v_y < bottom + reach
        ]:
            half = each.v_height * 0.5
            is_small = each.v_width * 0.5 + abs(each.v_vx) < NEARBY - 1.0 > half + abs(each.v_vy)
            if not is_small or key_at(each.v_x, each.v_y - half) in cells:
                yield each

    def met_by(self, areas: Sequence[Area]) -> Iterator[tuple[Striker, Point]]:
        for victim in {each: None for box, _ in areas for each in self.grid.near(*box)}:
            if point := shapes.meeting_point(areas, self.areas[victim]):
                yield victim, point


class _Targets:
    """Those of one room. The largest team is kept apart, so that a horde never searches among itself."""

    def __init__(self, victims: Sequence[Striker]) -> None:
        teams: dict[str, list[Striker]] = {"": []}
        for each in victims:
            teams.setdefault(rules.team_of(each), []).append(each)
        self._largest = max(teams, key=lambda team: len(teams[team]) if team else 0)
        horde = teams.pop(self._largest) if self._largest else []
        self._parts = [each for members in teams.values() for each in members], horde
        self._indexes: list[_Index] = []

    def against(self, team: str) -> list[_Index]:
        count = 1 if team == self._largest or not self._parts[1] else 2
        self._indexes += map(_Index, self._parts[len(self._indexes) : count])
        return self._indexes[:count]


def find_hits(context: KitContext) -> list[Hit]:
    swings: dict[Striker, list[Area]] = {}
    harmful: list[Combatant] = []
    groups = [(rules.role_of(actors[0]), actors) for actors in context.by_machine(Striker)]
    feeling = [actors for role, actors in groups if role.feels]
    for role, actors in groups:
        for actor in _swinging(context, actors, bool(feeling)) if role.swings else ():
            if areas := shapes.frame_areas(actor, "hit"):
                swings[actor] = shapes.within_limits(areas)
            if actor.hitbox_swing:
                actor.hitbox_swing = rules.swing_of(actor) if areas else None
        if role.combatant:
            combatants = cast("Sequence[Combatant]", actors)
            harmful += [each for each in combatants if each.v_contact_damage > 0.0 or each.hitbox_touching]
    if not (swings or harmful):
        return []
    hits: list[Hit] = []
    swinging, touching = by_room(swings), by_room(harmful)
    victims = by_room(each for actors in feeling for each in actors)
    for room in {**swinging, **touching}:
        frozen = [each for each in context.frozen(Striker, room) if rules.role_of(each).feels]
        targets = _Targets(victims.get(room, []) + frozen)
        for attacker in swinging.get(room, ()):
            hits += _box_hits(attacker, swings[attacker], targets)
        hits += _contact_hits(touching.get(room, []), targets)
    return hits


def _swinging(context: KitContext, actors: Sequence[Striker], is_felt: bool) -> Sequence[Striker]:
    """While nothing could feel a hitbox, it is enough to see the swings that have hit to their end."""
    if is_felt or any(context.frozen(Striker, scene) for scene in context.scenes):
        return actors
    return [each for each in actors if each.hitbox_swing]


def _met(attacker: Striker, areas: Sequence[Area], targets: _Targets) -> Iterator[tuple[Striker, Point]]:
    for index in targets.against(rules.team_of(attacker)):
        for victim, point in index.met_by(areas):
            if not rules.are_allies(attacker, victim) and rules.reaches(attacker, victim):
                yield victim, point


def _box_hits(attacker: Striker, areas: Sequence[Area], targets: _Targets) -> list[Hit]:
    spent = set(attacker.hitbox_swing.victims if attacker.hitbox_swing else ())
    damage = attacker.v_damage if isinstance(attacker, Combatant) else 1.0
    met = _met(attacker, areas, targets)
    return [Hit(attacker, victim, damage, point, "box") for victim, point in met if victim.id not in spent]


def _contact_hits(attackers: Sequence[Combatant], targets: _Targets) -> Iterator[Hit]:
    for attacker in _not_far_off(attackers, targets):
        areas = (
            shapes.within_limits(shapes.contact_areas(attacker)) if attacker.v_contact_damage > 0.0 else []
        )
        met, before = list(_met(attacker, areas, targets)), set(attacker.hitbox_touching)
        attacker.hitbox_touching = tuple(victim.id for victim, _ in met if victim.id in before)
        for victim, point in met:
            if victim.id not in before:
                yield Hit(attacker, victim, attacker.v_contact_damage, point, "contact")


def _not_far_off(attackers: Sequence[Combatant], targets: _Targets) -> Iterator[Combatant]:
    """Most bullets are near no victim, and are ruled out before their shapes are made."""
    for (_, team), run in groupby(attackers, attrgetter("machine", "v_team")):
        members: list[Any] = list(run)
        if isinstance(members[0], BoxActor):
            near = (each for index in targets.against(team) for each in index.near(members))
            members = list(dict.fromkeys((*near, *(each for each in members if each.hitbox_touching))))
        yield from members
