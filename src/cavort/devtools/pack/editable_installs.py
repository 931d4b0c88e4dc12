"""Packages that only an import hook can find, as those of many editable installs are."""

from __future__ import annotations

import shutil
from collections.abc import Iterable
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from pathlib import Path

from cavort.devtools.pack.game_imports import top_module


def copy_editable_packages(modules: Iterable[str], folder: Path) -> None:
    """PyInstaller looks only in folders, so those that hold these modules are copied to one."""
    folder.mkdir()
    for name in sorted(set(map(top_module, modules))):
        if not (spec := _off_the_path(name)):
            continue
        if spec.submodule_search_locations is not None:
            for place in filter(Path.is_dir, map(Path, spec.submodule_search_locations)):
                ignore = shutil.ignore_patterns("__pycache__", ".*")
                shutil.copytree(place, folder / name, ignore=ignore, dirs_exist_ok=True)
        elif spec.has_location and spec.origin:
            source = Path(spec.origin)
            shutil.copyfile(source, folder / f"{name}.{source.name.partition('.')[2]}")


def _off_the_path(name: str) -> ModuleSpec | None:
    with suppress(ValueError):  # one that was made in memory has no spec
        return None if name == "__main__" or PathFinder.find_spec(name) else find_spec(name)
    return None
