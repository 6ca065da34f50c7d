"""--game gives the answer that the same ship and situation give as options."""

import io
import shutil
from pathlib import Path

import pytest

GAME = """
year = 3
aqua = 60
house = "flyby-once"
factories = ["deimos"]
abilities = ["powersat"]

[rocket]
at = "geo"
cards = ["hall effect", "cascade photovoltaic"]
wet = 8

[[outpost]]
at = "lmo"
cards = ["nasa"]
"""
HOLDINGS = "--house flyby-once --factory deimos --powersat"
SHIP = f"--card 'hall effect' --card 'cascade photovoltaic' {HOLDINGS}"


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(GAME)
    return path


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("route deimos", f"route geo deimos {SHIP} --wet 8 --year 3"),
        ("route leo deimos --year 6", f"route leo deimos {SHIP} --wet 8 --year 6"),
        ("route --tanks 2 deimos", f"route geo deimos {SHIP} --tanks 2 --year 3"),
        (
            "route lmo --thruster 7x2 --dry 3",
            f"route geo lmo --thruster 7x2 --dry 3 --wet 8 --year 3 {HOLDINGS}",
        ),
        (
            "route lmo --card nasa --tanks 9",
            f"route geo lmo --card nasa --tanks 9 --year 3 {HOLDINGS}",
        ),
        ("reach --max-turns 2", f"reach geo --max-turns 2 {SHIP} --wet 8 --year 3"),
        (
            "reach --net-thrust 4 --max-turns 1",
            f"reach geo --net-thrust 4 --max-turns 1 --year 3 {HOLDINGS}",
        ),
        ("land deimos", f"land deimos {SHIP} --wet 8 --year 3"),
        ("land vesta --factory vesta", f"land vesta --factory vesta {SHIP} --wet 8 --year 3"),
        ("fuel phobos", f"fuel geo phobos {SHIP} --wet 8 --year 3"),
        ("ship", f"ship --at geo {SHIP} --wet 8"),
        ("ship --cargo 2", f"ship --at geo {SHIP} --cargo 2 --wet 10"),
        ("ship --stack outpost", f"ship --at lmo --card nasa --tanks 0 {HOLDINGS}"),
        ("table --to deimos", f"table --from geo --to deimos {SHIP} --wet 8 --year 3"),
    ],
)
def test_same_answer_as_the_options(cli, game, short, long):
    ours, theirs = cli(short, "--json", "--game", game), cli(long, "--json")
    assert ours.status == theirs.status < 2
    # A table's heading also lists the factory's claim.
    assert ours.json.get("rows", ours.json) == theirs.json.get("rows", theirs.json)


def test_a_ship_that_has_moved_sets_out_next_year(cli, game):
    def first_year():
        return cli("route lmo --json --game", game).json["routes"][0]["moves"][0]["year"]

    game.write_text('[rocket]\nthrusters = "3x1"\ndry = 4\nwet = 8\n[[turn]]\ndo = ["income"]')
    assert first_year() == 1
    game.write_text(game.read_text().replace("income", "move to geo"))
    assert first_year() == 2


def test_cards_in_leo_are_the_ship_and_the_bank_is_not_cargo(cli, game):
    game.write_text('aqua = 9\nleo = ["hall effect", "cascade photovoltaic"]')
    expected = cli("ship --card 'hall effect' --card 'cascade photovoltaic' --json").json["dry"]
    assert cli("ship --json --game", game).json["dry"] == expected


def test_card_files_are_found_beside_the_game(cli, game):
    shutil.copy(Path(__file__).parents[2] / "examples" / "cards.toml", game.parent)
    game.write_text('card_files = "cards.toml"\n' + GAME)
    plan = game.parent / "plan.toml"
    assert cli("route deimos --tanks 5 --game", game, "--save-plan", plan).status == 0
    assert "cards.toml" in plan.read_text()
    assert cli("check", plan).status == 0


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (GAME, "route", "no destination"),
        (GAME, "ship --stack 'outpost 2'", "has no outpost 2"),
        ("aqua = 3", "route ceres", "no ship yet"),
        ('[[turn]]\ndo = ["incme"]', "ship", "line 2: there is no action"),
    ],
)
def test_bad_input(cli, game, text, line, words):
    game.write_text(text)
    outcome = cli(line, "--game", game)
    assert outcome.status == 2
    assert words in outcome.words


def test_without_a_game(cli):
    assert cli("route ceres --thruster 3x1 --dry 4").status == 2
    assert "Add --game" in cli("ship --stack rocket").err
    assert "cannot be read" in cli("ship --game nowhere.toml").err


TAKEN = """
busted = ["hertha"]

[[player]]
name = "ann"
claims = ["hygiea"]
factories = ["hygiea"]
[player.rocket]
at = "leo"
cards = ["nasa", "hall effect", "cascade photovoltaic", "tungsten resistojet"]
wet = 14

[[player]]
name = "bob"
claims = ["lutetia"]
"""


def test_a_site_that_is_claimed_or_busted_cannot_be_prospected(cli, game):
    def offered(command):
        return cli(f"{command} --game {game} --can-prospect --format csv").out

    commands = ("reach", "table", "table --landing")
    game.write_text(TAKEN.replace("claims", "#").replace("busted", "#").replace("factories", "#"))
    for command in commands:
        assert all(site in offered(command) for site in ("Hertha", "Hygiea", "Lutetia"))
    game.write_text(TAKEN)
    for command in commands:
        assert "Mars North Pole" in offered(command)
        assert not any(site in offered(command) for site in ("Hertha", "Hygiea", "Lutetia"))
    assert "It is already busted (I6)." in offered("table --to hertha")


def test_reach_site_and_status_show_what_is_taken(cli, game, monkeypatch):
    game.write_text(TAKEN)
    rows = cli(f"reach --game {game} --format csv").out.splitlines()
    taken = {row.split(",")[0]: row.split(",")[-1] for row in rows}
    assert [taken[s] for s in ("Hertha", "Lutetia", "Deimos")] == ["busted", "claim", ""]
    heading = cli(f"reach --game {game} --max-turns 1").words
    assert "factory on Hygiea; Lutetia claimed; Hertha busted" in heading
    assert "In play Busted" in cli(f"site hertha --game {game}").words
    assert "In play Claim (ann) and factory (ann)." in cli(f"site hygiea --game {game}").words
    assert "In play Unclaimed." in cli(f"site ceres --game {game}").words
    assert cli(f"site lutetia --game {game} --json").json["places"][0]["claim"] == "bob"
    monkeypatch.setattr("sys.stdin", io.StringIO("status\nsite hertha\n"))
    said = cli("play", game).words
    assert all(words in said for words in ("Busted: Hertha.", "Lutetia", "In play Busted"))
