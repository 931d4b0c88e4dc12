"""Where an actor keeps its state: the names of its slots, and which of them a machine needs."""

from __future__ import annotations

from cavort.model import terms
from cavort.model.limits import MAX_PRESS_WINDOW
from cavort.model.saves import is_persistent
from cavort.model.statechart import Model, Move, State
from cavort.model.types import ACTOR

INACTIVE = -1
# The tick of what has never happened. Finite, so that `since` can be stored and shown like any number.
NEVER = -1e9
# The slot that tells which object of a level an actor was made from, if its machine keeps anything.
ORIGIN = "_origin"


def own(name: str) -> str:
    """A variable's slot."""
    return f"v_{name}"


def seen(name: str) -> str:
    """The slot in which other actors see a variable: its value at the end of the last tick."""
    return f"o_{name}"


def leaf(region: int) -> str:
    """The index of the region's innermost active state."""
    return f"s{region}"


def entered(state: State) -> str:
    """The tick at which the state was entered. States that cannot be active together share a slot."""
    return f"t{state.region}_{state.depth}"


def before(region: int) -> str:
    """The leaf just before the region's last transition; with layers, a tuple of every region's."""
    return f"p{region}"


def before_of(region: int, other: int) -> str:
    """One item of such a tuple, for a target that keeps only numbers."""
    return f"p{region}_{other}"


def history(state: State) -> str:
    """The index of the child in which the state was last left."""
    return f"h{state.index}"


def stack(region: int) -> str:
    return f"k{region}"


class Layout:
    def __init__(self, model: Model) -> None:
        regions = range(len(model.regions))
        self.layered = len(regions) > 1
        self.pushes = any(rule.move is Move.PUSH for rule in model.rules)
        self.looks_back = any(isinstance(term, terms.Previous) for term in model.terms)
        resumed = {rule.target for rule in model.rules if rule.move is Move.RESUME and rule.target}
        self.remembering = {
            state for top in resumed for state in model.inside(top) if state.children and not state.layered
        }
        watched = dict.fromkeys(term.condition for term in model.terms if isinstance(term, terms.Since))
        self.watches = {condition: f"c{number}" for number, condition in enumerate(watched)}
        buffered = [term for term in model.terms if isinstance(term, terms.Buffered)]
        self.buffered = frozenset(term.name for term in buffered)
        self.commands = frozenset(term.name for term in buffered if term.command)
        # A command may have a button's name, and is still given only by its kit.
        self.buffered_buttons = self.buffered - self.commands
        self.press_window = max(
            (
                each.within.number if isinstance(each.within, terms.Const) else MAX_PRESS_WINDOW
                for each in buffered
            ),
            default=0.0,
        )
        self.properties = {slot: each for kit in model.kits for slot, each in (kit.properties or {}).items()}
        # An actor and those who see it often share one property, which need not be read twice.
        self.outside_readers = [each.__get__ for each in dict.fromkeys(self.properties.values())]
        variables = [each for each in model.declared("var", "sense") if own(each.name) not in self.properties]
        self.variables = {each.name: own(each.name) for each in model.declared("var")}
        self.stored = [each.name for each in variables]
        self.references = [own(each.name) for each in variables if each.type.name == ACTOR.name]
        self.collections = [own(each.name) for each in variables if each.type.item]
        self.actor_collections = [
            own(each.name) for each in variables if each.type.item and each.type.holds(ACTOR)
        ]
        clocks = dict.fromkeys(map(entered, model.states), 0.0) | dict.fromkeys(self.watches.values(), NEVER)
        self.clocks = list(clocks)  # ticks, which move along while the actor stands still

        self.defaults: dict[str, object] = {own(each.name): each.default for each in variables}
        self.defaults |= dict.fromkeys(map(leaf, regions), INACTIVE) | clocks
        self.defaults |= {history(state): INACTIVE for state in model.states if state in self.remembering}
        if self.pushes:
            self.defaults |= dict.fromkeys(map(stack, regions), ())
        if self.looks_back:
            nothing = (INACTIVE,) * len(regions) if self.layered else INACTIVE
            self.defaults |= dict.fromkeys(map(before, regions), nothing)
        self.kept = [each for each in model.declared("var") if each.kept]
        self.persistent = is_persistent(model)
        if self.persistent:
            self.defaults[ORIGIN] = None
        for kit in model.kits:
            self.defaults |= kit.slots
