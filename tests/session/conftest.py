import io

import pytest

from hfplan.session.game import read_game


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.toml"


@pytest.fixture
def play(cli, file, monkeypatch):
    """play(line, ...) opens the game, and feeds it the lines through a pipe."""

    def call(*lines, options=""):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines) + "\n"))
        return cli(f"play {options}", file)

    return call


@pytest.fixture
def state(file):
    """state() opens the game afresh."""
    return lambda: read_game(str(file)).state
