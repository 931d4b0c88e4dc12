import os
import sys

import pytest

from cavort.platform.render3d.opengl import Offscreen


@pytest.fixture(scope="session")
def opengl():
    causes = []
    if not Offscreen(lambda context: context, causes.append).ready():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs OpenGL 3.3: {causes[0]}")


@pytest.fixture
def no_opengl(monkeypatch):
    monkeypatch.setitem(sys.modules, "moderngl", None)
