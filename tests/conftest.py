import shlex
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from cavort.cli.main import main


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command line in an empty folder and checks its exit status. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)

    def invoke(line, status=0):
        result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
        assert result.exit_code in ((0, 1) if status is None else (status,)), result.output
        return result

    return invoke


@pytest.fixture
def screen_size():
    """That of `display`. A file that needs another overrides this."""
    return 384, 216


@pytest.fixture
def display(screen_size, own_data_folder, tmp_path, monkeypatch):
    """The name of a new X server without a window manager. Windows open there, and sound goes nowhere."""
    if sys.platform != "linux" or not all(map(shutil.which, ["Xvfb", "xdotool"])):
        pytest.skip("needs Xvfb and xdotool")
    import pygame

    pygame.display.quit()
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "{}x{}x24".format(*screen_size), "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            name = f":{int(server.stdout.readline())}"
            monkeypatch.setenv("DISPLAY", name)
            monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
            monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
            monkeypatch.setenv("CAVORT_DATA", str(tmp_path))  # a game in a window reads saved values
            yield name
        finally:
            pygame.display.quit()
            server.terminate()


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
