"""The quicker survey of a table finds the same cheapest and fastest routes as the whole one."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import assume, given, reject, settings
from support.exhaustive import TooManyMoves, exhaustive_fronts, replayed_fronts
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

from hfplan.board.maps import load_board
from hfplan.planning.routes.best_routes import BestRoutes
from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.trip import Trip
from hfplan.planning.tables.entries import Departure, Target
from hfplan.planning.tables.routes import RouteTable
from hfplan.rulebook.editions import EDITIONS
from hfplan.search import backend

ORDERS = {"fuel": lambda cost: cost[:4], "turns": lambda cost: (cost[1], *cost[:4])}


class Outlined(BestRoutes):
    _LARGE = 0


class Pooled(Outlined):
    def _adapted(self, problem):
        return replace(problem, large=0, crowd=0)


searches = pytest.mark.parametrize("search", [BestRoutes, Outlined, Pooled])


def check(search, trip, rng, fronts):
    """Against whole fronts, for some of the spaces."""
    wanted = rng.sample(sorted(fronts), rng.choice((1, 3, len(fronts))))
    prefer = rng.choice(list(ORDERS))
    survey = search(trip, wanted, prefer)
    found = replayed_fronts(trip, lambda _: survey)
    for space in wanted:
        best = [min(each[space], key=ORDERS[prefer], default=None) for each in (found, fronts)]
        assert best[0] == best[1]
        if fronts[space]:
            assert survey.fastest(space) == min(map(ORDERS["turns"], fronts[space]))[:2]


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
    check(search, trip, rng, expected)


@searches
@pytest.mark.parametrize("make_ship", [bare_ship, failing_ship, crowded_ship])
@settings(max_examples=settings().max_examples // 4)
@given(rng=randoms)
def test_it_equals_the_whole_search(search, make_ship, rng):
    trip = random_trip(rng, make_ship, size=22, most_steps=25, most_turns=12)
    trip = replace(trip, reserve=rng.choice((0, 0, 2)))
    check(search, trip, rng, replayed_fronts(trip))


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=list(EDITIONS))
@settings(max_examples=settings().max_examples // 4)
@given(rng=randoms)
def test_so_it_does_in_each_edition(edition, rng):
    trip = edition_trip(rng, edition, size=18, most_steps=20, most_turns=12)
    check(Pooled, trip, rng, replayed_fronts(trip))


@pytest.mark.parametrize("search", [Outlined, Pooled])
@settings(max_examples=settings().max_examples // 40)
@given(rng=randoms)
def test_so_it_does_on_the_real_board(kernel, search, rng):
    board = load_board("hf4")
    trip = random_trip(rng, crowded_ship, most_steps=12, most_turns=8, board=board)
    trip = replace(trip, via=(), max_hazards=None)
    assume("mag-sail" not in {card.id for card in trip.ship.cards})  # exact, it can take minutes
    sites = [site.id for site in board.sites]
    whole, quick = SearchResult(trip), search(trip, sites, "fuel")
    for site in sites:
        assert [c[:4] for c in quick.front(site)[:1]] == [c[:4] for c in whole.front(site)[:1]]


@pytest.fixture
def fork():
    """A free way with a hazard roll, and a safe one with a burn."""
    board = small_board(
        "a lagrange; b lagrange skull; c burn; d lagrange; line a - b - d; line a - c - d"
    )
    return Trip(board, ship("nasa", wet=8), "a")


@pytest.mark.parametrize(
    ("prefer", "min_odds", "hazards"), [("fuel", 0, 1), ("safety", 0, 0), ("fuel", "9/10", 0)]
)
def test_a_table_that_goes_by_the_odds_makes_the_detour(fork, prefer, min_odds, hazards):
    departure = Departure(replace(fork, min_odds=Fraction(min_odds)))
    table = RouteTable([departure], [Target(("d",))], prefer=prefer)
    assert [entry.cost.hazards for entry in table.entries(table.search(departure))] == [hazards]


def test_a_place_that_the_limits_would_lose_is_searched_for_without_them(kernel, fork, monkeypatch):
    def solve(problem):
        """As a bounded search might, it finds nothing within the limits."""
        return kernel.solve(replace(problem, drives=[]) if problem.most_spent else problem)

    monkeypatch.setattr(backend, "solve", solve)
    monkeypatch.setattr(backend, "COMPILED", True)
    assert [cost[:3] for cost in Outlined(fork, ["d"], "fuel").front("d")] == [(0, 1, 1)]
