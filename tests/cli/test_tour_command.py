"""`hfplan tour`."""

import pytest

MAP = """\
version 1
board "Ring"
zone earth
leo   lagrange T31.9 "LEO"
up    burn     T31.2
hub   lagrange S31.5 "Hub"
risky lagrange S32.5 skull
far   burn     S33.5
slow  burn     S34.5
a     site     R30.5 "Alpha" 1C water=2
b     site     R31.5 "Beta" 1C water=0
c     site     R32.5 "Gamma" 1C water=0
d     site     R34.5 "Delta" 1C water=0
line leo - up - hub - a
line b - hub - c
line hub - risky - d
line hub - far - slow - d
"""


@pytest.fixture
def tour(cli, tmp_path):
    (tmp_path / "ring.hfmap").write_text(MAP)
    return lambda words="", *more: cli(f"tour {words}", "--map", tmp_path / "ring.hfmap", *more)


def test_a_chit_a_turn_and_one_turn_home(tour):
    found = tour("--json").json["tour"]
    assert (found["turns"], found["hazards"], sorted(found["sites"])) == (5, 0, list("abcd"))
    assert [action["action"] for action in found["years"][0]["actions"]] == ["move", "discover"]


def test_a_weak_rocket_trades_hazards_for_turns(tour):
    weak = "--thruster 1x1 --dry 3 --json"
    quick, safe = tour(weak).json["tour"], tour(f"{weak} --max-hazards 0").json["tour"]
    assert (quick["turns"], quick["hazards"]) == (5, 2)
    assert (safe["turns"], safe["hazards"]) == (7, 0)


def test_a_dry_rocket_refuels(tour):
    result = tour("--thruster 3x1 --wet 3 --from alpha --held 4")
    assert "1 turn" in result.words
    assert "Refuel 2 tanks of water by ISRU (iF3). Dry 3, wet 5" in result.words


def test_ice_is_spent_to_save_turns_and_another_chit_takes_its_place(tour, cli, tmp_path):
    # Dry, it crawls a space a turn: to the hub, to the burn and to LEO. Beta has no water.
    start = "--thruster 3x1 --wet 3 --from beta --holding 'ice 2' --holding 'ice 1' --held 4"
    kept = tour(f"{start} --keep-chits --json").json["tour"]
    assert (kept["turns"], kept["chits_spent"], kept["sites"]) == (3, [], [])
    found = tour(f"{start} --json", "--save-plan", tmp_path / "plan.toml").json["tour"]
    assert (found["turns"], found["chits_spent"], found["sites"]) == (1, ["ice 1"], ["b"])
    assert cli("check", tmp_path / "plan.toml").status == 0
    assert "1 tank of water from ice that you discard (iE6f). Dry 3, wet 4" in tour(start).words


def test_each_space_of_a_move_is_told_only_when_asked_for(tour):
    assert "Coast through" not in tour().words
    assert "Coast through" in tour("--verbose").words


def test_a_chit_that_gains_nothing_is_kept(tour):
    assert tour("--holding isofuel --json").json["tour"]["chits_spent"] == []


def test_a_visit_is_among_the_chits(tour):
    assert tour("--from hub --held 3 --visit delta --json").json["tour"]["sites"] == ["d"]


def test_no_tour_gives_its_reason(tour):
    late, short = tour("--max-turns 4 --json"), tour("--taken beta")
    assert (late.status, late.json["tour"], short.status) == (1, None, 1)
    assert "Raise --max-turns" in late.json["reason"]
    assert "left on 3 sites" in short.words


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("3", "fewer than 4 chits"),
        ("9", "limits are 8"),
        ("--thruster 4x2", "dry mass of the 4x2"),
        ("--thruster 3x1/2 --dry 3", "no spacecraft"),
        ("--wet 8", "a sail has no mass"),
        ("--visit hub", "not a site"),
        ("--visit beta --taken beta", "has no chit"),
        ("--rules hf4", "for Space Diamonds"),
        ("--held 4", "needs no chit"),
        ("--held 1 --holding ice --holding ice", "among the 1 held"),
    ],
)
def test_bad_input(tour, words, cause):
    result = tour(words)
    assert (result.status, cause in result.words) == (2, True)


def test_on_the_real_board_its_plan_is_legal_and_its_picture_is_drawn(cli, tmp_path):
    plan, picture = tmp_path / "tour.toml", tmp_path / "tour.svg"
    result = cli("tour --save-plan", plan, "--picture", picture)
    # One operation a turn makes four turns, and the last site is left in the fifth at best.
    assert "4 chits and back to LEO: 5 turns" in result.out
    score = cli("score --json", plan).json
    assert (score["legal"], score["game_over"], score["players"][0]["total"]) == (True, True, 4)
    assert "Discover" in picture.read_text(encoding="utf-8")


def test_a_saved_game_gives_the_position_and_the_turn_so_far(cli, tmp_path):
    (tmp_path / "ring.hfmap").write_text(MAP)
    (tmp_path / "game.toml").write_text(
        'rules = "diamonds"\nmap = "ring.hfmap"\nyear = 3\nchits = ["?", "?"]\n'
        '[rocket]\nat = "hub"\n[[turn]]\ndo = ["move to beta", "discover gem 1"]\n'
    )
    plan = tmp_path / "plan.toml"
    found = cli("tour --json --game", tmp_path / "game.toml", "--save-plan", plan).json["tour"]
    assert [(year["year"], len(year["actions"])) for year in found["years"]] == [
        (3, 0),
        (4, 2),
        (5, 1),
    ]
    assert cli("check", plan).status == 0


def test_a_search_past_its_limit_is_refused_and_not_cut_short(tour, monkeypatch):
    monkeypatch.setattr("hfplan.planning.tour.search.MAX_POSITIONS", 3)
    result = tour()
    assert (result.status, "Ask for fewer chits" in result.words) == (2, True)
