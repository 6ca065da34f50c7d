import subprocess
import sys

import pytest

from hfplan.board.maps import load_board
from hfplan.board.places import find_destinations
from hfplan.cli.options.completion import one_word, place_names
from hfplan.cli.prompt.suggestions import suggest
from hfplan.session.game import parse_game
from hfplan.ship.catalogue import load_catalogue


@pytest.fixture
def shell(cli, monkeypatch):
    """What bash is offered, through typer's protocol."""

    def call(line):
        monkeypatch.setenv("_HFPLAN_COMPLETE", "complete_bash")
        monkeypatch.setenv("COMP_WORDS", f"hfplan {line}")
        monkeypatch.setenv("COMP_CWORD", str(len(line.split(" "))))
        outcome = cli("")
        assert (outcome.status, outcome.err) == (0, "")
        return outcome.out.split()

    return call


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("pl", "play"),
        ("route --ga", "--game"),
        ("route le", "leo"),
        ("route leo Cer", "Ceres"),
        ("route leo ceres --via mars-n", "mars-north-pole"),
        ("route leo ceres --card hall", "hall-effect"),
        ("ship --factory ves", "vesta"),
        ("table --from le", "leo"),
        ("table --to dei", "deimos"),
        ("land dei", "deimos"),
        ("site dei", "deimos"),
        ("card cascade-p", "cascade-photovoltaic"),
        ("route --game nowhere.toml dei", "deimos"),
    ],
)
def test_in_the_shell(shell, line, word):
    offered = shell(line)
    assert word in offered
    assert all(each.startswith(line.split()[-1]) for each in offered)


def test_the_shell_follows_the_map_or_game(shell, tmp_path):
    (tmp_path / "g.toml").write_text('map = "poster"\nyear = 1')
    on_the_poster = shell("route --map poster ")
    assert on_the_poster != shell("route ")
    assert on_the_poster == shell(f"route --game {tmp_path / 'g.toml'} ")
    assert shell("route --map nowhere ") == []


def test_every_offer_is_understood():
    for board in map(load_board, ("hf4", "poster")):
        for name in place_names(board):
            assert find_destinations(board, one_word(name)) == find_destinations(board, name)
    catalogue = load_catalogue()
    assert all(catalogue.find(one_word(card.name)) == card for card in catalogue)


@pytest.mark.parametrize(
    ("line", "completed"),
    [
        ("rou", "route"),
        ("indus", "industrialize"),
        ("help und", "help undo"),
        ("route Dei", "route deimos"),
        ("route leo mars nor", "route leo mars-north-pole"),
        ("card steamer", "card met-steamer"),
        ("route ceres --pre", "route ceres --prefer"),
        ("route ceres --card hall", "route ceres --card hall-effect"),
        ("table --to dei", "table --to deimos"),
        ("map exp", "map export"),
        ("boost nasa, hall ef", "boost nasa, hall-effect"),
        ("move to dei", "move to deimos"),
        ("move to deimos afterb", "move to deimos afterburn"),
        ("move to deimos landing aero", "move to deimos landing aerobrake"),
        ("set rocket hall", "set rocket hall-effect"),
        ("set aqua 3; rocket.at = dei", "set aqua 3; rocket.at = deimos"),
        ("set fact", "set factories"),
        ("taken dei", "taken deimos"),
        ("taken deimos col", "taken deimos colony"),
        ("mission refuel, prospect dei", "mission refuel, prospect deimos"),
    ],
)
def test_at_the_prompt(line, completed):
    offers = suggest(line, parse_game("", "game.toml").state)
    assert [line[: len(line) - each.replaces] + each.text for each in offers] == [completed]


def test_a_plain_command_loads_nothing_of_the_prompt():
    heavy = ("prompt_toolkit", "filelock", "hfplan.session.game", "hfplan.engine.core")
    code = (
        "import sys; from hfplan.cli.main import build; build(['route', 'play']);"
        f"print([name for name in {heavy} if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
