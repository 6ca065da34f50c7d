"""The kernel, the reference and exhaustive use of the checker give the same fronts."""

from dataclasses import replace

import pytest
from hypothesis import assume, given, reject, settings
from support.exhaustive import TooManyMoves, ends, exhaustive_fronts, replayed_fronts
from support.flying import ship
from support.random_trips import (
    bare_ship,
    edition_trip,
    fleet_ship,
    on_a_random_strip,
    random_trip,
    randoms,
    real_ship,
)

from hfplan.board.maps import load_board
from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.trip import CompiledTrip, Trip
from hfplan.rulebook.editions import COLONIZATION, EDITIONS, HF1
from hfplan.search import reference

NEVER = 1 << 20  # for Problem.large and Problem.crowd

ships = pytest.mark.parametrize("make_ship", [bare_ship, real_ship])
editions = pytest.mark.parametrize("edition", EDITIONS.values(), ids=list(EDITIONS))


def assert_equals_the_checker(trip):
    try:
        expected = exhaustive_fronts(trip, most_moves=30 * settings().max_examples)
    except TooManyMoves:
        reject()  # the odd board has too many to try quickly
    assert replayed_fronts(trip) == expected


@ships
@settings(max_examples=settings().max_examples // 2)
@given(rng=randoms)
def test_the_search_equals_every_move_that_the_checker_accepts(make_ship, rng):
    trip = random_trip(rng, make_ship)
    assert_equals_the_checker(trip)


@ships
@given(rng=randoms)
def test_the_kernel_equals_the_reference(kernel, make_ship, rng):
    trip = random_trip(rng, make_ship, size=22, most_steps=25, most_turns=16)
    problem = CompiledTrip(trip).problem
    assert ends(kernel.solve(problem), problem) == ends(reference.solve(problem), problem)


@pytest.mark.parametrize("make_ship", [bare_ship, real_ship, fleet_ship])
@given(rng=randoms)
def test_the_shortcuts_for_large_searches_change_no_front(kernel, make_ship, rng):
    trip = random_trip(rng, make_ship, size=22, most_steps=25, most_turns=12)
    problem = CompiledTrip(trip).problem
    found = kernel.solve(replace(problem, large=0, crowd=NEVER))
    assert ends(found, problem) == ends(reference.solve(problem), problem)


@settings(max_examples=settings().max_examples // 10)
@given(rng=randoms)
def test_those_shortcuts_change_no_front_on_the_real_board(kernel, rng):
    trip = random_trip(rng, fleet_ship, most_steps=12, most_turns=8, board=load_board("hf4"))
    problem = CompiledTrip(replace(trip, via=())).problem
    assume(not any(drive.mag_sail for drive in problem.drives))  # exact, it can take minutes
    with_them, without = (
        kernel.solve(replace(problem, large=large, crowd=NEVER)) for large in (0, NEVER)
    )
    assert ends(with_them, problem) == ends(without, problem)


@ships
@given(rng=randoms)
def test_naming_the_destination_changes_nothing_there(make_ship, rng):
    trip = random_trip(rng, make_ship, size=22, most_steps=25, most_turns=16)
    trip = replace(trip, reserve=rng.choice((0, 0, 2)))
    goals = rng.sample(list(trip.board.spaces), 2)
    aimed, whole = SearchResult(trip, goals).front(*goals), SearchResult(trip).front(*goals)
    assert [cost[:4] for cost in aimed] == [cost[:4] for cost in whole]


@ships
@settings(max_examples=settings().max_examples // 10)
@given(rng=randoms)
def test_routes_on_the_real_board_replay_at_the_cost_found(make_ship, rng):
    board = load_board("hf4")
    trip = random_trip(rng, make_ship, most_steps=20, most_turns=10, board=board)
    survey = SearchResult(replace(trip, exact=False, via=()))
    for space in [trip.origin, *rng.sample(list(board.spaces), 25)]:
        for cost in survey.front(space):
            route = survey.route(cost)
            assert (route.fuel_steps, route.turns, route.hazards) == cost[:3]
            if route.odds is None:
                assert route.worst_belt == cost.risk
            else:
                assert survey.odds(cost) == pytest.approx(float(route.odds), abs=2e-6)


def test_the_reference_equals_the_kernel_on_the_real_board(kernel):
    problem = CompiledTrip(
        Trip(load_board("hf4"), ship("3x1", dry=4, wet=7), "leo", max_turns=8)
    ).problem
    assert ends(kernel.solve(problem), problem) == ends(reference.solve(problem), problem)


@ships
@given(rng=randoms)
def test_a_leg_that_goes_on_keeps_every_end_at_its_goal(kernel, make_ship, rng):
    problem = CompiledTrip(
        random_trip(rng, make_ship, size=18, most_steps=15, most_turns=12)
    ).problem
    (start,) = problem.starts
    starts = [
        start._replace(
            rank=rng.randint(problem.floors[0], start.rank),
            ledger=rng.randint(60, 64),
            turn=rng.randint(0, 4),
        )
        for _ in range(4)
    ]
    whole, goal = replace(problem, starts=starts), rng.randrange(len(problem.network.place))
    aimed = replace(whole, goals=[goal], goals_go_on=True)
    expected = ends(reference.solve(whole), whole)[goal]
    assert ends(kernel.solve(aimed), aimed)[goal] == expected
    assert ends(reference.solve(aimed), aimed)[goal] == expected


@editions
@settings(max_examples=settings().max_examples // 4)
@given(rng=randoms)
def test_in_each_edition_the_search_equals_the_checker(edition, rng):
    trip = edition_trip(rng, edition)
    assert_equals_the_checker(trip)


@editions
@settings(max_examples=settings().max_examples // 4)
@given(rng=randoms)
def test_in_each_edition_the_kernel_equals_the_reference(kernel, edition, rng):
    trip = edition_trip(rng, edition, size=18, most_steps=20, most_turns=12)
    problem = CompiledTrip(trip).problem
    found, expected = kernel.solve(problem), reference.solve(problem)
    assert ends(found, problem) == ends(expected, problem)
    goals = rng.sample(list(trip.board.spaces), 2)
    aimed, whole = SearchResult(trip, goals).front(*goals), SearchResult(trip).front(*goals)
    assert [cost[:4] for cost in aimed] == [cost[:4] for cost in whole]


@pytest.mark.parametrize("edition", [HF1, COLONIZATION], ids=["hf1", "colonization"])
@settings(max_examples=settings().max_examples // 8)
@given(rng=randoms)
def test_on_a_replaced_strip_the_kernel_the_reference_and_the_checker_agree(kernel, edition, rng):
    trip = on_a_random_strip(rng, edition_trip(rng, edition), 6)
    large = on_a_random_strip(rng, edition_trip(rng, edition, size=18, most_turns=12), 80)
    for problem in (CompiledTrip(trip).problem, CompiledTrip(large).problem):
        assert ends(kernel.solve(problem), problem) == ends(reference.solve(problem), problem)
    assert_equals_the_checker(trip)
