import random
from dataclasses import replace

import numpy as np
import pygame
import pytest
from PIL import Image

from cavort.assets.level import BLEND_MODES
from cavort.assets.sprite_sheet import Picture
from cavort.base.diagnostics import LoadError
from cavort.formats.tiled import read_tiled
from cavort.platform.render2d import chunks, levels
from cavort.platform.render2d.images import Images
from cavort.platform.render2d.levels import LevelPainter, whole_picture
from tests.formats.tiled_support import SHEET, layer, noise, run_tool, write_map

BLINKING = SHEET.replace(
    "</tileset>",
    '<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/>'
    "</animation></tile></tileset>",
)


def pixels(surface):
    image = Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA"))
    return np.array(image.convert("RGBa"), int)


def rasterized(folder, path, *options):
    run_tool(folder, "tmxrasterizer", "--no-smoothing", *options, path, folder / "tiled.png")
    with Image.open(folder / "tiled.png") as image:
        return np.array(image.convert("RGBA").convert("RGBa"), int)


def difference(path, *options):
    return abs(pixels(whole_picture(read_tiled(path))) - rasterized(path.parent, path, *options))


def view(painter, shown, left=0, top=0, milliseconds=0, size=(16, 16)):
    target = pygame.Surface(size, pygame.SRCALPHA)
    painter.draw_layer(target, shown, left, top, milliseconds)
    return target


def scattered(count, tiles):
    chance = random.Random(5)
    return [chance.choice([0, chance.randint(1, tiles) | chance.randrange(8) << 29]) for _ in range(count)]


@pytest.mark.parametrize("order", ["right-down", "right-up", "left-down", "left-up"])
def test_flipped_oversized_tiles_match_tiled_across_chunks(tmp_path, order):
    noise(tmp_path / "big.png", 31, 47, alphas=(0, 255))
    tileset = """<tileset firstgid="1" name="big" tilewidth="12" tileheight="20" margin="2" spacing="3">
      <tileoffset x="-3" y="5"/><image source="big.png"/></tileset>"""
    body = layer(scattered(1600, 4), 40)
    assert not difference(write_map(tmp_path, body, tileset, width=40, height=40, renderorder=order)).any()


def test_translucent_layers_match_tiled(tmp_path):
    noise(tmp_path / "sheet.png", 32, 16, alphas=(0, 60, 180, 255))
    body = f'{layer([1, 2, 3, 0])}<group opacity="0.8">{layer([5, 6, 7, 8], opacity=0.6)}</group>'
    assert difference(write_map(tmp_path, body + layer([4] * 4, visible=0))).max() <= 3


def test_tint_matches_tiled(tmp_path):
    body = f'<group tintcolor="#ff8040">{layer([1, 2, 3, 4], tintcolor="#c0c0ff")}</group>'
    assert difference(write_map(tmp_path, body)).max() <= 2


@pytest.mark.parametrize("name", ["keyed.bmp", "keyed.png"])
def test_colour_keys_match_tiled(tmp_path, name):
    image = Image.frombytes("P", (8, 8), bytes(number % 3 for number in range(64)))
    image.putpalette([255, 0, 255, 254, 0, 255, 9, 9, 9])
    image.save(tmp_path / name)
    path = write_map(tmp_path, layer([1] * 4), SHEET.replace('sheet.png"', f'{name}" trans="ff00ff"'))
    assert list(pixels(whole_picture(read_tiled(path)))[0, :3, 3]) == [0, 255, 255]
    assert not difference(path).any()


@pytest.mark.parametrize("alignment", ["unspecified", "center", "topright"])
@pytest.mark.parametrize("order", ["topdown", "index"])
def test_tile_objects_match_tiled(tmp_path, alignment, order):
    chance = random.Random(2)
    objects = "".join(
        f'<object gid="{chance.randint(1, 8) | chance.randrange(4) << 30}" x="{chance.randrange(320)}" '
        f'y="{chance.randrange(320)}" width="{chance.choice([8, 16, 64])}" height="{chance.choice([8, 32])}" '
        f'rotation="{chance.choice([0, 0, 90, 180, -90])}"/>'
        for _ in range(150)
    )
    tileset = SHEET.replace("><image", f' objectalignment="{alignment}"><tileoffset x="1" y="2"/><image')
    body = f'<objectgroup draworder="{order}">{objects}</objectgroup>'
    assert not difference(write_map(tmp_path, body, tileset, width=40, height=40)).any()


def test_object_at_any_angle_matches_tiled_but_for_edges(tmp_path):
    body = (
        '<objectgroup><object gid="1" x="60" y="200" width="200" height="160" rotation="25"/></objectgroup>'
    )
    assert difference(write_map(tmp_path, body, width=40, height=40)).any(axis=2).mean() < 0.01


def test_image_layer_matches_tiled(tmp_path):
    body = '<imagelayer><image source="sheet.png"/></imagelayer>'
    assert not difference(write_map(tmp_path, body, width=6, height=6)).any()


def test_a_view_is_a_part_of_the_whole_picture(tmp_path):
    body = layer(scattered(4900, 8), 70, offsetx=5, offsety=-3)
    level = read_tiled(write_map(tmp_path, body, width=70, height=70))
    painter, whole = LevelPainter(level, Images()), pixels(whole_picture(level))
    for left, top in (0, 0), (250, 255), (499, 13):  # the whole picture starts 3 higher, for the offset
        seen = pixels(view(painter, level.layers[0], left, top, size=(60, 40)))
        assert (seen == whole[top + 3 : top + 43, left : left + 60]).all()
    assert view(painter, level.layers[0], -600, -600).get_bounding_rect().size == (0, 0)


def test_parallax_counts_from_the_middle_of_the_view(tmp_path):
    body = layer([1, 0, 0, 0], parallaxx=0.5, parallaxy=0)
    level = read_tiled(write_map(tmp_path, body, parallaxoriginx=32, parallaxoriginy=32))
    for shown, corner in (level, (10, 0)), (replace(level, parallax_origin=(0, 0)), (26, 32)):
        seen = view(LevelPainter(shown, Images()), shown.layers[0], -20, 500, size=(64, 64))
        assert seen.get_bounding_rect() == (*corner, 8, 8)
    plain = LevelPainter(replace(level, parallax_origin=None), Images())
    assert view(plain, level.layers[0], -6, 500).get_bounding_rect() == (3, 0, 8, 8)


def test_repeating_image(tmp_path):
    body = '<imagelayer repeatx="1" offsetx="5" offsety="2"><image source="sheet.png"/></imagelayer>'
    level = read_tiled(write_map(tmp_path, body))
    seen = pixels(view(LevelPainter(level, Images()), level.layers[0], -1000, size=(700, 30)))
    image = pixels(Images().surface(level.layers[0].picture))
    assert (seen[2:18] == image[:, (np.arange(700) - 1005) % 32]).all()
    assert not seen[:2].any() and not seen[18:].any()


@pytest.mark.parametrize("body", [layer([1, 0, 0, 0]), '<objectgroup><object gid="1" y="8"/></objectgroup>'])
def test_animation_forward_and_back_in_time(tmp_path, body):
    level = read_tiled(write_map(tmp_path, body, BLINKING))
    painter = LevelPainter(level, Images())
    for milliseconds, key in (0, 2), (99, 2), (100, 3), (150, 2), (149, 3):
        seen = view(painter, level.layers[0], milliseconds=milliseconds, size=(8, 8))
        assert (pixels(seen) == pixels(Images().surface(level.tiles[key].picture))).all()


def test_skipped_and_hidden_objects(tmp_path):
    body = """<objectgroup><object gid="1" y="8" type="hero"/><object gid="1" x="8" y="8" visible="0"/>
      <object gid="1" x="8" y="16" opacity="0.5"/></objectgroup>"""
    level = read_tiled(write_map(tmp_path, body))
    seen = view(LevelPainter(level, Images(), skip=lambda each: each.kind == "hero"), level.layers[0])
    assert (seen.get_bounding_rect(), seen.get_at((9, 9)).a) == ((8, 8, 8, 8), 128)


def test_an_object_far_larger_than_memory(tmp_path):
    body = '<objectgroup><object gid="1" y="8000000" width="8000000" height="8000000"/></objectgroup>'
    level = read_tiled(write_map(tmp_path, body))
    seen = view(LevelPainter(level, Images()), level.layers[0], 2_500_000, 500_000)
    assert seen.get_at((0, 0)) == Images().surface(level.tiles[1].picture).get_at((2, 0))


@pytest.mark.parametrize(("fill", "box"), [("stretch", (0, 0, 8, 8)), ("preserve-aspect-fit", (0, 2, 8, 4))])
def test_tiles_scaled_to_the_grid(tmp_path, fill, box):
    tileset = f"""<tileset firstgid="1" tilerendersize="grid" fillmode="{fill}">
      <tile id="0"><image source="sheet.png"/></tile></tileset>"""
    level = read_tiled(write_map(tmp_path, layer([1, 0, 0, 0]), tileset))
    assert whole_picture(level).get_bounding_rect() == box


# 0.6 drawn over 0.2, worked out from the W3C's formulas.
BLENDED = {"normal": 0.6, "add": 0.8, "multiply": 0.12, "screen": 0.68, "overlay": 0.24, "darken": 0.2}
BLENDED |= {"lighten": 0.6, "color-dodge": 0.5, "color-burn": 0, "hard-light": 0.36, "soft-light": 0.2496}
BLENDED |= {"difference": 0.4, "exclusion": 0.56}


@pytest.mark.parametrize("mode", BLEND_MODES)
def test_blend_modes_on_an_opaque_target(tmp_path, mode):
    Image.new("RGB", (8, 8), (153, 0, 0)).save(tmp_path / "sheet.png")
    level = read_tiled(write_map(tmp_path, layer([1, 0, 0, 0], mode=mode, opacity=0.5)))
    target = pygame.Surface((16, 16), depth=32)
    target.fill((51, 0, 0))
    LevelPainter(level, Images()).draw_layer(target, level.layers[0], 0, 0, 0)
    assert target.get_at((0, 0)).r == pytest.approx(255 * (BLENDED[mode] + 0.2) / 2, abs=2)
    assert target.get_at((9, 9)) == (51, 0, 0)


def test_only_the_view_is_painted_and_old_chunks_are_let_go(tmp_path, monkeypatch):
    painted, paint = [], chunks.TileChunks.paint
    monkeypatch.setattr(chunks.TileChunks, "paint", lambda *given: painted.append(given[1]) or paint(*given))
    monkeypatch.setattr(levels, "CHUNK_BYTES", 2_000_000)
    level = read_tiled(write_map(tmp_path, layer([1] * 32_000, 1000), width=1000, height=32))
    painter = LevelPainter(level, Images())
    for left in 0, 5, 250, 0:
        view(painter, level.layers[0], left)
    assert painted == [0, 256]
    for left in *range(0, 7000, 256), 0:
        view(painter, level.layers[0], left)
    assert painted.count(0) == 2


def test_too_large_for_one_picture(tmp_path):
    with pytest.raises(LoadError, match="limit for one picture"):
        whole_picture(read_tiled(write_map(tmp_path, "", width=2000, height=2000)))


def test_images_are_cached_and_faults_are_named(tmp_path):
    path, images = tmp_path / "a.png", Images()
    noise(path, 16, 16)
    assert images.surface(Picture(path, (1, 1, 4, 4))) is images.surface(Picture(path, (1, 1, 4, 4)))
    with pytest.raises(LoadError, match="is 16 x 16, so it has no 9 x 9 picture"):
        images.surface(Picture(path, (8, 8, 9, 9)))
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(LoadError, match=r"a\.png.*cannot be read"):
        Images().surface(Picture(path, (0, 0, 4, 4)))


def test_sixteen_bit_grey(tmp_path):
    Image.new("I;16", (1, 1), 0x8080).save(tmp_path / "grey.png")
    assert Images().surface(Picture(tmp_path / "grey.png", (0, 0, 1, 1))).get_at((0, 0)) == (128, 128, 128)
