import json

import pytest

from hfplan.board.maps import load_board
from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.trip import Trip
from hfplan.ship.build import build_ship

BARE = "--thruster 3x1 --dry 4 --wet 8"
CREWED = '--card "hall effect" --card "cascade photovoltaic" --card nasa --tanks 6'
BOARD = load_board(None)


def fronts(outcome):
    return {place["id"]: place["front"] for place in outcome.json["places"]}


def test_json_follows_the_contract(cli):
    found = cli(f"reach leo {BARE} --all-spaces --json")
    assert (found.status, found.json["complete"]) == (0, True)
    geo = next(place for place in found.json["places"] if place["id"] == "geo")
    # Two burns and one belt at net thrust 3, in blue.
    cost = {"fuel_steps": 2, "turns": 1, "hazards": 0, "worst_belt": 3}
    assert geo.keys() == {"id", "name", "front"}
    assert (geo["name"], geo["front"][0]) == ("GEO", cost)


def test_each_site_in_reach_has_its_whole_front(cli):
    survey = SearchResult(Trip(BOARD, build_ship(thrusters=["3x1"], dry=4, wet=8), "leo"))
    whole = {site.id: [cost[:4] for cost in survey.front(site.id)] for site in BOARD.sites}
    shown = fronts(cli(f"reach leo {BARE} --prefer fuel --json"))
    assert {site: [tuple(cost.values()) for cost in front] for site, front in shown.items()} == {
        site: front for site, front in whole.items() if front
    }
    assert "ceres" not in shown  # size 6, at net thrust 4 at best


def test_real_cards_add_odds(cli):
    costs = [c for front in fronts(cli(f"reach leo {CREWED} --json")).values() for c in front]
    assert costs
    assert all(0 < cost["odds"] <= (5 / 6) ** cost["hazards"] + 1e-6 for cost in costs)


@pytest.mark.parametrize("ship", [BARE, CREWED, "--net-thrust 6"])
def test_text_fits_80_columns(cli, ship):
    lines = cli(f"reach leo {ship}").out.splitlines()
    assert len(lines) > 50
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize(("prefer", "figure"), [("fuel", "fuel_steps"), ("turns", "turns")])
def test_the_best_come_first(cli, prefer, figure):
    found = fronts(cli(f"reach leo {BARE} --prefer {prefer} --json")).values()
    firsts = [front[0][figure] for front in found]
    assert firsts == sorted(firsts)
    assert firsts == [min(cost[figure] for cost in front) for front in found]


@pytest.mark.parametrize(
    ("options", "test"),
    [
        ("--size 2", lambda site: site.size == 2),
        ("--size 3+", lambda site: site.size >= 3),
        ("--size 1,8-9", lambda site: site.size in (1, 8, 9)),
        ("--spectral m,v --spectral H", lambda site: site.spectral in "MVH"),
        ("--hydration 0", lambda site: site.hydration == 0),
        ("--zone Saturn --hydration 3+", lambda s: s.zone == "saturn" and s.hydration >= 3),
    ],
)
def test_filters_on_what_is_printed(cli, options, test):
    everything = fronts(cli(f"reach leo {BARE} --json"))
    kept = fronts(cli(f"reach leo {BARE} {options} --json"))
    assert kept == {site: front for site, front in everything.items() if test(BOARD[site])}
    assert 0 < len(kept) < len(everything)


def test_a_site_filter_leaves_out_other_spaces(cli):
    found = fronts(cli(f"reach leo {BARE} --all-spaces --hydration 0 --json"))
    assert found and all(BOARD[space].is_site for space in found)


def test_a_limit_on_fuel_trims_each_front(cli):
    everything = fronts(cli(f"reach leo {BARE} --prefer fuel --json"))
    within = {s: [c for c in front if c["fuel_steps"] <= 3] for s, front in everything.items()}
    kept = fronts(cli(f"reach leo {BARE} --max-fuel 3 --prefer fuel --json"))
    assert kept == {site: front for site, front in within.items() if front}


def test_a_crew_prospects_only_at_hydration_four(cli):
    everything = fronts(cli(f"reach leo {CREWED} --json"))
    kept = fronts(cli(f"reach leo {CREWED} --can-prospect --json"))
    assert kept and set(kept) == {site for site in everything if BOARD[site].hydration == 4}


def test_a_raygun_prospects_from_beside_a_site(cli):
    def spaces(crew):
        line = f"reach leo {BARE.replace('--dry 4', '--dry 5')} --card {crew} --max-turns 3"
        found = fronts(cli(f"{line} --all-spaces --can-prospect --json"))
        return [space for space in found if not BOARD[space].is_site]

    assert spaces("roscosmos")
    assert not spaces("nasa")  # a missile must land


def test_can_leave_drops_sites_entered_by_aerobrake(cli):
    everything = fronts(cli(f"reach leo {BARE} --json"))
    kept = fronts(cli(f"reach leo {BARE} --can-leave --json"))
    assert "mars-north-pole" in everything and "deimos" in kept
    assert all(BOARD[site].size < 4 for site in kept)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (f"ceres {BARE}", "lift off from Ceres"),
        ("leo --thruster 3x1 --dry 4", "short"),
        (f"leo {BARE} --max-burns 1", "It takes 2 burns, and the limit is 1"),
        (f"leo {BARE} --size 50", "No other place on the board passes"),
        (f"leo {BARE} --size 6 --zone ceres", "H6a"),
    ],
)
def test_nothing_in_reach_says_why(cli, line, reason):
    said, data = cli(f"reach {line}"), cli(f"reach {line} --json")
    assert said.status == data.status == 1
    assert reason in said.words
    assert data.json["places"] == [] and reason in data.json["reason"]


def test_notes_are_shown(cli):
    assert "--powersat" in cli(f"reach leo {CREWED}").out
    assert "--powersat" in " ".join(cli(f"reach leo {CREWED} --json").json["notes"])
    assert "--powersat" in cli(f"reach leo {CREWED} --format csv").err


def test_a_bounded_search_says_so(cli):
    line = 'reach leo --card "mag sail" --max-turns 6'
    assert cli(f"{line} --json").json["complete"] is False
    assert "better routes may exist" in cli(line).words


def test_a_json_file_is_the_same_answer(cli, tmp_path):
    path = tmp_path / "reach.json"
    assert cli(f"reach leo {BARE} --output", path).out == ""
    assert json.loads(path.read_text()) == cli(f"reach leo {BARE} --json").json


def test_picture(cli, tmp_path, monkeypatch):
    opened, path = [], tmp_path / "reach.svg"
    monkeypatch.setattr("webbrowser.open", lambda address: opened.append(address) or True)
    found = cli(f"reach leo {BARE} --zone mars --open --picture", path)
    assert found.status == 0 and "Deimos" in found.out
    assert "In reach of LEO" in path.read_text()
    assert opened == [path.as_uri()]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("", "--net-thrust N"),
        (f"{BARE} --net-thrust 3", "not both"),
        (f"{BARE} --size big", '--size: "big" is not a number or a range'),
        (f"{BARE} --size 5-2", "out of range"),
        (f"{BARE} --hydration 5", "from 0 to 4"),
        (f"{BARE} --spectral Q", "no spectral type"),
        (f"{BARE} --zone jupitor", "Did you mean jupiter?"),
        (f"{BARE} --can-prospect", "no card aboard has an ISRU rating"),
        (f"{BARE} --columns fuell", "Did you mean fuel?"),
        (f"{BARE} --open", "--picture"),
        (f"{BARE} --picture reach.png", "SVG or HTML"),
        ("--net-thrust 3 --picture reach.svg", "needs a ship"),
        ("--net-thrust 3 --max-fuel 3", "Use --max-burns"),
        ("--net-thrust 3 --reserve 1", "plain burns use no fuel"),
    ],
)
def test_bad_input(cli, options, words):
    found = cli(f"reach leo {options}")
    assert (found.status, found.out) == (2, "")
    assert words in found.words
