"""A crowd as Python programs see it."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cavort.base.diagnostics import did_you_mean
from cavort.compiler import layout
from cavort.kits.crowd.kit import SceneCrowds
from cavort.kits.crowd.limits import MAX_MEMBERS, MAX_THREADS
from cavort.kits.crowd.spatial_grid import NOBODY
from cavort.kits.crowd.storage import CrowdStorage
from cavort.model.statechart import State
from cavort.model.types import ACTOR, BOOLEAN, NUMBER
from cavort.runtime.library import Machine
from cavort.runtime.world import World


class Crowd:
    """Many actors of one machine in a world, kept as arrays. `crowd["x"]` reads or sets all their `x`.

    Each of `values` is one value for all storage, or one for each. Raises `LoadError` with every line of
    the machine that a crowd cannot run.
    """

    def __init__(self, world: World, machine: Machine, size: int, /, **values: ArrayLike) -> None:
        if not isinstance(world, World) or not isinstance(machine, Machine):
            raise TypeError("give a `cavort.World`, a machine from `cavort.load`, and the number of members")
        if not 0 <= (size := operator.index(size)) <= MAX_MEMBERS:
            raise ValueError(f"a crowd has from 0 to {MAX_MEMBERS:,} members, not {size:,}")
        sim = self._sim = world.sim
        self._storage = storage = CrowdStorage(sim, machine, size)
        for name, value in values.items():
            self[name] = value

        def join() -> None:
            sim.actor_table.group(machine)  # by which the world knows its `game.` values
            for shared in machine.library.program.game.values():
                sim.values.setdefault(shared.name, shared.default)
            storage.take_ids()
            sim.scenes.root.state(SceneCrowds).crowds += (storage,)
            storage.start(sim.now)

        sim.guarded(join)

    def __repr__(self) -> str:
        return f"<crowd of {self._storage.size:,} {self._storage.machine.name}>"

    @property
    def ids(self) -> range:
        """The members' ids, in the order of every array. A removed member keeps its place."""
        return range(self._storage.first_id, self._storage.first_id + self._storage.size)

    @property
    def alive(self) -> NDArray[np.bool_]:
        return np.asarray(self._storage.active(self._storage.machine.model.root))

    @property
    def states(self) -> list[str]:
        """Each member's innermost active state; with layers, each layer's, joined by `+`."""
        storage, model = self._storage, self._storage.machine.model
        leaves = [storage.columns[layout.leaf(region)].tolist() for region in range(len(model.regions))]
        rows = list(zip(*leaves, strict=True))
        resting = {state.index: state.name for state in model.states if not state.layered}
        names = {row: "+".join(resting[leaf] for leaf in row if leaf in resting) for row in set(rows)}
        return [names[row] for row in rows]

    def active(self, state: str) -> NDArray[np.bool_]:
        """For each member, whether it is alive and the state of this name is active."""
        return np.asarray(self._storage.active(self._state(state)))

    @property
    def threads(self) -> int:
        """How many threads share a tick. It changes no result."""
        return self._storage.threads

    @threads.setter
    def threads(self, count: int) -> None:
        if not 1 <= operator.index(count) <= MAX_THREADS:
            raise ValueError(f"`threads` must be from 1 to {MAX_THREADS}, not {count}")
        self._storage.threads = int(count)

    def remove(self) -> None:
        """Take the whole crowd out of its world. Its arrays stay as they are."""
        self._sim.before_change()
        crowds = self._sim.scenes.root.state(SceneCrowds)
        crowds.crowds = tuple(each for each in crowds.crowds if each is not self._storage)

    def __getitem__(self, name: str) -> NDArray[Any]:
        """A copy that cannot be changed. A variable that holds a member gives its id, or 0 for none."""
        storage = self._storage
        kind = storage.machine.variable(name, "var", "sense", "const").type
        column = storage.columns.get(layout.own(name))
        if column is None:
            column = np.full(storage.size, storage.machine.model.variables[name].default)
        elif kind.name == ACTOR.name:
            column = np.where(column == NOBODY, 0, column.astype(np.int64) + storage.first_id)
        else:
            column = column.copy()
        column.flags.writeable = False
        return column

    def __setitem__(self, name: str, value: ArrayLike) -> None:
        storage = self._storage
        kind, given = storage.machine.variable(name, "var", "sense").type, np.asarray(value)
        if kind not in (NUMBER, BOOLEAN):
            raise TypeError(f"`{name}` is {kind}; only a crowd's numbers and booleans can be set")
        if given.size and given.dtype.kind not in ("fiu" if kind == NUMBER else "b"):
            raise TypeError(f"`{name}` must be {kind} for each member, not of the type {given.dtype}")
        if given.shape not in ((), (storage.size,)):
            raise ValueError(f"`{name}` needs one value or {storage.size:,}, not the shape {given.shape}")
        if not np.isfinite(given).all():
            raise ValueError(f"`{name}` must be finite numbers")
        self._sim.before_change()
        storage.changeable(layout.own(name))[:] = given

    def _state(self, name: str) -> State:
        machine = self._storage.machine
        if name not in (named := machine.model.named):
            raise KeyError(f"`{machine.name}` has no state `{name}`{did_you_mean(name, named)}")
        return named[name]
