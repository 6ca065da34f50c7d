"""`mission` and `route --refuel` in Space Diamonds, on a board small enough to check by hand."""

import json
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"

# From the hub: Alpha is free, LEO is 1 burn, and Omega is 4 burns, or 1 burn and a skull.
MAP = """\
version 1
board "Spur"
zone earth
leo   lagrange T31.9 "LEO"
up    burn     T31.2
hub   lagrange S31.5 "Hub"
risky burn     S32.5 skull
b1    burn     S33.5
b2    burn     S34.5
b3    burn     S35.5
b4    burn     S36.5
a     site     R30.5 "Alpha" 1C water=2
b     site     R31.5 "Beta" 1C water=0
z     site     R34.5 "Omega" 1C water=0
line leo - up - hub - a
line b - hub - risky - z
line hub - b1 - b2 - b3 - b4 - z
"""


@pytest.fixture
def board(tmp_path):
    (tmp_path / "spur.hfmap").write_text(MAP)
    return tmp_path / "spur.hfmap"


@pytest.fixture
def mission(cli, board, tmp_path):
    """Any plan that it finds is saved, and must be legal."""

    def ask(goals, options="", **keys):
        file, plan = tmp_path / "mission.toml", tmp_path / "plan.toml"
        keys = {"goals": goals.split("; "), **keys}
        file.write_text("".join(f"{k.strip('_')} = {json.dumps(v)}\n" for k, v in keys.items()))
        where = () if "--game" in options else ("--rules", "diamonds", "--map", board)
        outcome = cli(f"mission {options}", file, *where, "--force", "--save-plan", plan)
        assert outcome.status or cli("check", plan).status == 0
        return outcome

    return ask


def front(outcome):
    return [(row["chits_spent"], row["years"], row["hazards"]) for row in outcome.json["front"]]


def done(outcome):
    return [line for turn in outcome.json["plan"]["turns"] for line in turn["do"]]


def test_a_sail_trades_a_hazard_for_a_year_or_for_isofuel(mission):
    outcome = mission("discover at omega", "--json", from_="hub", chits=["isofuel 2", "isofuel 1"])
    assert front(outcome) == [(0, 1, 1), (0, 2, 0), (1, 1, 0)]
    safe = mission(
        "reach omega", "--json --option 3", from_="hub", chits=["isofuel 2", "isofuel 1"]
    )
    assert safe.json["plan"]["chits_spent"] == ["isofuel 1"]
    kept = mission("reach omega", "--json --keep-chits", from_="hub", isofuel=1)
    assert front(kept) == [(0, 1, 1), (0, 2, 0)]


def test_the_sheet_and_the_json_are_a_missions_without_aqua(mission, cli):
    goals = "refuel at alpha; discover 2 chits; return"
    text = mission(goals, thrusters="3x1", chits=["gem 1", "?"])
    assert "Mission: 3 years, odds 100%" in text.words
    assert "Goal 3 is met: return" in text.words
    assert "Aqua" not in text.words
    answer = mission(goals, "--json", thrusters="3x1", chits=["gem 1", "?"]).json
    full = cli("mission --json", EXAMPLES / "missions" / "mars-return.toml").json
    assert answer.keys() == full.keys()
    assert answer["plan"].keys() >= full["plan"].keys()
    assert answer["front"][0].keys() >= full["front"][0].keys()


def test_ice_is_melted_in_the_move_when_its_weight_would_cost_thrust(mission):
    # 4 1/3 is a probe with thrust 4 and 1 step. With the ice aboard it is a scout, with thrust 3.
    ship = {"thrusters": "3x1", "dry": 4, "wet": "4 1/3", "chits": ["ice"], "from_": "hub"}
    outcome = mission("reach omega", "--json --max-hazards 0 --prefer turns", **ship)
    assert done(outcome) == ["move via b1, b2, b3, b4 to z melting ice"]
    assert outcome.json["plan"]["moves"][0]["fuel_steps"] == 4
    text = mission("reach omega", "--max-hazards 0 --prefer turns --verbose", **ship).words
    assert "4 paid burns at 1: 4 steps. Wet chit to 4, 0 steps left" in text


@pytest.mark.parametrize("detour", ["hub - x - b", "hub - x - y - hub"])
def test_a_rocket_burns_needlessly_to_get_lighter(mission, board, detour):
    more = f"x burn R33.5\ny lagrange R32.5\nline {detour}\n"
    board.write_text(MAP + more + "line y - a\n" * ("y" not in detour))
    # At 8 1/2 it is a transport, with thrust 1. One step less makes it a scout, with thrust 2.
    ship = {"thrusters": "2x1", "dry": 3, "wet": "8 1/2", "from_": "hub"}
    outcome = mission("land on beta; reach b2", "--json --max-hazards 0", **ship)
    assert [move["paid_burns"] for move in outcome.json["plan"]["moves"]] == [1, 2]


def test_a_chit_that_the_way_home_needs_is_not_spent(mission):
    four, five = ["isofuel", "?", "?", "?"], ["isofuel", "?", "?", "?", "?"]
    assert front(mission("return", "--json", chits=four)) == [(0, 0, 0)]
    assert front(mission("reach leo", "--json", from_="b3", chits=four)) == [(0, 2, 0)]
    assert front(mission("reach leo", "--json", from_="b3", chits=five)) == [(0, 2, 0), (1, 1, 0)]


@pytest.mark.parametrize(
    ("goals", "keys", "goal", "rule", "words"),
    [
        ("discover 2 chits; return", {"chits": "?"}, 2, "iH1", 'Add "discover 1 chit"'),
        ("reach hub; return; reach hub", {"chits": ["?"] * 4}, 3, "iH1a", "no more turns"),
        ("discover at beta", {"taken": "beta"}, 1, "iF1", "no chit at Beta any more"),
        ("discover at beta", {"chit_sites": "alpha"}, 1, "iF1", "no chit at Beta"),
        ("discover", {}, 1, "iF1", '"discover 1 chit"'),
        ("discover 3; discover at alpha", {}, 2, "iF1", "Too few chits"),
        ("discover 2; discover", {}, 2, "iF1", "has just been taken"),
        ("refuel at alpha", {}, 1, "iF3", "A sail has no fuel"),
        ("land on beta; refuel", {"thrusters": "3x1"}, 2, "iF3", "no water"),
    ],
)
def test_no_plan_cites_the_rule(mission, goals, keys, goal, rule, words):
    answer = mission(goals, "--json", **keys).json
    assert (answer["failed_goal"], answer["reasons"][0]["rule"]) == (goal, rule)
    text = mission(goals, **keys)
    assert (text.status, words in text.words) == (1, True)


def test_no_plan_names_each_change_that_is_enough(mission):
    ship = {"thrusters": "5x3", "dry": 3, "wet": "3", "from_": "alpha"}
    answer = mission("reach hub; reach omega", "--json --max-turns 3 --max-hazards 0", **ship).json
    assert answer["failed_goal"] == 2
    assert answer["changes"] == [
        "Allow 6 turns (--max-turns).",
        "Accept 1 hazard roll and odds of 83%.",
        "Let it refuel wherever it can (--refuel).",
    ]
    walled = mission("reach omega", "--avoid hub")
    assert (walled.status, "No way leads there" in walled.words) == (1, True)


@pytest.mark.parametrize(
    ("goals", "options", "keys", "words"),
    [
        ("prospect alpha", "", {}, "Its goals are reach, land, discover, refuel and return"),
        ("scan alpha", "", {}, "only shows hydration (iF2)"),
        ("discovr", "", {}, "discover"),
        ("discover 9 chits", "", {}, "Ask for 1 to 8"),
        ("discover at hub", "", {}, "not a site"),
        ("refuel by factory", "", {}, "only by ISRU"),
        ("reach hub", "", {"aqua": 3}, 'line 2: "aqua" has no meaning'),
        ("reach hub", "--aqua 3", {}, "has no Aqua"),
        ("reach hub", "", {"chits": "cheese"}, "kind of chit"),
        ("reach hub", "", {"chits": ["ice"] * 13, "thrusters": "3x1"}, "too many ways"),
    ],
)
def test_bad_input(mission, goals, options, keys, words):
    outcome = mission(goals, options, **keys)
    assert (outcome.status, words in outcome.words) == (2, True)


def game(tmp_path, *lines):
    (tmp_path / "game.toml").write_text(
        'rules = "diamonds"\nmap = "spur.hfmap"\nyear = 3\nchits = ["isofuel", "?", "?", "?"]\n'
        f'[rocket]\nat = "hub"\n[[turn]]\ndo = {json.dumps(lines)}\n'
    )
    return f"--json --game {tmp_path / 'game.toml'}"


def test_a_ship_that_has_landed_in_a_game_discovers_in_that_turn(mission, tmp_path):
    goals = mission("discover; return", game(tmp_path, "move to beta")).json["plan"]["goals"]
    assert [(goal["year"], goal["place"]) for goal in goals] == [(3, "b"), (4, "leo")]


def test_isofuel_that_is_waiting_in_a_game_is_used(mission, tmp_path):
    outcome = mission("reach omega", game(tmp_path, "spend isofuel"))
    assert front(outcome) == [(0, 1, 0)]
    assert done(outcome) == ["move via b1, b2, b3, b4 to z"]


@pytest.fixture
def route(cli, board, tmp_path):
    def ask(words):
        plan = tmp_path / "plan.toml"
        line = f"route {words} --refuel --rules diamonds --prefer turns"
        outcome = cli(line, "--map", board, "--force", "--save-plan", plan)
        assert outcome.status or cli("check", plan).status == 0
        return outcome

    return ask


def test_a_route_refuels_to_arrive_sooner(route):
    words = "alpha omega --card 3x1 --wet 3 --max-hazards 0"
    fastest, crawl = route(f"{words} --json").json["routes"]
    assert (fastest["turns"], crawl["turns"], crawl["refuels"]) == (2, 6, [])
    assert "2 tanks of water by ISRU (iF3)" in route(words).words


@pytest.mark.parametrize(
    ("words", "turns"),
    [
        ("leo omega --return", 2),
        ("leo omega --via b2", 2),
        ("leo omega --avoid risky --isofuel 1", 1),
        ("leo beta --reserve 16", 2),
    ],
)
def test_a_refuelling_route_keeps_the_options_of_a_route(route, words, turns):
    assert route(f"{words} --card 3x1 --json").json["routes"][0]["turns"] == turns


def test_a_refuelling_route_does_not_go_on_from_leo(route):
    outcome = route("hub leo --return --card 3x1")
    assert (outcome.status, "iH1a" in outcome.words) == (1, True)
