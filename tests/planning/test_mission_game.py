"""`mission` and `route --refuel` in a game in progress."""

import io
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
SHIP = "set rocket nasa, vasimr, compulsator, met steamer"
CARDS = 'cards = ["nasa", "vasimr", "compulsator"]\n'


@pytest.fixture
def game(tmp_path):
    return tmp_path / "game.toml"


@pytest.fixture
def play(cli, game, monkeypatch):
    def call(*lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines) + "\n"))
        return cli("play", game)

    return call


@pytest.fixture
def ask(cli, game, play, tmp_path):
    """Plans a mission after these lines, and has `check` accept the plan that it saves."""

    def call(lines, text, options=""):
        assert play(*lines).status == 0
        file, saved = tmp_path / "mission.toml", tmp_path / "plan.toml"
        file.write_text(text, encoding="utf-8")
        outcome = cli(
            f"mission --json {options}", file, "--game", game, "--force", "--save-plan", saved
        )
        assert outcome.status in (0, 1), outcome.err
        assert outcome.status or cli("check", saved).status == 0
        return outcome.json

    return call


def goals(answer):
    return [(goal["year"], goal["place"]) for goal in answer["plan"]["goals"]]


def test_the_game_gives_the_ship_its_place_and_the_year(ask):
    answer = ask([f"{SHIP}; at geo; tanks 2; year 5"], 'goals = "return"')
    assert goals(answer) == [(5, "leo")]
    assert answer["plan"]["moves"][0]["path"][0] == "geo"
    assert answer["plan"]["aqua"] == 0


@pytest.mark.parametrize(("options", "year"), [("", 8), ("--year 3", 3)])
def test_the_file_overrides_the_game_and_options_override_both(ask, options, year):
    text = 'from = "leo"\nyear = 8\ngoals = "reach geo"'
    assert goals(ask([f"{SHIP}; at lmo; tanks 2; year 5"], text, options)) == [(year, "geo")]


def test_the_bank_caps_the_spending_but_is_not_spent_on_safety(ask):
    answer = ask([f"{SHIP}; aqua 9"], 'goals = "land on mars"')
    assert max(each["aqua"] for each in answer["front"]) <= 9
    assert (answer["option"], answer["plan"]["spent"]["boost"]) == (1, 0)
    assert ask(["set aqua 0"], 'goals = "reach geo"')["changes"] == ["Allow 1 Aqua (--aqua)."]
    assert ask([], 'goals = "reach geo"', "--aqua 1")["plan"]["aqua"] == 1


def test_only_cards_that_are_not_in_leo_are_boosted(ask):
    answer = ask(["set leo nasa, compulsator; aqua 20"], CARDS + 'goals = "reach geo"')
    (boost,) = (do for turn in answer["plan"]["turns"] for do in turn["do"] if "boost" in do)
    assert "vasimr" in boost.lower()
    assert "compulsator" not in boost.lower()


def test_an_operation_already_taken_is_not_taken_twice(ask):
    assert goals(ask([f"{SHIP}; at deimos"], 'goals = "prospect"')) == [(1, "deimos")]
    assert goals(ask(["income"], 'goals = "prospect"')) == [(2, "deimos")]


def test_a_boost_waits_for_a_free_operation(ask):
    answer = ask(["set aqua 20", "income"], CARDS + 'goals = "reach geo"')
    assert goals(answer) == [(2, "geo")]


def test_a_busted_site_is_not_prospected(ask):
    text = 'goals = "prospect deimos or phobos"'
    assert goals(ask([f"{SHIP}; at deimos; tanks 4"], text))[0][1] == "deimos"
    answer = ask(["prospect roll 6", "end"], text)
    assert "prospect phobos" in [do for turn in answer["plan"]["turns"] for do in turn["do"]]


def test_a_rival_s_claim_is_not_industrialized(cli, game, tmp_path):
    text = """\
version = 1
[[player]]
name = "Ann"
rocket = { at = "ceres", cards = ["Rock Splitter", "CVD Molding", "Radioisotope Stirling"] }
%s
[[player]]
name = "Bob"
%s
"""
    file, claim = tmp_path / "mission.toml", 'claims = ["ceres"]'
    file.write_text('goals = "industrialize ceres"', encoding="utf-8")
    for claims, status in (((claim, ""), 0), (("", claim), 1)):
        game.write_text(text % claims, encoding="utf-8")
        assert cli("mission", file, "--game", game).status == status


def test_the_example_comes_home_from_deimos(cli):
    file = EXAMPLES / "missions" / "in-a-game" / "home-again.toml"
    answer = cli("mission --json", file, "--game", EXAMPLES / "deimos.toml").json
    assert [place for _, place in goals(answer)] == ["deimos", "leo"]


def test_a_plan_never_overwrites_the_game(cli, game, play):
    play(SHIP)
    before, file = game.read_bytes(), EXAMPLES / "missions" / "mars-return.toml"
    assert cli("mission", file, "--game", game, "--force", "--save-plan", game).status == 2
    assert game.read_bytes() == before


def test_a_refuelling_route_says_that_it_may_not_be_frugal(play):
    outcome = play(f"{SHIP}; tanks 4", "route mars --return --refuel")
    assert "1 fuel stop" in outcome.words
    assert "one that uses fewer steps may exist" in outcome.words
    assert "Rocket at GEO" in play("route geo --refuel", "next").words


def test_a_refuelling_route_waits_for_a_free_operation(cli, game, play):
    play(f"{SHIP}; at deimos", "income")
    routes = cli("route leo --refuel --json --game", game).json["routes"]
    assert min(stop["year"] for route in routes for stop in route["refuels"]) == 2


def test_space_diamonds_has_no_patents(cli):
    outcome = cli("mission --rules diamonds", EXAMPLES / "missions" / "mars-return.toml")
    assert outcome.status == 2
    assert "is no spacecraft of Space Diamonds" in outcome.words
