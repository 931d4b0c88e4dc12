"""A crowd's state, and its part in the world's tick."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from cavort.assets.level import Color
from cavort.compiler import layout
from cavort.kits.crowd.emitter import ALIVE, GRID, Given
from cavort.kits.crowd.executor import MemberError, Runner, threads_for
from cavort.kits.crowd.faults import fault_of
from cavort.kits.crowd.grid_arrays import Index
from cavort.kits.crowd.kernel import Loop, kernel_of
from cavort.kits.crowd.spatial_grid import NOBODY
from cavort.model import terms
from cavort.model.statechart import State
from cavort.runtime.actor import Actor
from cavort.runtime.library import Machine
from cavort.runtime.simulation import Simulation

_X, _Y = layout.own("x"), layout.own("y")
_EVERYONE = np.empty(0, np.bool_)


class Saved(NamedTuple):
    columns: Mapping[str, Any]
    scalars: tuple[bool, bool, float, Mapping[int, Color]]

    def __repr__(self) -> str:
        digest = hashlib.sha256()
        for column in self.columns.values():
            digest.update(column)
        return f"{self.scalars} {digest.hexdigest()}"


class CrowdStorage:
    """One array for each slot. A snapshot shares the arrays, and each is copied before its next change."""

    def __init__(self, sim: Simulation, machine: Machine, size: int) -> None:
        self.sim, self.machine, self.size = sim, machine, size
        self.kernel = kernel_of(machine.model, machine.library.program)
        self.columns = {
            slot: np.full(size, each.default, each.kind) for slot, each in self.kernel.columns.items()
        }
        self.colors: Mapping[int, Color] = {}  # by state
        self.owner: Actor | None = None  # who shows it
        self.glows = False
        self.threads = threads_for(size)
        self.first_id = 0
        self.started = False
        self._standing = False
        self._stood = 0.0  # ticks; ages run on a clock that leaves them out
        self._shared: set[str] = set()
        self._counts: dict[int, int] = {}
        self._working: tuple[dict[str, Any], Index] | None = None  # what others see, and where they are
        self._runner = Runner(machine.name)

    def __repr__(self) -> str:
        return f"{self.size} of {self.machine.name} from {self.first_id}"

    def take_ids(self) -> None:
        self.first_id = max(self.sim.last_id, self.machine.library.reserved_ids) + 1
        self.sim.last_id = self.first_id + self.size - 1

    def start(self, now: float) -> None:
        self.started = True
        self._run(self.kernel.start, now)

    def end_tick(self, now: float, suspended: bool) -> None:
        if not self.started:
            self.start(now)
        elif self._standing:
            self._stood += 1.0
        else:
            self._run(self.kernel.step, now - 1.0)
        self._standing = suspended

    def save(self) -> Saved:
        self._shared = set(self.columns)
        return Saved(dict(self.columns), (self.started, self._standing, self._stood, self.colors))

    def load(self, saved: Saved) -> None:
        self.columns, self._shared, self._counts = dict(saved.columns), set(saved.columns), {}
        self.started, self._standing, self._stood, self.colors = saved.scalars

    def release(self) -> None:
        self.columns, self._working = {}, None

    @property
    def clock(self) -> float:
        return self.sim.now - self._stood

    def changeable(self, slot: str) -> Any:
        if slot in self._shared:
            self._shared.remove(slot)
            self.columns[slot] = self.columns[slot].copy()
        return self.columns[slot]

    def active(self, state: State) -> Any:
        leaves = self.columns[layout.leaf(state.region)]
        inside = (leaves >= state.index) & (leaves <= state.last)
        return inside & self.columns[ALIVE] if ALIVE in self.columns else inside

    def count(self, state: State) -> int:
        if state.index not in self._counts:
            self._counts[state.index] = int(np.count_nonzero(self.active(state)))
        return self._counts[state.index]

    def _run(self, loop: Loop, tick: float) -> None:
        columns, self._counts = self.columns, {}
        for slot in loop.written:
            self.changeable(slot)
        if self._working is None:
            copies = {slot: np.empty_like(columns[slot]) for slot in self.kernel.seen if slot != GRID}
            self._working = copies, Index(self.size if GRID in self.kernel.seen else 0)
        copies, index = self._working
        for slot, copy in copies.items():
            np.copyto(copy, columns[slot])
        if GRID in self.kernel.seen:
            places = columns[_X], columns[_Y]
            index.lay_over(*places)
            self._runner.fill_grid(index.grid, *places, columns.get(ALIVE, _EVERYONE), index.homes)
        given = np.array([self._given(term) for term in self.kernel.given], np.float64)
        signed_key = (self.sim.key ^ 1 << 63) - (1 << 63)
        seen = tuple(copies.get(each, index.grid) for each in self.kernel.seen)
        common = (tick - self._stood, tick, signed_key, self.first_id, given, seen)
        try:
            self._runner.run(loop, self.size, self.threads, (*common, *columns.values()))
        except MemberError as error:
            assert error.__cause__
            raise fault_of(error.__cause__, self, error.index, int(tick)) from error.__cause__
        if ALIVE in loop.written:
            self._forget_removed()

    def _given(self, term: Given) -> object:
        if isinstance(term, terms.GameVar):
            return self.sim.values.get(term.name, self.machine.library.program.game[term.name].default)
        controller: Any = self.machine.model.variables.get("controller")
        pad = self.sim.pads[controller.default if controller else 1.0]
        if isinstance(term, terms.Axis):
            return pad.axes.get(term.name, term.default)
        return term.name in getattr(pad, term.edge)

    def _forget_removed(self) -> None:
        for slot in self.machine.slots.references:
            if (stale := ~self.columns[ALIVE][self.columns[slot]]).any():
                self.changeable(slot)[stale] = NOBODY
