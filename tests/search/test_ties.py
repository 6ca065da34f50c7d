"""Among routes of one cost: no repeated flyby, then fewer rolls, then fewer spaces."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from support.flying import ship, small_board
from support.random_trips import bare_ship, failing_ship, random_trip, randoms, real_ship

from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.trip import CompiledTrip, Trip
from hfplan.search import problem as numbers
from hfplan.search import reference
from hfplan.search.problem import Bound


def path(board, craft, end, *, aimed=True):
    """The spaces of the cheapest route from a."""
    result = SearchResult(Trip(small_board(board), craft, "a"), [end] if aimed else [])
    route = result.route(result.front(end)[0])
    return "".join(space for move in route.moves for space in move.path[1:])


@pytest.mark.parametrize("aimed", [True, False], ids=["route", "table"])
def test_a_loop_that_gathers_bonus_burns_for_nothing_is_not_flown(aimed):
    # Each lap gains a burn, but the first bonus is enough for z.
    board = (
        "a lagrange; f lagrange flyby=2; p burn; o lagrange flyby=1; q burn; x lagrange;"
        "y lagrange; z burn; line a - f - p - o - q - f - x - z; line y - x"
    )
    assert path(board, ship("0x1", dry=5), "z", aimed=aimed) == "fxz"


def test_fewer_belts_come_before_fewer_spaces():
    # The worst belt is the same both ways.
    board = (
        "a lagrange; b belt; c belt; d belt; e lagrange; f lagrange; g lagrange; z lagrange;"
        "line a - b - c - z - g - f - e - d - a"
    )
    assert path(board, ship("3x1", dry=5), "z") == "defgz"


def test_a_detour_by_a_flyby_is_left_out_unless_it_is_needed():
    board = (
        "a lagrange; e lagrange; f lagrange flyby=2; x lagrange; y lagrange; z burn;"
        "line a - x - y - z; line a - e - f - x"
    )
    assert path(board, ship("3x0", dry=5), "z") == "xyz"
    assert path(board, ship("3x1", dry=5), "z") == "efxyz"


def test_a_sail_takes_the_direct_hop_to_deimos(cli):
    route = cli("route geo deimos --rules diamonds --card sail --json").json["routes"][0]
    spaces = [space for move in route["moves"] for space in move["path"]]
    assert not any("venus" in space or "mercury" in space for space in spaces)


def tie_break_cost(route):
    """From the checker's account of the route."""
    flights, board = [move.flight for move in route.moves], route.trip.played
    paying = (Counter(step.space for step in flight.steps if step.gained) for flight in flights)
    rolls = (roll for flight in flights for roll in flight.rolls)
    return (
        numbers.PER_REPEATED_FLYBY * sum(each.total() - len(each) for each in paying)
        + numbers.PER_AEROBRAKE_STOP * sum(board.in_aerobrake_path(f.end) for f in flights)
        + numbers.PER_ROLL
        * sum(r.kind == "belt" or (r.kind == "glitch" and r.safe < 1) for r in rolls)
        + numbers.PER_SPACE * sum(len(flight.steps) for flight in flights)
    )


@pytest.mark.parametrize("make_ship", [bare_ship, real_ship, failing_ship])
@settings(max_examples=settings().max_examples // 2)
@given(rng=randoms)
def test_no_route_of_the_same_cost_is_plainer(make_ship, rng):
    trip = random_trip(rng, make_ship, size=14, most_steps=12, most_turns=8)
    compiled = CompiledTrip(trip)
    anything = Bound(trip.max_turns, numbers.MAX_HAZARDS, numbers.MAX_RISK, numbers.TOP_INDEX)
    every = reference.solve(replace(compiled.problem, ties_with=[anything]))
    for space in rng.sample(list(trip.board.spaces), 4):
        result = SearchResult(trip, [space])
        for cost in result.front(space):
            arrivals = every.arrivals(compiled.goal(space))
            equal = [a for a in arrivals if (a.fuel_steps, a.turn, a.hazards, a.risk) == cost[:4]]
            _, least = min((a.variant, a.tie_break_cost) for a in equal)  # fewest cards lost first
            assert tie_break_cost(result.route(cost)) == least
