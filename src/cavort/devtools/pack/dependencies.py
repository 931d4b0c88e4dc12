"""Which modules a game's pack must have, and which it can do without.

PyInstaller takes whatever an `import` statement might reach, and nothing that is imported by name. So a pack
is given whole packages, and is kept from the installed libraries that it has no use for.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import cavort
from cavort.devtools.pack.game_imports import is_own, top, written_imports
from cavort.devtools.pack.import_trace import ImportTrace, kit_modules
from cavort.features import builtin_kits
from cavort.project.settings import Settings

# A pack has all the rest of the engine. Of these parts, it has only what the rest imports.
TOOL_PARTS = ("games", "cli", "analysis", "devtools", "editors")
# The engine's libraries: those of every game, and those of its tools or of a few files.
_FOR_PLAYING = ("pygame", "numpy", "PIL", "platformdirs", "cachetools", "charset_normalizer")
_ON_DEMAND = ("click", "rich", "pygments", "watchfiles", "zstandard", "moderngl")
# readline is under the GPL. The others are the author's own.
_NEVER_NEEDED = ("readline", "sitecustomize", "usercustomize")
# Unused parts of libraries, each with what it would add to the starter's zip of 32 MB. No other part adds
# 1 MB. They stay if the game uses that library.
_UNUSED_PARTS = (
    "PIL._avif",  # 2.3 MB
    "numpy.random",  # 1.2 MB
)
_OPENSSL = ("ssl", "_ssl", "_hashlib")  # 2.4 MB
_STANDARD_WITHOUT_OPENSSL = """
    __future__ abc array bisect cmath collections colorsys contextlib copy csv dataclasses datetime enum
    fractions functools heapq io itertools json math operator os pathlib random re statistics string struct
    sys textwrap time tomllib types typing unicodedata
"""
# numba's thread pools, which crowds do not use, need libraries that a player may lack.
_NUMBA_POOLS = ("numba.np.ufunc.tbbpool", "numba.np.ufunc.omppool")


class Dependencies(NamedTuple):
    include: list[str]  # what PyInstaller cannot see from the engine's imports
    exclude: list[str]
    plugins: list[metadata.Distribution]  # installed packages that the engine finds by entry point
    warnings: list[str]


def dependencies_of(folder: Path, settings: Settings, trace: ImportTrace) -> Dependencies:
    written = written_imports(folder, trace.imports) - {"__main__"}
    absent = sorted(name for name in set(map(top, written)) - sys.stdlib_module_names if not find_spec(name))
    warnings = [f"the game's Python imports `{each}`, which is not installed" for each in absent]
    entry_points = list(_loaded_entry_points(trace))
    packages = {top(each) for each in (*trace.kits, *(entry.module for entry in entry_points))}
    packages = {each for each in packages - {"", "cavort"} if not is_own(folder, each)}

    include = {each for each in written if top(each) not in absent} | {*trace.imports} - {"cavort_game"}
    include = {each for each in include if top(each) != "cavort" and not is_own(folder, each)}
    include.update(*map(_modules_of, packages))
    of_game = set(map(top, include))

    builtin = kit_modules(builtin_kits().values())
    on_demand = {*_ON_DEMAND, *(module for modules in builtin.values() for module in modules)}
    wanted = {module: loss for modules in trace.kits.values() for module, loss in modules.items()}
    for package, modules in builtin.items():
        if package and any(f"{home}.".startswith(f"{package}.") for home in _public_homes(written)):
            wanted |= modules
    if settings.perspective or settings.perspective_key:
        wanted.setdefault("moderngl", "3D and 2.5D are shown in 2D")
    lacking = {module: loss for module, loss in wanted.items() if not find_spec(module)}
    warnings += [f"{module} is not installed, so in the pack {loss}" for module, loss in lacking.items()]
    include |= wanted.keys() - lacking.keys()

    used = {*map(top, include), *on_demand.intersection(trace.modules)}
    # Another library may import anything, whether it says so or not.
    is_plain = not of_game.union(wanted.keys() - on_demand) - {*sys.stdlib_module_names, *_FOR_PLAYING}
    owners = metadata.packages_distributions()
    installed = owners.keys() - sys.stdlib_module_names
    exclude = installed | _unused_parts(of_game, used) if is_plain else on_demand
    exclude = {*exclude, *_NEVER_NEEDED} - _with_requirements({*_FOR_PLAYING, *used}, owners) - {"cavort"}
    exclude = {each for each in exclude if not any(f"{one}.".startswith(f"{each}.") for one in include)}
    include.update(each for each in _modules_of("cavort") if top(each.partition(".")[2]) not in TOOL_PARTS)
    plugins = {entry.dist.name: entry.dist for entry in entry_points if entry.dist}
    return Dependencies(sorted(include), sorted(exclude), list(plugins.values()), warnings)


def _loaded_entry_points(trace: ImportTrace) -> Iterator[metadata.EntryPoint]:
    for entry in (each for package in metadata.distributions() for each in package.entry_points):
        if top(entry.group) == "cavort" and entry.module in trace.modules:
            yield entry


def _modules_of(package: str) -> Iterator[str]:
    yield package
    spec = find_spec(package)
    for root in map(Path, (spec and spec.submodule_search_locations) or ()):
        for path in root.rglob("*.py"):
            parts = path.relative_to(root).with_suffix("").parts
            if all(map(str.isidentifier, parts)) and parts[-1] != "__main__":
                yield ".".join((package, *parts)).removesuffix(".__init__")


def _public_homes(written: Collection[str]) -> list[str]:
    """The modules that define those of the engine's public names that a game's Python uses."""
    return [getattr(cavort, name).__module__ for name in cavort.__all__ if f"cavort.{name}" in written]


def _unused_parts(of_game: set[str], used: set[str]) -> set[str]:
    parts = {each for each in _UNUSED_PARTS if top(each) not in of_game}
    if "numba" in used:
        parts = (parts - {"numpy.random"}) | set(_NUMBA_POOLS)
    if (of_game & sys.stdlib_module_names).issubset(_STANDARD_WITHOUT_OPENSSL.split()):
        parts.update(_OPENSSL)
    if not (find_spec("_sha2") or find_spec("_sha256")):
        parts.discard("_hashlib")  # Fedora's Python has no hashes but OpenSSL's
    return parts


def _with_requirements(modules: Iterable[str], owners: Mapping[str, list[str]]) -> set[str]:
    """The top modules of the packages that hold these, and of all the packages that those require."""
    pending, names = [name for each in modules for name in owners.get(each, ())], set[str]()
    while pending:
        with suppress(metadata.PackageNotFoundError):  # it is required only on another system
            package = metadata.distribution(pending.pop())
            if package.name not in names | {"cavort"}:
                names.add(package.name)
                required = (each for each in package.requires or () if not re.search(r"\bextra\s*==", each))
                pending += (re.split(r"[^\w.-]", each)[0] for each in required)
    return {module for module, holders in owners.items() if names.intersection(holders)}
