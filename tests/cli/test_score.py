"""`hfplan score` speaks to the players in their own words."""

import re

TWO_PLAYERS = """
[[player]]
name = "you"
claims = ["ceres"]

[[player]]
name = "bob"
"""


def test_the_player_called_you_is_addressed(cli, tmp_path):
    (game := tmp_path / "game.toml").write_text(TWO_PLAYERS)
    assert cli("score", game).out.endswith("You lead.\n")
    game.write_text(TWO_PLAYERS.replace("you", "ann"))
    assert cli("score", game).out.endswith("ann leads.\n")


def test_a_space_with_no_name_is_described(cli, tmp_path):
    (game := tmp_path / "game.toml").write_text(
        'modules = ["0", "1", "2", "futures"]\nhand = ["salt-water zubrin"]\n'
    )
    words = cli("score", game).words
    assert "Would serve" in words
    assert not re.search(r"[a-z]+-[a-z]\d", words)
