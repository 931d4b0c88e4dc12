"""Finding and reading the fonts in a game's `fonts` folder."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from cavort.assets.file_types import FONT_SUFFIXES, PICTURE_SUFFIXES
from cavort.assets.fonts import Font, GameFonts
from cavort.base.diagnostics import Diagnostic, Span, collecting_errors, load_error
from cavort.formats.file_names import as_text
from cavort.formats.fonts import read_grid_font, read_outline_font
from cavort.model import terms
from cavort.model.statechart import Program
from cavort.project.loading import folder_of
from cavort.project.settings import Settings


def read_fonts(
    folder: Path, files: Iterable[Path], settings: Settings, program: Program | None, report: list[Diagnostic]
) -> GameFonts:
    namesakes: dict[str, list[Path]] = {}
    for path in files:
        name = as_text(path.relative_to(folder).with_suffix("").as_posix())
        namesakes.setdefault(name, []).append(path)
    listed = settings.fonts or ()
    named: dict[str, Font] = {}
    errors: list[Diagnostic] = []
    # A lone picture may be a preview, and a lone TOML anything.
    wanted = {name: paths for name, paths in namesakes.items() if name in listed or _is_font(paths)}
    for name, paths in wanted.items():
        with collecting_errors(errors):
            named[name] = read_font(paths)
    fonts = GameFonts(named, settings.fonts)
    for index, name in enumerate(listed):
        if name not in wanted and (complaint := fonts.complaint(name)):
            errors.append(Diagnostic(settings.spans[f"fonts.{index}"], "missing", complaint))
    # A game that names no font may keep the folder for its own Python.
    is_used = listed or program is None or _names_a_font(program)
    report += errors if is_used else (replace(each, severity="warning") for each in errors)
    return fonts


def is_font_file(path: Path) -> bool:
    """Only its folder tells a grid of glyphs from a sprite sheet."""
    if path.suffix.lower() not in (".toml", *PICTURE_SUFFIXES):
        return path.suffix.lower() in FONT_SUFFIXES
    whole, game = path.resolve(), folder_of(path)
    in_fonts = whole.is_relative_to(game.resolve() / "fonts") if game else whole.parent.name == "fonts"
    return in_fonts and path.with_suffix(".toml").is_file()


def namesakes_of(path: Path) -> list[Path]:
    return [each for each in sorted(path.parent.iterdir()) if each.stem == path.stem]


def read_font(namesakes: list[Path]) -> Font:
    """The files differ only in their suffixes."""
    outlines, pictures, tomls = (
        _of(namesakes, each) for each in (FONT_SUFFIXES, PICTURE_SUFFIXES, [".toml"])
    )
    first, *others = outlines or pictures or tomls
    span = Span(str(first))
    if others:
        message = f"`{first.stem}` is also the name of {others[0].name}; rename or remove one of them"
        raise load_error(span, "duplicate", message)
    if outlines:
        return read_outline_font(first, next(iter(tomls), None))
    if not pictures:
        raise load_error(span, "file", f"there is no {first.stem}.png, .ttf, .otf or .ttc beside this file")
    if not tomls:
        message = f"a grid of glyphs needs {first.stem}.toml beside it, with its `cell` and `characters`"
        raise load_error(span, "file", message)
    return read_grid_font(first, tomls[0])


def _of(paths: list[Path], suffixes: Iterable[str]) -> list[Path]:
    return [each for each in paths if each.suffix.lower() in suffixes]


def _is_font(paths: list[Path]) -> bool:
    return bool(_of(paths, FONT_SUFFIXES) or (_of(paths, PICTURE_SUFFIXES) and _of(paths, [".toml"])))


def _names_a_font(program: Program) -> bool:
    return any(
        parameter.names == "font" and not (isinstance(argument, terms.Const) and not argument.value)
        for call in program.calls()
        for parameter, argument in zip(call.function.parameters, call.arguments, strict=False)
    )
