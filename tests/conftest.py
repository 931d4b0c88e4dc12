import pytest


@pytest.fixture(autouse=True, scope="session")
def temporary_cache(tmp_path_factory):
    """No test may fill the user's cache with compiled crowds."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CAVORT_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
