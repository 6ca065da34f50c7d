"""With a destination, a bounded search's routes seed an exact one."""

from dataclasses import replace
from unittest.mock import patch

from hypothesis import given, settings
from support.exhaustive import pareto
from support.flying import ship
from support.random_trips import fuelled, random_board, random_trip, randoms

from hfplan.board.maps import load_board
from hfplan.board.model import Board
from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.trip import CompiledTrip, Trip
from hfplan.search import backend, mag_sail


def belted_trip(rng):
    """On a board where every plain space is a belt."""
    board = random_board(rng, 9)
    plain = {s.id for s in board if s.kind == "lagrange" and not (s.flyby or s.hazard)}
    plain |= {s.id for s in board if s.kind == "hohmann" and rng.random() < 0.7}
    spaces = [replace(s, kind="belt") if s.id in plain else s for s in board]
    craft = ship("mag sail", *rng.choice(((), ("nasa",), ("re solar moth",))))
    board = Board("belted", spaces, board.links)
    return random_trip(rng, lambda rng, steps: fuelled(rng, craft, steps), board=board)


class Careless:
    """A bounded search that misses much: it takes no bonus from belts."""

    complete = False

    def __init__(self, solve, problem):
        found = solve(replace(problem, drives=[replace(d, mag_sail=False) for d in problem.drives]))
        self.arrivals, self.move_to = found.arrivals, found.move_to


@settings(max_examples=settings().max_examples // 4)
@given(rng=randoms)
def test_whatever_the_bounded_search_misses_the_exact_one_finds(kernel, rng):
    def solve(problem):
        return Careless(kernel.solve, problem) if problem.mag_sail_rivals else kernel.solve(problem)

    trip = belted_trip(rng)
    compiled = CompiledTrip(trip)
    every = kernel.solve(compiled.problem)
    with patch.object(backend, "solve", solve):
        for space in rng.sample(list(trip.board.spaces), 3):
            arrivals = every.arrivals(compiled.goal(space))
            expected = pareto((a.fuel_steps, a.turn, a.hazards, a.risk) for a in arrivals)
            result = SearchResult(trip, [space])
            assert [cost[:4] for cost in result.front(space)] == expected and result.complete
            for cost in result.front(space):
                assert result.route(cost).fuel_steps == cost.fuel_steps


def to_ceres():
    return Trip(load_board("hf4"), ship("mag sail", "nasa", wet=5), "leo")


def test_a_route_that_is_quick_to_prove_is_exact_by_default(kernel, monkeypatch):
    monkeypatch.setattr(backend, "solve", kernel.solve)
    monkeypatch.setattr(backend, "COMPILED", True)
    assert not kernel.solve(CompiledTrip(to_ceres(), ["ceres"]).problem).complete
    assert SearchResult(to_ceres(), ["ceres"]).complete


def test_one_that_is_not_stays_bounded_and_says_so(kernel, monkeypatch):
    monkeypatch.setattr(backend, "solve", kernel.solve)
    monkeypatch.setattr(mag_sail, "WORK_LIMIT", 1000)
    result = SearchResult(to_ceres(), ["ceres"])
    assert result.front("ceres") and not result.complete
