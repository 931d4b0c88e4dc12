"""Which actor came from which object of a level, and what an edit to the objects does to them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from weakref import WeakKeyDictionary

from cavort.compiler import layout
from cavort.compiler.compiler import compile_expression
from cavort.devtools.hot_reload.object_map import ObjectMap
from cavort.model import terms
from cavort.model.collections.changes import Change
from cavort.model.contents import leaves
from cavort.model.statechart import Model
from cavort.runtime.actor import ASLEEP, Actor
from cavort.runtime.library import GameLevel, Machine, SpawnPoint
from cavort.runtime.rooms.journey import Journey, is_traveller, travellers_in
from cavort.runtime.rooms.links import resolved
from cavort.runtime.saves import kept
from cavort.runtime.scenes import Scene
from cavort.runtime.simulation import Simulation

Cast = Mapping[str, int]  # actors' ids by placement

# A level's actors get ids in a row when it opens. Edits break the row, so each reload notes what it made.
_CASTS: WeakKeyDictionary[Simulation, dict[int, Cast]] = WeakKeyDictionary()
# For a room, where the row began that such a note is about.
_ROWS: WeakKeyDictionary[Simulation, dict[int, int]] = WeakKeyDictionary()
# An actor that could be any of more objects than this tells too little to be worth asking.
_MOST_LOOKALIKES = 200


def _cast_of(sim: Simulation, scene: Scene, game_level: GameLevel) -> dict[str, Actor]:
    """The living actors of a level's objects."""
    own = {actor.id: actor for actor in sim.actor_table if actor.scene is scene}
    cast = _CASTS.get(sim, {}).get(scene.id, {})
    if journey := scene.find(Journey):  # a traveller outlives the room whose object it came from
        if _ROWS.get(sim, {}).get(scene.id) != journey.first_id:
            cast = {each.id: journey.first_id + index for index, each in enumerate(game_level.spawn_points)}
    elif own.keys().isdisjoint(cast.values()):  # it has never been migrated, or has been opened again since
        first = _first_id(sim, own, game_level.spawn_points)
        cast = {each.id: first + index for index, each in enumerate(game_level.spawn_points) if first}
    return {key: own[number] for key, number in cast.items() if number in own}


def _first_id(sim: Simulation, own: Mapping[int, Actor], spawn_points: tuple[SpawnPoint, ...]) -> int:
    """Where the row starts, or 0. Each actor votes by its machine and, if it has not moved, its place."""
    alike: dict[object, list[int]] = defaultdict(list)
    for index, each in enumerate(spawn_points):
        x, y = each.values.get("x"), each.values.get("y")
        for key in (each.machine, (each.machine, x), (each.machine, x, y)):
            alike[key].append(index)
    votes: dict[int, float] = defaultdict(float)
    for actor in own.values():
        name, x, y = actor.machine.name, getattr(actor, "v_x", None), getattr(actor, "v_y", None)
        for key in (name, (name, x), (name, x, y)):
            for index in (indexes := alike.get(key, []))[:_MOST_LOOKALIKES]:
                votes[actor.id - index] += 1 / len(indexes)
    everyone = {actor.id for actor in sim.actor_table}

    def is_possible(first: int) -> bool:
        return 0 < first <= sim.last_id + 1 - len(spawn_points) and all(
            own[number].machine.name == each.machine if number in own else number not in everyone
            for number, each in enumerate(spawn_points, first)
        )

    return next(filter(is_possible, sorted(votes, key=lambda first: (-votes[first], first))), 0)


class LevelEdit:
    """The difference between two versions of one open level."""

    def __init__(self, old: Scene, new: Scene, object_map: ObjectMap) -> None:
        assert old.game_level and new.game_level and new.key
        self._scene, self._screen, self._sim = new, new.key[0], object_map.new
        self._machines: Mapping[str, Machine] = self._screen.machine.library.machines
        self._before = {each.id: each for each in old.game_level.spawn_points}
        self._after = {each.id: each for each in new.game_level.spawn_points}
        self._olds = _cast_of(object_map.old, old, old.game_level)
        self._actors: dict[str, Actor] = {key: object_map(actor) for key, actor in self._olds.items()}
        self._added: list[str] = []

    def change_actors(self) -> None:
        """Remove the deleted, give the edited their values, and add the new ones, as yet unstarted."""
        for key, actor in list(self._actors.items()):
            if key not in self._after or self._after[key].machine != self._before[key].machine:
                if not is_traveller(actor):
                    self._sim.remove(actor)
                del self._actors[key]
        for key, spawn_point in self._after.items():
            if key not in self._actors and self._appears(spawn_point):
                machine = self._machines[spawn_point.machine]
                actor = self._sim.spawn_from(self._screen, 0, machine, spawn_point.values)
                actor.scene, self._actors[key] = self._scene, actor
                self._added.append(key)
        for key, actor in self._actors.items():
            if key in self._added:
                self._link(actor, self._after[key].links)
            else:
                self._edit(self._olds[key], actor, self._before[key], self._after[key])
            if actor.machine.slots.persistent:
                attach = kept.attach if key in self._added else kept.attach_again
                attach(actor, self._after[key], self._sim.saves.progress)

    def _appears(self, spawn_point: SpawnPoint) -> bool:
        """One that has gone comes back if it is edited, unless it may have left another in its place."""
        if spawn_point.key in self._sim.saves.progress.removed:
            return False
        journey = self._scene.find(Journey)
        if (
            journey
            and journey.starts_travellers(self._machines[spawn_point.machine])
            and travellers_in(self._sim, self._scene)
        ):
            return False
        before = self._before.get(spawn_point.id)
        if before is None or before.machine != spawn_point.machine:
            return True
        shared = before.values.keys() & spawn_point.values.keys()
        edited = any(before.values[name] != spawn_point.values[name] for name in shared)
        return edited and not _spawns_on_entry(self._machines[spawn_point.machine].model)

    def _link(self, actor: Actor, links: Mapping[str, object]) -> None:
        """None stands for a link that has been deleted."""
        for name, other in links.items():
            first = actor.machine.model.variables[name].default
            setattr(
                actor,
                layout.own(name),
                first if other is None else resolved(actor, name, other, self._actors),
            )

    def _edit(self, old: Actor, actor: Actor, before: SpawnPoint, after: SpawnPoint) -> None:
        variables = {each.name: each for each in actor.machine.model.declared("var")}
        changed: dict[str, object] = {n: variables[n].default for n in before.values if n in variables}
        changed |= after.values
        for name, value in after.values.items():
            if repr(before.values.get(name)) == repr(value):  # equal sets may differ in their order
                del changed[name]
                # The level's value stands, even if it happens to be the first value that was edited.
                was = old.machine.model.variables[name].default
                if value == was != variables[name].default and getattr(old, layout.own(name)) == value:
                    setattr(actor, layout.own(name), value)
        if changed.keys() & {"x", "y"}:
            changed |= {name: after.values[name] for name in ("x", "y") if name in after.values}
        for name, value in changed.items():
            setattr(actor, layout.own(name), value)
        links = dict.fromkeys(before.links.keys() & variables.keys()) | dict(after.links)
        self._link(
            actor,
            {
                n: to
                for n, to in links.items()
                if to != before.links.get(n) or any(each in self._added for each in leaves([to]))
            },
        )
        if changed:
            self._sim.actor_table.set_inactive(actor, ASLEEP, False)
            _derive_again(actor, set(changed))

    def note_cast(self) -> None:
        """Once the added have their ids."""
        cast = {key: actor.id for key, actor in self._actors.items()}
        _CASTS.setdefault(self._sim, {})[self._scene.id] = cast
        if journey := self._scene.find(Journey):
            _ROWS.setdefault(self._sim, {})[self._scene.id] = journey.first_id


def _spawns_on_entry(model: Model) -> bool:
    entries = (each for state in model.states for each in state.blocks.get("enter", ()))
    return any(map(_is_spawn, terms.walk(entries)))


def _is_spawn(term: terms.Term) -> bool:
    return isinstance(term, terms.Spawn) or terms.built_in_name(term) == "spawn"


def _derive_again(actor: Actor, changed: set[str]) -> None:
    """Repeat what the machine's own `enter` worked out from these variables, such as `home_x = x`."""
    for statement in actor.machine.model.root.blocks.get("enter", ()):
        if isinstance(statement, terms.Assign) and isinstance(statement.target, terms.Var):
            parts = list(terms.walk([statement.value]))
            read = {each.name for each in parts if isinstance(each, terms.Var)}
            # An `append` would add its item a second time.
            is_change = isinstance(statement.value, terms.Call) and isinstance(
                statement.value.function, Change
            )
            repeatable = not (is_change or terms.free_locals([statement.value]) or any(map(_is_spawn, parts)))
            name = statement.target.name
            if repeatable and read & changed and (name in changed or name not in read):
                value = compile_expression(actor.machine.model, actor.machine.slots, statement.value)
                setattr(actor, layout.own(name), value(actor, actor.sim, actor.now))
                changed.add(name)
