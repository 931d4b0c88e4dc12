"""The size of a value, and the count of steps that keeps loops from hanging a tick."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from itertools import compress, repeat
from operator import length_hint
from typing import Any, Generic, TypeVar

from cavort.model.limits import CHARACTERS_PER_ITEM, MAX_ACTOR_STEPS, MAX_COLLECTION_SIZE, MAX_WORLD_STEPS
from cavort.model.maths import MachineError
from cavort.model.values import LocalizedText, Row

T = TypeVar("T")

_WITHOUT_PARTS = frozenset({float, bool, type(None), Row})


def size_of(value: object) -> int:
    """The items in a value, with all that is nested or is long text. The count stops past the limit.

    A row is one item, since its cells are the table's.
    """
    if type(value) in _WITHOUT_PARTS:
        return 0
    if isinstance(value, str):
        return len(value) // CHARACTERS_PER_ITEM
    if isinstance(value, tuple | list):
        return len(value) + _size_of_parts(value)
    if isinstance(value, dict):
        return len(value) + _size_of_parts(value) + _size_of_parts(value.values())
    if isinstance(value, LocalizedText):
        return value.size // CHARACTERS_PER_ITEM + len(value.parts[1:])
    return 0


def _size_of_parts(members: Collection[Any]) -> int:
    # All have one type, so the first tells whether there is anything to count.
    first = next(iter(members), None)
    if type(first) in _WITHOUT_PARTS or not isinstance(first, str | tuple | list | dict | LocalizedText):
        return 0
    if {*map(type, members)} == {str} and max(map(len, members)) < CHARACTERS_PER_ITEM:
        return 0
    size = 0
    for each in members:
        size += size_of(each)
        if size > MAX_COLLECTION_SIZE:
            break
    return size


def require_size(size: float) -> None:
    if size > MAX_COLLECTION_SIZE:
        raise MachineError(
            f"the collection would be past the limit of {MAX_COLLECTION_SIZE:,} items, counting nested ones"
        )


def bounded(value: T) -> T:
    require_size(size_of(value))
    return value


class OutOfStepsError(MachineError):
    pass


class Meter:
    """The steps that one actor has left. Generated code reaches it as `w.steps[a]`."""

    __slots__ = ("_world", "left")

    def __init__(self, world: Steps, allowance: int = MAX_ACTOR_STEPS) -> None:
        self._world, self.left = world, allowance

    def spend(self, steps: int) -> None:
        world = self._world
        self.left -= steps
        world.left -= steps
        if self.left < 0:
            raise OutOfStepsError(
                f"this actor's loops and collections take more than the limit of {MAX_ACTOR_STEPS:,} steps "
                "in one tick; spread the work over several ticks"
            )
        if world.left < 0:
            raise OutOfStepsError(
                f"all actors' loops and collections take more than the limit of {MAX_WORLD_STEPS:,} steps "
                "in one tick"
            )

    def weigh(self, value: T) -> T:
        """Pay for a value that something is about to go through."""
        self.spend(size_of(value))
        return value

    def pay(self, steps: int, value: T) -> T:
        """`spend`, in the midst of an expression."""
        self.spend(steps)
        return value

    def call(self, function: Callable[..., T], cost: Callable[..., int], *arguments: object) -> T:
        """No one call can take long, so it is paid for afterwards."""
        result = function(*arguments)
        self.spend(cost(result, *arguments))
        return result

    def whole(self, source: Collection[T], weight: int) -> Collection[T]:
        """Pay for a loop that takes every turn."""
        self.spend(len(source) * weight)
        return source


class Turns(Generic[T]):
    """The items of a loop that may stop early, and pays when it ends. They run out once it cannot pay."""

    __slots__ = ("_allowed", "_meter", "_source", "_tickets", "_weight")

    def __init__(self, meter: Meter, source: Collection[T], weight: int) -> None:
        self._meter, self._source, self._weight = meter, source, weight
        self._allowed = meter.left // weight + 1
        self._tickets = repeat(True, self._allowed)  # so the counting is done in C

    def __iter__(self) -> Iterator[T]:
        return compress(self._source, self._tickets)

    def pay(self) -> None:
        self._meter.spend((self._allowed - length_hint(self._tickets)) * self._weight)


class Steps(dict[object, Meter]):
    """Each actor's meter, for one tick, picture or question. It is no part of the world's state."""

    __slots__ = ("left",)

    def __init__(self, allowance: int = MAX_WORLD_STEPS) -> None:
        self.left = allowance

    def __missing__(self, actor: object) -> Meter:
        meter = self[actor] = Meter(self)
        return meter
