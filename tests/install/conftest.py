"""One wheel of this checkout, and one clean environment that holds it."""

import pytest

from tests.install.environment import ROOT, Environment


@pytest.fixture(scope="session")
def environment(tmp_path_factory):
    return Environment(tmp_path_factory.mktemp("install") / "Mes Jeux é")


@pytest.fixture(scope="session")
def wheel(environment):
    environment.pip("wheel", "--no-deps", "--wheel-dir", environment.home / "wheels", ROOT)
    (built,) = (environment.home / "wheels").iterdir()
    return built


@pytest.fixture(scope="session")
def installed(environment, wheel):
    """With arcade if it can be had. That holds Pillow back, so an older one is tried too."""
    # Few of the modules are ever imported, and compiling them all would double the time.
    install = ("install", "--only-binary=:all:", "--no-compile", wheel)
    try:
        environment.pip(*install, "arcade>=3")
    except AssertionError as error:
        if not any(words in str(error) for words in ("No matching distribution", "ResolutionImpossible")):
            raise
        environment.lacks_arcade = True
        environment.pip(*install)
    return environment
