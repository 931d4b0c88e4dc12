from textwrap import dedent, indent

import pytest

import cavort


@pytest.fixture
def start(tmp_path):
    """From a file's text to its first machine's actor."""

    def spawn(text, seed=0, **options):
        (tmp_path / "m.fsm").write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return cavort.World(seed).spawn(cavort.load(tmp_path / "m.fsm", **options))

    return spawn


@pytest.fixture
def run(start):
    """From a `tick` block to the lines that it prints on its first tick."""

    def printed(block, declarations=""):
        body = f"{dedent(declarations).strip()}\ntick:\n{indent(dedent(block).strip(), '    ')}\n"
        actor = start(f"machine m:\n{indent(body, '    ')}")
        return [effect.values[0] for effect in actor.world.step()]

    return printed
