import pytest

from hfplan.rulebook.lookup.book import rulebook


@pytest.fixture(scope="session", autouse=True)
def _scratch_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HFPLAN_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def hf4():
    return rulebook("hf4")
