import random
import unicodedata

import numpy as np
import pygame
import pytest

from artwork import kana
from cavort.assets.fonts import BUNDLED, GameFonts
from cavort.platform.backend import graphics
from cavort.platform.text import bidi
from cavort.platform.text.clusters import clusters
from cavort.platform.text.font_chain import BUILT_IN
from cavort.platform.text.fonts import Fonts
from cavort.platform.text.line_breaks import broken
from cavort.runtime.library import Assets
from tests.platform.text.support import DEJAVU, STAIRS, WHITE, art, chain_of, drawn, installed, ttf

KANA = Fonts(Assets(fonts=GameFonts(default=("kana",)))).default
TRIANGLE = [(0, 0), (3, 7), (6, 0)]


def test_the_built_in_font_lacks_what_it_shows_as_a_box():
    assert BUILT_IN.lacks("Größe\tЖ\n猫と猫 é\u200d") == "猫と"


def test_a_chain_lacks_only_what_no_font_has():
    chain = chain_of(ttf({"猫": STAIRS, "\U0002000b": STAIRS}), ttf({"犬": STAIRS}))
    assert chain.lacks("猫犬\U0002000b鳥 Aé\u00a0\u200e♥\ufe0f\n猫\u0e31\ud800") == "鳥\u0e31\ud800"


@pytest.mark.parametrize("em", [5, 8, 11, 16])
def test_a_pixel_font_is_drawn_at_its_own_size_even_where_others_are_smoothed(em):
    chain = chain_of(ttf({"S": STAIRS}, em), smooth=True)
    assert art(drawn(chain, "S")) == STAIRS and set(np.unique(drawn(chain, "S"))) == {0, 255}
    assert art(drawn(chain, "S", 3)) == ["".join(dot * 3 for dot in row) for row in STAIRS for _ in range(3)]


def test_a_larger_outline_font_is_drawn_anew_and_not_enlarged():
    chain = chain_of(ttf({"S": TRIANGLE}))
    small, large = (art(drawn(chain, "S", size)) for size in (1, 2))
    assert abs(len(large) - 2 * len(small)) <= 2 and len(set(large)) > len(set(small))


@pytest.mark.parametrize("size", [1, 2])
def test_fonts_of_any_height_share_a_baseline(size):
    # The last reaches above the ascent that its font declares.
    chain = chain_of(
        ttf({"S": STAIRS}), ttf({"の": STAIRS * 2}, 16), ttf({"O": STAIRS, "高": ["#"] * 9}, ascent=6)
    )
    assert len({np.nonzero(drawn(chain, each, size))[0].max() for each in "SのH高"}) == 1


@pytest.mark.parametrize(
    ("text", "width", "lines"),
    [
        ("あいうえおかき", 3, "あいう|えおか|き"),
        ("あいう。えお", 3, "あい|う。え|お"),
        ("あいちょっと", 4, "あい|ちょっと"),
        ("あい「うえ」お", 3, "あい|「う|え」お"),
        ("ゲームオーバー", 4, "ゲーム|オーバー"),
        ("你好，世界！", 2, "你|好，|世|界！"),
        ("これはHP100です", 6, "これは|HP100で|す"),
        ("안녕 하세요 여러분", 5, "안녕|하세요|여러분"),
        ("one two\u00a0three", 9, "one|two\u00a0three"),
        ("กข\u200bคง", 4, "กข\u200b|คง"),
        ("。。。。。", 2, "。。|。。|。"),
    ],
)
def test_where_lines_break(text, width, lines):
    assert "|".join(broken(text, width, len)) == lines


def test_no_line_breaks_inside_a_cluster():
    wholes = [
        "e\u0301\u0323",
        "か\u3099",
        "\u1112\u1161\u11ab",
        "👩\u200d🚀",
        "🇯🇵",
        "🇩🇪",
        "क्षि",
        "น้ำ",
        "👍🏽",
    ]
    assert clusters("".join(wholes)) == wholes
    assert list(broken("".join(wholes), 1, len)) == wholes


def test_wrapped_lines_fit_and_lose_nothing():
    rng, chain = random.Random(3), chain_of(ttf({"S": STAIRS, "猫": TRIANGLE, "。": ["#"], "ש": STAIRS}))
    for _ in range(100):
        text, size = "".join(rng.choices("S猫。ש ai1", k=rng.randrange(60))), rng.choice([1, 2])
        lines = chain.wrap(text, width := rng.randrange(30, 120), size)
        assert all(chain.measure(line, size) <= width for line in lines)
        assert "".join(filter(str.isprintable, "".join(lines))).replace(" ", "") == text.replace(" ", "")
        assert chain.measure(chain.shorten(text, width)) <= width


@pytest.mark.parametrize(
    ("logical", "visual"),
    [
        ("אבג abc דה", "הד abc גבא"),
        ("abc אבג 12 דה.", "abc הד 12 גבא."),
        ("אב 12.5% גד!", "!דג 12.5% בא"),
        ("אב (one two) גד", "דג )one two( בא"),  # brackets are mirrored as they are drawn
        ("אב one (two)", "one (two) בא"),
        ("اب 3-4", "4-3 با"),
        ("\u200fabc אב", "בא abc\u200f"),
    ],
)
def test_the_order_of_mixed_directions(logical, visual):
    assert "".join(bidi.reordered(logical, bidi.levels(logical))) == visual


def test_a_wrapped_line_runs_as_its_paragraph_does():
    chain = chain_of(ttf({"א": ["#" * 6], "ב": ["#"] * 5}))
    _, second = chain.wrap("אאאאא ii ב", chain.measure("אאאאא") + 1)
    assert art(drawn(chain, second)) == art(drawn(chain, "\u200eב ii"))


def test_arabic_is_joined_and_keeps_its_forms_as_it_is_revealed():
    chain = chain_of(installed(DEJAVU))
    assert art(drawn(chain, "سلم")) == art(drawn(chain, "\ufeb3\ufee0\ufee2"))  # its presentation forms
    line = "مرحبا 12 abc بك"
    whole, steps = drawn(chain, line) > 0, [drawn(chain, line, shown=n) > 0 for n in range(1, len(line) + 1)]
    assert not any((each & ~whole).any() for each in steps) and (steps[-1] == whole).all()
    assert np.nonzero(steps[0])[1].min() > chain.measure(line) - 10


def test_a_real_font_keeps_its_baseline_under_tall_accents():
    chain = chain_of(installed(DEJAVU))
    assert {np.nonzero(drawn(chain, each))[0].max() for each in ("H", "ẪH")} == {21}


@pytest.mark.parametrize("total", [3, 7, 49])
def test_a_share_of_n_over_all_shows_n_letters(total):
    for n in range(1, total):
        assert list(KANA.revealed(["か\u3099" * total], n / total)) == [("か\u3099" * total, n)]


def test_an_outline_surrounds_the_ink_and_does_not_show_through_it():
    picture, left, _, width = chain_of(ttf({"S": STAIRS})).render("S", (0, 255, 0, 128), 2, (255, 0, 0, 255))
    pixels = np.frombuffer(graphics.to_bytes(picture, "RGBA"), np.uint8).reshape(picture.height, -1, 4)
    assert (left, width, picture.size) == (-2, 10, (14, 14))
    assert {tuple(each) for each in pixels[pixels[..., 3] > 0]} == {(0, 255, 0, 128), (255, 0, 0, 255)}


@pytest.mark.parametrize(
    "line", ["", " ", "\u200d", "\0", "\u0301", "S" * 10_000, "S" + "\u0301" * 9000, "\ud800"]
)
def test_odd_lines_are_drawn_at_any_size(line):
    for chain in (chain_of(ttf({"S": TRIANGLE, "\u0301": ["#"]})), KANA):
        assert chain.render(line, WHITE, 32, WHITE).picture.width <= 8192 + 64


def test_fonts_outlive_pygame():
    chain = chain_of(ttf({"S": STAIRS, "T": STAIRS}))
    pygame.quit()
    assert art(drawn(chain, "T")) == STAIRS


def test_the_kana_font_has_every_kana_and_each_looks_different():
    names = {chr(code): unicodedata.name(chr(code), "") for code in range(0x3041, 0x3100)}
    letters = [each for each, name in names.items() if " LETTER " in name]
    assert len(letters) == 176 and KANA.lacks("".join(letters) + "、。「」『』ー・！？〜…\u3000０９") == ""
    assert len({drawn(KANA, each).tobytes() for each in letters}) == len(letters)
    assert (drawn(KANA, "Hi there, 12") == drawn(BUILT_IN, "Hi there, 12")).all()


def test_the_kana_font_is_what_its_source_makes(tmp_path):
    kana.build(tmp_path)
    load, stored = graphics.image_loader(), BUNDLED["kana"]
    made, kept = (graphics.to_bytes(load(each, 0, None), "RGBA") for each in (tmp_path / "kana.png", stored))
    assert made == kept and (tmp_path / "kana.toml").read_bytes() == stored.with_suffix(".toml").read_bytes()
