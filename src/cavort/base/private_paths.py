"""Paths for files that are shared, without the user's home folder or name."""

from __future__ import annotations

import getpass
import os
import re
from contextlib import suppress
from pathlib import Path

USER = "<user>"


def home_folders() -> list[Path]:
    """As it is given and as it really is. An account whose home is the root has none to hide."""
    with suppress(RuntimeError):
        return [each for each in dict.fromkeys((Path.home(), Path.home().resolve())) if each.name]
    return []


def is_home(folder: Path) -> bool:
    return folder in home_folders()


def _user() -> str:
    with suppress(OSError, KeyError, ImportError):
        return getpass.getuser()
    return ""


def without_user(text: str) -> str:
    name = _user()
    return re.sub(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", USER, text) if name else text


def shortened(path: Path) -> str:
    """An absolute path, with `~` for the home folder. Elsewhere, as on a USB drive, the name is masked."""
    for home in home_folders():
        if path.is_relative_to(home):
            return ("~" / path.relative_to(home)).as_posix()
    return without_user(path.as_posix())


def expanded(text: str) -> str:
    """What `shortened` or `relative_name` gave, for this user."""
    text = text.replace(USER, _user())
    return f"{home_folders()[-1].as_posix()}{text[1:]}" if is_in_home(text) and home_folders() else text


def is_in_home(text: str) -> bool:
    return text.partition("/")[0] == "~"


def relative_name(path: Path, folder: Path) -> str:
    """The way from the folder to the path, unless that would spell the home folder's."""
    if path.is_relative_to(folder):
        return path.relative_to(folder).as_posix()
    enters_home = any(
        path.is_relative_to(each) and not folder.is_relative_to(each) for each in home_folders()
    )
    if enters_home or path.anchor != folder.anchor:
        return shortened(path)
    return without_user(Path(os.path.relpath(path, folder)).as_posix())
