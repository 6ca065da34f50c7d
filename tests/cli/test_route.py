"""`route` and `fuel`, as a player runs them."""

import os
import subprocess
import sys

import pytest

SHIP = "--thruster 3x1 --dry 4 --wet 8"
MARS_SHIP = '--card "hall effect" --card "cascade photovoltaic" --card "tungsten resistojet"'


def test_the_json_of_the_contract(cli):
    outcome = cli(f"route leo geo {SHIP} --json")
    route = outcome.json["routes"][0]
    assert (outcome.status, outcome.json["complete"], "odds" in route) == (0, True, False)
    keys = ("fuel_steps", "turns", "hazards", "worst_belt", "wet_end")
    assert [route[key] for key in keys] == [2, 1, 0, 3, "7"]
    (move,) = route["moves"]
    keys = ("year", "net_thrust", "paid_burns", "fuel_steps", "wet_end")
    assert [move[key] for key in keys] == [1, 3, 2, 2, "7"]
    assert (move["path"][:2], move["path"][-1]) == (["leo", "cycler"], "geo")


def test_a_route_reads_as_instructions(cli, tmp_path):
    board = tmp_path / "tiny.hfmap"
    board.write_text('a lagrange\nb corner\nc site "Rock" 1C water=0\nline a - b - c\n')
    outcome = cli(
        "route a rock --thruster 2x1 --dry 7 --wet 8 --prefer turns --verbose --map", board
    )
    assert "Thrust 2 base + 0 scout = 2" in outcome.words
    assert "Pivot at" in outcome.words and "pay 2 burns" in outcome.words
    assert "powered, as net thrust 2 exceeds size 1 (H6a)" in outcome.words
    assert "Wet chit to 7, 0 steps left" in outcome.words
    assert "1 0 2 100% balanced, least fuel, safest * 2 2 1 100% fastest" in outcome.words
    assert max(map(len, outcome.out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("prefer", "key"),
    [
        ("fuel", lambda route: route["fuel_steps"]),
        ("Turns", lambda route: route["turns"]),
        ("safety", lambda route: -route["odds"]),
    ],
)
def test_the_preferred_route_comes_first(cli, prefer, key):
    routes = cli(f"route leo phobos {MARS_SHIP} --tanks 9 --prefer {prefer} --json").json["routes"]
    assert len({key(route) for route in routes}) > 1
    assert key(routes[0]) == min(map(key, routes))
    assert all(r["fuel_steps"] == sum(m["fuel_steps"] for m in r["moves"]) for r in routes)


def test_a_belt_that_cannot_hurt_the_stack_costs_nothing(cli):
    # Rad-hardness 4 at net thrust 3, outside red: the worst result is 3.
    line = 'route leo geo --card "hall effect" --card "flywheel compulsator" --tanks 2 --json'
    assert [(route["fuel_steps"], route["odds"]) for route in cli(line).json["routes"]] == [(4, 1)]


def test_min_odds_is_met_exactly(cli):
    # One belt at net thrust 3 harms rad-hardness 1 on a 5 or 6.
    line = "route leo geo --card hall --card 'cascade photo' --tanks 3 --json --min-odds"
    assert cli(line, "2/3").json["routes"][0]["risk"]["odds"] == "2/3"
    refused = cli(line, "67%")
    assert refused.status == 1 and "66.6%" in refused.json["reasons"][0]["message"]


@pytest.mark.parametrize(
    ("line", "rule", "words"),
    [
        (f"leo ceres {SHIP}", "H6a", "net thrust 4 at best does not exceed size 6"),
        (f"ceres leo {SHIP}", "H6a", "lift off from Ceres"),
        ("leo geo --thruster 3x2 --dry 7 --wet 8", "H5d", "2 fuel steps short: 2 steps aboard"),
        ("leo geo --thruster 3x30 --dry 20", "H5d", "a full strip of 8 steps would not do"),
        (f"leo icarus {SHIP} --max-turns 6", "B7h", "open only in red"),
        (f"leo achilles {SHIP} --year 3 --arrive-by 3", "D1", "more than 1 turn"),
        (f"leo geo {SHIP} --avoid cycler", "H4", "without entering Cycler"),
        (f"leo arsia {SHIP} --max-hazards 0", "H7", "at least 1 hazard roll"),
        (f"leo ceres-d1 {SHIP}", "H5e", "cannot end on a lander burn"),
        ('leo geo --card "hall effect" --tanks 4', "J3", "electric generator"),
        ("leo geo --thruster 3x1 --dry 4 --wet 8 --grade dirt", "F4c", "dirt"),
        ("leo geo --thruster 3x1 --dry 24", "F2a", "over the limit"),
        ("lto leo --thruster 9x1,solar --dry 4 --wet 8", "J3a", "Neptune zone"),
    ],
)
def test_no_route_says_why(cli, line, rule, words):
    text, data = cli(f"route {line}"), cli(f"route {line} --json")
    assert (text.status, data.status, data.json["routes"]) == (1, 1, [])
    assert data.json["reasons"][0]["rule"] == rule
    assert words in text.words


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"leo cerse {SHIP}", "Did you mean Ceres"),
        (f"mars leo {SHIP}", "Name one of them"),
        ("leo geo", "no ship"),
        ("leo geo --thruster 3y1 --dry 4", "not a thrust triangle"),
        (f"leo geo {SHIP} --prefer speed", "fuel, turns or safety"),
        (f"leo geo {SHIP} --min-odds 120%", "more than certain"),
        (f"leo geo {SHIP} --year 5 --arrive-by 4", "before the first turn"),
        (f"leo geo {SHIP} --max-turns 0", "--max-turns"),
        (f"leo geo {SHIP} --open", "--picture"),
    ],
)
def test_bad_input(cli, line, words):
    outcome = cli(f"route {line}")
    assert (outcome.status, outcome.out) == (2, "")
    assert words in outcome.words


def test_a_body_means_the_best_of_its_sites(cli):
    def cheapest(place):
        route = cli(f"route leo {place} {SHIP} --json").json["routes"][0]
        return route["fuel_steps"], route["turns"], route["hazards"]

    assert cheapest("mars") == min(map(cheapest, ("arsia", "hellas", "mars-north-pole")))


def test_via_avoid_and_return(cli):
    line = "route leo deimos --thruster 3x1/2 --dry 5 --wet 8 --via sso --avoid geo --return --json"
    for route in cli(line).json["routes"]:
        path = [space for move in route["moves"] for space in move["path"]]
        assert path.index("sso") < path.index("deimos") and "geo" not in path
        assert route["to"] == "leo"


def test_a_flyby_entered_twice_is_named_unless_the_house_forbids_it(cli):
    line = "route leo ceres --thruster 3x1 --thruster 14x8 --dry 4 --tanks 6 --prefer fuel"
    assert "enters Venus flyby again" in cli(line).words
    for route in cli(line, "--house", "flyby-once", "--json").json["routes"]:
        assert not any("again for another bonus" in warning for warning in route["warnings"])


def test_warnings_on_arrival(cli):
    words = cli(f"route leo arsia {SHIP} --year 48 --prefer fuel").words
    assert "could not leave again" in words and "after a 48-year game has ended" in words


def test_best_year_compares_twelve_and_takes_the_earliest_of_the_best(cli):
    answer = cli(f"route leo icarus {SHIP} --best-year --prefer turns --json").json
    turns = {each["year"]: each["best"]["turns"] for each in answer["years"]}
    assert list(turns) == list(range(1, 13))
    assert answer["year"] == min(turns, key=turns.get)
    assert (answer["routes"][0]["moves"][-1]["year"] - 1) % 12 in range(6, 10)  # red


def test_no_stop_inside_an_aerobrake_path_without_a_gain(cli):
    for route in cli(f"route lmo hellas {SHIP} --json").json["routes"]:
        assert len(route["moves"]) == 1


@pytest.mark.parametrize(
    "line",
    [
        "leo ceres --thruster 3x1 --thruster 14x8,afterburn=2 --dry 4 --tanks 6",
        f"leo mars {MARS_SHIP} --card nasa --tanks 5 --powersat --year 7",
        "leo arsia --card 'electric sail' --card nasa --house flyby-once",
        "psyche leo --card 'hall effect' --card 'dusty plasma mhd' --tanks 12 --factory psyche",
        "deimos leo --card hiiper --as freighter",
        "luna-aristarchus-plateau leo --card crossfire --card adductor --tanks 2",
    ],
)
def test_a_saved_plan_passes_check(cli, tmp_path, line):
    plan = tmp_path / "plan.toml"
    assert cli(f"route {line} --save-plan", plan).status == 0
    assert cli("check --json", plan).json["legal"]


def test_fuel_for_two_burns(cli):
    # Dry 5 to wet 6 is three steps, and to 7 is five; two burns at 2 take four.
    answer = cli(f"fuel leo geo {MARS_SHIP} --json").json
    assert (answer["tanks"], answer["wet"]) == (2, "7")
    assert cli(f"fuel leo geo {MARS_SHIP} --reserve 2 --json").json["tanks"] == 3
    assert "Load 2 tanks" in cli(f"fuel leo geo {MARS_SHIP}").out


def test_fuel_lists_quicker_trips_and_the_way_back(cli):
    line = "fuel leo hertha --thruster 4x1 --dry 4 --year 3 --json"
    loads = cli(line).json["loads"]
    assert len(loads) > 1
    assert [load["turns"] for load in loads] == sorted({load["turns"] for load in loads})[::-1]
    back = cli(line, "--return").json
    assert back["tanks"] >= loads[0]["tanks"] and back["route"]["to"] == "leo"


def test_fuel_says_when_no_load_will_do(cli):
    outcome = cli("fuel leo ceres --thruster 3x1 --dry 4 --json")
    assert (outcome.status, outcome.json["tanks"]) == (1, None)
    assert outcome.json["reasons"][0]["rule"] == "H6a"


def run(line, **environment):
    command = [sys.executable, "-m", "hfplan", *line.split()]
    return subprocess.run(command, capture_output=True, env={**os.environ, **environment})


def test_the_reference_search_says_that_it_is_in_use():
    assert b"Python reference" in run("--version", HFPLAN_SEARCH="reference").stdout
    done = run(f"route leo geo {SHIP} --max-turns 1", HFPLAN_SEARCH="reference")
    assert done.returncode == 0 and b"2 steps" in done.stdout and b"reference" in done.stderr


@pytest.mark.parametrize("encoding", ["ascii", "cp437", "cp1252"])
def test_output_in_a_narrow_encoding(encoding, tmp_path):
    board = tmp_path / "tiny.hfmap"
    text = 'a lagrange "Start"\nb site "\u0141\u00f3d\u017a \u2603" 1C water=0\nline a - b\n'
    board.write_text(text, encoding="utf-8")
    done = run(f"route a b {SHIP} --map {board}", PYTHONIOENCODING=encoding, NO_COLOR="1")
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"dz ?" in done.stdout and b"\x1b" not in done.stdout


@pytest.mark.parametrize("flag", ["", "--json"])
def test_a_closed_pipe_ends_quietly(flag):
    read, write = os.pipe()
    os.close(read)
    command = [sys.executable, "-m", "hfplan", *f"route leo geo {SHIP} {flag}".split()]
    done = subprocess.run(command, stdout=write, stderr=subprocess.PIPE)
    os.close(write)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_name_without_its_quotes_gets_a_hint(cli):
    outcome = cli("route leo mars north pole --card nasa --tanks 4")
    assert outcome.status == 2
    assert "in quotes" in outcome.err


def test_best_with_one_place_gets_a_hint(cli):
    outcome = cli("ship --best ceres --card nasa")
    assert outcome.status == 2
    assert "give it both places" in outcome.err


def test_fuel_says_more_tanks_if_some_are_aboard(cli):
    assert "Load 3 tanks:" in cli("fuel leo deimos --card nasa").out
    assert "Load 1 more tank:" in cli("fuel leo deimos --card nasa --tanks 2").out


def test_a_solar_thrusters_best_is_that_of_the_sites_zone(cli):
    solar = cli("route leo ceres --thruster 3x1,solar --dry 5 --tanks 3")
    assert "net thrust 1 at best in its zone" in solar.words


def test_a_limit_on_turns_is_blamed_where_no_load_would_beat_it(cli):
    ship = "route leo encke --thruster 3x1 --dry 4 --tanks 4"
    assert cli(ship, "--max-turns", 2).status == 0
    assert "Allow at least 2 turns" in cli(ship, "--max-turns", 1).words


@pytest.mark.parametrize(
    ("option", "text"),
    [
        ("--ship", 'cards = ["nasa"]\ntanks = 9\n'),
        ("--game", '[rocket]\nat = "leo"\ncards = ["nasa"]\nwet = 10\n'),
    ],
)
def test_a_plan_is_not_saved_over_the_ship_or_the_game(cli, tmp_path, option, text):
    path = tmp_path / "mine.toml"
    path.write_text(text)
    outcome = cli("route leo geo", option, path, "--save-plan", path)
    assert (outcome.status, path.read_text()) == (2, text)
    assert "would overwrite" in outcome.words
