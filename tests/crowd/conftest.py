import pytest

from cavort.crowd import running


@pytest.fixture
def without_numba(monkeypatch):
    monkeypatch.setattr(running, "native", lambda: None)
