"""`cavort view`: a level, a sprite or a picture."""

from __future__ import annotations

from pathlib import Path

import click

from cavort.machine.findings import Place, refusal

_SUFFIXES = {
    "level": (".tmx", ".tmj", ".xml", ".world", ".ldtk", ".ldtkl"),
    "sprite": (".toml", ".aseprite", ".ase"),
    "picture": (".png", ".bmp", ".gif", ".jpg", ".jpeg", ".webp", ".pcx", ".tif", ".tiff", ".qoi", ".tga"),
}


@click.command()
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--screenshot",
    type=click.Path(path_type=Path, dir_okay=False, readable=False),
    metavar="PNG",
    help="Write the whole level at 1:1, or a sprite's contact sheet, and open no window.",
)
@click.option("--level", metavar="NAME", help="Show this level of a project. Default: the first.")
@click.option("--tiles-only", is_flag=True, help="Leave out a level's objects and image layers.")
def view(path: Path, screenshot: Path | None, level: str | None, tiles_only: bool) -> None:
    """Look at a level, a sprite or a picture.

    FILE may also be a folder of frames.
    """
    kind = _kind_of(path)
    if kind != "level" and (level is not None or tiles_only):
        raise click.UsageError(f"--level and --tiles-only are for levels, and `{path}` is a {kind}")
    from cavort.app import viewing

    if kind == "level":
        viewing.view_levels(path, screenshot, level, tiles_only)
    elif kind == "sprite":
        viewing.view_sprite(path, screenshot)
    else:
        viewing.view_picture(path, screenshot)


def _kind_of(path: Path) -> str:
    from cavort.formats.files import read_json

    place, suffix = Place(str(path)), path.suffix.lower()
    if not path.exists():
        raise refusal(place, "file", "there is no such file or folder")
    if path.name == "game.toml" or (path / "game.toml").is_file():
        raise refusal(place, "file", "this is a game; view a file in its levels or art, or use `cavort run`")
    if path.is_dir():
        return "sprite"
    if suffix == ".json":
        top = read_json(path).value
        return "sprite" if isinstance(top, dict) and "frames" in top else "level"
    for kind, suffixes in _SUFFIXES.items():
        if suffix in suffixes:
            return kind
    known = ", ".join(suffix for suffixes in _SUFFIXES.values() for suffix in suffixes)
    raise refusal(place, "file", f"cavort cannot show this kind of file; it knows {known}, .json")
