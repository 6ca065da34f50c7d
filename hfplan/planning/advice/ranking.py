"""The missions open to the active player, the best first, and what to do in this turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from hfplan.engine.state import State
from hfplan.planning.advice import lacking
from hfplan.planning.advice.estimates import Cache, Estimate, Estimator
from hfplan.planning.advice.full_plans import (
    AdvisedMission,
    future_missions,
    plan_in_full,
    product_mission,
)
from hfplan.planning.advice.screening import Progress, screen
from hfplan.ship.card import Card

ROWS = 5
MOST_PLANS = 30
MOST_ROUND_TRIPS = 2
_ROUNDING = 1e-4


@dataclass(frozen=True)
class Ranking:
    missions: tuple[AdvisedMission, ...]
    complete: bool  # False if an estimate that might have ranked was left unplanned
    lacks: tuple[lacking.Lack, ...]  # if no mission builds a factory
    completing: tuple[Card, ...]


def rank(state: State, cache: Cache, rows: int = ROWS, progress: Progress | None = None) -> Ranking:
    estimator = Estimator(state, cache)
    screened = screen(estimator, rows, progress)
    missions, complete = best_missions(estimator, screened.estimates, rows)
    complete &= screened.complete
    builds = any(each.venture.industrializes or each.venture.future for each in missions)
    lacks = () if builds else tuple(lacking.lacks(state))
    return Ranking(missions, complete, lacks, tuple(lacking.completing(state, lacks, cache)))


def best_mission(state: State, cache: Cache) -> AdvisedMission | None:
    estimator = Estimator(state, cache)
    missions, _ = best_missions(estimator, screen(estimator, 1).estimates, 1)
    return next(iter(missions), None)


def best_missions(
    estimator: Estimator, estimates: Sequence[Estimate], rows: int
) -> tuple[tuple[AdvisedMission, ...], bool]:
    """Plans the estimates in order until none could enter the table. One mission for each site."""
    best: dict[str, AdvisedMission] = {}

    def beats_the_table(value: float, site: str) -> bool:
        values = sorted((mission.value for mission in best.values()), reverse=True)
        rivals = [*values[rows - 1 : rows], best[site].value if site in best else 0]
        return value > max(rivals) * (1 + _ROUNDING)

    for mission in (product_mission(estimator), *future_missions(estimator.state)):
        if mission and beats_the_table(mission.value, mission.site):
            best[mission.site] = mission
    planned, zones, complete = 0, set[str](), True
    for estimate in estimates:
        venture = estimate.venture
        if not beats_the_table(estimate.value, venture.site):
            continue
        if venture.returns:
            # All the sites of a zone earn the same chit.
            zone = estimator.state.board[venture.site].zone
            if zone in zones:
                continue
            if len(zones) == MOST_ROUND_TRIPS:
                complete = False
                continue
            zones.add(zone)
        if planned == MOST_PLANS:
            complete = False
            break
        planned += 1
        mission = plan_in_full(estimator, estimate)
        if mission and beats_the_table(mission.value, mission.site):
            best[mission.site] = mission
    return tuple(sorted(best.values(), key=lambda mission: -mission.value)[:rows]), complete
