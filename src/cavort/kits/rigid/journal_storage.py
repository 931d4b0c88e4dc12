"""The record of a Box2D world's orders. It only grows, so all but its last page is kept compressed."""

from __future__ import annotations

import io
import pickle
import zlib
from collections.abc import Iterator

from cavort.kits.rigid.body import Order
from cavort.runtime.actor import Actor

# Compressing so many takes about a millisecond.
ORDERS_A_PAGE = 500

# So many steps, and then these orders.
Line = tuple[int, tuple[Order, ...]]


class Page:
    """Lines that are only ever added to, so that every entry on the page stays true."""

    __slots__ = ("_actors", "_lines", "_orders", "_packed", "earlier")

    def __init__(self, earlier: Entry | None) -> None:
        self.earlier = earlier
        self._lines: list[Line] = []
        self._orders = 0
        self._packed = b""
        self._actors: tuple[Actor, ...] = ()

    def ends_at(self, count: int) -> bool:
        """Whether a line could follow that many. After a rewind, others may follow them already."""
        return not self._packed and count == len(self._lines)

    def add(self, line: Line) -> None:
        self._lines.append(line)
        self._orders += len(line[1]) + 1
        if self._orders >= ORDERS_A_PAGE:
            packer = _Packer(buffer := io.BytesIO())
            packer.dump(self._lines)
            self._packed, self._actors, self._lines = (
                zlib.compress(buffer.getvalue(), 1),
                (*packer.actors,),
                [],
            )

    def lines(self) -> list[Line]:
        if not self._packed:
            return self._lines
        unpacker = _Unpacker(io.BytesIO(zlib.decompress(self._packed)))
        unpacker.actors = self._actors
        return list(unpacker.load())


class Entry:
    """A moment of the record, which a snapshot can hold: the latest orders, and the steps since."""

    __slots__ = ("count", "orders", "page", "steps")

    def __init__(self, page: Page, count: int, orders: tuple[Order, ...], steps: int) -> None:
        self.page, self.count, self.orders, self.steps = page, count, orders, steps

    def __repr__(self) -> str:
        return f"{self.orders} {self.steps}"

    def lines(self) -> Iterator[Line]:
        """All that has led here."""
        ends = [self]
        while earlier := ends[-1].page.earlier:
            ends.append(earlier)
        for end in reversed(ends):
            yield from end.page.lines()[: end.count]
        yield self.steps, ()


def after(last: Entry | None, orders: tuple[Order, ...], steps: int = 1) -> Entry:
    if last and not orders:
        return Entry(last.page, last.count, last.orders, last.steps + steps)
    page, count = (last.page, last.count) if last and last.page.ends_at(last.count) else (Page(last), 0)
    page.add((last.steps if last else 0, orders))
    return Entry(page, count + 1, orders, steps)


class _Packer(pickle.Pickler):
    """Actors must come back as the same objects, so they are kept beside the bytes."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.actors: dict[Actor, int] = {}

    def persistent_id(self, obj: object) -> int | None:
        return self.actors.setdefault(obj, len(self.actors)) if isinstance(obj, Actor) else None


class _Unpacker(pickle.Unpickler):
    actors: tuple[Actor, ...]

    def persistent_load(self, pid: int) -> Actor:
        return self.actors[pid]
