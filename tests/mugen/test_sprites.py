import random
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from cavort.base.diagnostics import LoadError
from cavort.mugen.files.definition import read_definition
from cavort.mugen.files.paths import file_at
from cavort.mugen.files.sff import costume_remaps, read_sprites
from tests.mugen.sprite_support import (
    BLACK,
    BLUE,
    FORMATS,
    GREEN,
    PLAIN,
    RED,
    WHITE,
    Art,
    write_act,
    write_sff_v1,
    write_sff_v2,
)

SAMPLES = Path(__file__).resolve().parents[3] / "shared" / "samples" / "mugen"
# Runs of every length, and pixels that look like the marks of a run.
FEW = [[0] * 301, [3] * 7 + [31] * 8 + [1, 2] * 143, [1] * 300 + [0]]
MANY = [[0xC0, 0xC1, 0xC1, 0xFF, 0x40, 0x41, 0x41, 0x7F, 9], [0xC2] * 9]
PORTRAITS_AND_BODY = (9000, 0), (9000, 1), (0, 0)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "own.sff"


def opened(path, costumes=None):
    """Each costume is given as the colour of number 1."""
    acts = costumes and {
        n: file_at(write_act(path.with_name(f"{n}.act"), [BLACK, colour])) for n, colour in costumes.items()
    }
    return read_sprites(file_at(path), acts)


def worn(sprites, costume, *keys):
    return [tuple(sprites.colours(key, costume_remaps(costume))[4:7]) for key in keys or sprites]


def patch(path, at, form, *values):
    data = bytearray(path.read_bytes())
    struct.pack_into(form, data, at, *values)
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("rows", [FEW, MANY])
def test_pcx(path, rows):
    sprites = opened(write_sff_v1(path, [Art((0, 0), rows), Art((40_000, 2), rows, (-3, 9))]))
    assert [sprites.pixels(key).tolist() for key in sprites] == [rows, rows]
    assert (sprites.size((40_000, 2)), sprites.axis((40_000, 2))) == ((len(rows[0]), len(rows)), (-3, 9))
    assert (0, 1) not in sprites and sprites.pixels((0, 1)) is None
    assert repr(sprites) == "sprites own.sff"


@pytest.mark.parametrize(("write", "run"), [(write_sff_v1, 0xC0), (write_sff_v2, 0x40)])
def test_runs_may_cross_rows_pass_the_end_or_stop_in_the_last_row(path, write, run):
    packings = [run | 6, 7], [1, run | 63, 2], [run | 5, 3], [run | 3, 3]
    arts = [Art((1, n), [[0, 0]] * 3, format="rle8", packed=bytes(each)) for n, each in enumerate(packings)]
    sprites = opened(write(path, [Art((0, 0)), *arts]))
    assert [sprites.pixels((1, n)).ravel().tolist() for n in range(3)] == [
        [7, 7, 7, 7, 7, 7],
        [1, 2, 2, 2, 2, 2],
        [3, 3, 3, 3, 3, 0],
    ]
    assert [each.message[:23] for each in sprites.damage()] == ["sprite 1,3 is cut short"]


@pytest.mark.parametrize("form", ["raw", "rle8", "rle5", "lz5", "png8"])
def test_indexed_formats(path, form):
    other = FEW if form == "lz5" else MANY
    sprites = opened(write_sff_v2(path, [Art((0, 0), FEW, format=form), Art((0, 1), other, format=form)]))
    assert [sprites.pixels(key).tolist() for key in sprites] == [FEW, other]


@pytest.mark.parametrize(("form", "channels"), [("raw", 3), ("raw", 4), ("png24", 3), ("png32", 4)])
def test_true_colour(path, form, channels):
    row = [[1, 2, 3, 4][:channels], [0, 0, 0, 255][:channels]]
    pixels = opened(write_sff_v2(path, [Art((0, 0), [row], format=form)])).pixels((0, 0))
    assert pixels.tolist() == [[[*each, 255][:4] for each in row]]


def test_rle5_short_runs(path):
    packed = bytes([1, 0x82, 200, 2 << 5 | 7, 9, 0, 0])
    row = [200, 200, 7, 7, 7, 9, 0]
    sprites = opened(write_sff_v2(path, [Art((0, 0), [row], format="rle5", packed=packed)]))
    assert sprites.pixels((0, 0)).tolist() == [row]


def test_lz5_copies(path):
    # Three runs; four short copies, of which the last is 4 back by its spare bits; and a long copy.
    packed = bytes([0b11111000, 33, 34, 35, 1, 2, 2, 0, 1, 6, 0xC1, 0, 13, 1])
    row = [1, 2, 3, *(1, 2), *(2, 2, 2), *(2, 3), *(2, 2)]
    with_long = bytes([*packed[:-2], 11, 1])
    sprites = opened(write_sff_v2(path, [Art((0, 0), [[0] * 16], format="lz5", packed=with_long)]))
    assert sprites.pixels((0, 0)).tolist() == [[*row, 1, 2, 3, 1]]
    sprites = opened(write_sff_v2(path, [Art((0, 0), [[0] * 16], format="lz5", packed=packed)]))
    assert "before its start" in sprites.damage()[0].message


@pytest.mark.parametrize("write", [write_sff_v1, write_sff_v2])
def test_links_keep_their_own_axes_and_the_first_of_a_key_counts(path, write):
    arts = [Art((0, 0), MANY), Art((0, 0)), Art((1, 0), axis=(5, 6), link=3), Art((2, 0), link=0)]
    sprites = opened(write(path, [*arts, Art((3, 0), link=99)]))
    assert [sprites.pixels((group, 0)).tolist() for group in range(3)] == [MANY] * 3
    assert (sprites.size((1, 0)), sprites.axis((1, 0))) == ((9, 2), (5, 6))
    assert [each.message[:20] for each in sprites.damage()] == ["sprite 3,0 is a link"]


def test_which_sprites_take_the_act(path):
    arts = [
        Art((9000, 0), colours=PLAIN),
        Art((9000, 1), colours=[BLACK, WHITE]),
        Art((0, 0), colours=PLAIN),
        Art((5, 0)),
        Art((6, 0), colours=[BLACK, WHITE]),
        Art((6, 1)),
        Art((7, 0), link=3),
    ]
    sprites = opened(write_sff_v1(path, arts), {1: GREEN, 3: BLUE})
    assert sprites.palettes == ((1, 1), (1, 3))
    assert worn(sprites, 3) == [BLUE, WHITE, BLUE, BLUE, WHITE, WHITE, BLUE]
    assert worn(sprites, 1) == worn(sprites, 2) == [GREEN, WHITE, GREEN, GREEN, WHITE, WHITE, GREEN]
    for bare in (opened(path), opened(path, {})):
        assert worn(bare, 1) == [RED, WHITE, RED, RED, WHITE, WHITE, RED]


@pytest.mark.parametrize(("small", "shown"), [(GREEN, BLUE), (RED, RED)])
def test_portraits_keep_palettes_of_their_own(path, small, shown):
    arts = [Art((9000, 0), colours=[BLACK, small]), Art((9000, 1), colours=[BLACK, WHITE]), Art((0, 0))]
    sprites = opened(write_sff_v1(path, arts), {1: GREEN, 2: BLUE})
    assert worn(sprites, 2, *PORTRAITS_AND_BODY) == [shown, WHITE, BLUE]


@pytest.mark.parametrize(("one_palette", "shown"), [(True, BLUE), (False, RED)])
def test_a_shared_palette_that_is_stored_again(path, one_palette, shown):
    write_sff_v1(path, [Art((0, 0), colours=PLAIN), Art((0, 1), colours=PLAIN)], one_palette)
    assert worn(opened(path, {1: BLUE}), 1) == [BLUE, shown]


def test_an_act_only_adds_to_the_second_versions_palettes(path):
    palettes = {(1, 1): PLAIN, (1, 2): [BLACK, GREEN], (1, 3): 1, (5, 0): 0}
    sprites = opened(write_sff_v2(path, [Art((0, 0)), Art((1, 0), palette=3)], palettes), {2: WHITE, 4: BLUE})
    assert [worn(sprites, n) for n in range(1, 6)] == [[c, RED] for c in (RED, GREEN, GREEN, BLUE, RED)]
    assert tuple(sprites.colours((1, 0), (((-1, 0), (1, 2)),))[4:7]) == GREEN
    assert tuple(sprites.colours((0, 0), (((1, 1), (1, 2)), ((1, 2), (1, 4))))[4:7]) == GREEN


@pytest.mark.parametrize(("minor", "alpha"), [(0, 255), (1, 99)])
def test_alpha_in_palettes(path, minor, alpha):
    sprites = opened(write_sff_v2(path, [Art((0, 0))], {(1, 1): [WHITE, (*RED, 99)]}, minor))
    assert list(sprites.colours((0, 0))[3:8:4]) == [0, alpha]
    assert list(sprites.unmasked.colours((0, 0))[3:8:4]) == [255, alpha]


def test_slips_that_are_taken(path):
    write_sff_v1(path, [Art((0, 0), MANY), Art((0, 1))])
    patch(patch(path, 20, "<I", 7), 516, "<I", 1)
    path.with_name("short.act").write_bytes(b"123")
    sprites = read_sprites(file_at(path), {2: file_at(path.with_name("short.act"))})
    assert (len(sprites), sprites.pixels((0, 0)).tolist(), sprites.palettes) == (2, MANY, ((1, 1),))


TWO = [Art((0, 0)), Art((0, 1))]
LOOP = [Art((0, 0)), Art((0, 1), link=2), Art((0, 2), link=1)]


def bomb(path):
    write_sff_v2(path, TWO, {})
    return patch(patch(path, 516, "<HH", 16_000, 16_000), 544, "<HH", 16_000, 16_000)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b""), "not a M.U.G.E.N sprite file"),
        (lambda path: patch(write_sff_v1(path, TWO), 15, "B", 3), "neither SFF version"),
        (lambda path: write_sff_v1(path, LOOP), "in a loop"),
        (lambda path: write_sff_v2(path, LOOP), "in a loop"),
        (lambda path: write_sff_v2(path, TWO, {(1, 1): 1, (1, 2): 0}), "in a loop"),
        (lambda path: patch(write_sff_v1(path, TWO), 512, "<I", 512), "in a loop"),
        (lambda path: patch(write_sff_v1(path, TWO), 20, "<I", 2**31), "the limit is"),
        (lambda path: patch(write_sff_v2(path, TWO), 48, "<I", 2**31), "the limit is"),
        (lambda path: path.write_bytes(write_sff_v1(path, TWO).read_bytes()[:-1]), "cut short"),
        (lambda path: path.write_bytes(write_sff_v2(path, TWO).read_bytes()[:-1]), "cut short"),
        (bomb, "far more than its size can hold"),
    ],
)
def test_refusals(path, spoil, message):
    spoil(path)
    with pytest.raises(LoadError, match=message):
        opened(path)


@pytest.mark.parametrize(
    ("form", "side", "message"),
    [("rle8", 5000, "cut short"), ("lz5", 9000, "the limit is"), ("png8", 2, "not of the size")],
)
def test_one_damaged_sprite_spares_the_rest(path, form, side, message):
    write_sff_v2(path, [Art((0, 0), format=form), Art((0, 1))], {})
    sprites = opened(patch(path, 516, "<HH", side, side))
    assert sprites.pixels((0, 0)) is None and sprites.pixels((0, 1)).tolist() == [[1]]
    (diagnostic,) = sprites.damage()
    assert message in diagnostic.message and diagnostic.severity == "warning"


@pytest.mark.parametrize("write", [write_sff_v1, write_sff_v2])
def test_mutations(path, write):
    arts = [Art((0, n), FEW, format=form) for n, form in enumerate(FORMATS) if form != "raw"]
    whole = write(path, [*arts, Art((9000, 0), link=1), Art((9000, 1), MANY, format="raw")]).read_bytes()
    chance, loaded, decoded = random.Random(8), 0, 0
    for _ in range(400):
        data = bytearray(whole)
        for _ in range(chance.randint(1, 6)):
            at = chance.choice(
                [chance.randrange(12, 68), chance.randrange(512, 760), chance.randrange(len(data))]
            )
            data[at] = chance.choice([0, 1, 255, chance.randrange(256)])
        path.write_bytes(data[: chance.randrange(len(data))] if chance.random() < 0.1 else data)
        try:
            sprites = opened(path, {})
        except LoadError:
            continue
        sprites.damage()
        loaded += 1
        for key in sprites:
            pixels = sprites.pixels(key)
            decoded += pixels is not None
            assert pixels is None or pixels.shape[1::-1] == sprites.size(key)
            assert len(sprites.colours(key, costume_remaps(2))) == 1024
    assert 100 < loaded < 400 and decoded > loaded


def test_opening_loads_no_library_of_pictures(path):
    code = (
        "import sys, pathlib; from cavort.mugen.files import paths, sff; import cavort.mugen.portraits;"
        "sff.read_sprites(paths.file_at(pathlib.Path(sys.argv[1])));"
        "assert not {'numpy', 'PIL'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code, write_sff_v1(path, TWO)], check=True)


@pytest.mark.parametrize("folder", sorted(SAMPLES.glob("chars/*/")), ids=lambda folder: folder.name)
def test_real_characters(folder):
    definition = read_definition(folder)
    sprites = read_sprites(definition.sprite, definition.acts)
    assert not sprites.damage() and (1, 1) in sprites.palettes
    # A wrong decoder gives noise, in which neighbours are seldom alike.
    standing = sprites.pixels((0, 0))
    assert np.mean(standing[1:] == standing[:-1]) > 0.6


@pytest.mark.parametrize("file", sorted(SAMPLES.glob("stages/*/*.sff")), ids=lambda file: file.stem)
def test_real_stages(file):
    assert not read_sprites(file_at(file)).damage()
