"""Caches of pictures and sounds, bounded in bytes."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")


def sized_cache(limit: int, size_of: Callable[[Value], int]) -> LRUCache[Hashable, Value]:
    """A value above the limit, which cachetools would refuse, is kept alone."""
    return LRUCache(limit, lambda value: min(size_of(value), limit))
