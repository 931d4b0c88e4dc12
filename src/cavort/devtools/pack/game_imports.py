"""The modules that a game's own Python asks for, be it only inside a function."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from pathlib import Path

from cavort.project.file_tracking.named_files import syntax_of

_BY_NAME = ("import_module", "__import__")


def top_module(module: str) -> str:
    return module.partition(".")[0]


def is_own(folder: Path, module: str) -> bool:
    return any(_sources(folder, top_module(module)))


def written_imports(folder: Path, loaded: Iterable[str]) -> set[str]:
    """What the game's own modules import from elsewhere. Some names may be no modules."""
    modules = (each for path in own_sources(folder, loaded) for each in _imports_in(path))
    return {each for each in modules if not is_own(folder, each)}


def own_sources(folder: Path, loaded: Iterable[str]) -> set[Path]:
    """game.py and the modules and whole packages that it leads to.

    `loaded` are known to be imported, perhaps by computed names.
    """
    pending = {"game", *map(top_module, loaded)} if (folder / "game.py").is_file() else set()
    seen: set[str] = set()
    sources: set[Path] = set()
    while pending:
        seen.add(name := pending.pop())
        for path in _sources(folder, name):
            sources.add(path)
            pending |= set(map(top_module, _imports_in(path))) - seen
    return sources


def _sources(folder: Path, name: str) -> Iterator[Path]:
    if (folder / f"{name}.py").is_file():
        yield folder / f"{name}.py"
    yield from (folder / name).rglob("*.py")


def _imports_in(path: Path) -> Iterator[str]:
    for node in syntax_of(path):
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
