import shlex

import pytest
from click.testing import CliRunner

from cavort.app.cli import main


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command line in an empty folder and checks its exit status. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)

    def invoke(line, status=0):
        result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke
