"""A running machine."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from cavort.base.diagnostics import did_you_mean
from cavort.compiler import layout
from cavort.model.collections.drafts import frozen
from cavort.model.python_values import from_python, to_python
from cavort.model.statechart import Kind, State
from cavort.runtime.public_api import showing

if TYPE_CHECKING:
    from cavort.runtime.filter_chain import Filtering
    from cavort.runtime.library import Machine
    from cavort.runtime.look import Look
    from cavort.runtime.scenes import Scene
    from cavort.runtime.simulation import Simulation
    from cavort.runtime.world import World

# Reasons for an actor to stand still, as bits of `Actor.inactive`.
UNBORN, FROZEN, SUSPENDED, ASLEEP, GONE = 1, 2, 4, 8, 16
AWAY = 32  # it stands in for an object of another room

Payload = Mapping[str, object]

# No value in a slot is ever changed in place, so a snapshot is a shallow copy.
COMMON_SLOTS: dict[str, object] = {
    "id": 0,
    "scene": None,
    "inactive": UNBORN,
    "inactive_since": 0.0,
    "freezing": 0.0,
    "inbox": (),
    "presses": {},
    "animation": "",
    "animation_start": 0.0,
    "filtering": None,
    "sprite_look": None,
}


class Actor:
    """One character, enemy or screen in a world. `actor["life"]` reads or sets a variable or sense."""

    __slots__ = (*COMMON_SLOTS, "sim")
    __dir__ = showing(
        "id", "machine", "world", "alive", "state", "animation", "animation_age", "active", "send", "remove"
    )

    ZERO, ONE = 0.0, 1.0  # read in place of the slots that a machine lacks

    machine: ClassVar[Machine]
    lineage: ClassVar[tuple[str, ...]]
    sim: Simulation
    id: int
    scene: Scene
    inactive: int  # why it stands still, as bits; 0 while it runs
    inactive_since: float
    freezing: float  # ticks of `freeze` to come
    inbox: tuple[tuple[str, Payload], ...]
    presses: Mapping[str, float]  # when each buffered button was pressed
    animation: str
    animation_start: float
    filtering: Filtering | None
    sprite_look: Look | None

    def __repr__(self) -> str:
        return f"{self.machine.name} {self.id}"

    @property
    def world(self) -> World:
        return self.sim.world

    @property
    def alive(self) -> bool:
        """False once the actor has been removed."""
        return not self.inactive & GONE

    @property
    def state(self) -> str:
        """The innermost active state; with layers, each layer's, joined by `+`."""
        return "+".join(state.name for state in self.resting_states())

    @property
    def animation_age(self) -> int:
        """How many ticks into `animation` the present picture is."""
        return max(int(self.now - self.animation_start) - 1, 0)

    def active(self, state: str) -> bool:
        """Whether the state of this name is active, be it the innermost or one around it."""
        named = self.machine.model.named
        if state not in named:
            raise KeyError(f"`{self.machine.name}` has no state `{state}`{did_you_mean(state, named)}")
        return self.is_in(named[state])

    def __getitem__(self, name: str) -> Any:
        variable = self.machine.variable(name, "var", "sense", "const")
        from_outside = self.sim.caller not in (None, self) and variable.kind != "const"
        return to_python(frozen(getattr(self, (layout.seen if from_outside else layout.own)(name))))

    def __setitem__(self, name: str, value: object) -> None:
        variable = self.machine.variable(name, "var", "sense")
        self.sim.before_change(self)
        setattr(self, layout.own(name), from_python(name, variable.type, value, self.sim))

    def send(self, event: str, /, *arguments: object, **named: object) -> None:
        """Queue an event for this actor's next tick."""
        payload = self.machine.payload(event, arguments, named, self.sim)
        self.sim.before_change()
        self.sim.event_queue.send(self.sim.caller, self, event, payload)

    def remove(self) -> None:
        """Take the actor out of its world: at once or, during a tick, at its end."""
        self.sim.before_change()
        self.sim.remove(self)

    # The rest is for generated code and the engine.

    @property
    def now(self) -> float:
        """The world's tick, or the one at which this actor last stood still."""
        return self.inactive_since if self.inactive else self.sim.now

    def is_in(self, state: State) -> bool:
        leaf: int = getattr(self, layout.leaf(state.region))
        return state.index <= leaf <= state.last

    def resting_states(self) -> list[State]:
        """The innermost active state of each layer."""
        model = self.machine.model
        leaves = (getattr(self, layout.leaf(region)) for region in range(len(model.regions)))
        states = [model.states[leaf] for leaf in leaves if leaf != layout.INACTIVE]
        return [state for state in states if not state.layered]

    @property
    def ended(self) -> bool:
        """Whether the actor is gone or has nothing but final states active."""
        return not self.alive or all(state.kind is Kind.FINAL for state in self.resting_states())

    def read_inbox(self, now: float) -> int:
        """Handle the waiting events. Gives the regions that moved, as bits."""
        inbox, self.inbox = self.inbox, ()
        handlers, moved = self.machine.code.handlers, 0
        for event, payload in inbox:
            moved |= handlers[event](self, self.sim, now, payload)
        return moved

    def buffer_presses(self, pressed: frozenset[str], now: float) -> None:
        slots = self.machine.slots
        presses = {name: tick for name, tick in self.presses.items() if now - tick <= slots.press_window}
        self.presses = presses | dict.fromkeys(sorted(pressed & slots.buffered_buttons), now)

    def buffer_commands(self, given: frozenset[str]) -> None:
        self.presses = {
            **self.presses,
            **dict.fromkeys(sorted(given & self.machine.slots.commands), self.now),
        }

    def use_presses(self, buttons: frozenset[str]) -> None:
        self.presses = {name: tick for name, tick in self.presses.items() if name not in buttons}

    def shift_clocks(self, ticks: float) -> None:
        """Make up for a time of standing still. Ages are stored as ticks of entry, so those move on."""
        for clock in (*self.machine.slots.clocks, "animation_start"):
            setattr(self, clock, getattr(self, clock) + ticks)
        if self.filtering:
            self.filtering = self.filtering.delayed(ticks)
        if self.sprite_look:
            self.sprite_look = self.sprite_look.delayed(ticks)
        if self.presses:
            self.presses = {name: tick + ticks for name, tick in self.presses.items()}
