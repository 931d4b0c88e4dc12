"""What each setting of a stage's backgrounds looks like."""

import pytest

from cavort.mugen.draw_commands import Tint
from cavort.mugen.render import backgrounds
from cavort.mugen.stage import tile_merge
from tests.mugen.stage_support import layers_of, look, pixels_of, stage_of

PAIR, GREY = "[BG] | spriteno = 0,0", "[BG] | spriteno = 3,0"
FLOOR = "[BG] | type = parallax | spriteno = 2,0"
ANIM = "[Begin Action 1] | 0,0,0,0,2 | 0,0,3,0,2,H | [BG] | type = anim | actionno = 1"


@pytest.mark.parametrize(
    ("body", "time", "view", "picture"),
    [
        (f"{PAIR} | start = 2, 1", 0, (0, 0), "........ ..rg...."),
        (f"{PAIR} | delta = .5, .25", 0, (-6, -4), "........ ...rg..."),
        (f"{PAIR} | velocity = 1.5, 0", 2, (0, 0), "...rg..."),
        (f"{PAIR} | sin.x = 4, 8, 180", 6, (0, 0), "....rg.."),
        (f"{GREY} | [BG] | spriteno = 1,0", 0, (0, 0), "0bww...."),
        (f"{GREY} | [BG] | spriteno = 1,0 | mask = 1", 0, (0, 0), "wbww...."),
        (f"{PAIR} | layerno = 1 | {GREY}", 0, (0, 0), "rgww...."),
        (f"{PAIR} | tile = 1, 0 | tilespacing = 1", 0, (1, 0), "g.rg.rg. ........"),
        (
            f"{PAIR} | tile = 3, 2 | tilespacing = 0, 1",
            0,
            (0, 0),
            "rgrgrg.. ........ rgrgrg.. ........ ........",
        ),
        (f"{PAIR} | tile = 1, 1 | velocity = 1, 0", 10**7 + 1, (0, 0), "grgrgrgr grgrgrgr"),
        (f"{PAIR} | tile = 1, 1 | window = 161, 1, 163, 1", 0, (0, 0), "........ .grg.... ........"),
        (f"{PAIR} | tile = 1, 1 | maskwindow = 1, 0, 3, 1", 0, (0, 0), ".gr..... ........"),
        (f"{PAIR} | tile = 1 | maskwindow = 0, 0, 2, 1 | windowdelta = 2, 0", 0, (-2, 0), "....rg.."),
        (f"{PAIR} | scalestart = 3, 2", 0, (0, 0), "rrrggg.. rrrggg.. ........"),
        (f"{PAIR} | start = 2, 0 | scaledelta = .5, 0", 0, (2, 0), "rrgg...."),
        (f"{PAIR} | start = -49997, 0 | scalestart = 50000, 50000", 0, (0, 0), "rrrggggg"),
        (
            f"{PAIR} | delta = 2, 0 | {PAIR} | positionlink = 1 | start = 3 | delta = 9",
            0,
            (-1, 0),
            "..rg.rg.",
        ),
        (ANIM, 1, (0, 0), "rg......"),
        (ANIM, 2, (0, 0), ".gr....."),
        (f"{ANIM} | tile = 1 | tilespacing = 3", 4, (0, 0), "rg.rg.rg"),
        (f"{ANIM} | tile = 1", 0, (0, 0), "rg......"),
        ("[BG] | actionno = 1 | [Begin Action 1] | 0,0,0,2,1,,,1,1,90", 0, (0, 0), "g....... r......."),
        ("[BG] | type = dummy | spriteno = 0,0", 0, (0, 0), "........"),
        (f"{FLOOR} | xscale = 1, 3", 0, (-2, 0), ".rg..... ..rg.... ...rg... ....rg.. ........"),
        (
            f"{FLOOR} | xscale = 1, 3 | tile = 1, 1",
            0,
            (-2, 0),
            "grgrgrgr rgrgrgrg grgrgrgr rgrgrgrg ........",
        ),
        (f"{FLOOR} | width = 2, 10", 0, (-1, 0), "rg...... rrgg.... rrrggg.. rrrrgggg"),
        (f"{FLOOR} | yscalestart = 200", 0, (0, 0), "g....... g....... ........"),
        (f"{FLOOR} | delta = 1, 0 | yscaledelta = -10", 0, (0, -10), "g....... g....... ........"),
    ],
)
def test_pictures(tmp_path, body, time, view, picture):
    assert look(stage_of(tmp_path, body), time, view, rows=picture.count(" ") + 1) == picture


@pytest.mark.parametrize(
    ("info", "zoom", "picture"),
    [
        ("hires = 1", 2, "....rg...."),
        ("localcoord = 640, 480", 2, "......rg.."),
        ("xscale = 2", 1, "......rrgg"),
        ("hires = 1 | xscale = 1 | yscale = 1", 1, "...rg....."),
        ("hires = 0", 2, "........rr"),
    ],
)
def test_scales(tmp_path, info, zoom, picture):
    stage = stage_of(tmp_path, f"{PAIR} | start = 2, 0", info=info)
    assert look(stage, 0, (-2, 0), zoom=zoom, width=10) == picture


@pytest.mark.parametrize(
    ("trans", "colour"),
    [
        ("add", (100, 100, 255)),
        ("add1", (50, 50, 250)),
        ("sub", (100, 100, 0)),
        ("addalpha | alpha = 64, 128", (50, 50, 100)),
        ("add | alpha = 128, 0", (0, 0, 100)),
    ],
)
def test_translucency_spares_colour_0(tmp_path, trans, colour):
    pixels = pixels_of(stage_of(tmp_path, f"{GREY} | [BG] | spriteno = 1,0 | trans = {trans}"))
    assert pixels[0, 160].tolist() == [100] * 3 and pixels[0, 161].tolist() == pytest.approx(colour, abs=1)


@pytest.mark.parametrize(("version", "red"), [("1.0", 200), ("04,14,2002", 255)])
def test_trans_none_overrides_an_action_since_version_1(tmp_path, version, red):
    body = f"{GREY} | [BG] | actionno = 1 | trans = none | [Begin Action 1] | 0,0,0,0,1,,A"
    assert pixels_of(stage_of(tmp_path, f"{body} | [Info] | mugenversion = {version}"))[0, 160, 0] == red


@pytest.mark.parametrize(
    ("tint", "colour"),
    [
        (Tint(add=(-50, 10, 0)), (150, 10, 0)),
        (Tint(add=(200, 0, 0), mul=(128, 0, 0), then_add=(0, 0, 7)), (200, 0, 7)),
        (Tint(invert=True, mul=(768, 256, 0)), (165, 255, 0)),
        (Tint(color=0), (60, 60, 60)),
    ],
)
def test_tints_reach_both_layers_once(tmp_path, tint, colour):
    pixels = pixels_of(stage_of(tmp_path, f"{PAIR} | {PAIR} | start = 0, 1 | layerno = 1"), tints=(tint,))
    assert pixels[0, 160].tolist() == pixels[1, 160].tolist() == pytest.approx(colour, abs=3)


def test_each_layer_has_its_depth_and_can_be_hidden(tmp_path):
    stage = stage_of(tmp_path, f"{PAIR} | layerno = 1 | {GREY}")
    assert [depth for depth, _ in layers_of(stage)] == [-100, -100, 500_000]
    assert (look(stage, hides_back=True), look(stage, hides_front=True)) == ("rg......", "wwww....")


def test_a_shake_goes_no_farther_than_the_overdraw(tmp_path):
    stage = stage_of(tmp_path, f"{PAIR} | start = 0, 1", camera="overdrawlow = 1")
    assert look(stage, 0, (3, 5)) == "rg......" and look(stage, 0, (-3, -5), rows=2) == "........ rg......"


def test_uneven_scales_leave_no_seams(tmp_path):
    body = f"{GREY} | tile = 1, 1 | trans = add | velocity = .3, .7"
    assert (pixels_of(stage_of(tmp_path, body, info="localcoord = 854, 480"), 5, zoom=3) == 100).all()
    body = f"{GREY} | scalestart = 1, 120"
    assert pixels_of(stage_of(tmp_path, body, info="localcoord = 854, 480"), zoom=3)[:, 480].all()


def test_still_tiles_are_joined_and_look_the_same(tmp_path, monkeypatch):
    body = " | ".join(
        f"[BG] | spriteno = {n % 6},0 | start = {n - 9}, {n % 7} | mask = {n % 4}" for n in range(40)
    )
    whole = stage_of(tmp_path, body)
    assert len(layers_of(whole)) == 2
    for most in (200, 1):
        monkeypatch.setattr(tile_merge, "MAX_MOSAIC_PIXELS", most)
        parts = stage_of(tmp_path, body)
        assert len(layers_of(parts)) > 2 and (pixels_of(parts) == pixels_of(whole)).all()


def test_tiles_are_bounded(tmp_path, monkeypatch):
    assert pixels_of(stage_of(tmp_path, "[BG] | spriteno = 4,0 | tile = 1, 1"))[..., 2].all()
    monkeypatch.setattr(backgrounds, "MAX_TILES", 2)
    assert look(stage_of(tmp_path, f"{PAIR} | tile = 9, 0")) == "rgrg...."
