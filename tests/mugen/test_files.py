"""Where a character's files are found, how their text is read, and that no damage gets past `LoadError`."""

import random
import re
import sys
import zipfile
from contextlib import suppress

import pytest

from cavort.analysis.diagram import as_dot
from cavort.base.diagnostics import LoadError
from cavort.devtools.check.paths import check
from cavort.mugen.character import Character
from cavort.mugen.checks import check_character
from cavort.mugen.diagram import diagram_model
from cavort.mugen.files.ini import decode_text
from tests.mugen.author_support import CNS, DEF, TEXTS, controller, write_hero, zipped

RICH = "".join(
    [
        controller(
            "HitDef",
            "attr = S, NA",
            "damage = 20, 2",
            "sparkno = S200",
            "p2stateno = 200",
            "priority = 4, Hit",
        ),
        controller(
            "VarSet", "var(1) = ifelse(Pos Y < 0, 1, 2 ** 3)", trigger="AnimElem = 2, >= 0 && Time = [1, 5)"
        ),
        controller("PlaySnd", "value = 1, 0", trigger="enemy, HitDefAttr = SC, NA || (fvar(2) := 1.5)"),
        controller("ChangeState", "value = 200 + random % 2", "persistent = 2", trigger='P2Name != "x"'),
        controller("Explod", "anim = 200", "postype = p1", trigger="ProjHit1 = 1, < 5"),
    ]
)
PIECES = [
    b"",
    b"\n",
    b"\0",
    b"\x83",
    b"-1",
    b"9" * 400,
    b"1.5",
    b"(" * 300,
    b"..\\",
    b"var(",
    b"\xef\xbb\xbf",
    b":=",
]
PIECES += [bytes([each]) for each in b'[]()=,;"!-/%*.']


def loads(path):
    return Character(path).constants["data.life"] == 900 and check(path, strict=True) == []


@pytest.mark.parametrize("prefix", ["", "hero/", "chars\\Hero\\"])
def test_a_zip(tmp_path, prefix):
    assert loads(zipped(write_hero(tmp_path / "hero"), tmp_path / "any.zip", prefix))


def test_case_and_backslashes(tmp_path):
    write_hero(tmp_path, DEF=DEF.replace("hero.cns", ".\\states\\HERO.Cns"))
    (tmp_path / "States").mkdir()
    (tmp_path / "hero.cns").rename(tmp_path / "States" / "hero.cns")
    assert loads(tmp_path)


@pytest.mark.parametrize("on_disk", ["cp932", "cp437"])
def test_a_shift_jis_name(tmp_path, on_disk):
    write_hero(tmp_path, DEF=DEF.replace("hero.cns", "ソード.cns").encode("cp932"))
    name = "ソード.cns".encode("cp932").decode(on_disk)
    if "\\" in name and sys.platform == "win32":
        pytest.skip("the second byte of ソ is a backslash, which no name on Windows can hold")
    (tmp_path / "hero.cns").rename(tmp_path / name)
    assert loads(tmp_path)


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("パンチ", "cp932"),
        ("보이기", "cp949"),
        ("显示特效", "gbk"),
        ("café", "cp1252"),
        ("é", "utf-16"),
        ("é", "utf-8-sig"),
    ],
)
def test_encodings(tmp_path, words, encoding):
    text = CNS.replace("[State 200]", f"[State 200, {words}]").replace("Jab", words)
    assert decode_text(text.encode(encoding), "hero.cns") == text
    assert loads(write_hero(tmp_path, cns=text.replace("\n", "\r\n").encode(encoding)))


@pytest.mark.parametrize(
    "form", ['name = "{}"\n', "; {}\n", '[Info]\nauthor = "{}"\n[Files]\nanim = a.air\n']
)
@pytest.mark.parametrize(
    ("words", "encoding"),
    [("é ß “hi” ¡Hola! niño invocaçao", "cp1252"), ("あ 立ち ソード 弱 ｶﾀｶﾅ 波動拳", "cp932")],
)
def test_short_files(form, words, encoding):
    texts = [form.format(each) for each in words.split() if each != "ｶﾀｶﾅ" or '"' in form]
    assert [decode_text(each.encode(encoding), "hero.def") for each in texts] == texts


def test_names_match_as_bytes_in_files_of_different_encodings(cli, tmp_path):
    name = '"invocaçao"'.encode("cp1252")
    commands = "; botão ç \n".encode("cp1252") + b"[Command]\nname = %s\ncommand = c\ntime = 1\n" % name
    states = "; これはコメントです\n[Statedef -2]\n[State 0]\ntype = PowerSet\nvalue = 7\n".encode("cp932")
    write_hero(tmp_path / "hero", cmd=commands, cns=states + b"trigger1 = command = %s\n" % name)
    (tmp_path / "play.inputs").write_text("0 -\n5 c\n6 -\n8 expect hero: power == 7\n", encoding="utf-8")
    cli("fight hero/hero.def tor --headless --skip-intro --inputs play.inputs")
    assert "invoca" not in cli("check hero --strict", None).output


@pytest.mark.parametrize(
    "name", ["../outside.cns", "..\\outside.cns", "{}/outside.cns", "C:\\outside.cns", "link.cns"]
)
def test_a_path_may_not_leave_the_game(tmp_path, name):
    (tmp_path / "outside.cns").write_text(CNS, encoding="utf-8")
    hero = write_hero(tmp_path / "hero", DEF=DEF.replace("hero.cns", name.format(tmp_path)))
    if name == "link.cns":
        if sys.platform == "win32":
            pytest.skip("links need privileges")
        (hero / name).symlink_to(tmp_path / "outside.cns")
    with pytest.raises(LoadError, match="leads out"):
        Character(hero)


@pytest.mark.parametrize("entry", ["../out.cns", "/out.cns", "a/../../out.cns", "..\\out.cns", "C:/out.cns"])
def test_a_zip_entry_may_not_leave_it(tmp_path, entry):
    path = zipped(write_hero(tmp_path / "hero"), tmp_path / "hero.zip")
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr(entry, "")
    assert "leads out" in check(path)[0].message


def test_a_zip_bomb(tmp_path):
    path = zipped(write_hero(tmp_path / "hero", cns=b" " * 17_000_000), tmp_path / "hero.zip")
    assert check(path)[0].code == "limit"


def mutant(data, chance):
    for _ in range(chance.randint(1, 5)):
        start, end = chance.choice([each.span() for each in re.finditer(rb"\w+|\W", data)] or [(0, 0)])
        at = chance.randrange(len(data) + 1)
        piece = chance.choice([chance.choice(PIECES), data[at : at + chance.randint(1, 30)]])
        data = data[:start] + piece + data[chance.choice([start, end]) :]
    return data[: chance.randrange(len(data) + 1)] if chance.random() < 0.1 else data


def exercise(path):
    """Gives whether it loaded."""
    with suppress(LoadError):
        character = Character(path)
        check_character(character)
        as_dot(diagram_model(character))
        for number in character.statedefs:
            code = character.state(number)
            assert code.enter and code.run and code.run_paused
        return True
    return False


def bare_hero(folder):
    """With common states of its own, since cavort's would take most of the time."""
    write_hero(folder, RICH, DEF=DEF + "stcommon = own.cns\n", air=TEXTS["air"][:150] + "\n0,0, 0,0, 4\n")
    (folder / "own.cns").write_text("[Statedef 0]\n", encoding="utf-8")
    return folder


@pytest.mark.parametrize("suffix", TEXTS)
def test_mutated_text(tmp_path, suffix, rounds=120):
    chance, path = random.Random(suffix), bare_hero(tmp_path) / f"hero.{suffix}"
    data, loaded = path.read_bytes(), 0
    for _ in range(rounds):
        path.write_bytes(mutant(data, chance))
        loaded += exercise(tmp_path)
    assert loaded > rounds / 4


def test_mutated_zips(tmp_path, rounds=150):
    chance, path = random.Random(8), zipped(bare_hero(tmp_path / "hero"), tmp_path / "hero.zip")
    whole, loaded = path.read_bytes(), 0
    for _ in range(rounds):
        data = bytearray(whole)
        for _ in range(chance.randint(1, 4)):
            data[chance.randrange(len(data))] = chance.choice([0, 1, 12, 14, 255, chance.randrange(256)])
        path.write_bytes(data)
        loaded += exercise(path)
    assert 0 < loaded < rounds
