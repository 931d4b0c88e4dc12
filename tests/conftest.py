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
        assert result.exit_code in ((0, 1) if status is None else (status,)), result.output
        return result

    return invoke


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path_factory, monkeypatch):
    """A fault saves its run unasked, which must not reach the user's own folders."""
    monkeypatch.setenv("CAVORT_DATA", str(tmp_path_factory.getbasetemp() / "data"))


@pytest.fixture(autouse=True, scope="session")
def temporary_cache(tmp_path_factory):
    """No test may fill the user's cache with compiled crowds."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CAVORT_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
