"""Opens a level, a sprite, a picture or a font for `cavort view`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from cavort.assets.level import Layer, Level, ObjectLayer, Point, TileLayer
from cavort.assets.sprite_sheet import Picture, Sheet
from cavort.base.diagnostics import CavortError, Span, collecting_errors, did_you_mean, load_error
from cavort.devtools.viewer.font_specimen import SpecimenPage, specimen
from cavort.devtools.viewer.level_page import LevelPage
from cavort.devtools.viewer.picture_page import PicturePage
from cavort.devtools.viewer.sprite_page import SpritePage, contact_sheet
from cavort.devtools.viewer.window import ViewerWindow
from cavort.formats.documents import image_size
from cavort.formats.levels import read_levels
from cavort.formats.sprites import read_sprite
from cavort.kits.collision.body import Box
from cavort.kits.collision.terrain import SOLID, terrain_of
from cavort.model.statechart import Model
from cavort.platform.backend import Surface, display, graphics
from cavort.platform.render2d.images import Images
from cavort.platform.render2d.levels import whole_picture
from cavort.platform.text.font_chain import BUILT_IN, FontChain
from cavort.platform.text.fonts import Fonts
from cavort.project.fonts import namesakes_of, read_font
from cavort.project.ldtk_collision import GroundRule, with_ground
from cavort.project.level_spawns import prepare_level
from cavort.project.loading import folder_of, load_fonts, open_game
from cavort.project.settings import Settings, read_settings
from cavort.project.source_files import level_pictures, sheet_pictures
from cavort.runtime.library import Assets
from cavort.session.outputs.kinds import SCREENSHOT
from cavort.session.outputs.output_file import Output


def view_levels(path: Path, screenshot: Path | None, name: str | None, tiles_only: bool) -> None:
    levels = read_levels(path)
    if name is not None and name not in levels:
        hint = did_you_mean(name, levels) or f"; it has {', '.join(levels)}"
        raise load_error(Span(str(path)), "unknown-name", f"there is no level `{name}`{hint}")
    pictures = [each for level in levels.values() for each in level_pictures(level)]
    if tiles_only:
        levels = {key: _only_tiles(level) for key, level in levels.items()}
    name = next(iter(levels)) if name is None else name
    chain = _fonts_of_its_game(path, levels.values())
    if screenshot:
        save_screenshot(whole_picture(levels[name], chain=chain), screenshot, [path, *pictures])
    else:
        levels = _as_in_its_game(path, levels)
        pages = {
            key: partial(LevelPage, level, partial(collision, level), chain) for key, level in levels.items()
        }
        show(path, ViewerWindow(pages, list(levels).index(name)))


def view_sprite(path: Path, screenshot: Path | None, only: Sequence[str] = ()) -> None:
    view_sheet(path, read_sprite(path), screenshot, only)


def view_sheet(path: Path, sheet: Sheet, screenshot: Path | None, only: Sequence[str] = ()) -> None:
    if unknown := [name for name in only if name not in sheet.animations]:
        message = f"there is no animation `{unknown[0]}`{did_you_mean(unknown[0], sheet.animations)}"
        raise load_error(Span(str(path)), "unknown-name", message)
    pictures = sheet_pictures(sheet)
    if only:
        sheet = Sheet({name: sheet.animations[name] for name in only})
    if screenshot:
        save_screenshot(contact_sheet(sheet), screenshot, [path, *pictures])
    else:
        show(path, ViewerWindow({path.name: partial(SpritePage, sheet)}))


def view_picture(path: Path, screenshot: Path | None) -> None:
    picture = Images().surface(Picture(path, (0, 0, *image_size(path, Span(str(path))))))
    if screenshot:
        save_screenshot(picture, screenshot, [path])
    else:
        show(path, ViewerWindow({path.name: partial(PicturePage, picture)}))


def view_font(path: Path, screenshot: Path | None) -> None:
    namesakes = namesakes_of(path)
    view = Settings("").size
    if folder := folder_of(path):
        with collecting_errors([]):
            view = read_settings(folder).size
    picture = specimen(read_font(namesakes), view)
    if screenshot:
        save_screenshot(picture, screenshot, namesakes)
    else:
        show(path, ViewerWindow({path.name: partial(SpecimenPage, picture)}))


def save_screenshot(canvas: Surface, path: Path, inputs: Iterable[Path]) -> None:
    Output(path, SCREENSHOT).write(graphics.to_png(canvas), inputs)


def _only_tiles(level: Level) -> Level:
    def has_tiles(layer: Layer) -> bool:
        # LDtk's tiles that lie off the grid are read as objects, and only they have no id.
        is_loose = (
            isinstance(layer, ObjectLayer)
            and layer.kind == "scenery"
            and not any(o.id for o in layer.objects)
        )
        return is_loose or isinstance(layer, TileLayer)

    return replace(level, layers=tuple(filter(has_tiles, level.layers)))


def _fonts_of_its_game(path: Path, levels: Iterable[Level]) -> FontChain:
    """They are read by themselves, so a mistake in a machine does not change the picture."""
    layers = (each for level in levels for each in level.layers if isinstance(each, ObjectLayer))
    if any(each.text for layer in layers for each in layer.objects) and (folder := folder_of(path)):
        with collecting_errors([]):
            settings = read_settings(folder)
            assets = Assets(view=settings.size)
            load_fonts(folder, assets, settings, None, [])
            return Fonts(assets).default
    return BUILT_IN


def _as_in_its_game(path: Path, levels: dict[str, Level]) -> dict[str, Level]:
    """A game says which values are ground, and which objects actors. Its mistakes are for `cavort check`."""
    rules: Sequence[GroundRule] = ()
    models: Mapping[str, Model] = {}
    if folder := folder_of(path):
        with collecting_errors([]):
            rules = read_settings(folder).ground
            models = open_game([folder], run_python=False).library.program.models
    return {
        name: prepare_level(name, with_ground(level, rules, []), models, []).level
        for name, level in levels.items()
    }


def show(path: Path, viewer: ViewerWindow) -> None:
    if not display.can_open():
        raise CavortError("The window cannot be opened: there is no display. Add --screenshot FILE.png.")
    viewer.run(f"{path.name} - cavort")


def collision(level: Level, view: Box) -> Iterator[tuple[str, Sequence[Point]]]:
    """The ground as the platformer kit finds it: the open edges of whole tiles, then lines and zones."""
    terrain = terrain_of(level)
    width, height, columns, rows = level.tile_width, level.tile_height, level.columns, level.rows

    def is_solid(column: int, row: int) -> bool:
        return (
            0 <= column < columns and 0 <= row < rows and bool(terrain.tiles[row * columns + column] & SOLID)
        )

    for row in range(max(0, int(view[1] // height)), min(rows, int(view[3] // height) + 1)):
        for column in range(max(0, int(view[0] // width)), min(columns, int(view[2] // width) + 1)):
            if kinds := terrain.tiles[row * columns + column]:
                corners = _around((column * width, row * height, (column + 1) * width, (row + 1) * height))
                if not kinds & SOLID:
                    yield "one_way", corners[:2]
                    continue
                for side, (across, down) in enumerate(((0, -1), (1, 0), (0, 1), (-1, 0))):
                    if not is_solid(column + across, row + down):
                        yield "solid", corners[side : side + 2]
    for zone in terrain.zones.near(*view):
        yield from ((zone.kind, side) for side in zone.outline.sides)
    for line in terrain.lines.near(*view):
        yield "one_way" if line.one_way else "solid", (line.ends[:2], line.ends[2:])


def _around(box: Box) -> list[Point]:
    left, top, right, bottom = box
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
