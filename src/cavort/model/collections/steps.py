"""The size of a value, and the count of steps that keeps loops from hanging a tick."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from typing import Any, TypeVar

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
    return value.size // CHARACTERS_PER_ITEM if isinstance(value, LocalizedText) else 0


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

    def call(self, function: Callable[..., T], cost: Callable[..., int], *arguments: object) -> T:
        """No one call can take long, so it is paid for afterwards."""
        result = function(*arguments)
        self.spend(cost(result, *arguments))
        return result

    def whole(self, source: Collection[T], weight: int) -> Collection[T]:
        """Pay for a loop that takes every turn."""
        self.spend(len(source) * weight)
        return source

    def turns(self, source: Collection[T], weight: int) -> Iterator[tuple[int, T]]:
        """For a loop that may stop early, and pays when it ends. This ends it once it cannot pay."""
        return zip(range(self.left // weight + 1), source, strict=False)


class Steps(dict[object, Meter]):
    """Each actor's meter, for one tick, picture or question. It is no part of the world's state."""

    __slots__ = ("left",)

    def __init__(self) -> None:
        self.left = MAX_WORLD_STEPS

    def __missing__(self, actor: object) -> Meter:
        meter = self[actor] = Meter(self)
        return meter
