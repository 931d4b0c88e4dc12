"""A pack's names, its zip, and what it may replace."""

import stat
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from cavort.base.diagnostics import CavortError
from cavort.devtools.pack.archive import write_zip
from cavort.devtools.pack.destination import Destination, mark
from cavort.devtools.pack.file_names import program_name
from tests.support import write


def pack(game, text, output=None, meanwhile=lambda: None):
    with Destination(game, output, "G").replacing() as (folder, archive):
        write(folder / "program", text)
        mark(folder)
        write_zip(folder, archive, lambda _: None)
        meanwhile()


def contents(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Zoe\u0308's  Quest", "Zoë's Quest"),
        ('A/B: "why?" <*|\\>\n\0', "A B why"),
        ("../-up...", "up"),
        ("nul.txt", "Play nul.txt"),
        ("Licences", "Play Licences"),
        ("???", "Game"),
        ("𠮷" * 300, "𠮷" * 48),
    ],
)
def test_any_title_gives_a_name_that_every_system_takes(title, name):
    assert program_name(title) == name


def test_a_pack_replaces_the_last_and_nothing_beside_it(tmp_path):
    write(tmp_path / "dist" / "notes.txt", "mine")
    pack(tmp_path, "old")
    write(tmp_path / "dist" / "G" / ".DS_Store", "")
    pack(tmp_path, "new")
    assert sorted(path.name for path in (tmp_path / "dist").iterdir()) == ["G", "G.zip", "notes.txt"]
    with ZipFile(tmp_path / "dist" / "G.zip") as archive:
        assert archive.read("G/program") == (tmp_path / "dist" / "G" / "program").read_bytes() == b"new"


def add_to_zip(dist):
    with ZipFile(dist / "G.zip", "a") as archive:
        archive.writestr("G/manual.txt", "mine")


@pytest.mark.parametrize(
    "change",
    [
        lambda dist: write(dist / "G" / "manual.txt", "mine"),
        lambda dist: write(dist / "G" / "program", "mine"),
        lambda dist: (dist / "G" / ".cavort-pack").unlink(),
        lambda dist: write(dist / "G.zip", "mine"),
        add_to_zip,
    ],
)
@pytest.mark.parametrize("during", [False, True])
def test_what_a_pack_did_not_make_is_never_destroyed(tmp_path, change, during):
    dist, expected = tmp_path / "dist", {}

    def interfere():
        change(dist)
        expected.update((path, data) for path, data in contents(dist).items() if path.parts[0][0] != ".")

    pack(tmp_path, "old")
    if not during:
        interfere()
    with pytest.raises(CavortError, match="move it away"):
        pack(tmp_path, "new", meanwhile=interfere)
    assert contents(dist) == expected


@pytest.mark.parametrize("failing", range(4))
def test_a_pack_that_is_interrupted_as_it_takes_its_place_leaves_the_last(tmp_path, monkeypatch, failing):
    pack(tmp_path, "old")
    before, rename, calls = contents(tmp_path), Path.rename, iter(range(99))

    def interrupted(path, target):
        if next(calls) == failing:
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        pack(tmp_path, "new")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("inside", [".", "art/out"])
def test_a_pack_is_kept_out_of_the_games_sources(tmp_path, inside):
    with pytest.raises(CavortError, match="mixed with the game's own files"):
        pack(tmp_path, "new", tmp_path / inside)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no executable bits")
def test_the_zip_keeps_executable_bits_and_links(tmp_path):
    write(tmp_path / "G" / "lib" / "program", "run").chmod(0o700)
    write(tmp_path / "G" / "text", "read").chmod(0o600)
    (tmp_path / "G" / "link").symlink_to("lib")
    write_zip(tmp_path / "G", tmp_path / "G.zip", lambda _: None)
    with ZipFile(tmp_path / "G.zip") as archive:
        modes = {each.filename: stat.filemode(each.external_attr >> 16) for each in archive.infolist()}
        assert archive.read("G/link") == b"lib"
    assert modes == {"G/lib/program": "-rwxr-xr-x", "G/link": "lrwxrwxrwx", "G/text": "-rw-r--r--"}
