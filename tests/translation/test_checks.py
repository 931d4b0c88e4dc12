"""What `cavort check` says of translations."""

import json
from pathlib import Path

import pytest

from tests.support import write
from tests.translation.support import game_with, machine


@pytest.fixture
def check(cli):
    def found(table, *lines, game="", path="g", **more):
        game_with(table, machine(*lines, game=game), **more)
        listed = json.loads(cli(f"check {path} --json", None).stdout)
        return [f"{Path(e['file']).name}:{e['line']} {e['code']}: {e['message']}" for e in listed]

    return found


def drawn(*texts):
    return ["draw:", *(f"    draw_text({each}, 0, 0)" for each in texts)]


def starts(found, *beginnings):
    assert [each[: len(start)] for each, start in zip(found, beginnings, strict=False)] == list(beginnings)
    assert len(found) == len(beginnings), found


def test_a_finished_game_has_no_warning(check):
    table = """
        key,en,pl,pt,pt-BR,tr,notes
        # Menus
        UNUSED HEADING,,,,,
        a,{{{who}}} {key:p2.jump},{who:>8},{who},,{who},a name
        gems[one],a gem,klejnot,{n} gema,,{n} taş
        gems[few],,{n} klejnoty,,,
        gems[many],,{n} klejnotów,,,
        gems,{n:03} gems,,{n} gemas,,{n} taş
        cavort.on,,Tak,Sim,,Açık
        cavort.key.ctrl,,,,,Kontrol
    """
    texts = 'tr("a", who=tr("cavort.off"), spare=1)', 'tr("gems", n=age)', 'tr("gems" if jump else "", n=1)'
    assert check(table, "input jump", *drawn(*texts), game='game:\n    var language = "pt_BR"\n') == []


def test_a_missing_key_is_found_wherever_it_is_written(check):
    lines = ['const title = tr("titel")', "def say(key): draw_text(tr(key), 0, 0)"]
    lines += [
        *drawn("title", 'tr("title" if age else "end")', "f\"{tr('x')}!\"", 'tr("y")'),
        '    say("bye")',
    ]
    lines[-2] += "  # allow: missing"
    found = check("key,en\ntitle,T\n", *lines, game='game:\n    const motto = tr("z")\n')
    message = "missing: there is no text with the key"
    places = {2: "z", 4: "titel", 8: "end", 9: "x", 11: "bye"}
    starts(found, *(f"main.fsm:{line} {message} `{key}`" for line, key in places.items()))
    assert found[1].endswith("did you mean `title`?")


def test_a_missing_translation_is_found_at_its_cell(check):
    found = check("key,en,de\na,A,\nb,,B\ncavort.on,Yes,\n", *drawn('tr("a")'), more="key,en\nc,C\n")
    assert found == [
        "more.csv:2 untranslated: cell A2: `c` has no text in `de`, so the player will see it in `en`; "
        "add a column `de`",
        *(
            f"ui.csv:{line} untranslated: cell {cell}: `{key}` has no text in `{language}`, "
            f"so the player will see it in `{shown}`; fill this cell"
            for line, cell, key, language, shown in [
                (2, "C2", "a", "de", "en"),
                (3, "B3", "b", "en", "de"),
                (4, "C4", "cavort.on", "de", "en"),
            ]
        ),
    ]


def test_a_new_column_does_not_bury_the_rest(check):
    found = check("key,en,de\n" + "".join(f"k{n},text\n" for n in range(500)), *drawn('tr("k1")'))
    assert len(found) == 20 and found[-1].endswith("(and 480 more in `de`)")


def test_plural_forms(check):
    table = "key,en,ru,ja\na[one],x,x,\na[many],,,\na,x,x,x\na[fwe],,x,\nb[0],x,x,x\nb,x,x,\n"
    starts(
        check(table, *drawn('tr("a", n=1)', 'tr("a", who="me")')),
        "main.fsm:4 plural: `a` has plural forms, and this gives no count",
        "ui.csv:3 plural: cell C3: `a` lacks the form `many` in `ru`, so it will read wrongly for 0",
        "ui.csv:4 plural: cell A4: `a` lacks the form `few` in `ru`, so it will read wrongly for 2, 3, 4",
        "ui.csv:5 plural: cell A5: `fwe` is no plural form, so this row is never shown; did you mean `few`?",
        "ui.csv:7 plural: cell D7: `b` lacks the form `other` in `ja`",
    )


def test_placeholders(check):
    table = "key,en,de\na,{name},{name}\nb,{name},{nmae}\nc,{0} {name:.1f},{key:jmup}\ncavort.on,,{n}\n"
    starts(
        check(table, "input jump", *drawn('tr("a", nam="x")', 'tr("b", name="x")', 'tr("c", name="x")')),
        "main.fsm:4 placeholder: the text `a` needs a value for `name`, so the player will see `{name}`; "
        "give it with `name=` in place of `nam=`",
        "ui.csv:3 placeholder: cell C3: the `tr` at main.fsm:5 gives no `nmae`",
        "ui.csv:4 placeholder: cell B4: the format of `{name:.1f}` does nothing, since main.fsm:6",
        "ui.csv:4 placeholder: cell B4: `{0}` is no placeholder",
        "ui.csv:4 placeholder: cell C4: no machine has an input `jmup`",
        "ui.csv:5 placeholder: cell C5: the engine gives no `n`",
    )


def test_a_character_that_no_font_has(check):
    table = "key,en,ja\na,A,はい{名}\nb,B,漢\ncavort.crash,,障害\n"
    lines = drawn('tr("a", 名=1)', 'language_name("ja")')
    starts(
        check(table, *lines),
        "main.fsm:4 glyph: no font has `日`, `本`, `語`",
        'ui.csv:2 glyph: cell C2: no font has `は`, `い`, so the player will see a box; add "kana"',
        "ui.csv:3 glyph: cell C3: no font has `漢`",
    )
    lines[1] = lines[1].replace("0, 0", '0, 0, font="kana"')
    starts(check(table + "cavort.language,,にほんご\n", *lines), "ui.csv:3 glyph")


def test_rows_and_columns_that_are_never_shown(check):
    table = "key,en,German\na,A,\na,B,\n,C,\ncavort.of,D,\nb,E,\n"
    starts(
        check(table, *drawn('tr("a")'), game='game:\n    var language = "jp"\n', more="key,en\nb,F\n"),
        "main.fsm:2 missing: no column of text/ is `jp`, so the player will see `en`",
        "ui.csv:1 translation: cell C1: `German` is no language",
        "ui.csv:3 duplicate: cell A3: `a` is also the key on line 2, which is shown instead",
        "ui.csv:4 translation: cell A4: this row has no key",
        "ui.csv:5 translation: cell A5: the engine has no word `cavort.of`",
        "ui.csv:6 duplicate: cell A6: `b` is also the key on line 2 of more.csv",
    )


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("name,en\na,A\n", "ui.csv:1 syntax: the table needs a header row that has a column `key`"),
        ("key\na\n", "ui.csv:1 syntax: cell A1: no column is a language"),
        ("key,en,EN\na,A,B\n", "ui.csv:1 duplicate: cell C1: there is a column `en` already"),
        ("key,en\na,Yes, sir\n", "ui.csv:2 syntax: cell C2: this column has no name"),
    ],
)
def test_a_file_that_cannot_be_read_is_an_error(check, table, message):
    starts(check(table, *drawn('tr("a")')), message)


def test_one_file_of_texts_can_be_checked(check):
    found = check("key,en,de\na,A,\n", *drawn('tr("b")'), path="g/text/ui.csv")
    starts(found, "ui.csv:2 untranslated")


def test_a_game_that_translates_nothing_may_keep_anything_in_the_folder(check):
    write(Path("g/text/old.csv"), "").write_bytes("key;ä\n\0".encode("cp1252"))
    game = 'game:\n    var language = "elvish"\n'
    assert check("key,en,de\na,A\na,{\n", *drawn("game.language"), game=game) == []
