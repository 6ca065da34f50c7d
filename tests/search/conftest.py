import pytest


@pytest.fixture(scope="session")
def kernel():
    return pytest.importorskip("hfplan.search._kernel", reason="the kernel was not compiled")
