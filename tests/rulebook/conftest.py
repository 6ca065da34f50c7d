import pytest

from hfplan.rulebook.lookup.book import rulebook


@pytest.fixture
def hf4():
    return rulebook("hf4")
