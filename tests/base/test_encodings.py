"""Files that are not UTF-8 give the right text, and a warning if that had to be guessed."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from cavort.base.files import decode

WESTERN = ["é", "ß", "€", "“hi”", "…", "™", "°C", "½", "µ", "¡olé!", "invocação", "ÆØÅ", "don’t"]
MACHINE = 'machine m:\n    enter: print("{}")\n'
WARNING = "read as Windows-1252"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("form", ["{}", "# {}\n", MACHINE])
def test_short_files(form, encoding):
    texts = [form.format(each) for each in WESTERN]
    assert [decode(each.encode(encoding), "m.fsm") for each in texts] == texts


@pytest.mark.parametrize(
    "data",
    [
        MACHINE.format("Привет").encode("cp1251"),
        MACHINE.format("café").encode() + "# héro\n".encode("cp1252"),
        MACHINE.format("go").encode() + "# ソード\n".encode("cp932"),
    ],
)
def test_check_and_run_say_once_how_a_file_was_read(cli, data):
    Path("m.fsm").write_bytes(data)
    assert cli("check m.fsm --strict", 1).output.count(WARNING) == 1
    assert cli("run m.fsm --headless --ticks 1").stderr.count(WARNING) == 1
    (found,) = json.loads(cli("check m.fsm --json").output)
    assert (found["code"], found["severity"]) == ("encoding", "warning")


@pytest.mark.parametrize(("encoding", "warnings"), [("cp1252", 1), ("utf-16", 0), ("utf-8-sig", 0)])
def test_every_file_of_a_game(cli, encoding, warnings):
    texts = {
        "game.toml": 'title = "Café"\nfirst_screen = "m"\n',
        "machines/m.fsm": MACHINE.format("café"),
        "machines/door.csv": "state,none\nfermé,-\n",
        "tests/a.inputs": "# départ\n0 -\n",
    }
    for name, text in texts.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(text.encode(encoding))
    played = cli("run . --headless --inputs tests/a.inputs")
    assert "café" in played.stdout
    for output in (played.stderr, cli("check .").stdout):
        lines = [each for each in output.splitlines() if WARNING in each]
        assert sorted(Path(each.partition(":")[0]).as_posix() for each in lines) == sorted(texts) * warnings


def test_utf_8_does_not_import_the_detector(tmp_path):
    (tmp_path / "m.fsm").write_text(MACHINE.format("café"), encoding="utf-8")
    code = "import cavort, sys; cavort.load('m.fsm'); sys.exit('charset_normalizer' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
