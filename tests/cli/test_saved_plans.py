"""In every edition, a searched route saved as a plan is legal, and ends as the route does."""

from fractions import Fraction
from random import Random

import pytest

from hfplan.engine.plan.check import check_plan
from hfplan.engine.plan.read import read_plan
from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.trip import Trip, Visit
from hfplan.report.plan_files import save_plan
from hfplan.ship.loading import ShipSpec, load_ship

FACTORIES = ("deimos", "ceres,colony", "mars north pole", "hygiea,borrowed")
BOX = "[strip]\nsteps = [7, 5, 5, 4, 3, 3, 2]\n[crew.un]\nmass = 2\nisru = 3\ntriangle = '9x4'\n"
_SHARED = [
    {"thrusters": ["4x1,afterburn=1"], "dry": 1, "tanks": 5, "powersat": True},
    {"cards": ["photon heliogyro", "esa"]},
]
_OLDER = [
    *_SHARED,
    {"craft": "freighter"},
    {"craft": "freighter", "cards": ["nanobot"], "cargo": 1},
    {"cards": ["un"], "thrusters": ["3x1"], "dry": 2, "wet": "4 1/4", "box": BOX},
]
SHIPS = {
    "hf4": [
        *_SHARED,
        {"thrusters": ["3x2"], "dry": 4, "tanks": 3, "isofuel": 3},
        {"cards": ["fission gcr"], "isofuel": 1},
    ],
    "diamonds": [
        {"cards": ["sail"], "isofuel": 2},
        {"cards": ["3x1"], "wet": "5"},
        {"cards": ["5x3"], "dry": 4, "isofuel": 5},
    ],
    "hf1": [*_OLDER, {"cards": ["vasimr", "taikonauts"], "tanks": 6}],
    "colonization": [
        *_OLDER,
        {"cards": ["fission gcr", "hall effect"], "craft": "freighter"},
        {"cards": ["fission gcr"], "craft": "mobile-factory", "claims": ["phobos"]},
        {"cards": ["hall effect", "cascade photovoltaic", "nasa"], "tanks": 6},
        {"cards": ["smart pets", "photon heliogyro", "geo elevator bernal"], "tanks": 1},
    ],
}
CASES = [(rules, ship) for rules, ships in SHIPS.items() for ship in ships]


@pytest.mark.parametrize("case", range(len(CASES)))
def test_a_saved_route_is_accepted(tmp_path, case):
    (rules, ship), rng, path = CASES[case], Random(case), tmp_path / "plan.toml"
    if "box" in ship:
        (tmp_path / "box.toml").write_text(ship["box"])
        ship = ship | {"box": str(tmp_path / "box.toml")}
    loaded = load_ship(ShipSpec(rules=rules, factories=FACTORIES * (rules != "diamonds"), **ship))
    saved = 0
    for origin in ("leo", "deimos"):
        trip = Trip(loaded.board, loaded.ship, origin, loaded.situation, rng.randint(1, 12), 6)
        survey = SearchResult(trip)
        in_reach = [space.id for space in loaded.board if survey.front(space.id)]
        sites = [space for space in in_reach if loaded.board[space].is_site]
        ends = [
            *rng.sample(in_reach, min(2, len(in_reach))),
            *rng.sample(sites, min(2, len(sites))),
        ]
        for end in (end for end in [*ends, "leo"] if survey.front(end)):
            route = survey.route(rng.choice(survey.front(end)))
            save_plan(str(path), route, "", force=True)
            verdict = check_plan(read_plan(path))
            assert not verdict.violations, path.read_text()
            if route.ship.craft == "rocket" and route.ship.fuel_steps:
                rocket = verdict.open_state.stacks["you", "rocket"]
                assert (rocket.at, rocket.wet) == (end, route.ship.wet)
            saved += 1
    assert saved >= 6


DUMBO = ["dumbo", "pebble bed", "bubble membrane"]  # rad-hardness 5, 4 and 1
GLITCH_PRONE = [
    {"cards": DUMBO, "tanks": 8, "glitched": True},
    {"cards": [*DUMBO, "nasa"], "tanks": 8, "glitched": True},
    {"cards": ["hall effect", "cascade photovoltaic"], "tanks": 5, "glitched": True},
    {"cards": ["fission gcr", "cascade photovoltaic"], "craft": "freighter"},
    {"cards": ["poodle steam", "bubble membrane"], "craft": "freighter"},
    {"cards": ["hall effect", "cascade photovoltaic", "nasa"], "tanks": 5},
]


def checked_odds(route, path):
    path.unlink(missing_ok=True)
    save_plan(str(path), route, "", force=True)
    verdict = check_plan(read_plan(path))
    assert verdict.legal, path.read_text()
    return verdict.odds


@pytest.mark.parametrize("case", range(len(GLITCH_PRONE)))
def test_a_route_has_the_odds_of_its_checked_plan(tmp_path, case):
    rng = Random(case)
    loaded = load_ship(ShipSpec(colonies=["deimos"], **GLITCH_PRONE[case]))
    via = {"leo": (), "geo": (), "deimos": (), "cycler": (Visit(("leo",), stop=True),)}
    flybys = 0
    for origin, visits in via.items():
        limits = {"year": rng.randint(1, 12), "max_turns": 7, "via": visits}
        found = SearchResult(Trip(loaded.board, loaded.ship, origin, loaded.situation, **limits))
        costs = [cost for space in loaded.board for cost in found.front(space.id)]
        for cost in rng.sample(costs, min(5, len(costs))):
            route = found.route(cost)
            assert route.odds == checked_odds(route, tmp_path / "plan.toml")
            assert found.odds(cost) == pytest.approx(route.odds, abs=1e-5)
            flybys += any(step.gained for move in route.moves for step in move.flight.steps)
    assert flybys >= 3


def test_a_glitch_is_repaired_in_leo_before_the_first_move(cli):
    cards = " ".join(f"--card '{card}'" for card in DUMBO)
    route = cli(f"route leo vesta {cards} --glitched --tanks 6 --prefer fuel --json").json[
        "routes"
    ][0]
    assert (route["risk"]["glitches"], route["hazards"]) == ([], 1)
    assert Fraction(route["risk"]["hazard_odds"]) == Fraction(5, 6)


@pytest.mark.parametrize("factory", ["deimos,colony", "deimos,borrowed,powersat"])
def test_a_route_that_leans_on_a_factory_is_saved_with_it(cli, tmp_path, factory):
    plan = tmp_path / "plan.toml"
    ship = f"--thruster 1x1 --dry 6 --tanks 2 --factory {factory} --max-hazards 0"
    (move, *_) = cli(f"route deimos lmo {ship} --json --save-plan", plan).json["routes"][0]["moves"]
    assert move["liftoff"] == "factory-assist"
    verdict = check_plan(read_plan(plan))
    assert (verdict.legal, verdict.odds) == (True, 1)
    assert verdict.state.stacks["you", "rocket"].at == "lmo"
