"""The files that a game names in plain strings, and so may read when nobody is watching."""

from __future__ import annotations

import ast
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from cavort.base.diagnostics import CavortError
from cavort.base.files import read_text
from cavort.model.limits import MAX_FILE_BYTES


def syntax_of(path: Path) -> Iterator[ast.AST]:
    with suppress(SyntaxError, ValueError, CavortError):  # the game has loaded, so it does without this file
        yield from ast.walk(ast.parse(read_text(path, MAX_FILE_BYTES)))


def strings_in(modules: Iterable[Path]) -> set[str]:
    nodes = (node for path in modules if path.suffix == ".py" for node in syntax_of(path))
    return {each.value for each in nodes if isinstance(each, ast.Constant) and isinstance(each.value, str)}


def mentioned(folder: Path, strings: Collection[str], starts: Iterable[Path] = ()) -> set[Path]:
    """The files and folders inside `folder` whose paths the strings spell, whole or step by step.

    So "data" and "loot.csv" lead to data/loot.csv. A path may also begin in one of the `starts`.
    A file needs a suffix, since any word might be the name of one without.
    """
    steps = {each.replace("\\", "/") for each in strings if "\n" not in each}
    steps |= {each.strip("/") for each in steps}  # as in `folder + "/loot.csv"`
    found: set[Path] = set()
    pending = list({folder, *starts})
    entered = {each.resolve() for each in pending}
    while pending:
        base = pending.pop()
        for path in (Path(os.path.normpath(base / each)) for each in steps):
            with suppress(OSError, ValueError):  # too long for a path
                if path == folder or not path.is_relative_to(folder):
                    continue
                if path.is_dir() and path.resolve() not in entered:
                    entered.add(path.resolve())
                    pending.append(path)
                if path.is_dir() or (path.suffix and path.is_file()):
                    found.add(path)
    return found
