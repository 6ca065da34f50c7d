"""The cached form of a board is the same board, whatever has happened to the cache."""

import pytest

from hfplan.board import maps
from hfplan.board.notation import parse_board
from hfplan.files.cache import package_folder


def whole(board):
    return board.name, board.spaces, board.links, board.buggy_roads, board.elevators


def damage(file):
    data = bytearray(file.read_bytes())
    data[len(data) // 2] ^= 1
    file.write_bytes(data)


def block(file):
    file.unlink()
    file.mkdir()


@pytest.mark.parametrize("name", maps.built_in_names())
@pytest.mark.parametrize("harm", [lambda file: None, damage, lambda f: f.write_bytes(b""), block])
def test_a_board_from_the_cache_equals_its_notation(tmp_path, monkeypatch, name, harm):
    monkeypatch.setenv("HFPLAN_CACHE", str(tmp_path))
    source = package_folder("hfplan.maps") / f"{name}.hfmap"
    load = maps._built_in.__wrapped__
    load(name)
    (entry,) = tmp_path.glob(f"*-board-{name}")
    harm(entry)
    assert whole(load(name)) == whole(parse_board(source.read_text(encoding="utf-8"), source))
