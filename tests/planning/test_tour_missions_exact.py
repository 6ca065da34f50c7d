"""Missions of Space Diamonds, against trying every turn that the engine accepts."""

import os
from functools import cache
from random import Random

import pytest
from support.exhaustive_diamonds import exhaustive, random_game

from hfplan.engine.core.stacks import as_ship
from hfplan.engine.modules.chits.pieces import ChitRace
from hfplan.engine.plan.check import check_plan
from hfplan.planning.missions.goals import parse_chit_goal
from hfplan.planning.missions.mission import Mission
from hfplan.planning.plans.saving import plan_file
from hfplan.planning.routes.trip import Trip
from hfplan.planning.tour.diagnosis import plain_refusal
from hfplan.planning.tour.plans import solve

# Few missions gain by spending chits. Those of the later seeds do.
SEEDS = sorted({*range(int(os.environ.get("TOUR_SEEDS", "20"))), 45, 47, 57, 85, 87, 202, 430, 603})
GOALS = (
    "reach {a}",
    "reach {a} or {b}; reach {c}",
    "discover at {s}; return",
    "land on {s} or {t}; discover; reach {a}",
    "discover 2 chits; return",
    "discover 1 chit; discover at {s}",
    "refuel at any site; reach {a}; discover at {s} or {t}",
    "discover 1 chit; refuel; reach {a} or leo",
    "reach {a}; refuel at any site",
    "reach {a}; return; reach {b}",
)


@cache
def question(seed):
    rng = Random(seed)
    state = random_game(rng, rng.randint(2, 5), 3)
    board, craft = state.board, state.stacks["you", "rocket"]
    places = [
        *rng.sample(list(board.spaces), 3),
        *rng.sample(sorted(state.part(ChitRace).placed), 2),
    ]
    texts = GOALS[seed % len(GOALS)].format(**dict(zip("abcst", places, strict=True)))
    goals = tuple(parse_chit_goal(t, board, state.rules.catalogue, "leo") for t in texts.split(";"))
    situation, limit = state.rules.situation(state, craft), rng.choice((None, None, 1))
    trip = Trip(board, as_ship(state, craft), craft.at, situation, 1, 5, limit)
    return state, Mission(state, "rocket", goals, trip, refuels_anywhere=rng.random() < 0.3)


class Goals:
    """Progress is the goal in hand, and how often it has been worked at."""

    first = (0, 0)

    def __init__(self, mission):
        self.goals, self.anywhere = mission.goals, mission.refuels_anywhere

    def done(self, state, progress):
        return progress[0] == len(self.goals)

    def after(self, state, progress, action):
        (number, times), at = progress, state.stacks["you", "rocket"].at
        goal, met, verb = self.goals[number], (number + 1, 0), action and action.verb
        there, last = at in (goal.places or [at]), number + 1 == len(self.goals)
        burns_fuel = state.stacks["you", "rocket"].ballast
        well = goal.verb == "refuel" and there and state.board[at].hydration and burns_fuel
        if verb is None:
            return [met] if (goal.verb == "reach" and there) or (well and not last) else []
        if verb == "discover":
            further = met if times + 1 == goal.count else (number, times + 1)
            return [further] if goal.verb == "discover" and there else []
        if verb == "refuel":
            return [progress] * self.anywhere + [met if last else (number, 1)] * bool(well)
        stays = not goal.places or (goal.verb == "refuel" and times)
        return [] if verb == "move" and stays else [progress]


@cache
def answer(seed):
    return [option.plan for option in solve(question(seed)[1]).options]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_front_is_that_of_exhaustive_search(seed):
    state, mission = question(seed)
    expected = exhaustive(state, Goals(mission), mission.trip.max_turns, mission.trip.max_hazards)
    assert (
        sorted((each.turns, each.hazards, len(each.chits_spent)) for each in answer(seed))
        == expected
    )
    assert not (expected and plain_refusal(mission))
    for plan in answer(seed):
        verdict = check_plan(plan_file(plan))
        assert (verdict.legal, verdict.odds) == (True, plan.known_odds)


def test_those_missions_reach_the_cases_that_matter():
    fronts = list(map(answer, SEEDS))
    lines = [str(a) for front in fronts for p in front for s in p.steps for a in s.actions]
    assert min(map(len, fronts)) == 0 and max(map(len, fronts)) > 2
    for words in ("spend isofuel", "spend ice", "melting", "refuel", "discover", "to leo"):
        assert any(words in line for line in lines), words
