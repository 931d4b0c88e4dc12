"""A small character with nothing wrong, for the tests of its files, its checks and its diagrams."""

import struct
import zipfile

from click.testing import CliRunner

from cavort.cli.main import main
from cavort.mugen.checks.art import REQUIRED_ACTIONS
from tests.mugen.sprite_support import block, write_sff_v2

DEF = """[Info]
name = "Hero"
mugenversion = 1.0
[Files]
cmd = hero.cmd
cns = hero.cns
st = hero.cns
anim = hero.air
sprite = hero.sff
sound = hero.snd
"""
CMD = """[Command]
name = "punch"
command = ~D, DF, F, x
time = 15
[Statedef -1]
[State -1]
type = ChangeState
trigger1 = command = "punch"
trigger1 = ctrl
value = 200
"""
CNS = """[Data]
life = 900
;-----
; Jab
; A quick one.
[Statedef 200]
type = S
anim = 200
[State 200]
type = ChangeState
trigger1 = AnimTime = 0
value = 0
"""
AIR = "[Begin Action 200]\nClsn1: 1\nClsn1[0] = 0,-9, 20,0\n0,0, 0,0, 4\nLoopstart\n-1,0, 0,0, 2, H, A\n"
AIR += "".join(f"[Begin Action {number}]\n" for number in REQUIRED_ACTIONS) + "0,0, 0,0, 4\n"
TEXTS = {"def": DEF, "cmd": CMD, "cns": CNS, "air": AIR}


def write_hero(folder, more="", **texts):
    """`more` goes on in state 200. The others replace a file by its suffix, with `DEF` for `def`."""
    folder.mkdir(parents=True, exist_ok=True)
    for suffix, text in (TEXTS | {"cns": CNS + more} | {k.lower(): v for k, v in texts.items()}).items():
        (folder / f"hero.{suffix}").write_bytes(text if isinstance(text, bytes) else text.encode())
    write_sff_v2(folder / "hero.sff", [block((0, 0), 2, 2)])
    wave = (
        b"RIFF\0\0\0\0WAVEfmt " + struct.pack("<IHHIIHH", 16, 1, 1, 8000, 0, 0, 8) + b"data\2\0\0\0\x80\x80"
    )
    header = b"ElecbyteSnd\0\0\1\0\1" + struct.pack("<II", 1, 24)
    (folder / "hero.snd").write_bytes(header + struct.pack("<IIii", 0, len(wave), 1, 0) + wave)
    return folder


def controller(kind, *lines, trigger="Time = 1"):
    return "\n".join(["[State 200]", f"type = {kind}", f"trigger1 = {trigger}", *lines, ""])


def zipped(folder, path, prefix="hero/"):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for each in sorted(folder.iterdir()):
            archive.writestr(zipfile.ZipInfo(prefix + each.name), each.read_bytes(), zipfile.ZIP_DEFLATED)
    return path


def cavort(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)
