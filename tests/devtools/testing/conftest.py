import shlex

import pytest
from click.testing import CliRunner

from cavort.cli.main import main


@pytest.fixture
def cavort(tmp_path, monkeypatch):
    """Runs a command line in an empty folder, without a display."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        return CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)

    return run
