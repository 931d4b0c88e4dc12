"""A Python that lies in the author's home folder has that path in its files. A pack must not."""

from __future__ import annotations

import os
import re
import sys
import sysconfig
from pathlib import Path

from cavort.base.private_paths import home_folders, shortened
from cavort.devtools.pack.native_libraries import Entry

_VERSION_AT_END = re.compile(rb"\d+\.\d+[.\d]*((a|b|rc)\d+)?\+?$")


def masked(entry: Entry, scratch: Path) -> Entry:
    name, source, kind = entry
    if kind == "SYMLINK" or (data := _masked(plain := Path(source).read_bytes())) == plain:
        return entry
    copy = scratch / name
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_bytes(data)
    return name, str(copy), kind


def masked_sysconfig(folder: Path) -> Path:
    """Fills a folder with the module that tells how Python was built, to be found before the real one."""
    folder.mkdir()
    for path in Path(sysconfig.get_path("stdlib")).glob("_sysconfigdata*.py"):
        (folder / path.name).write_bytes(_masked(path.read_bytes()))
    return folder


def _masked(data: bytes) -> bytes:
    """Lengths stay, so a native library stays whole. No player has these folders, so nothing is lost."""
    prefixes = (Path(sys.base_prefix), Path(sys.prefix))
    private = [str(each) for each in prefixes if shortened(each) != each.as_posix()]
    # A home such as /tmp, in a container, is also a folder that libraries need.
    private += (f"{each}{os.sep}" for each in home_folders() if len(each.parts) > 2)
    for path in map(os.fsencode, sorted(private, key=len, reverse=True)):
        # A linker may store Python's version as the end of such a path, as in `versions/3.12.1`.
        kept = _VERSION_AT_END.search(path)
        end = kept[0] if kept else b""
        data = data.replace(path, b"/" + b"x" * (len(path) - len(end) - 2) + b"/" + end)
    return data
