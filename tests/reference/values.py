"""The reference's own values: mutable lists and dicts, which are copied whole wherever they go."""

import json
from dataclasses import dataclass
from itertools import groupby

from cavort.model import values as engine
from cavort.model.types import spell as spell_scalar


class FaultError(Exception):
    """What the manual calls a fault. The innermost term that it passes gives it its line and actor."""

    line = actor = None


class Members:
    """A set, as a list without repeats."""

    def __init__(self, items=()):
        self.items = []
        for each in items:
            self.add(each)

    def add(self, item):
        if item not in self.items:
            self.items.append(item)

    def __iter__(self):
        return iter(self.items)

    def __len__(self):
        return len(self.items)

    def __eq__(self, other):
        return len(self) == len(other) and all(each in other.items for each in self)


@dataclass
class Row:
    cells: dict


@dataclass
class Message:
    key: str
    arguments: dict


@dataclass
class Text:
    """Single characters and messages, so two are equal however they were put together."""

    atoms: list


def joined(parts):
    """Text, or a string if there is no `tr` in it."""
    atoms = [atom for part in parts for atom in (part.atoms if isinstance(part, Text) else part)]
    return Text(atoms) if any(isinstance(each, Message) for each in atoms) else "".join(atoms)


def kind_of(value):
    return {list: "list", Members: "set", dict: "dict", str: "str", Row: "row"}.get(type(value), "other")


def copied(value, is_gone=lambda _: False):
    """A deep copy, from which the actors that are gone have dropped out."""
    match kind_of(value):
        case "list" | "set":
            return type(value)(copied(each, is_gone) for each in value if not is_gone(each))
        case "dict":
            return {key: copied(each, is_gone) for key, each in value.items()}
    return None if is_gone(value) else value


def from_engine(value):
    """A constant of the model, or what the engine holds between two ticks."""
    match value:
        case tuple():
            return [from_engine(each) for each in value]
        case engine.OrderedSet():
            members = Members(map(from_engine, value))
            assert len(members) == len(value)
            return members
        case engine.Row():
            return Row({name: from_engine(cell) for name, cell in value.items()}) if value else None
        case engine.FrozenDict():
            return {from_engine(key): from_engine(each) for key, each in value.items()}
        case engine.LocalizedText():
            return joined(map(from_engine, value.parts))
        case engine.Message():
            return Text([Message(value.key, {name: from_engine(each) for name, each in value.arguments})])
    assert not isinstance(value, list | dict | set), f"{value!r} can be changed, so snapshots would share it"
    assert type(value) is not int, f"{value} is no float"
    return value


def shown(value):
    """As `print` and an f-string show it."""
    return value if isinstance(value, str) else written(value)


def written(value):
    """As a machine would write it. This tells apart any two values that a machine can."""
    match value:
        case str():
            return json.dumps(value, ensure_ascii=False)
        case list():
            return f"[{', '.join(map(written, value))}]"
        case Members():
            return f"{{{', '.join(map(written, value))}}}" if value else "set()"
        case dict():
            return f"{{{', '.join(f'{written(key)}: {written(each)}' for key, each in value.items())}}}"
        case Row():
            return written(value.cells)
        case Message():
            given = (f", {name}={written(value.arguments[name])}" for name in sorted(value.arguments))
            return f"tr({written(value.key)}{''.join(given)})"
        case Text():
            runs = groupby(value.atoms, lambda atom: isinstance(atom, str))
            parts = (part for plain, run in runs for part in (["".join(run)] if plain else run))
            return " + ".join(map(written, parts))
    return spell_scalar(value)
