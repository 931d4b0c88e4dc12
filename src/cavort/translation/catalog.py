"""All that a game's `text/` folder holds, as plain data."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cavort.base.diagnostics import Span

FOLDER = "text"


class Translation(NamedTuple):
    text: str
    span: Span


# By plural form, or by one exact count such as "0". A row without a form is `other`.
Forms = Mapping[str, Translation]


@dataclass(frozen=True, slots=True)
class Catalog:
    languages: tuple[str, ...] = ()  # as their columns spell them, the fallback first
    texts: Mapping[str, Mapping[str, Forms]] = field(default_factory=dict)  # by key, then by language
    # Where each translation is or would be, by key, form and language. "" has the key's own cell.
    cells: Mapping[str, Mapping[str, Mapping[str, Span]]] = field(default_factory=dict)

    def translations(self, key: str) -> Iterator[tuple[str, Translation]]:
        """In every form, each with its language."""
        for language, forms in self.texts.get(key, {}).items():
            yield from ((language, each) for each in forms.values())
