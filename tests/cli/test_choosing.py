"""Which route is given by default, the trade-offs beside it, and what is said to be at stake."""

import re
import shlex
from fractions import Fraction
from pathlib import Path

import pytest

from hfplan.planning.plans.preference import Figures, ordered

ROOT = Path(__file__).parents[2]
CREWED = "--card 'hall effect, cascade photovoltaic, nasa'"
BARE = "--thruster 3x1 --thruster 14x8 --dry 4 --tanks 6"

# Two skulls and a belt lie on the short way to Rock. The long way takes a burn more, and has none.
FORK = """\
version 1
board "Fork"
zone earth
leo   lagrange "LEO"
b1    burn
s1    lagrange skull
s2    lagrange skull
ring  belt
b2    burn
b3    burn
rock  site "Rock" 1C water=1
line leo - b1 - s1 - ring - s2 - rock
line leo - b2 - b3 - rock
"""


@pytest.fixture
def fork(tmp_path):
    (tmp_path / "fork.hfmap").write_text(FORK)
    return tmp_path / "fork.hfmap"


def balanced(*plans):
    return ordered([Figures(*plan) for plan in plans], "balanced", lambda each: each)[0][:3]


def test_balanced_wants_four_fifths_of_the_best_odds():
    assert balanced((1, 1, 0.79), (2, 1, 0.8), (3, 1, 1.0)) == (2, 1, 0.8)
    assert balanced((1, 1, 2 / 3), (2, 1, 5 / 6)) == (1, 1, 2 / 3)  # exactly four fifths


def test_balanced_waits_two_turns_longer_than_the_quickest_safe_plan():
    reckless, quick = (9, 1, 0.1), (9, 3, 0.9)
    assert balanced(reckless, quick, (5, 5, 0.9), (1, 6, 1.0)) == (5, 5, 0.9)


def test_balanced_breaks_a_tie_in_fuel_by_odds_and_then_by_turns():
    assert balanced((2, 1, 0.9), (2, 3, 1.0), (2, 2, 1.0)) == (2, 2, 1.0)


def by_the_definition(routes):
    """The three steps of "balanced", on exact odds."""
    rated = [
        (r["fuel_steps"], r["turns"], Fraction(r["risk"]["odds"] or r["risk"]["hazard_odds"]))
        for r in routes
    ]
    safe = [each for each in rated if each[2] >= max(odds for *_, odds in rated) * Fraction(4, 5)]
    quick = [each for each in safe if each[1] <= min(turns for _, turns, _ in safe) + 2]
    return rated, min(quick, key=lambda each: (each[0], -each[2], each[1]))


TRIPS = [
    f"leo mars {CREWED} --tanks 3",
    f"leo hygiea {CREWED} --tanks 5 --year 4",
    f"leo ceres {BARE}",
]


@pytest.mark.parametrize("trip", TRIPS)
def test_the_default_is_balanced_and_the_options_hold_each_extreme(cli, trip):
    answer = cli(f"route {trip} --json").json
    rated, expected = by_the_definition(answer["routes"])
    assert rated[0] == expected
    options = answer["options"]
    assert 1 < len(options) <= 5
    assert [each["fuel_steps"] for each in options if each["chosen"]] == [expected[0]]
    assert min(each["fuel_steps"] for each in options) == min(fuel for fuel, *_ in rated)
    assert min(each["turns"] for each in options) == min(turns for _, turns, _ in rated)
    assert max(each["odds"] for each in options) == float(max(odds for *_, odds in rated))
    for option in options:
        spelt = cli(f"route {trip} --json --option {option['option']}").json
        assert all(spelt["routes"][0][key] == option[key] for key in ("fuel_steps", "turns", "to"))
        assert [each["chosen"] for each in spelt["options"]] == [o is option for o in options]
    beyond = cli(f"route {trip} --option 6")
    assert beyond.status == 2 and f"Choose from 1 to {len(options)}" in beyond.words


def test_reach_and_table_choose_as_route_does(cli):
    ship = f"{CREWED} --tanks 5 --year 4"
    route = cli(f"route leo hygiea {ship} --json").json["routes"][0]
    (row,) = cli(f"table --to hygiea {ship} --json").json["rows"]
    places = cli(f"reach leo {ship} --json").json["places"]
    first = next(place["front"][0] for place in places if place["id"] == "hygiea")
    cheapest = cli(f"route leo hygiea {ship} --prefer fuel --json").json["routes"][0]
    assert len({(each["fuel_steps"], each["turns"]) for each in (route, row, first)}) == 1
    assert cheapest["odds"] < route["odds"]


def test_plain_burns_still_go_by_burns(cli, fork):
    def hazards(options):
        return cli(f"table --to rock {options} --json --map", fork).json["rows"][0]["hazards"]

    assert hazards("--net-thrust 3") == 2
    assert hazards("--thruster 3x1 --dry 4 --tanks 2") == 0


def test_fuel_gives_the_fewest_tanks_for_a_route_that_is_safe_enough(cli, fork):
    def load(options=""):
        answer = cli(f"fuel leo rock --thruster 5x2 --dry 8 {options} --json --map", fork).json
        return answer["tanks"], answer["route"]["hazards"]

    # From dry mass 8 a tank is 2 steps, which pay for one burn. 25/36 is under four fifths.
    assert load() == load("--prefer safety") == (2, 0)
    assert load("--prefer fuel") == load("--option 1") == (1, 2)
    table = cli("table --to rock --thruster 5x2 --dry 8 --json --map", fork).json
    assert [(row["tanks"], row["hazards"]) for row in table["rows"]] == [(2, 0)]


@pytest.mark.parametrize("command", ["route", "fuel"])
def test_a_route_that_repeats_a_flyby_has_one_beside_it_that_does_not(cli, command):
    trip = f"{command} leo ceres {BARE} --prefer fuel --json"
    if command == "fuel":
        trip = trip.replace("--tanks 6", "").replace("ceres", "hygiea")

    def repeats(answer):
        route = answer["route"] if command == "fuel" else answer["routes"][0]
        return any("again for another bonus" in warning for warning in route["warnings"])

    answer = cli(trip).json
    (plain,) = (each for each in answer["options"] if "no-repeated-flyby" in each["best_for"])
    assert repeats(answer) and len(answer["options"]) <= 5
    assert not repeats(cli(trip, "--option", plain["option"]).json)
    (forbidden,) = (o for o in cli(trip, "--house", "flyby-once").json["options"] if o["chosen"])
    assert (plain["fuel_steps"], plain["turns"]) == (forbidden["fuel_steps"], forbidden["turns"])


ROUND_TRIP = "--card 'hall effect, cascade photovoltaic, nasa' --tanks 3 --max-turns 13"


def test_so_has_a_route_that_may_refuel(cli):
    trip = f"route leo hygiea {ROUND_TRIP} --return --refuel --prefer safety --json"
    answer = cli(trip).json
    assert "again for another bonus" in str(answer["routes"][0]["warnings"])
    (plain,) = (each for each in answer["options"] if "no-repeated-flyby" in each["best_for"])
    (forbidden,) = (o for o in cli(trip, "--house", "flyby-once").json["options"] if o["chosen"])
    assert all(plain[key] == forbidden[key] for key in ("fuel_steps", "turns", "odds"))
    assert len(answer["options"]) <= 5


def test_a_mission_that_repeats_a_flyby_gives_the_cost_of_one_that_does_not(cli):
    mission = f"mission 'land on hygiea, return' {ROUND_TRIP} --aqua 0"
    words, forbidden = cli(mission).words, cli(mission, "--house", "flyby-once")
    costs = forbidden.out.splitlines()[0].removeprefix("Mission: ")
    assert "again for another bonus" in words
    assert f"With no flyby twice (--house flyby-once): {costs}." in words
    assert "flyby twice" not in forbidden.words


def test_the_readmes_first_route_repeats_no_flyby_and_fits_a_screen(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # it may draw a picture
    line = re.search(r"hfplan (route .*)", (ROOT / "README.md").read_text(encoding="utf-8"))[1]
    outcome = cli("", *shlex.split(line, comments=True))
    assert outcome.status == 0 and "again for another bonus" not in outcome.words
    assert len(outcome.out.splitlines()) <= 24


def test_losing_the_ship_is_told_from_losing_a_card(cli, fork):
    ship = "--card 'hall effect, cascade photovoltaic' --tanks 3"
    words = cli(f"route leo rock {ship} --avoid b2 --prefer turns --map", fork).words
    assert "31% to lose the ship to 2 hazard rolls" in words  # 1 - 25/36
    # At net thrust 3, a die of 5 or 6 beats the generator's rad-hardness of 1.
    assert "33% to lose the thruster's generator (Cascade Photovoltaic) to a belt" in words
    assert "Pay 8 Aqua to skip both rolls, for odds of 67%" in words
    assert "A failure costs 8 Aqua to rebuild and 1 year" in words  # mass 5, and 3 tanks


@pytest.mark.parametrize(
    ("aqua", "words"),
    [
        (3, "To skip a roll costs 4 Aqua, and you have 3"),
        (7, "Pay 4 Aqua of your 7 to skip the last roll, for odds of 56%"),
        (8, "Pay 8 Aqua to skip both rolls"),
    ],
)
def test_finao_is_advised_only_as_far_as_the_bank_goes(cli, fork, aqua, words):
    game = fork.with_name("game.toml")
    game.write_text(
        f'map = "fork.hfmap"\naqua = {aqua}\n'
        '[rocket]\nat = "leo"\ncards = ["hall effect", "cascade photovoltaic"]\nwet = 8\n'
    )
    said = cli(f"route rock --avoid b2 --prefer turns --game {game}").words
    assert words in said
    assert ("too dear" in said) == (aqua < 8)


def test_one_option_may_list_several_cards(cli):
    apart = cli("ship --card 'hall effect' --card 'cascade photovoltaic' --card nasa --json").json
    assert cli(f"ship {CREWED} --json").json == apart
    assert (
        cli("ship --card 'hall effect,' --card ' cascade photovoltaic,nasa' --json").json == apart
    )
    assert cli("ship --card 7x2,afterburn=1,solar --dry 3").status == 0
    assert (
        cli("ship --card 'qu tube, light' --json").json
        == cli("ship --card 'qu tube light' --json").json
    )


def test_check_gives_each_moves_start_and_figures(cli, tmp_path):
    plan = tmp_path / "plan.toml"
    plan.write_text(
        '[rocket]\nat = "leo"\ncards = ["hall effect", "cascade photovoltaic"]\nwet = 8\n'
        '[[turn]]\ndo = ["move to cycler"]\n'
    )
    assert "From LEO to Cycler" in cli("check", plan).words
    (move,) = cli("check --json", plan).json["turns"][0]["moves"]
    figures = {"net_thrust": 3, "paid_burns": 1, "fuel_steps": 2}
    assert move == {"from": "leo", "to": "cycler", "path": ["leo", "cycler"], **figures}
