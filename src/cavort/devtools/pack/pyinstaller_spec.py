"""What PyInstaller does. Its spec file only calls `build`, so the game's names reach it as data."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any, NamedTuple

import cavort
from cavort.devtools.pack import mask_build_paths, native_libraries
from cavort.devtools.pack.dependencies import TOOL_PARTS
from cavort.devtools.pack.file_names import LIBRARIES
from cavort.devtools.pack.native_libraries import Entry

OPTIONS, CONTENTS, SCRIPT, BUILT = "options.json", "contents.json", "start.py", "built"
EDITABLE = "editable"  # a folder for copies of packages that are installed as editable
_ENGINE = Path(cavort.__file__).parent


class BuildOptions(NamedTuple):
    name: str
    title: str
    identifier: str
    icon: str | None
    data: str  # a folder, all of which goes among the libraries
    include: list[str]
    exclude: list[str]


class PackedFiles(NamedTuple):
    """Where each packed file came from."""

    files: list[str]
    native: list[str]


def build(folder: str) -> None:
    from PyInstaller.building.api import COLLECT, EXE, PYZ
    from PyInstaller.building.build_main import Analysis

    work = Path(folder)
    options = BuildOptions(*json.loads((work / OPTIONS).read_text(encoding="ascii")))
    found = Analysis(
        [str(work / SCRIPT)],
        pathex=[str(mask_build_paths.masked_sysconfig(work / "sysconfig")), str(work / EDITABLE)],
        hiddenimports=options.include,
        excludes=options.exclude,
        # The LGPL lets a player replace pygame, so it is not sealed into the program.
        module_collection_mode={"pygame": "pyc"},
        optimize=0,  # docstrings are the declarations of triggers and actions
    )
    native, data = list(found.binaries), [*found.datas, *_engine_data()]
    if sys.platform == "linux":
        native, data = _for_any_linux(native), _without_wheel_links(data)
    sources = [source for _, source, kind in (*found.pure, *data, *native) if kind != "SYMLINK" and source]
    contents = PackedFiles(sources, [source for _, source, kind in native if kind != "SYMLINK"])
    (work / CONTENTS).write_text(json.dumps(contents), encoding="ascii")
    modules = PYZ(found.pure)
    if sys.platform == "linux":
        # The few native modules that it takes to open the others are listed apart.
        modules.dependencies = [
            mask_build_paths.masked(each, work / "masked") if each[2] == "EXTENSION" else each
            for each in modules.dependencies
        ]
        native = [native_libraries.stripped(each, work / "stripped") for each in native]
        native = [mask_build_paths.masked(each, work / "masked") for each in native]
    data = [
        mask_build_paths.masked(each, work / "masked") if ".dist-info" in each[0] else each for each in data
    ]
    program = EXE(
        modules,
        found.scripts,
        [("X utf8", None, "OPTION")] if sys.platform == "linux" else [],  # accents, whatever the locale
        name=f"{options.name}.exe" if sys.platform == "win32" else options.name,
        exclude_binaries=True,
        contents_directory=LIBRARIES,
        console=sys.platform == "linux",  # where it makes no difference
        icon=(options.icon or "NONE") if sys.platform == "win32" else None,
        upx=False,
    )
    data += _entries(Path(options.data), Path(options.data))
    collected = COLLECT(program, native, data, name=BUILT, upx=False)
    if sys.platform == "darwin":
        _bundle(collected, options)


def _bundle(collected: Any, options: BuildOptions) -> None:
    from PyInstaller.building.osx import BUNDLE

    facts = {
        "CFBundleDisplayName": options.title,
        "CFBundleName": options.name,
        "NSHighResolutionCapable": True,
    }
    BUNDLE(
        collected,
        name=f"{BUILT}.app",
        icon=options.icon,
        bundle_identifier=options.identifier,
        info_plist=facts,
    )


def _entries(folder: Path, root: Path) -> list[Entry]:
    return [(str(path.relative_to(root)), str(path), "DATA") for path in folder.rglob("*") if path.is_file()]


def _engine_data() -> list[Entry]:
    """Such as its font and its shaders."""
    parts = (each for each in _ENGINE.iterdir() if each.is_dir() and each.name not in TOOL_PARTS)
    entries = (entry for part in parts for entry in _entries(part, _ENGINE.parent))
    return [each for each in entries if not each[0].endswith((".py", ".pyc"))]


def _for_any_linux(native: list[Entry]) -> list[Entry]:
    from PyInstaller.depend.bindepend import get_imports

    return _without_wheel_links(
        native_libraries.portable(native, lambda source: (Path(name).name for name, _ in get_imports(source)))
    )


def _without_wheel_links(entries: list[Entry]) -> list[Entry]:
    """A wheel finds its libraries by itself, and many programs unzip a link as a text file."""
    return [
        each for each in entries if not (each[2] == "SYMLINK" and native_libraries.is_from_a_wheel(each[1]))
    ]
