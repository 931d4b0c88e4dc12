"""The modules that a game's own Python asks for, be it only inside a function."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from cavort.machine.findings import CavortError
from cavort.machine.limits import MAX_FILE_BYTES
from cavort.machine.source import read_text

_BY_NAME = ("import_module", "__import__")


def top(module: str) -> str:
    return module.partition(".")[0]


def is_own(folder: Path, module: str) -> bool:
    return any(_sources(folder, top(module)))


def written_imports(folder: Path, loaded: Iterable[str]) -> set[str]:
    """What game.py and the modules that it leads to import from elsewhere. Some names may be no modules.

    `loaded` are known to be imported, perhaps by computed names.
    """
    pending = {"game", *(top(each) for each in loaded if is_own(folder, each))}
    seen: set[str] = set()
    foreign: set[str] = set()
    while pending:
        seen.add(name := pending.pop())
        for module in (each for path in _sources(folder, name) for each in _imports_in(path)):
            if not is_own(folder, module):
                foreign.add(module)
            elif top(module) not in seen:
                pending.add(top(module))
    return foreign


def _sources(folder: Path, name: str) -> Iterator[Path]:
    if (folder / f"{name}.py").is_file():
        yield folder / f"{name}.py"
    yield from (folder / name).rglob("*.py")


def _imports_in(path: Path) -> Iterator[str]:
    nodes: list[ast.AST] = []
    with suppress(SyntaxError, ValueError, CavortError):  # the game has loaded, so it does without this file
        nodes += ast.walk(ast.parse(read_text(path, MAX_FILE_BYTES)))
    for node in nodes:
        match node:
            case ast.Import(names):
                yield from (each.name for each in names)
            case ast.ImportFrom(str(module), names, 0):
                yield module
                yield from (f"{module}.{each.name}" for each in names if each.name != "*")
            case ast.Attribute(ast.Name("cavort"), name):
                yield f"cavort.{name}"
            case ast.Call(ast.Name(called) | ast.Attribute(_, called), [ast.Constant(str(module)), *_]):
                if called in _BY_NAME and all(part.isidentifier() for part in module.split(".")):
                    yield module
