"""Who is in the world, grouped by machine, and which of them are awake."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from cavort.machine.codegen.compiler import Generated, compile_publisher
from cavort.machine.vocabulary import Kit
from cavort.world.actor import GONE, UNBORN, Actor
from cavort.world.library import Machine


class Group:
    """The actors of one machine, by id. Those that stand still are left out of `awake`, and cost nothing."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.members: list[Actor] = []
        self.publish: Generated | None = None
        self._awake: list[Actor] | None = None

    @property
    def awake(self) -> list[Actor]:
        if self._awake is None:
            self._awake = [actor for actor in self.members if not actor.holds]
        return self._awake

    def changed(self) -> None:
        self._awake = None


class Roster:
    def __init__(self) -> None:
        self.groups: dict[Machine, Group] = {}  # by name, so that the order depends on no history
        self.kits: dict[Kit, list[Group]] = {}
        self.count = 0
        self.stale = True  # whether actors may see old values of each other
        self._observed: frozenset[tuple[str, str]] = frozenset()

    def __iter__(self) -> Iterator[Actor]:
        return chain.from_iterable(group.members for group in self.groups.values())

    def started(self) -> list[Actor]:
        """The actors whose first states have been entered, by id."""
        return sorted((actor for actor in self if not actor.holds & UNBORN), key=lambda actor: actor.id)

    def of_machine(self, name: str) -> list[Actor]:
        """The actors of that machine, and of those that extend it."""
        groups = (group for group in self.groups.values() if name in group.machine.model.lineage)
        return [actor for group in groups for actor in group.members]

    def awake_with(self, kit: Kit) -> list[Actor]:
        return [actor for group in self.kits.get(kit, ()) for actor in group.awake]

    def group(self, machine: Machine) -> Group:
        if machine not in self.groups:
            self._open(machine)
        return self.groups[machine]

    def _open(self, machine: Machine) -> None:
        # New dictionaries, since a tick may be going through the old ones.
        groups = sorted([*self.groups.values(), Group(machine)], key=lambda group: group.machine.name)
        self.groups = {group.machine: group for group in groups}
        kits = sorted({kit for each in self.groups for kit in each.model.kits}, key=lambda kit: kit.name)
        self.kits = {kit: [group for group in groups if kit in group.machine.model.kits] for kit in kits}
        if machine.library.observed <= self._observed:
            self._choose_published(self.groups[machine])
            return
        self._observed |= machine.library.observed
        self.stale = True
        for group in groups:
            self._choose_published(group)

    def _choose_published(self, group: Group) -> None:
        model = group.machine.model
        wanted = {name for machine, name in self._observed if machine in ("", *model.lineage)}
        names = [each.name for each in model.declared("var", "sense") if each.name in wanted or "" in wanted]
        group.publish = compile_publisher(names) if names else None

    def publish(self) -> None:
        """Let actors see each other as they are now."""
        if self.stale:
            self.stale = False
            for group in self.groups.values():
                if group.publish:
                    group.publish(group.members)

    def publish_one(self, actor: Actor) -> None:
        if publish := self.group(actor.machine).publish:
            publish((actor,))

    def add(self, actor: Actor) -> None:
        self.groups[actor.machine].members.append(actor)
        self.count += 1

    def drop(self, actors: Iterable[Actor]) -> None:
        """Remove actors, and make every variable that held one of them none."""
        losing = set()
        for actor in actors:
            actor.held_since = actor.now
            actor.holds |= GONE
            losing.add(self.groups[actor.machine])
        for group in losing:
            group.members = [actor for actor in group.members if actor.alive]
            group.changed()
        self.count = sum(len(group.members) for group in self.groups.values())
        for group in self.groups.values():
            for slot in group.machine.slots.references:
                for actor in group.members:
                    if (held := getattr(actor, slot)) and held.holds & GONE:
                        setattr(actor, slot, None)

    def hold(self, actor: Actor, reason: int, holding: bool) -> None:
        """Add or take away one reason for an actor to stand still."""
        was, actor.holds = actor.holds, actor.holds | reason if holding else actor.holds & ~reason
        if bool(was) == bool(actor.holds):
            return
        self.groups[actor.machine].changed()
        if actor.holds:
            actor.held_since = actor.sim.now
        else:
            if stood := actor.sim.now - actor.held_since:
                actor.shift_clocks(stood)
            actor.held_since = 0.0
