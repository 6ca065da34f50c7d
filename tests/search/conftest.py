import pytest


@pytest.fixture(scope="session")
def kernel():
    return pytest.importorskip("hfplan.search.kernel.search", reason="the kernel was not compiled")
