"""One small board for each case that random boards seldom meet. Each is also tried exhaustively."""

from dataclasses import replace
from fractions import Fraction

import pytest
from support.exhaustive import exhaustive_fronts, replayed_fronts
from support.flying import POWERSAT, freighter, row, ship, small_board

from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.trip import Trip, Visit
from hfplan.rulebook.editions import DIAMONDS, FLYBY_ONCE, HF1, LIVING
from hfplan.search import backend, reference
from hfplan.ship.situation import Factory, Situation


@pytest.fixture(autouse=True, params=["kernel", "reference"])
def any_search(request, monkeypatch):
    module = reference if request.param == "reference" else request.getfixturevalue("kernel")
    monkeypatch.setattr(backend, "solve", module.solve)


def front(board, craft, end, *situation, start="a", **limits):
    """(fuel steps, turns, hazards) of each route, once the whole answer has been cross-checked."""
    trip = Trip(board, craft, start, *situation, **{"max_turns": 6, "exact": True, **limits})
    fronts = replayed_fronts(trip)
    assert fronts == exhaustive_fronts(trip)
    aimed = SearchResult(trip, [end]).front(end)  # which prunes by lower bounds
    assert [cost[:3] for cost in aimed] == [point[:3] for point in fronts[end]]
    return [point[:3] for point in fronts[end]]


def test_fuel_rounds_up_once_a_move():
    assert front(row("lagrange - burn - burn - burn"), ship("3x1/3", dry=7, wet=8), "d") == [
        (1, 1, 0)
    ]


def test_a_half_lander_burn_is_a_whole_burn_against_the_limit():
    board = row("lagrange - burn - burn - half-lander - site 1C")
    # Net thrust 2 cannot pay three burns, and a jettison cannot reach a lighter class from dry 5.
    assert front(board, ship("2x2", dry=5, wet=8), "e") == [(5, 2, 0)]


def test_the_class_is_read_after_the_afterburn():
    # Wet 8 1/2 less the afterburn's step is scout: 2 + 1 + 0 exceeds size 2.
    craft = ship("2x1,afterburn=1", dry=7, wet="8 1/2")
    assert front(row("lagrange - site 2C"), craft, "b") == [(1, 1, 0)]


def test_the_least_jettison_that_lands():
    assert front(row("lagrange - site 2C"), ship("3x1", dry=7, wet=10), "b") == [(4, 1, 0)]


def test_fuel_is_jettisoned_to_afford_a_rocketplane():
    board = row("site 10C atmospheric - lander - lagrange")
    works = Situation(factories={"a": Factory(colony=True, water=14)})
    # 14 tanks lift wet mass 7, which is two steps below 8; then the lander burn takes one.
    assert front(board, ship("3x1", dry=6, wet=8), "c", works) == [(3, 1, 0)]


def test_an_assisted_liftoff_skips_the_first_hazard():
    board, works = row("site 1C - lagrange skull"), Situation(factories={"a": Factory(colony=True)})
    assert front(board, ship("5x1", dry=5), "b", works) == [(0, 1, 0)]


def test_a_sail_burns_and_the_rest_coasts_on():
    board = row("lagrange > lagrange parachute > lagrange - burn")
    craft = ship("electric sail", "shimizu")
    assert front(board, craft, "c") == [(0, 1, 1)]
    assert front(board, craft, "d") == []
    assert front(board, ship("electric sail"), "c") == []  # nothing would arrive


def test_solar_power_fails_on_entering_the_neptune_zone():
    board = row("uranus:lagrange - neptune:lagrange - uranus:burn")
    assert front(board, ship("8x1,solar,push", dry=7, wet=8), "c") == []
    assert front(board, ship("8x1,solar,push", dry=7, wet=8), "c", POWERSAT) == [(1, 1, 0)]


def test_a_heatsink_serves_once_and_leaves_the_ship_lighter():
    # The Pulsed NTR needs 5 therms, which only the fountain's heavy side gives.
    craft = ship("de laval", "pulsed ntr", "li heatsink", wet=4)
    board = row("lagrange - crossing - burn - burn - burn - burn")
    assert front(board, craft, "f") == [(4, 1, 0)]
    trip = Trip(board, craft, "a")
    survey = SearchResult(trip)
    assert survey.route(survey.front("f")[0]).ship.dry == 2


def test_a_mag_sail_gains_once_from_each_belt():
    board = small_board(
        "zone ceres; a lagrange; b belt; c belt; d lagrange; e burn; f burn; g burn;"
        "line a - b - c - d - b; line d - e - f - g"
    )
    craft = ship("mag sail", dry=5)  # net thrust below 1, so bonus burns alone move it
    assert front(board, craft, "f", max_turns=1) == [(0, 1, 0)]
    assert front(board, craft, "g", max_turns=1) == []


def test_a_flyby_pays_on_each_entry_unless_the_house_says_once():
    board = small_board(
        "a lagrange; f lagrange flyby=2; p burn; q burn; x burn; y burn;"
        "line a - f - p - q - f - x - y"
    )
    craft, back = ship("0x1", dry=5), {"via": (Visit(("q",)),), "max_turns": 1}
    assert front(board, craft, "y", **back) == [(0, 1, 0)]
    assert front(board, craft, "y", Situation(house=frozenset([FLYBY_ONCE])), **back) == []


def test_nothing_outlasts_yellow_on_the_sungrazer():
    board = row("lagrange - site 1C season=yellow sungrazer")
    craft, visit = ship("3x1", dry=5), {"via": (Visit(("b",), stop=True),), "max_turns": 12}
    assert front(board, craft, "a", year=5, **visit) == [(0, 2, 0)]
    # Landing in year 6 is the end of the ship, so it waits for years 15 and 16.
    assert front(board, craft, "a", year=6, **visit) == [(0, 11, 0)]
    assert front(board, craft, "b", year=6) == [(0, 1, 0)]


def test_a_way_through_the_sungrazer_waits_for_a_yellow_that_is_not_ending():
    board = row("lagrange - site 1C season=yellow sungrazer - lagrange")
    assert front(board, ship("3x1", dry=5), "c", year=6, max_turns=12) == [(0, 11, 0)]


def test_a_sungrazer_of_another_season_is_reached_again_in_time_to_leave_it():
    """Landing in year 2, the last of blue, strands the ship. Years 11 and 12 are both blue."""
    board = row("lagrange - site 1C season=blue sungrazer - lagrange")
    assert front(board, ship("3x1", dry=5), "c", year=2, max_turns=12) == [(0, 11, 0)]


def test_a_seed_sail_that_is_only_cargo_is_switched_off_for_an_aerobrake():
    board = row("lagrange > lagrange parachute > site 20C")
    assert front(board, ship("nasa", "calypso"), "c") == [(0, 1, 1)]
    assert front(board, ship("nasa", "calypso"), "c", Situation(edition=LIVING)) == []


def test_a_terawatt_thruster_ignores_the_season():
    board = row("lagrange - site 1C season=red")
    terawatt = ship("crossfire", "superconducting adductor", grade="isotope")
    assert front(board, terawatt, "b") == [(0, 1, 0)]
    assert front(board, ship("3x1", dry=5), "b", max_turns=8) == [(0, 7, 0)]


def test_a_solar_heated_freighter_stays_within_its_zone():
    board, craft = row("ceres:lagrange - jupiter:lagrange"), freighter("inflatable")
    assert front(board, craft, "b") == []
    assert front(board, craft, "b", POWERSAT) == [(0, 1, 0)]


def test_eight_belts_count_for_more_than_one():
    board = small_board(
        "a lagrange; b belt; c belt; d belt; e burn; z lagrange; line a - b - c - z - e - d - a"
    )
    # Net thrust 3 and rad-hardness 1: a belt is safe on 1 to 4.
    trip = Trip(board, ship("hall effect", "cascade photovoltaic", wet=6), "a", max_turns=1)
    assert replayed_fronts(trip)["z"] == [(0, 1, 0, Fraction(5, 9)), (2, 1, 0, Fraction(1, 3))]


def test_a_bonus_is_kept_for_coasting_once_the_thruster_has_failed():
    # H8b lets the player pay for c, and so have the flyby's bonus for e (H2b).
    board = row("uranus:lagrange - lagrange flyby=1 - burn - neptune:lagrange - burn")
    assert front(board, ship("8x1,solar", dry=7, wet=8), "e") == [(1, 1, 0)]


def test_a_bonus_pivot_is_kept_likewise():
    board = row("lagrange - corner - lagrange parachute - corner - lagrange")
    assert front(board, ship("2x0,pivots=1,sail", dry=7), "e", max_turns=1) == [(0, 1, 1)]


def test_a_sail_cannot_pay_for_a_2010_landing_in_dirt():
    board, rules = row("lagrange - site 3C"), Situation(edition=HF1)
    assert front(board, ship("2x0", dry=5, wet=8), "b", rules) == [(3, 1, 0)]
    assert front(board, ship("2x0", dry=5, wet=8, grade="dirt"), "b", rules) == []


def test_the_poodles_thrust_from_a_factory_is_not_had_elsewhere_in_its_zone():
    board = row("site 1C - lagrange - burn - burn")
    craft, works = freighter("poodle"), Situation(factories={"a": Factory(colony=True)})
    assert front(board, craft, "d", works) == [(0, 1, 0)]
    assert front(board, craft, "d", works, start="b") == [(0, 2, 0)]


@pytest.mark.parametrize(("zone", "hazards"), [("earth", [0]), ("neptune", [0, 1])])
def test_burning_a_sail_pays_only_where_it_is_the_card_that_a_belt_would_destroy(zone, hazards):
    """In the dark it is not operational, so its immunity lapses (J2, J3a)."""
    board = row(f"lagrange parachute - lagrange{' - burn' * 6} - {zone}:belt")
    craft = ship("photon kite", "ablative nozzle", "positronium", dry=5, wet=12)
    routes = front(board, craft, "i", start="b", max_turns=5)
    assert sorted({rolls for _, _, rolls in routes}) == hazards


def test_two_half_lander_burns_and_a_whole_one_round_up_together():
    board = row("lagrange - half-lander - burn - half-lander - site 1C")
    assert front(board, ship("5x1/2", dry=7, wet=8), "e", max_turns=1) == [(1, 1, 0)]


def test_an_overloaded_freighter_has_no_move():
    craft = freighter("poodle", "cascade photovoltaic")
    assert front(row("lagrange - lagrange"), craft, "b") == []


LIVING_RULES = Situation(edition=LIVING)


def test_a_stack_with_no_thruster_parachutes_to_a_site_under_both_texts():
    board, craft = row("lagrange > lagrange parachute > site 10C"), ship("cascade photovoltaic")
    assert front(board, craft, "c") == front(board, craft, "c", LIVING_RULES) == [(0, 1, 1)]


def test_it_parachutes_to_an_orbit_only_under_the_living_rules_and_stops_there():
    board = row("lagrange > lagrange parachute > lagrange - lagrange")
    craft = ship("cascade photovoltaic")
    assert front(board, craft, "c") == []
    assert front(board, craft, "c", LIVING_RULES) == [(0, 1, 1)]
    assert front(board, craft, "d", LIVING_RULES) == []


def test_acetylene_pays_for_the_first_lander_burn_only_under_the_living_rules():
    board = row("site 10C atmospheric - lander - lander - lagrange")
    craft, works = ship("3x2", dry=4, wet=6), {"a": Factory(colony=True, water=12)}
    assert front(board, craft, "d", Situation(factories=works)) == [(4, 1, 0)]
    assert front(board, craft, "d", replace(LIVING_RULES, factories=works)) == [(2, 1, 0)]


def test_under_the_living_rules_a_thruster_that_burns_nothing_needs_a_step_aboard():
    board, empty = row("lagrange - lagrange - burn"), ship("3x0", dry=5)
    assert front(board, empty, "c") == [(0, 1, 0)]
    assert front(board, empty, "b", LIVING_RULES) == [(0, 1, 0)]
    assert front(board, empty, "c", LIVING_RULES) == []
    assert front(board, ship("3x0", dry=5, wet=6), "c", LIVING_RULES) == [(0, 1, 0)]


def test_so_it_cannot_jettison_its_last_step_to_get_lighter():
    # Wet mass 8 is a scout and 8 1/2 a transport. Only the scout has the thrust for size 2.
    board, craft = row("lagrange - burn - site 2C"), ship("3x0", dry=8, wet="8 1/2")
    assert front(board, craft, "c") == [(1, 1, 0)]
    assert front(board, craft, "c", LIVING_RULES) == [(1, 2, 0)]


def test_a_mobile_factory_lands_on_a_large_site_only_if_it_is_claimed():
    board, craft = row("lagrange - site 2C"), ship("kests hoop", craft="mobile-factory")
    assert front(board, craft, "b") == []
    assert front(board, craft, "b", Situation(claims=frozenset("b"))) == [(0, 1, 1)]


def test_an_empty_rocket_drifts_through_burns_on_its_emergency_sail():
    board = row("lagrange - burn - burn - lagrange")
    assert front(board, ship("3x1", dry=4), "d", Situation(edition=DIAMONDS)) == [(0, 3, 0)]


def test_an_empty_rocket_lifts_off_by_acetylene_and_flies_on_by_a_flyby():
    board = row("site 10C atmospheric - lander - lagrange flyby=1 - burn")
    works = replace(LIVING_RULES, factories={"a": Factory(colony=True, water=12)})
    assert front(board, ship("3x2", dry=6), "d", works) == [(0, 1, 0)]


def test_a_ship_that_could_lift_off_unaided_takes_acetylene_only_where_it_saves_fuel():
    board = row("site 6C atmospheric - lander - lagrange")
    works = replace(LIVING_RULES, factories={"a": Factory(colony=True, water=12)})
    for thruster, method in (("14x2", "acetylene"), ("14x0", "powered")):
        craft = ship(thruster, dry=5, wet=6)
        assert front(board, craft, "c", works) == [(0, 1, 0)]
        result = SearchResult(Trip(board, craft, "a", works), ["c"])
        assert result.route(result.front("c")[0]).moves[0].flight.move.liftoff == method
