"""How far a command got."""

import pytest

from tests.devtools.explain.support import fought
from tests.kits.fight.support import Bout


@pytest.mark.parametrize(
    ("notation", "script", "told"),
    [
        ("~40$B, $F, x", "38:left; 1:right x", ": back was held for 38 ticks, and had to be 40"),
        (
            "~90$B, $F, x",
            "70:left; 18:left down; 1:right x",
            ": back was held for 88 ticks, and had to be 90",
        ),
        ("~40$B, $F, x", "10:left; 10:left down; 1:left x", ": back was still held, for 21 of 40 ticks"),
        ("~40$B, $F, x", "45:left; 2:right", ": it got as far as forward, and x did not follow"),
        ("360, x", "3:right; 3:down; 3:left; 1:left x", ": it got as far as back, and up did not follow"),
        ("D, DF, F, x", "9:down; 9:down right; 9:right; 1:x", ": it took 27 ticks, and its time is 24"),
        ("x, >y", "1:x; 1:z; 1:y", ": another key came between x and y"),
        ("/D, x, y", "1:x; 1:y", ": down was not held as it ended"),
        ("D, DF, F, x", "1:down; 60:; 1:x", ""),
    ],
)
def test_a_command_that_was_not_given(tmp_path, notation, script, told):
    more = f'command move(note="n") = "{notation}"\nwhen move -> lying'
    past = fought(Bout(tmp_path, more=more, at=(-150, 150)), script)
    assert past.ask(past.end - 1, "lying").endswith(f"the command move ({notation}) was not given{told}")
