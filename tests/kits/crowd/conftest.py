import pytest

from cavort.kits.crowd import executor


@pytest.fixture
def without_numba(monkeypatch):
    monkeypatch.setattr(executor, "native", lambda: None)
