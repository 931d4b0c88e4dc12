"""Work that is done in stages, of which each is done once, however many go through them."""

from __future__ import annotations

from collections.abc import Generator
from typing import Generic, TypeVar

Stage = TypeVar("Stage")
Result = TypeVar("Result")


class Stages(Generic[Stage, Result]):
    result: Result  # once `at` has given None

    def __init__(self, work: Generator[Stage, None, Result]) -> None:
        self._work: Generator[Stage, None, Result] | None = work
        self._done: list[Stage] = []

    def at(self, number: int) -> Stage | None:
        """What that stage has yielded; None past the last."""
        while self._work and number >= len(self._done):
            try:
                self._done.append(next(self._work))
            except StopIteration as end:
                self._work, self.result = None, end.value
        return self._done[number] if number < len(self._done) else None

    def finish(self) -> Result:
        while self._work:
            self.at(len(self._done))
        return self.result
