"""The tour, against trying every turn that the engine accepts."""

import os
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from support.exhaustive_diamonds import exhaustive, random_game

from hfplan.engine.modules.chits.pieces import Hunt
from hfplan.engine.plan.check import check_plan
from hfplan.planning.tour import plan_tour
from hfplan.planning.tour.planner import Planner
from hfplan.planning.tour.quest import Quest, Round

# Exhaustive search takes up to half a minute for a seed. These are quick.
QUICK = (2, 4, 7, 10, 16, 17, 18, 19, 20, 21, 28, 29)
SEEDS = sorted({*QUICK, *range(int(os.environ.get("TOUR_SEEDS", "0")))})
MAX_TURNS = 6


def random_quest(seed):
    rng = Random(seed)
    count = rng.randint(1, 4)
    state = random_game(rng, 4 - count + rng.choice((0, 0, 1)), count + 1)
    visits = frozenset(sorted(state.part(Hunt).placed)[: rng.choice((0, 0, 1))])
    return Quest(state, count, visits, MAX_TURNS, rng.choice((None, None, 0, 1)))


class Home:
    first = 0

    def __init__(self, quest):
        self.quest = quest

    def done(self, state, _):
        hunt = state.part(Hunt)
        return (
            hunt.returned
            and self.quest.visits <= hunt.taken
            and len(hunt.taken) >= self.quest.count
        )

    def after(self, state, progress, action):
        return [progress] if action else []


@cache
def answer(seed):
    return plan_tour(random_quest(seed))


@pytest.mark.parametrize("seed", SEEDS)
def test_no_legal_tour_is_faster_or_else_safer_or_else_thriftier(seed):
    quest, tour = random_quest(seed), answer(seed)
    front = exhaustive(quest.start, Home(quest), quest.max_turns, quest.max_hazards, True)
    assert (tour and (len(tour.years), tour.hazards, len(tour.spent))) == min(front, default=None)
    if tour:
        verdict = check_plan(tour.plan(None))
        assert verdict.legal
        assert (verdict.state.part(Hunt).returned, verdict.odds) == (("you",), tour.odds)


def test_an_outlook_that_watches_sites_changes_no_answer(monkeypatch):
    def figures(seed):
        planner = Planner(Round(replace(random_quest(seed), max_turns=12)))
        return [course[:3] for course in planner.front()], planner.agenda.watched

    patient = [figures(seed)[0] for seed in range(60)]
    monkeypatch.setattr("hfplan.planning.tour.planner.PATIENCE", 15)
    hasty = list(map(figures, range(60)))
    assert [front for front, _ in hasty] == patient
    assert sum(bool(front and watched) for front, watched in hasty) >= 10


def test_the_short_cut_finds_only_what_the_whole_search_would():
    found = 0
    for quest in map(random_quest, range(150)):
        planner = Planner(Round(quest))
        if course := planner.flawless(quest.least_turns):
            found += 1
            assert course[:3] == planner.fastest()[:3]
    assert found >= 10


def test_those_boards_reach_the_cases_that_matter():
    tours = [tour for tour in map(answer, SEEDS) if tour]
    seen = Counter(deed.action.verb for tour in tours for deed in tour.deeds)
    assert len(SEEDS) > len(tours) > len(SEEDS) / 3
    assert seen["refuel"] > 0
    assert any(tour.spent for tour in tours)
    assert any(tour.hazards for tour in tours)
    assert any(flight.emergency_sail for tour in tours for flight in tour.flights)
