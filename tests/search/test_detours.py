"""A search without detours finds the same cheapest and fastest routes as the whole one."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, reject, settings
from support.exhaustive import TooManyMoves, exhaustive_fronts, pareto, replayed_fronts
from support.flying import ship, small_board
from support.random_trips import (
    bare_ship,
    crowded_ship,
    edition_trip,
    failing_ship,
    random_trip,
    randoms,
    real_ship,
)

from hfplan.planning.survey import Survey
from hfplan.planning.trip import Trip
from hfplan.rulebook.editions import EDITIONS


def direct(crowd):
    class Direct(Survey):
        def __init__(self, trip, *destinations, **options):
            super().__init__(trip, *destinations, **{**options, "detours": False})

        def _adapted(self, problem):
            return replace(problem, large=crowd, crowd=crowd)

    return Direct


searches = pytest.mark.parametrize("search", [direct(0), direct(8)], ids=["pooled", "plain"])


def without_detours(fronts):
    return {
        space: [min(c for c in front if c[:2] == point) for point in pareto(c[:2] for c in front)]
        for space, front in fronts.items()
    }


@searches
@pytest.mark.parametrize("make_ship", [bare_ship, real_ship])
@settings(max_examples=settings().max_examples // 8)
@given(rng=randoms)
def test_it_equals_every_move_that_the_checker_accepts(search, make_ship, rng):
    trip = random_trip(rng, make_ship)
    try:
        expected = exhaustive_fronts(trip, most_moves=30 * settings().max_examples)
    except TooManyMoves:
        reject()
    assert replayed_fronts(trip, search) == without_detours(expected)


@searches
@pytest.mark.parametrize("make_ship", [bare_ship, failing_ship, crowded_ship])
@settings(max_examples=settings().max_examples // 4)
@given(rng=randoms)
def test_it_equals_the_whole_search(search, make_ship, rng):
    trip = random_trip(rng, make_ship, size=22, most_steps=25, most_turns=12)
    assert replayed_fronts(trip, search) == without_detours(replayed_fronts(trip))


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=list(EDITIONS))
@settings(max_examples=settings().max_examples // 4)
@given(rng=randoms)
def test_so_it_does_in_each_edition(edition, rng):
    trip = edition_trip(rng, edition, size=18, most_steps=20, most_turns=12)
    assert replayed_fronts(trip, direct(0)) == without_detours(replayed_fronts(trip))


@pytest.mark.parametrize(("min_odds", "cost"), [(0, (0, 1, 1)), (Fraction(9, 10), (1, 1, 0))])
def test_a_detour_is_kept_where_the_odds_forbid_the_direct_way(min_odds, cost):
    board = small_board(
        "a lagrange; b lagrange skull; c burn; d lagrange; line a - b - d; line a - c - d"
    )
    trip = Trip(board, ship("3x1", dry=4, wet=5), "a", min_odds=min_odds)
    assert [each[:3] for each in Survey(trip, detours=False).front("d")] == [cost]
