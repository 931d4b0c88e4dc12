"""Python 3.12 lifted limits on f-strings. On 3.11 each gets an error with a cure."""

import sys

import pytest

from cavort import LoadError
from cavort.language.build import build_program
from cavort.project.loading import vocabulary


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="these are allowed")
@pytest.mark.parametrize(
    ("written", "cure"),
    [('f"{bag["gem"]}"', "use the other kind there"), ("f\"{'\\n'.join(bag)}\"", "name that string with")],
)
def test_what_an_f_string_cannot_hold(written, cure):
    text = f'machine m:\n    var bag = {{"gem": 1}}\n    tick: print({written})\n'
    with pytest.raises(LoadError, match=cure):
        build_program(text, "m.fsm", vocabulary())
