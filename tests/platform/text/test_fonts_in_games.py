"""Fonts through the commands."""

import io
from itertools import pairwise

import numpy as np
import pytest
from fontTools.ttLib import TTCollection, TTFont
from PIL import Image

from cavort.devtools.hot_reload.incremental_load import reopen
from cavort.devtools.hot_reload.watched_files import scan_files
from cavort.devtools.pack.file_selection import select_files
from cavort.devtools.pack.import_trace import trace_imports
from cavort.platform.text.fonts import Fonts
from cavort.project.game_ref import GameRef
from tests.platform.text.support import STAIRS, art, drawn, game, grid, screenshot, ttf, white
from tests.support import write

PIXELS = ttf({"S": STAIRS, "猫": STAIRS[::-1]})
TRIANGLE = ttf({"S": [(0, 0), (3, 7), (6, 0)]})
GLYPHS = [["..#.", "..#.", "..#."], ["###.", "#.#.", "###.", "#..."]]
GRID = {"mine.png": grid(GLYPHS, (4, 5)), "mine.toml": 'cell = [4, 5]\ncharacters = "Ip"\n'}
MINE = 'fonts = ["mine"]'


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "g"


@pytest.fixture
def shown(cli, folder):
    return lambda *given, ticks=1: white(screenshot(cli, game(folder, *given), ticks))


def test_the_listed_font_is_the_default(shown):
    assert art(shown('draw_text("S", 9, 9)', MINE, {"mine.ttf": PIXELS})) == STAIRS


def test_an_unlisted_font_is_used_by_name_and_for_what_the_built_in_one_lacks(shown):
    plain = shown('draw_text("S", 9, 9)')
    assert (shown('draw_text("S", 9, 9)', "", {"mine.TTF": PIXELS}) == plain).all()
    assert art(shown('draw_text("S", 9, 9, font="mine")')) == STAIRS
    assert art(shown('draw_text("猫", 9, 9)')) == STAIRS[::-1]
    assert art(shown('draw_text("猫", 9, 9)', "fonts = []")) != STAIRS[::-1]
    assert (shown('draw_text("S", 9, 9, font="builtin")', MINE) == plain).all()


@pytest.mark.parametrize(
    ("settings", "toml", "is_smooth"),
    [("", "", False), ("size = [960, 540]", "", True), ("", "smooth = true", True)],
)
def test_outline_fonts_are_smoothed_only_in_a_high_view(cli, folder, settings, toml, is_smooth):
    game(folder, 'draw_text("S", 9, 9, font="mine")', settings, {"mine.ttf": TRIANGLE, "mine.toml": toml})
    assert (len(np.unique(screenshot(cli, folder)[:40, :40].reshape(-1, 3), axis=0)) > 2) == is_smooth


def test_the_settings_of_an_outline_font(shown):
    collection = TTCollection()
    collection.fonts = [TTFont(io.BytesIO(each)) for each in (TRIANGLE, PIXELS)]
    collection.save(saved := io.BytesIO())
    fonts = {"mine.ttc": saved.getvalue(), "mine.toml": "index = 1\nsize = 16\nline_height = 13"}
    doubled = ["".join(dot * 2 for dot in row) for row in STAIRS for _ in range(2)]
    assert art(shown('draw_text("S\\nS", 9, 9)', MINE, fonts)) == [*doubled, *["." * 8] * 3, *doubled]


@pytest.mark.parametrize("colors", [{}, {"ink": (9, 9, 9, 255), "paper": (255, 0, 255, 255)}])
def test_a_grid_has_the_widths_of_its_ink_and_its_top_at_y(shown, colors):
    mask = shown('draw_text("Ip I", 9, 7)', MINE, GRID | {"mine.png": grid(GLYPHS, (4, 5), **colors)})
    assert art(mask) == ["#.###...#", "#.#.#...#", "#.###...#", "..#......"] and mask[7, 9]


def test_a_grid_stands_on_the_baseline_and_may_be_monospaced(shown):
    assert art(shown('draw_text("IH", 9, 9)', MINE, GRID))[3:] == ["..#####", *["#.#...#"] * 3]
    fonts = GRID | {"mine.toml": GRID["mine.toml"] + "monospace = true"}
    assert art(shown('draw_text("I II", 9, 9)', MINE, fonts))[0] == "#.......#...#"


@pytest.mark.parametrize("settings", ["", 'fonts = ["kana"]'])
@pytest.mark.parametrize("align", ["left", "center", "right"])
def test_revealed_letters_never_move(shown, settings, align):
    def at(share):
        return shown(
            f'draw_text("one two three あい", 99, 9, align="{align}", width=40, reveal={share})', settings
        )

    steps = [at(share) for share in (-1, 0.2, 0.6, 0.9, 1)]
    assert not steps[0].any() and (at(1e12) == steps[-1]).all()
    for earlier, later in pairwise(steps):
        assert not (earlier & ~later).any() and later.sum() > earlier.sum()


def test_menus_and_text_objects_use_the_fonts(cli, folder):
    game(folder, "pass", MINE, {"mine.ttf": PIXELS})
    write(
        folder / "levels/a.tmx",
        '<map orientation="orthogonal" width="9" height="9" tilewidth="8" tileheight="8"><objectgroup>'
        '<object id="1" x="4" y="4" width="50" height="20"><text color="#ffffff" pixelsize="9">猫鳥</text>'
        "</object></objectgroup></map>",
    )
    main = "machine main uses screens:\n    state a:\n        "
    write(folder / "machines/main.fsm", main + 'enter: level("a")')
    assert [row[:4] for row in art(white(screenshot(cli, folder, 2)))][-5:] == STAIRS[::-1]
    assert "a.tmx:1" in (said := cli("check g").output) and "`鳥`" in said
    write(
        folder / "machines/main.fsm",
        main + 'tick:\n            menu(99, 9)\n            menu_item("A")\n            menu_item("S")',
    )
    picture = screenshot(cli, folder, 2)
    windows = np.lib.stride_tricks.sliding_window_view(picture[..., 2] > 180, (5, 4))
    assert (windows == [[dot == "#" for dot in row] for row in STAIRS]).all(axis=(2, 3)).any()


@pytest.mark.parametrize(
    ("fonts", "message"),
    [
        ({"mien.ttf": PIXELS}, "game.toml:1:10: error: there is no font `mine`; did you mean `mien`?"),
        ({}, "there is no font `mine`; add it to fonts/"),
        ({"mine.ttf": ""}, "mine.ttf: error: the font cannot be read: the file is empty"),
        ({"mine.ttf": "<html>"}, "mine.ttf: error: the font cannot be read: it is no TTF"),
        ({"mine.otf": PIXELS[:300]}, "mine.otf: error: the font cannot be read: it is cut short"),
        ({"mine.ttf": PIXELS[:156].ljust(len(PIXELS), b"\0")}, "mine.ttf: error: the font cannot be read"),
        ({"mine.ttf": PIXELS.replace(b"glyf", b"CBDT", 1)}, "it has only bitmaps"),
        ({"mine.ttf": b"wOF2...."}, "convert it to TTF"),
        ({"mine.ttf": PIXELS, "mine.otf": PIXELS}, "`mine` is also the name of mine.ttf"),
        ({"mine.ttf": PIXELS, "mine.toml": "smoth = true"}, "did you mean `smooth`?"),
        ({"mine.ttf": PIXELS, "mine.toml": "size = 9000"}, "mine.toml:1:8"),
        ({"mine.png": GRID["mine.png"]}, "needs mine.toml beside it"),
        ({"mine.toml": GRID["mine.toml"]}, "there is no mine.png"),
        (GRID | {"mine.png": "oops"}, "mine.png` cannot be read"),
        (GRID | {"mine.toml": 'characters = "I"'}, "needs `cell`"),
        (GRID | {"mine.toml": 'cell = [4, 5]\ncharacters = "Ipq"'}, "`q` lies outside mine.png"),
        (GRID | {"mine.toml": 'cell = [4, 5]\ncharacters = "II"'}, "`I` is listed twice"),
    ],
)
def test_a_broken_or_missing_font_is_an_error(cli, folder, fonts, message):
    game(folder, 'draw_text("S", 9, 9)', MINE, fonts)
    assert message in cli("check g", 1).output
    assert message in cli("run g --headless --ticks 1 --screenshot a.png", 1).output


def test_a_game_that_names_no_font_runs_whatever_its_folder_holds(shown):
    assert shown(
        'draw_text("S", 9, 9)', "", {"old.ttf": "junk", "preview.png": "junk", "notes.toml": "="}
    ).any()


def test_a_misspelt_font_in_a_machine(cli, folder):
    game(folder, 'draw_text("S", 9, 9, font="mien")', "", {"mine.ttf": PIXELS})
    for said in (cli("check g", None), cli("run g --headless --ticks 1 --screenshot a.png", 1)):
        assert "main.fsm:3:" in said.output and "there is no font `mien`; did you mean `mine`?" in said.output


def test_check_finds_characters_without_a_glyph_where_they_are_written(cli, folder):
    game(folder, "pass", "fonts = []", {"mine.ttf": PIXELS})
    write(
        folder / "machines/main.fsm",
        """
        game:
            var name = "一"
        machine main uses screens:
            var line = "Größe Ж ♥", mood = "怒", bag = {"a": "隠"}, log: list[str] = []
            const lines = ["ok", "二"]
            state a:
                tick:
                    if mood == "笑": line = "abc 三"
                    menu(9, 9)
                    menu_item("あ")
                    menu_area("隠", 0, 0, 9, 9)
                draw:
                    draw_text(f"{line} 四 {game.name}", 0, 0)
                    draw_text("猫", 0, 0, font="mine")
                    draw_text("猫", 0, 0)
                    draw_text("五", 0, 0)  # allow: glyph
                    draw_text(lines[age % 2], 0, 0)
                    for each in ["六"]: draw_text(each, 0, 0)
                    for key in bag: draw_text(key, 0, 0)
                    for row, said in enumerate(sorted(log)): draw_text(said, 0, row)
                enter:
                    bag["七"] = "隠"
                    log.append("八")
                    log += [f"九{n}" for n in range(3)]
                    log.remove("隠")
        """,
    )
    found = [line for line in cli("check g", None).output.splitlines() if line.endswith("[glyph]")]
    assert "".join(line.split("`")[1] for line in found) == "一二三あ四猫六七八九"
    assert "main.fsm:8:41" in found[2] and "U+4E09" in found[2]
    assert 'add "kana" to `fonts`' in found[3] and 'add "mine" to `fonts`' in found[5]


def test_fonts_change_neither_a_run_nor_a_recording(cli, folder):
    game(folder, 'draw_text("S", 9, 9)', 'title = "G"')
    cli("run g --headless --ticks 5 --record a.inputs --trace a.jsonl")
    game(
        folder, 'draw_text("S", 9, 9)', 'title = "G"\nfonts = [\n  "mine", "b",\n]', GRID | {"b.ttf": PIXELS}
    )
    assert "changed" not in cli("replay a.inputs --headless --trace b.jsonl").output
    assert (folder.parent / "a.jsonl").read_bytes() == (folder.parent / "b.jsonl").read_bytes()
    write(folder / "game.toml", 'title = "H"\n' + MINE)
    assert "game.toml" in cli("replay a.inputs --headless", None).output


def test_a_font_is_watched_and_reloaded(folder):
    game_ref = GameRef(path=str(game(folder, "pass", MINE, {"mine.ttf": TRIANGLE})))
    first, font = game_ref.open(), folder / "fonts/mine.ttf"
    assert str(font) in scan_files(game_ref).files
    font.write_bytes(PIXELS)
    old, new = (Fonts(each.library.assets).default for each in (first, reopen(game_ref, first, [font])))
    assert art(drawn(new, "S")) == STAIRS != art(drawn(old, "S"))


def test_fonts_are_packed_with_their_licences(folder):
    terms = ["OFL.txt", "LICENSE", "IPA_Font_License_Agreement_v1.0.txt", "b.txt"]
    shipped = GRID | {"b.ttf": PIXELS, "b.toml": ""} | dict.fromkeys(terms, "")
    game(folder, "pass", MINE, shipped | dict.fromkeys(["b.sfd", "licence receipt.pdf", "flow.txt"], ""))
    files = select_files(folder, trace_imports(folder)).files
    assert {each.name for each in files if each.parent.name == "fonts"} == shipped.keys()


@pytest.mark.parametrize("name", ["b.ttf", "mine.png", "mine.toml"])
def test_check_and_view_take_a_font(cli, folder, name):
    game(folder, "pass", "", GRID | {"b.ttf": PIXELS})
    assert "0 errors" in cli(f"check g/fonts/{name}").output
    cli(f"view g/fonts/{name} --screenshot a.png")
    ink = (np.asarray(Image.open("a.png").convert("RGB")) > 230).all(axis=2)
    glyph = STAIRS if name == "b.ttf" else [row[:3] for row in GLYPHS[1]]
    windows = np.lib.stride_tricks.sliding_window_view(ink, (len(glyph), len(glyph[0])))
    assert (windows == [[dot == "#" for dot in row] for row in glyph]).all(axis=(2, 3)).any()


MENU = """
machine main uses screens:
    tick:
        menu(160, 9{})
        menu_item("S")
    draw: draw_text("S", 9, 9, font="b")
"""


@pytest.mark.parametrize(
    ("arguments", "edited", "said"),
    [
        ("", "mine", "rows in the default fonts, whose tallest is `mine`, were 18 pixels high"),
        (
            ', font="b"',
            "b",
            "rows in the font `b` were 18 pixels high when this was recorded, and now are 34",
        ),
        (', font="b" if age > 2 else ""', "b", "the font `b`"),
        ("", "b", ""),
        (', font="b"', "mine", ""),
        (", row_height=20", "mine", ""),
    ],
)
def test_a_replay_names_the_font_that_changed_a_menus_rows(cli, folder, arguments, edited, said):
    game(folder, "pass", MINE, {"mine.ttf": PIXELS, "b.ttf": PIXELS})
    write(folder / "machines/main.fsm", MENU.format(arguments))
    cli("run g --headless --ticks 5 --record a.inputs")
    (folder / f"fonts/{edited}.ttf").write_bytes(TRIANGLE)
    write(folder / f"fonts/{edited}.toml", "smooth = true")
    assert "recorded" not in cli("replay a.inputs --headless").output
    write(folder / f"fonts/{edited}.toml", "size = 24")
    output = cli("replay a.inputs --headless", None).output
    assert said in output and output.count("was recorded") == bool(said)


def test_a_replay_notices_that_a_menu_has_gained_or_lost_its_font(cli, folder):
    write(game(folder, "pass", "", {"b.ttf": PIXELS}) / "machines/main.fsm", MENU.format(""))
    cli("run g --headless --ticks 5 --record plain.inputs")
    assert "font" not in (folder.parent / "plain.inputs").read_text()
    write(folder / "game.toml", 'fonts = ["b"]\n')
    cli("run g --headless --ticks 5 --record tall.inputs")
    assert "`b`, were 14 pixels" in cli("replay plain.inputs --headless", None).output
    write(folder / "game.toml", "\n")
    assert "were 18 pixels" in cli("replay tall.inputs --headless", None).output


def test_the_viewer_draws_a_levels_text_in_the_games_fonts(cli, folder):
    game(folder, "a mistake", MINE, {"mine.ttf": PIXELS})
    write(
        folder / "levels/a.tmx",
        '<map orientation="orthogonal" width="9" height="9" tilewidth="8" tileheight="8"><objectgroup>'
        '<object id="1" x="4" y="4" width="50" height="20"><text color="#ffffff" pixelsize="9">S</text>'
        "</object></objectgroup></map>",
    )
    cli("view g/levels/a.tmx --screenshot a.png")
    assert art(np.asarray(Image.open("a.png").convert("RGBA"))[..., 3]) == STAIRS


@pytest.mark.parametrize("settings", ["", 'fonts = ["builtin", "mine"]'])
def test_the_built_in_font_takes_no_letter_out_of_an_arabic_word(shown, settings):
    draw, fonts = 'draw_text("بتثحخسء", 9, 9)', {"mine.ttf": ttf(dict.fromkeys("Sبتثحخسء", STAIRS))}
    assert art(shown(draw, settings, fonts)) == art(shown(draw, MINE, fonts))


@pytest.mark.parametrize(("toml", "is_smooth"), [("", True), ("smooth = false", False)])
def test_shaped_scripts_are_smoothed_in_a_low_view_too(cli, folder, toml, is_smooth):
    font = ttf({"ب": [(0, 0), (3, 7), (6, 0)]})
    game(folder, 'draw_text("ب", 9, 9)', MINE, {"mine.ttf": font, "mine.toml": toml})
    assert (len(np.unique(screenshot(cli, folder)[:40, :40].reshape(-1, 3), axis=0)) > 2) == is_smooth


@pytest.mark.parametrize(
    ("arguments", "right"), [("width=100", 110), ("", 15), ('width=100, align="right"', 10)]
)
def test_a_wrapped_right_to_left_paragraph_starts_at_the_right(shown, arguments, right):
    picture = shown(
        f'draw_text("א", 10, 9, {arguments})', MINE, {"mine.ttf": ttf(dict.fromkeys("Sא", STAIRS))}
    )
    assert np.nonzero(picture)[1].max() == right - 2


def test_a_right_to_left_name_is_typed_from_the_right_of_its_field(cli, folder):
    def middle(name):
        game(folder, "pass", MINE, {"mine.ttf": ttf(dict.fromkeys("Sא", STAIRS))})
        tick = f'menu(160, 9, highlight="white"); menu_text("", "{name}")'
        write(folder / "machines/main.fsm", f"machine main uses screens:\n    tick: {tick}\n")
        return np.median(np.nonzero(white(screenshot(cli, folder, 2)))[1])

    assert middle("SSS") < 120 and middle("אאא") > 200
