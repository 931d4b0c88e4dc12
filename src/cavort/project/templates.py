"""The bundled games, and copies of them to start from."""

from __future__ import annotations

import json
import re
import secrets
import unicodedata
from pathlib import Path

from cavort.base.diagnostics import CavortError
from cavort.formats.file_names import as_text

GAMES = Path(__file__).parents[1] / "games"


def bundled() -> list[str]:
    return sorted(path.parent.name for path in GAMES.glob("*/game.toml"))


def copy_game(template: str, folder: Path) -> None:
    """Make a game of the user's own, titled after its folder. Nothing that exists is overwritten."""
    source = GAMES / template
    files = [path for path in source.rglob("*") if path.is_file() and "__pycache__" not in path.parts]
    try:
        if folder.exists() and (not folder.is_dir() or any(p.name[0] != "." for p in folder.iterdir())):
            raise CavortError(f"{folder} exists already and is not an empty folder; choose another name")
        for path in files:
            copy = folder / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            # Not shutil's copy: an installed package may be read-only, and the user's game must not be.
            copy.write_bytes(_retitled(path, folder) if path == source / "game.toml" else path.read_bytes())
    except OSError as error:
        raise CavortError(f"{folder}: the game cannot be written: {error.strerror}") from None


def _retitled(settings: Path, folder: Path) -> bytes:
    """With an `id` of its own, so that it shares saved data with no other game, whatever its title."""
    name = as_text(folder.resolve().name)
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    stem = "-".join(re.findall("[a-z0-9]+", unaccented.lower()))[:40].rstrip("-") or "game"
    lines = f'title = {json.dumps(name, ensure_ascii=False)}\nid = "{stem}-{secrets.token_hex(3)}"'
    text = re.sub(r"(?m)^id *=.*\n", "", settings.read_text(encoding="utf-8"), count=1)
    text = re.sub(r"(?m)^title = .*$", lambda _: lines, text)
    return text.encode(errors="replace")
