"""The library checks what it is given, and answers as the commands do."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import hfplan

EXAMPLES = Path(__file__).parents[1] / "examples"
OPTIONS = "--card 'hall effect' --card 'cascade photovoltaic' --tanks 3"


@pytest.fixture(scope="module")
def ship():
    return hfplan.load_ship(cards=["hall effect", "cascade photovoltaic"], tanks=3)


@pytest.mark.parametrize(
    ("limits", "words"),
    [
        ({"prefer": "fast"}, 'no preference called "fast"'),
        ({"year": 0}, "from 1 to 999"),
        ({"year": "5"}, "whole number"),
        ({"year": 5, "arrive_by": 4}, "before the first turn"),
        ({"max_turns": 0}, "from 1 to 240"),
        ({"max_hazards": -1}, "0 or more"),
        ({"reserve": 1.5}, "whole number"),
        ({"min_odds": "likely"}, "like 80%"),
        ({"min_odds": 101}, "more than certain"),
        ({"min_odds": -0.5}, "like 80%"),
        ({"via": [3]}, "not a name"),
        ({"avoid": "nowhere at all"}, "nowhere at all"),
        ({"max_turn": 3}, "Did you mean max_turns"),
    ],
)
@pytest.mark.parametrize("ask", [hfplan.find_routes, hfplan.fewest_tanks, hfplan.reach])
def test_a_bad_limit_is_an_input_error(ship, ask, limits, words):
    places = ["leo"] if ask is hfplan.reach else ["leo", "geo"]
    with pytest.raises(hfplan.InputError, match=words):
        ask(*places, ship, **limits)


@pytest.mark.parametrize("odds", ["80%", 0.8, 80, "4/5", Fraction(4, 5)])
def test_odds_may_be_written_in_any_usual_way(odds):
    assert hfplan.TripRequest(min_odds=odds).min_odds == Fraction(4, 5)


def test_odds_may_be_any_float():
    assert hfplan.TripRequest(min_odds=5 / 6).min_odds == Fraction(5, 6)
    assert hfplan.TripRequest(min_odds=1e-5).min_odds == Fraction(1, 10**5)


ANSWERS = {
    f"route leo deimos {OPTIONS} --prefer turns": lambda ship: hfplan.find_routes(
        "leo", "deimos", ship, prefer="turns"
    ),
    f"route leo sedna {OPTIONS}": lambda ship: hfplan.find_routes("leo", "sedna", ship),
    f"fuel leo deimos {OPTIONS} --year 4": lambda ship: hfplan.plan_fuel(
        "leo", "deimos", ship, hfplan.TripRequest(year=4)
    ),
    f"land vesta {OPTIONS}": lambda ship: hfplan.landing("vesta", ship),
    f"ship {OPTIONS}": lambda ship: ship,
    f"mission --goal 'land on deimos' {OPTIONS}": lambda ship: hfplan.plan_mission(
        ["land on deimos"], ship
    ),
    "rule how do flybys work": lambda _: hfplan.look_up_rule("how do flybys work"),
    "site mars": lambda _: hfplan.look_up_site("mars"),
    "card dumbo": lambda _: hfplan.look_up_card("dumbo"),
    f"check {EXAMPLES}/illegal.toml": lambda _: hfplan.check_plan(
        hfplan.read_plan(EXAMPLES / "illegal.toml")
    ),
    f"score {EXAMPLES}/hf1.toml": lambda _: hfplan.score(EXAMPLES / "hf1.toml"),
}


@pytest.mark.parametrize("line", ANSWERS, ids=lambda line: line.split()[0])
def test_a_result_prints_as_its_command_does(cli, ship, line):
    result = ANSWERS[line](ship)
    assert hfplan.to_text(result) + "\n" == cli(line).out
    assert json.loads(json.dumps(hfplan.to_json(result))) == cli(line, "--json").json


def test_a_route_needs_a_rocket_in_the_game():
    with pytest.raises(hfplan.InputError, match="no rocket yet"):
        hfplan.route_from(hfplan.parse_plan("aqua = 3").start, "deimos")
