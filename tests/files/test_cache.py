"""The cache saves a rebuild, and nothing that happens to it changes a result."""

import shutil
from dataclasses import astuple

import pytest

from hfplan.files import cache
from hfplan.files.cache import cached, package_files
from hfplan.ship.card_file import entries
from hfplan.ship.card_json import dump_cards, load_cards


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HFPLAN_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_builds_once(folder):
    assert cached("thing", [b"source"], lambda: b"first") == b"first"
    assert cached("thing", [b"source"], lambda: b"second") == b"first"
    assert len(list(folder.iterdir())) == 1


@pytest.mark.parametrize("sources", [[b"ab", b"d"], [b"a", b"bc"], [b"ab"]])
def test_other_sources_mean_a_rebuild(folder, sources):
    cached("thing", [b"ab", b"c"], lambda: b"old")
    assert cached("thing", sources, lambda: b"new") == b"new"


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-1], lambda b: b[:-1] + b"?"])
def test_a_damaged_file_is_rebuilt_and_mended(folder, damage):
    cached("thing", [], lambda: b"right")
    (file,) = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert cached("thing", [], lambda: b"right") == b"right"
    assert cached("thing", [], lambda: b"built again") == b"right"


def test_a_folder_that_cannot_be_made_changes_nothing(folder):
    folder.write_text("a file stands where the folder should be")
    assert cached("thing", [], lambda: b"right") == b"right"


def test_a_file_that_cannot_be_written_changes_nothing(folder):
    cached("thing", [], lambda: b"right")
    (file,) = folder.iterdir()
    file.unlink()
    file.mkdir()
    assert cached("thing", [], lambda: b"right") == b"right"


@pytest.fixture
def other_install(tmp_path, monkeypatch):
    """A copy of the code that builds what is cached, which is then taken to be hfplan."""
    for package in cache._BUILDING_CODE:
        ignored = shutil.ignore_patterns("records", "__pycache__")
        shutil.copytree(f"{cache._INSTALL}/{package}", tmp_path / "other" / package, ignore=ignored)
    monkeypatch.setattr(cache, "_code_digest", cache._code_digest.__wrapped__)
    return tmp_path / "other"


@pytest.mark.parametrize("module", ["files/names.py", "rulebook/zones.py"])
def test_a_change_to_code_that_a_builder_imports_means_a_rebuild(
    folder, other_install, monkeypatch, module
):
    monkeypatch.setattr(cache, "_INSTALL", str(other_install))
    cached("thing", [], lambda: b"old")
    (other_install / module).write_text("# changed")
    assert cached("thing", [], lambda: b"new") == b"new"


def test_two_installs_keep_their_own_entries(folder, other_install, monkeypatch):
    cached("thing", [b"ours"], lambda: b"ours")
    with monkeypatch.context() as patch:
        patch.setattr(cache, "_INSTALL", str(other_install))
        cached("thing", [b"theirs"], lambda: b"theirs")
    assert cached("thing", [b"ours"], lambda: b"built again") == b"ours"


def test_every_printed_card_comes_back_from_the_cache_whole():
    texts = package_files("hfplan.ship.cards", ".toml").values()
    cards = tuple(entry.card for text in texts for entry in entries(text.decode(), "cards"))
    assert list(map(astuple, load_cards(dump_cards(cards)))) == list(map(astuple, cards))
