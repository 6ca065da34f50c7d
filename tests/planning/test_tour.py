"""The tour, against trying every turn that the engine accepts."""

import os
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from support.exhaustive_diamonds import exhaustive, random_game

from hfplan.engine.modules.chits.pieces import ChitRace
from hfplan.engine.plan.check import check_plan
from hfplan.planning.plans.saving import plan_file
from hfplan.planning.tour.planner import Planner
from hfplan.planning.tour.plans import plan_tour
from hfplan.planning.tour.request import TourAgenda, TourRequest

# Exhaustive search takes up to half a minute for a seed. These are quick.
QUICK = (2, 4, 7, 10, 16, 17, 18, 19, 20, 21, 28, 29)
SEEDS = sorted({*QUICK, *range(int(os.environ.get("TOUR_SEEDS", "0")))})
MAX_TURNS = 6


def random_request(seed):
    rng = Random(seed)
    count = rng.randint(1, 4)
    state = random_game(rng, 4 - count + rng.choice((0, 0, 1)), count + 1)
    visits = frozenset(sorted(state.part(ChitRace).placed)[: rng.choice((0, 0, 1))])
    return TourRequest(state, count, visits, MAX_TURNS, rng.choice((None, None, 0, 1)))


class Home:
    first = 0

    def __init__(self, request):
        self.request = request

    def done(self, state, _):
        hunt = state.part(ChitRace)
        return (
            hunt.returned
            and self.request.visits <= hunt.taken
            and len(hunt.taken) >= self.request.count
        )

    def after(self, state, progress, action):
        return [progress] if action else []


@cache
def answer(seed):
    return plan_tour(random_request(seed))


@pytest.mark.parametrize("seed", SEEDS)
def test_no_legal_tour_is_faster_or_else_safer_or_else_thriftier(seed):
    request, tour = random_request(seed), answer(seed)
    front = exhaustive(request.start, Home(request), request.max_turns, request.max_hazards, True)
    assert (tour and (tour.turns, tour.hazards, len(tour.chits_spent))) == min(front, default=None)
    if tour:
        verdict = check_plan(plan_file(tour))
        assert verdict.legal
        assert (verdict.state.part(ChitRace).returned, verdict.odds) == (("you",), tour.known_odds)


def test_a_lookahead_that_tracks_sites_changes_no_answer(monkeypatch):
    def figures(seed):
        planner = Planner(TourAgenda(replace(random_request(seed), max_turns=12)))
        return [solution[:3] for solution in planner.front()], planner.agenda.tracked

    patient = [figures(seed)[0] for seed in range(60)]
    monkeypatch.setattr("hfplan.planning.tour.planner.POSITION_LIMIT", 15)
    hasty = list(map(figures, range(60)))
    assert [front for front, _ in hasty] == patient
    assert sum(bool(front and tracked) for front, tracked in hasty) >= 10


def test_the_short_cut_finds_only_what_the_whole_search_would():
    found = 0
    for request in map(random_request, range(150)):
        planner = Planner(TourAgenda(request))
        if solution := planner.direct(request.least_turns):
            found += 1
            assert solution[:3] == planner.fastest()[:3]
    assert found >= 10


def test_those_boards_reach_the_cases_that_matter():
    tours = [tour for tour in map(answer, SEEDS) if tour]
    seen = Counter(step.verb for tour in tours for step in tour.steps)
    assert len(SEEDS) > len(tours) > len(SEEDS) / 3
    assert seen["refuel"] > 0
    assert any(tour.chits_spent for tour in tours)
    assert any(tour.hazards for tour in tours)
    assert any(move.flight.emergency_sail for tour in tours for move in tour.moves)
