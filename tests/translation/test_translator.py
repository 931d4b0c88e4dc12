"""What is shown for a text, from files as a translator writes them."""

import pytest

from cavort.model.limits import MAX_TEXT_DEPTH, MAX_TEXT_LENGTH
from cavort.model.maths import join
from cavort.project.loading import open_game
from tests.translation.support import USES_TR, game_with, tr, translator

REGIONS = "key,en,pt,pt-BR,zh-Hans\nbus,bus,autocarro,ônibus,公交\ncat,cat,gato,,\ndog,dog,,,\n"
APPLES = """
    key,en,ru,ja
    apples[0],No apples,,
    apples[one],{n} apple,{n} яблоко,
    apples[few],,{n} яблока,
    apples[many],,{n} яблок,
    apples,{n} apples,{n} яблока,りんご{n}個
"""


@pytest.mark.parametrize(
    ("language", "shown"),
    [
        ("pt-BR", "ônibus gato dog"),
        ("PT_br", "ônibus gato dog"),
        ("pt-AO", "autocarro gato dog"),
        ("zh", "公交 cat dog"),
        ("de", "bus cat dog"),
        ("", "bus cat dog"),
    ],
)
def test_a_region_falls_back_to_its_language_and_then_to_the_first_column(tmp_path, language, shown):
    show = translator(tmp_path, REGIONS, language).show
    assert " ".join(show(tr(key)) for key in ("bus", "cat", "dog")) == shown
    assert (show(tr("cow")), show("bus")) == ("cow", "bus")


@pytest.mark.parametrize(
    ("language", "shown"),
    [
        ("en", "No apples, 1 apple, 3 apples, 21 apples, 1.5 apples"),
        ("ru", "0 яблок, 1 яблоко, 3 яблока, 21 яблоко, 1.5 яблока"),
        ("ja", "りんご0個, りんご1個, りんご3個, りんご21個, りんご1.5個"),
        ("fr", "No apples, 1 apple, 3 apples, 21 apples, 1.5 apples"),  # by the rules of what is shown
    ],
)
def test_plural_forms(tmp_path, language, shown):
    show = translator(tmp_path, APPLES, language).show
    assert ", ".join(show(tr("apples", n=n)) for n in (0, 1, 3, 21, 1.5)) == shown


def test_the_count_is_n_or_count_or_the_only_number_and_goes_by_how_it_is_written(tmp_path):
    show = translator(
        tmp_path, "key,en\na[zero],none\na[One],one\na,more\nb [ one ],star\nb,{n:.1f} stars\n"
    ).show
    texts = tr("a", n=1, count=2), tr("a", count=1, x=2), tr("a", gems=1, who="A"), tr("a", x=1, y=1)
    assert [*map(show, (*texts, tr("a", n=0), tr("b", n=1)))] == ["one"] * 3 + ["more", "none", "1.0 stars"]


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("{n:03} {n:.1f} { n } {n:+} {name:>4}|", "007 7.0 7 +7   Al|"),
        ("{{n}} {key:jump} {key}", "{n} JUMP brass"),
        (r"up\ndown C:\\new", "up\ndown C:\\new"),
        ("{name:.1f} {far:d} {gone}", "Al inf {gone}"),
        ("{name.__class__} {name[0]} {0} {} {n!r} {n:{n}} {n:999999} {", None),
    ],
)
def test_placeholders(tmp_path, cell, shown):
    text = tr("a", n=7, name="Al", key="brass", far=float("inf"))
    expected = shown or cell.replace("{n:{n}}", "{n:7}")
    assert translator(tmp_path, f"key,en\na,{cell}\n").show(text, str.upper) == expected


@pytest.mark.parametrize("name", ["{n}", "{key:jump}", "{{x}}", "{name.__class__}", r"a\nb", "%s"])
def test_a_players_name_is_shown_as_it_is(tmp_path, name):
    show = translator(tmp_path, "key,en\na,<{name}>\nsir,Sir\n").show
    assert show(tr("a", name=name, n=1), str.upper) == f"<{name}>"
    assert show(tr("a", name=join(tr("sir"), name)), str.upper) == f"<Sir{name}>"


def test_cells_that_repeat_a_placeholder_cannot_fill_the_memory(tmp_path):
    text = "x"
    for _ in range(MAX_TEXT_DEPTH):
        text = tr("a", x=text)
    assert translator(tmp_path, f"key,en\na,{'{x}' * 1000}\n").show(text) == "x" * MAX_TEXT_LENGTH


def test_the_engines_words_are_english_unless_they_are_translated(tmp_path):
    table = "key,ja,en,de\ncavort.on,オン,,An\ncavort.key.space,スペース,,\n"
    for language, expected in {
        "de": "An Off スペース",
        "en-GB": "On Off ",
        "ja": "オン Off スペース",
    }.items():
        words = translator(tmp_path, table, language)
        assert f"{words.word('on')} {words.word('off')} {words.control_name('space')}" == expected


def test_a_language_is_named_in_itself(tmp_path):
    show = translator(tmp_path, "key,en,de,pt-BR,tlh,xx\ncavort.language,Plain,,,tlhIngan,\n", "de").show
    names = [show(tr("cavort.language", code=each)) for each in ("en", "de", "pt-BR", "tlh", "xx")]
    assert names == ["Plain", "Deutsch", "Português (BR)", "tlhIngan", "xx"]
    assert show(tr("cavort.language")) == "Deutsch"


def test_each_language_may_have_a_file_and_the_game_starts_in_the_fallback(tmp_path):
    machines = 'game:\n    var language = "en"\n' + USES_TR
    game = open_game([game_with("key,en\na,A\nb,B\n", machines, tmp_path, de="key,de\na,Ä\n")])
    assert (game.library.assets.catalog.languages, game.warnings) == (("en", "de"), [])


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('key,en,ja\r\na,"Yes, sir",はい\r\n', "utf-8-sig"),
        ("Texts;;\n\nKey;EN;Japanese (ja);Notes\n;;\n a ; Yes, sir ;はい ;short\n", "utf-8"),
        ("comment\tkey\ten\tja\n# menus\nwho?\ta\tYes, sir\tはい", "utf-16"),
    ],
)
def test_a_file_as_people_save_it(tmp_path, text, encoding):
    (game_with("", folder=tmp_path) / "text/ui.csv").write_bytes(text.encode(encoding))
    game = open_game([tmp_path])
    texts = {language: each.text for language, each in game.library.assets.catalog.translations("a")}
    assert (texts, game.warnings) == ({"en": "Yes, sir", "ja": "はい"}, [])


@pytest.mark.parametrize(
    ("cell", "name", "shown"),
    [
        ("{name} فاز", "Zoe", "\u200fZoe فاز"),
        ("{name} فاز", "علي", "علي فاز"),
        ("{name} wins", "علي", "\u200eعلي wins"),
        ("{name} wins", "Zoë", "Zoë wins"),
        ("{name}!", "علي", "علي!"),
        ("فاز\\n{name} فاز", "Zoe", "فاز\n\u200fZoe فاز"),
        ("فاز\\nwins", "Zoe", "فاز\nwins"),
    ],
)
def test_a_translation_runs_the_way_of_its_own_words(tmp_path, cell, name, shown):
    assert translator(tmp_path, f"key,en\na,{cell}\n").show(tr("a", name=name)) == shown
