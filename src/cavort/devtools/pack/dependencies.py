"""Which modules a game's pack must have, and which it can do without.

PyInstaller takes whatever some import might reach. These lists name what a game never reaches that way.
"""

from __future__ import annotations

import pkgutil
import sys
from collections.abc import Collection
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import PIL

import cavort
from cavort.assets.file_types import IMAGE_FORMATS
from cavort.devtools.pack.game_imports import is_own, top, written_imports
from cavort.devtools.pack.import_trace import ImportTrace
from cavort.project.settings import Settings

_RIGID = ("Box2D",)
_DEPTH = ("moderngl", "glcontext")
_CROWD = ("cavort.kits.crowd.numba_compiler", "numba", "llvmlite")
# The engine imports these only for `cavort fight`, the debugger's explanations, and reloading.
_FOR_AUTHORS = (
    "cavort.kits.fight.tools.match_setup",
    "cavort.devtools.explain.why",
    "cavort.devtools.hot_reload",
)
# Libraries import these if they happen to be installed. They stay only if the game names or loads them.
_BYSTANDERS = """
    zstandard watchfiles click rich pygments tkinter _tkinter pytest _pytest setuptools pkg_resources
    _distutils_hack distutils pip mypy PyInstaller IPython matplotlib scipy pandas yaml psutil threadpoolctl
    defusedxml olefile cffi jinja2 coverage OpenGL PyQt5 PyQt6 PySide2 PySide6 readline
    pydoc_data sitecustomize usercustomize
"""
# Each library's parts that the engine never uses. They stay if the game's Python uses that library.
_SPARE_PARTS = {
    "numpy": "random fft polynomial testing f2py distutils ctypeslib",
    "PIL": "ImageCms ImageFont ImageDraw ImageQt ImageTk ImageShow _avif _imagingcms _imagingft _imagingtk",
    "pygame": "freetype _freetype ftfont camera midi pypm gfxdraw examples docs tests",
}
_SPARE_STANDARD = """
    ssl _ssl _hashlib asyncio multiprocessing concurrent.futures.process http xmlrpc ftplib urllib.request
    unittest doctest pdb pydoc sqlite3 curses tarfile bz2 _bz2 lzma _lzma _zstd _decimal _uuid webbrowser
    xml.sax xml.dom _codecs_cn _codecs_hk _codecs_iso2022 _codecs_jp _codecs_kr _codecs_tw
"""
# Without the codecs of their code page, Chinese, Japanese and Korean Windows could not start Python.
_CODECS = "_codecs_"
# numba imports much of the standard library as it starts.
_OF_NUMBA = "asyncio multiprocessing concurrent.futures.process unittest pydoc pdb doctest webbrowser"
# Thread pools for numba's `parallel`, which crowds do not use. They need libraries from the system.
_NUMBA_POOLS = ("numba.np.ufunc.tbbpool", "numba.np.ufunc.omppool")
# Standard modules that need none of the spare ones.
_PLAIN = """
    __future__ abc array bisect cmath collections colorsys contextlib copy csv dataclasses datetime enum
    fractions functools heapq io itertools json math operator os pathlib random re statistics string struct
    sys textwrap time tomllib types typing unicodedata
"""


class Dependencies(NamedTuple):
    include: list[str]  # what PyInstaller cannot see from the engine's imports
    exclude: list[str]
    warnings: list[str]


def dependencies_of(folder: Path, settings: Settings, found: ImportTrace) -> Dependencies:
    written = written_imports(folder, found.imports) - {"__main__"}
    loaded = {each for each in found.imports if not is_own(folder, each) and each != "cavort_game"}
    named = set(map(top, written))
    absent = sorted(each for each in named if each not in sys.stdlib_module_names and not find_spec(each))
    include = {each for each in written if top(each) not in (*absent, "cavort")} | loaded
    if (folder / "game.py").is_file():
        include |= {"cavort.filters", *(getattr(cavort, name).__module__ for name in cavort.__all__)}
    warnings = [f"the game's Python imports `{each}`, which is not installed" for each in absent]

    in_3d = "space" in found.kits or settings.perspective or settings.perspective_key
    uses = {
        _RIGID: "rigid" in found.kits or "Box2D" in found.modules,
        _DEPTH: in_3d or "moderngl" in named,
        _CROWD: "crowd" in found.kits or "cavort.Crowd" in written or "numba" in named,
    }
    if uses[_DEPTH] and not find_spec("moderngl"):
        warnings.append("moderngl is not installed, so the pack shows 2D in place of 3D and 2.5D")
    if uses[_CROWD] and not find_spec("numba"):
        warnings.append(
            "numba is not installed, so the pack's crowds are over 100 times slower; pip install numba"
        )
    elif uses[_CROWD]:
        include.add("cavort.kits.crowd.numba_compiler")

    exclude = {*_FOR_AUTHORS, *_BYSTANDERS.split()}
    exclude |= {each for group, used in uses.items() if not used for each in group}
    exclude -= {"zstandard"} & set(found.modules)
    # There is no knowing what another library needs.
    if not set(map(top, include)) - {*sys.stdlib_module_names, *_SPARE_PARTS, "cavort"}:
        exclude |= _spare(named, numba=bool(uses[_CROWD]))
    if "tkinter" in named:
        exclude.discard("_tkinter")
    kept = [each for each in sorted(exclude) if not any(f"{one}.".startswith(f"{each}.") for one in include)]
    return Dependencies(sorted(include), kept, warnings)


def _spare(named: set[str], numba: bool) -> set[str]:
    parts = {name: text.split() for name, text in _SPARE_PARTS.items()}
    parts["PIL"] += _other_image_plugins()
    used = named | ({"numpy"} if numba else set())
    spare = {f"{name}.{part}" for name in parts.keys() - used for part in parts[name]}
    spare.add("typing_extensions")
    if _is_plain(named):
        spare |= {each for each in _SPARE_STANDARD.split() if sys.platform != "win32" or _CODECS not in each}
    if not (find_spec("_sha2") or find_spec("_sha256")):
        spare.discard("_hashlib")  # Fedora's Python has no hashes but OpenSSL's
    return (spare - set(_OF_NUMBA.split())) | set(_NUMBA_POOLS) if numba else spare


def _is_plain(named: Collection[str]) -> bool:
    return all(each in _PLAIN.split() for each in named if each in sys.stdlib_module_names)


def _other_image_plugins() -> list[str]:
    # A JPEG with several pictures is opened as MPO.
    needed = {f"{each}ImagePlugin".lower() for each in (*IMAGE_FORMATS, "MPO")}
    names = (each.name for each in pkgutil.iter_modules(PIL.__path__))
    return [name for name in names if name.endswith("ImagePlugin") and name.lower() not in needed]
