"""A tick gives the same bits on every Python and processor."""

import json
import os
import subprocess
import sys

from tests.release.pins import digest
from tests.support import write

MATHS = """
    machine m:
        var s = 0, c = 0, t = 0, e = 0, l = 0, p = 0, a = 0, h = 0, far = 0
        tick:
            s = sin(age * 0.1); c = cos(radians(age)); t = tan(age / 7); far = sin(age * 1e9)
            e = exp(age / 1000); l = log(age + 0.1); p = (age + 0.5) ** 1.3
            a = atan2(age, 37); h = hypot(s, t) + hypot(c, e, l)
"""


def test_the_maths_words_do_not_depend_on_the_processor(tmp_path):
    machine = write(tmp_path / "m.fsm", MATHS)
    command = [sys.executable, "-m", "cavort", "run", machine, "--headless", "--ticks=6000", "--trace=-"]
    # glibc then uses the routines that it has for older processors.
    for tunables in ("", "glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4"):
        trace = subprocess.check_output(command, env={**os.environ, "GLIBC_TUNABLES": tunables})
        assert digest(b"".join(trace.split())) == "5b4fce9292"


def test_gravity_does_not_depend_on_the_python(cli, tmp_path):
    hero = "machine hero uses platformer:\n    const jump_height = 54, jump_ticks = 22, apex_gravity = 0.6\n"
    write(tmp_path / "hero.fsm", f"{hero}    var g = 0\n    tick: g = gravity\n")
    assert (
        json.loads(cli("run hero.fsm --headless --ticks 1 --trace -").stdout)["vars"]["g"]
        == 0.2616279069767442
    )
