"""A route's odds count flares, so it waits in shelter where it can (K2d)."""

from fractions import Fraction

import pytest
from support.exhaustive import exhaustive_fronts, replayed_fronts
from support.flying import row, ship

from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.trip import Trip
from hfplan.rulebook.editions import EVEN_EVENTS, HF4, LIVING
from hfplan.search import backend, reference
from hfplan.ship.situation import Factory, Situation

# The generator's rad-hardness is 1, so in the Earth zone a flare (1/3) harms it on 2 to 6.
FRAGILE = ("hall effect", "cascade photovoltaic")
ONE_FLARE = 1 - Fraction(1, 3) * Fraction(5, 6)


@pytest.fixture(autouse=True, params=["kernel", "reference"])
def any_search(request, monkeypatch):
    module = reference if request.param == "reference" else request.getfixturevalue("kernel")
    monkeypatch.setattr(backend, "solve", module.solve)


def routes(board, craft, end, *situation, **limits):
    """The years of the moves, and the odds, of each route on the front."""
    trip = Trip(board, craft, "a", *situation, **{"max_turns": 14, **limits})
    assert replayed_fronts(trip) == exhaustive_fronts(trip)
    result = SearchResult(trip, [end])
    plans = map(result.route, result.front(end))
    return [([move.year for move in plan.moves], plan.odds) for plan in plans]


def test_a_ship_waits_on_its_site_and_not_at_the_pivot():
    # It must stop at the corner, and c opens in year 11. Year 10 ends with no flare.
    board = row("site 1C - corner - site 1C season=blue")
    assert routes(board, ship(*FRAGILE), "c", year=5) == [([10, 11], 1)]


def test_waiting_in_the_open_is_charged_for_each_flare():
    board = row("lagrange - site 1C season=blue")
    assert routes(board, ship(*FRAGILE), "b", year=5) == [([11], ONE_FLARE**2)]


@pytest.mark.parametrize(("house", "flare_year"), [((), 7), ((EVEN_EVENTS,), 6)])
def test_arriving_a_year_later_is_worth_having_if_it_misses_a_flare(house, flare_year):
    board, situation = row("site 1C - lagrange"), Situation(house=frozenset(house))
    found = routes(board, ship(*FRAGILE), "b", situation, year=flare_year)
    assert found == [([flare_year], ONE_FLARE), ([flare_year + 1], 1)]


@pytest.mark.parametrize("edition", [HF4, LIVING], ids=["hf4", "living"])
def test_a_radiator_that_is_lost_or_only_turned_light_does_not_arrive_intact(edition):
    # Heavy, its rad-hardness is 2.
    craft, board = ship("nasa", "tin droplet"), row("site 1C - lagrange")
    found = routes(board, craft, "b", Situation(edition=edition), year=7)
    assert found == [([7], 1 - Fraction(1, 3) * Fraction(4, 6)), ([8], 1)]


def test_a_bare_thruster_has_no_flares_in_its_front():
    assert routes(row("site 1C - lagrange"), ship("3x1", dry=5), "b", year=7) == [([7], None)]


def test_a_stop_at_a_colony_to_repair_a_glitch_is_on_the_front():
    board = row("lagrange - lagrange flyby=1 - lagrange")
    craft = ship(*FRAGILE, glitched=True)
    assert routes(board, craft, "c") == [([1], Fraction(4, 6))]  # a 1 or a 5 takes a card (K2b)
    board = row("lagrange - site 1C - lagrange flyby=1 - lagrange")
    colony = Situation(factories={"b": Factory(colony=True)})
    assert routes(board, craft, "d", colony) == [([1, 2], 1)]
