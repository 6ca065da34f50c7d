"""The kernel, the reference and exhaustive use of the checker give the same fronts."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import assume, given, reject, settings
from support.exhaustive import TooManyMoves, ends, exhaustive_fronts, pareto, replayed_fronts
from support.flying import ship
from support.random_trips import (
    bare_ship,
    crowded_ship,
    edition_trip,
    failing_ship,
    fleet_ship,
    on_a_random_strip,
    random_trip,
    randoms,
    real_ship,
)

from hfplan.board.maps import load_board
from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.trip import CompiledTrip, Trip
from hfplan.rulebook.editions import COLONIZATION, EDITIONS, EVEN_EVENTS, HF1
from hfplan.search import reference
from hfplan.search.problem import Bound

ships = pytest.mark.parametrize("make_ship", [bare_ship, real_ship])
editions = pytest.mark.parametrize("edition", EDITIONS.values(), ids=list(EDITIONS))


def assert_equals_the_checker(trip):
    try:
        expected = exhaustive_fronts(trip, most_moves=30 * settings().max_examples)
    except TooManyMoves:
        reject()  # the odd board has too many to try quickly
    assert replayed_fronts(trip) == expected


@pytest.mark.parametrize("make_ship", [bare_ship, real_ship, failing_ship])
@settings(max_examples=settings().max_examples // 3)
@given(rng=randoms)
def test_the_search_equals_every_move_that_the_checker_accepts(make_ship, rng):
    trip = random_trip(rng, make_ship)
    assert_equals_the_checker(trip)


@pytest.mark.parametrize("make_ship", [bare_ship, real_ship, failing_ship, fleet_ship])
@given(rng=randoms)
def test_the_kernel_equals_the_reference(kernel, make_ship, rng):
    trip = random_trip(rng, make_ship, size=22, most_steps=25, most_turns=14)
    problem = CompiledTrip(trip).problem
    assert ends(kernel.solve(problem), problem) == ends(reference.solve(problem), problem)


@settings(max_examples=settings().max_examples // 5)
@given(rng=randoms)
def test_so_it_does_for_a_stack_that_can_lose_cards_in_several_ways(kernel, rng):
    problem = CompiledTrip(random_trip(rng, crowded_ship, size=12, most_steps=8)).problem
    assert ends(kernel.solve(problem), problem) == ends(reference.solve(problem), problem)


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


def leg_of_a_mission(rng, make_ship):
    """Several starts, each with its own fuel, turn and Aqua."""
    trip = random_trip(rng, make_ship, size=18, most_steps=15, most_turns=12)
    problem = CompiledTrip(trip).problem
    (start,) = problem.starts
    starts = [
        start._replace(
            strip_index=rng.randint(problem.dry_indexes[0], start.strip_index),
            aqua=rng.randint(0, 4),
            turn=rng.randint(0, 4),
        )
        for _ in range(4)
    ]
    return replace(problem, starts=starts, counts_aqua=True)


@ships
@given(rng=randoms)
def test_a_leg_that_goes_on_keeps_every_arrival_at_its_goal(kernel, make_ship, rng):
    whole = leg_of_a_mission(rng, make_ship)
    goal = rng.randrange(len(whole.network.place))
    aimed = replace(whole, goals=[goal], goals_go_on=True)
    expected = ends(reference.solve(whole), whole)[goal]
    assert ends(kernel.solve(aimed), aimed)[goal] == expected
    assert ends(reference.solve(aimed), aimed)[goal] == expected


@ships
@settings(max_examples=settings().max_examples // 2)
@given(rng=randoms)
def test_a_last_leg_keeps_every_arrival_that_betters_the_known_plans(kernel, make_ship, rng):
    whole = leg_of_a_mission(rng, make_ship)
    goals = rng.sample(range(len(whole.network.place)), 2)
    known = Bound(turn=rng.randint(2, 6), hazards=rng.randint(0, 1), risk=0, aqua=rng.randint(1, 3))

    def front(solution):
        arrivals = (arrival for goal in goals for arrival in solution.arrivals(goal))
        costs = [Bound(a.turn, a.hazards, a.risk, aqua=a.aqua) for a in arrivals]
        return pareto([known, *costs])

    aimed = replace(whole, goals=goals, bounds=[known])
    assert front(kernel.solve(aimed)) == front(reference.solve(aimed)) == front(kernel.solve(whole))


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


@editions
@given(rng=randoms)
def test_in_each_edition_naming_the_destination_changes_nothing_there(edition, rng):
    trip = edition_trip(rng, edition, size=12, most_steps=rng.choice((0, 3, 12)))
    whole = SearchResult(trip)
    for goal in rng.sample(list(trip.board.spaces), 4):
        aimed = SearchResult(trip, [goal]).front(goal)
        assert [cost[:4] for cost in aimed] == [cost[:4] for cost in whole.front(goal)]


@pytest.mark.parametrize("edition", [HF1, COLONIZATION], ids=["hf1", "colonization"])
@settings(max_examples=settings().max_examples // 8)
@given(rng=randoms)
def test_on_a_replaced_strip_the_kernel_the_reference_and_the_checker_agree(kernel, edition, rng):
    trip = on_a_random_strip(rng, edition_trip(rng, edition), 6)
    large = on_a_random_strip(rng, edition_trip(rng, edition, size=18, most_turns=12), 80)
    for problem in (CompiledTrip(trip).problem, CompiledTrip(large).problem):
        assert ends(kernel.solve(problem), problem) == ends(reference.solve(problem), problem)
    assert_equals_the_checker(trip)


@pytest.mark.parametrize("house", [(), (EVEN_EVENTS,)], ids=["odd-events", "even-events"])
@settings(max_examples=settings().max_examples // 4)
@given(rng=randoms)
def test_through_two_cycles_of_flares_all_three_agree(kernel, house, rng):
    trip = random_trip(rng, real_ship, size=6, most_steps=3)
    trip = replace(trip, max_turns=26, situation=replace(trip.situation, house=frozenset(house)))
    problem = CompiledTrip(trip).problem
    assume(any(problem.flare_turns))
    assert ends(kernel.solve(problem), problem) == ends(reference.solve(problem), problem)
    assert_equals_the_checker(trip)


@settings(max_examples=settings().max_examples // 2)
@given(rng=randoms)
def test_a_limit_on_the_odds_drops_just_the_routes_that_are_under_it(rng):
    trip = random_trip(rng, real_ship, size=14, most_steps=10, most_turns=14)
    least = rng.choice((1, Fraction(17, 18), Fraction(5, 6), Fraction(2, 3)))
    whole, limited = SearchResult(trip), SearchResult(replace(trip, min_odds=Fraction(least)))
    for space in trip.board.spaces:
        expected = [cost[:4] for cost in whole.front(space) if whole.route(cost).odds >= least]
        assert [cost[:4] for cost in limited.front(space)] == expected


@ships
@settings(max_examples=settings().max_examples // 10)
@given(rng=randoms)
def test_on_the_real_board_the_lower_bounds_change_no_front(kernel, make_ship, rng):
    board = load_board("hf4")
    trip = random_trip(rng, make_ship, most_steps=14, most_turns=14, board=board)
    assume("mag-sail" not in {card.id for card in trip.ship.cards})  # exact, it can take minutes
    whole = SearchResult(trip)
    in_reach = [site.id for site in board.sites if whole.front(site.id)]
    for site in rng.sample(in_reach, min(len(in_reach), 3)):
        aimed = SearchResult(trip, [site]).front(site)
        assert [cost[:4] for cost in aimed] == [cost[:4] for cost in whole.front(site)]
