"""Pooling a turn's drives, and leaving out ships that have burnt their sails, changes no answer."""

from dataclasses import replace

import pytest
from hypothesis import assume, given, reject, settings
from support.exhaustive import TooManyMoves, ends, exhaustive_fronts, replayed_fronts
from support.flying import POWERSAT, row, ship, small_board
from support.random_trips import (
    bare_ship,
    crowded_ship,
    edition_trip,
    failing_ship,
    fleet_ship,
    random_trip,
    randoms,
    real_ship,
)

from hfplan.board.maps import load_board
from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.trip import CompiledTrip, Trip
from hfplan.rulebook.editions import EDITIONS
from hfplan.search import backend, reference

ALWAYS = {"large": 0, "crowd": 0}
NEVER = {"large": 1 << 20, "crowd": 1 << 20}

ships = pytest.mark.parametrize("make_ship", [bare_ship, real_ship, failing_ship])
fleets = pytest.mark.parametrize("make_ship", [failing_ship, fleet_ship, crowded_ship])


@pytest.fixture(autouse=True, scope="module")
def _compiled(kernel):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(backend, "solve", kernel.solve)
        yield


class Pooled(SearchResult):
    def _adapted(self, problem):
        return replace(problem, **ALWAYS)


class Plain(SearchResult):
    def _adapted(self, problem):
        return replace(problem, **NEVER)


def costs(survey, *spaces):
    return [cost[:4] for cost in survey.front(*spaces)]


@ships
@settings(max_examples=settings().max_examples // 4)
@given(rng=randoms)
def test_it_equals_every_move_that_the_checker_accepts(make_ship, rng):
    trip = random_trip(rng, make_ship)
    try:
        expected = exhaustive_fronts(trip, most_moves=30 * settings().max_examples)
    except TooManyMoves:
        reject()
    assert replayed_fronts(trip, Pooled) == expected


@ships
@given(rng=randoms)
def test_it_equals_the_reference(kernel, make_ship, rng):
    problem = CompiledTrip(
        random_trip(rng, make_ship, size=22, most_steps=25, most_turns=12)
    ).problem
    found = kernel.solve(replace(problem, **ALWAYS))
    assert ends(found, problem) == ends(reference.solve(problem), problem)


@fleets
@settings(max_examples=settings().max_examples // 2)
@given(rng=randoms)
def test_it_equals_the_plain_search_and_its_routes_replay(make_ship, rng):
    trip = random_trip(rng, make_ship, size=22, most_steps=25, most_turns=12)
    assert replayed_fronts(trip, Pooled) == replayed_fronts(trip, Plain)


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=list(EDITIONS))
@settings(max_examples=settings().max_examples // 4)
@given(rng=randoms)
def test_so_it_does_in_each_edition(edition, rng):
    trip = edition_trip(rng, edition, size=18, most_steps=20, most_turns=12)
    assert replayed_fronts(trip, Pooled) == replayed_fronts(trip, Plain)


@fleets
@settings(max_examples=settings().max_examples // 4)
@given(rng=randoms)
def test_so_it_does_for_a_destination(make_ship, rng):
    trip = random_trip(rng, make_ship, size=22, most_steps=25, most_turns=12)
    trip = replace(trip, reserve=rng.choice((0, 0, 2)))
    goals = rng.sample(list(trip.board.spaces), 2)
    assert costs(Pooled(trip, goals), *goals) == costs(Plain(trip), *goals)


@fleets
@settings(max_examples=settings().max_examples // 20)
@given(rng=randoms)
def test_so_it_does_on_the_real_board(kernel, make_ship, rng):
    trip = random_trip(rng, make_ship, most_steps=12, most_turns=8, board=load_board("hf4"))
    problem = CompiledTrip(replace(trip, via=())).problem
    assume(not any(drive.mag_sail for drive in problem.drives))  # exact, it can take minutes
    pooled, plain = (kernel.solve(replace(problem, **when)) for when in (ALWAYS, NEVER))
    assert ends(pooled, problem) == ends(plain, problem)


def test_a_crowded_stack_is_pooled_unasked_and_settles_fewer_labels(kernel):
    cards = ("ablative nozzle", "dumbo", "ion drive", "kuck mosquito", "electric sail")
    craft = ship(*cards, "positronium", "pulsed ntr", "omeara", "casimir battery", wet=12)
    problem = CompiledTrip(Trip(load_board("hf4"), craft, "leo", POWERSAT, max_turns=8)).problem
    found, unpooled = kernel.solve(problem), kernel.solve(replace(problem, crowd=1 << 20))
    assert ends(found, problem) == ends(unpooled, problem)
    assert found.settled < unpooled.settled


@pytest.mark.parametrize(("zone", "routes"), [("earth", [0]), ("neptune", [0, 1])])
def test_burning_a_sail_pays_only_where_it_is_the_card_that_a_belt_would_destroy(zone, routes):
    """In the dark it is not operational, so its immunity lapses (J2, J3a)."""
    board = row(f"lagrange parachute - lagrange{' - burn' * 6} - {zone}:belt")
    craft = ship("photon kite", "ablative nozzle", "positronium", dry=5, wet=12)
    trip = Trip(board, craft, "b", max_turns=5)
    assert replayed_fronts(trip, Pooled) == exhaustive_fronts(trip)
    assert sorted({cost.hazards for cost in Pooled(trip).front("i")}) == routes


def test_a_move_may_begin_and_end_with_half_lander_burns_away_from_a_site():
    board = small_board(
        "a lagrange; b half-lander; c burn; d half-lander; e site 1C; line a - b - c - d - e"
    )
    # Two halves and a whole burn at 1/2 a step make exactly one step.
    trip = Trip(board, ship("5x1/2", dry=7, wet=8), "a", max_turns=1)
    assert costs(Pooled(trip), "e") == [(1, 1, 0, 0)]


@pytest.mark.parametrize("search", [Plain, Pooled])
def test_a_bonus_burn_that_is_kept_in_vain_does_not_count_as_paid(search):
    survey = search(Trip(load_board("hf4"), ship("electric sail", dry=2), "leo", max_turns=3))
    found = [cost for site in survey.trip.board.sites for cost in survey.front(site.id)]
    assert "koronis" in {cost.space for cost in found}
    assert [cost.burns for cost in found] == [survey.route(cost).paid_burns for cost in found]
