"""The kernel's edges: what it refuses, how it stops, and its arithmetic of risk."""

import _thread
import signal
import threading
from array import array
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product

import pytest
from support.flying import ship, small_board

from hfplan.board.maps import load_board
from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.trip import CompiledTrip, Trip
from hfplan.search import backend, reference
from hfplan.search import problem as numbers
from hfplan.search.problem import RISK, SearchTooLarge
from hfplan.ship import strip


@pytest.fixture
def problem():
    return CompiledTrip(Trip(load_board("hf4"), ship("3x1", dry=4, wet=8), "leo")).problem


@pytest.fixture
def endless():
    """An unbounded Mag Sail, which takes far longer than any test may."""
    craft = ship("mag sail", "nasa", wet=20)
    return CompiledTrip(Trip(load_board("hf4"), craft, "leo", max_turns=200, exact=True)).problem


def test_the_strip_is_the_same_in_the_search(problem):
    assert problem.class_tops == [8, 20, 29, 40, 52]
    assert numbers.TOP_INDEX == strip.MAX_STEPS
    assert (numbers.TOP_INDEX + 1) * 2 * numbers.MAX_DENOMINATOR < 2**24


def test_risks_are_ordered_exactly_as_their_odds():
    chances = {}
    for counts in product(range(41), range(21), range(21)):
        odds = (
            Fraction(5, 6) ** counts[0] * Fraction(4, 6) ** counts[1] * Fraction(3, 6) ** counts[2]
        )
        chances[counts[0] * RISK[5] + counts[1] * RISK[4] + counts[2] * RISK[3]] = odds
    assert len(chances) == 41 * 21 * 21
    assert all(chances[less] > chances[more] for less, more in pairwise(sorted(chances)))
    assert RISK[2] == RISK[3] + RISK[4] and RISK[1] == RISK[2] + RISK[3] and RISK[6] == 0


def test_equal_odds_have_equal_risks_with_flares_too():
    flare = {safe: numbers.risk_of_ratio(safe, 18) for safe in range(12, 19)}
    assert (flare[18], flare[15], flare[12]) == (0, RISK[5], RISK[4])
    assert flare[16] + RISK[3] == 2 * RISK[4]  # 8/9 of 1/2 is 2/3 of 2/3
    for safe, risk in flare.items():
        assert 0.5 ** (risk / numbers.HALVING) == pytest.approx(safe / 18, rel=2e-7)


@pytest.mark.parametrize("figure", [-1, -(2**31), 2**31 - 1, 10**30])
@pytest.mark.parametrize("name", ["variant", "afterburn", "denominator", "pivots", "oberth"])
def test_a_drive_with_wild_figures_is_refused(kernel, problem, name, figure):
    with pytest.raises(ValueError, match="the search was given"):
        kernel.solve(replace(problem, drives=[replace(problem.drives[0], **{name: figure})]))


@pytest.mark.parametrize("figure", [-1, 2**31 - 1, 10**30])
@pytest.mark.parametrize("name", numbers.Start._fields)
def test_a_start_with_wild_figures_is_refused(kernel, problem, name, figure):
    with pytest.raises(ValueError, match="the search was given"):
        kernel.solve(replace(problem, starts=[problem.starts[0]._replace(**{name: figure})]))


@pytest.mark.parametrize("name", ["place", "stop_as", "first_arc", "head", "onward", "flyby"])
def test_a_network_that_points_outside_itself_is_refused(kernel, problem, name):
    values = getattr(problem.network, name)
    for broken in (array("i", [10**7]) + values[1:], values[:-1]):
        with pytest.raises(ValueError, match="the search was given"):
            kernel.solve(replace(problem, network=replace(problem.network, **{name: broken})))


def test_a_search_past_its_memory_limit_is_refused(kernel, endless):
    with pytest.raises(SearchTooLarge, match="8 MB"):
        kernel.solve(replace(endless, max_memory=8 * 2**20))


def test_the_reference_has_that_limit_too(endless):
    with pytest.raises(SearchTooLarge, match="2 MB"):
        reference.solve(replace(endless, max_memory=2 * 2**20))


@pytest.fixture
def ctrl_c():
    """A shell's background job ignores SIGINT, and the search would then never stop."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_stops_a_search_that_has_released_the_gil(kernel, endless, ctrl_c):
    # The timer's thread can run only if the search has let go of the GIL.
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        kernel.solve(endless)


def test_a_loop_that_gains_burns_for_ever_is_bounded_and_says_so():
    board = small_board(
        "a lagrange flyby=2; b lagrange; c burn; d burn; line a - b - c - a; line b - d"
    )
    survey = SearchResult(Trip(board, ship("0x1", dry=5), "b"))
    assert survey.front("d")[0][:2] == (0, 1)
    assert not survey.complete


def test_a_bounded_mag_sail_says_so_and_a_plain_sail_is_exact():
    board = load_board("hf4")
    assert not SearchResult(Trip(board, ship("mag sail", dry=2), "leo", max_turns=6)).complete
    assert SearchResult(Trip(board, ship("electric sail", dry=2), "leo", max_turns=6)).complete


def test_a_long_search_with_a_mag_sail_finds_legal_routes_no_dearer_than_without_it(
    kernel, monkeypatch
):
    class WithoutMagSail(SearchResult):
        def _adapted(self, problem):
            return replace(problem, drives=[d for d in problem.drives if not d.mag_sail])

    monkeypatch.setattr(backend, "solve", kernel.solve)
    cards = ("mag sail", "ablative nozzle", "positronium", "h-6li fusor", "thermochemical", "norse")
    trip = Trip(load_board("hf4"), ship(*cards, wet=32), "leo", max_turns=12)
    bounded, without = SearchResult(trip), WithoutMagSail(trip)
    assert bounded._solution.settled > 5 * numbers.LABEL_LIMIT and not bounded.complete
    assert without.complete
    for site in trip.board.sites:
        if rivals := without.front(site.id):
            best = bounded.front(site.id)[0]
            route = bounded.route(best)
            assert (route.fuel_steps, route.turns) == best[:2] <= rivals[0][:2]


def test_a_bonus_burn_that_is_kept_in_vain_does_not_count_as_paid():
    result = SearchResult(Trip(load_board("hf4"), ship("electric sail", dry=2), "leo", max_turns=3))
    found = [cost for site in result.trip.board.sites for cost in result.front(site.id)]
    assert "koronis" in {cost.space for cost in found}
    assert [cost.burns for cost in found] == [result.first_route(c).paid_burns for c in found]
