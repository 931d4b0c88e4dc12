"""Native libraries on Linux: those that must be the player's own, and those that can be made smaller."""

from __future__ import annotations

import re
import shutil
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path

# As PyInstaller lists a file: its name in the pack, its source, and its kind.
Entry = tuple[str, str, str]

# Every desktop has these. Its graphics and sound drivers load them too, and fail on an older copy.
_OF_THE_HOST = re.compile(
    r"lib(stdc\+\+|gcc_s|z|GL|GLX|GLES\w*|GLdispatch|OpenGL|EGL|glapi|gbm|drm\w*|vulkan|X\w+|X11-xcb"
    r"|xcb(-[a-z0-9]+)?|xkbcommon|wayland-\w+|asound|pulse|jack|pipewire-0\.3|udev|dbus-1|fontconfig)\.so[.\d]*"
)
_GLIBC = re.compile(rb"\0GLIBC_2\.(\d+)")


def is_from_a_wheel(source: str) -> bool:
    """auditwheel puts a wheel's libraries in a folder of their own, under names that no other has."""
    return Path(source).parent.name.endswith(".libs")


def portable(entries: list[Entry], linked_to: Callable[[str], Iterable[str]]) -> list[Entry]:
    """Less the host's libraries and what only they need. `linked_to` names all that a file loads."""
    loose = [each for each in entries if each[2] == "BINARY" and not is_from_a_wheel(each[1])]
    hosts = [each for each in loose if _OF_THE_HOST.fullmatch(Path(each[0]).name)]
    theirs = {name for _, source, _ in hosts for name in linked_to(source)}
    if theirs & {each[0] for each in loose if each not in hosts}:
        ours = (each for each in entries if each not in hosts and each[0] not in theirs)
        theirs -= {name for _, source, kind in ours if kind != "SYMLINK" for name in linked_to(source)}
    return [each for each in entries if each not in hosts and each[0] not in theirs]


def stripped(entry: Entry, scratch: Path) -> Entry:
    """Debugging symbols are most of the size of a Python that was built from source."""
    name, source, kind = entry
    strip = shutil.which("strip")
    if not strip or kind == "SYMLINK" or is_from_a_wheel(source):
        return entry
    data = Path(source).read_bytes()
    # strip damages files whose layout patchelf or BOLT has changed.
    if b"\0.debug_info\0" not in data or b".libs\0" in data or b".bolt." in data:
        return entry
    copy = scratch / name
    copy.parent.mkdir(parents=True, exist_ok=True)
    done = subprocess.run([strip, "--strip-debug", "-o", copy, source], capture_output=True)
    return entry if done.returncode or done.stderr else (name, str(copy), kind)


def least_glibc(sources: Iterable[str]) -> str:
    """The oldest version that has all that these files ask of it."""
    # The versions are among the dynamic symbols' names, which may lie anywhere after patchelf.
    minors = (int(each) for source in sources for each in _GLIBC.findall(Path(source).read_bytes()))
    return f"2.{max(minors, default=17)}"
