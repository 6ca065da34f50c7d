"""The cache saves a rebuild, and nothing that happens to it changes a result."""

import pytest

from hfplan.files.cache import cached


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HFPLAN_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_builds_once(folder):
    assert cached("thing", [b"source"], lambda: b"first") == b"first"
    assert cached("thing", [b"source"], lambda: b"second") == b"first"
    assert [file.name for file in folder.iterdir()] == ["thing"]


@pytest.mark.parametrize("sources", [[b"ab", b"d"], [b"a", b"bc"], [b"ab"]])
def test_other_sources_mean_a_rebuild(folder, sources):
    cached("thing", [b"ab", b"c"], lambda: b"old")
    assert cached("thing", sources, lambda: b"new") == b"new"


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-1], lambda b: b[:-1] + b"?"])
def test_a_damaged_file_is_rebuilt_and_mended(folder, damage):
    cached("thing", [], lambda: b"right")
    (folder / "thing").write_bytes(damage((folder / "thing").read_bytes()))
    assert cached("thing", [], lambda: b"right") == b"right"
    assert cached("thing", [], lambda: b"built again") == b"right"


def test_a_folder_that_cannot_be_made_changes_nothing(folder):
    folder.write_text("a file stands where the folder should be")
    assert cached("thing", [], lambda: b"right") == b"right"


def test_a_file_that_cannot_be_written_changes_nothing(folder):
    (folder / "thing").mkdir(parents=True)
    assert cached("thing", [], lambda: b"right") == b"right"
