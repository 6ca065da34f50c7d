"""Questions about Futures: a plan for one, and a ranking of those that a player holds."""

from dataclasses import replace

from hfplan.api.request import NO_LIMITS, TripRequest
from hfplan.engine.modules.futures.definitions import FUTURES
from hfplan.engine.modules.futures.stars import futures_open_to, read_future
from hfplan.engine.state import State
from hfplan.files.errors import InputError
from hfplan.files.names import listed
from hfplan.planning.futures.planner import FutureResult, plan_future, plan_futures
from hfplan.planning.futures.stages import Limits
from hfplan.planning.missions.mission import Mission, trip_in
from hfplan.planning.missions.solver.optimiser import Progress
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.step import Record
from hfplan.planning.routes.trip import DEFAULT_TURNS, Trip


def rank_futures(
    state: State, request: TripRequest = NO_LIMITS, progress: Progress | None = None
) -> list[FutureResult]:
    """A plan for each Future that the active player holds, or what they lack. Quickest first."""
    _require_futures(state)
    limits = _limits(request.applied_to(trip_in(state)), request, None)
    return plan_futures(state, limits, progress)


def plan_last_goal(
    mission: Mission, earlier: Plan | None, request: TripRequest, progress: Progress | None = None
) -> FutureResult:
    """Plan a mission whose last goal is a Future. `earlier` is the plan for its other goals."""
    before = Record(mission.start, earlier.steps if earlier else ())
    state = before.steps[-1].after if before.steps else before.start
    key = named_future(mission)
    held = [f for f in futures_open_to(state, state.active) if f.future.name == FUTURES[key].name]
    if not held:
        raise InputError(f"the {FUTURES[key].name} Future is not open to you", mend=_open(state))
    limits = _limits(mission.trip, request, mission.aqua)
    results = [plan_future(before, each, limits, progress) for each in held]
    best = min(results, key=lambda each: (not each.plan, each.years, each.aqua))
    if not best.plan:
        return best
    *steps, last = best.plan.steps
    record = Record(best.plan.start, (*steps, replace(last, goal=len(mission.goals) - 1)))
    return replace(best, plan=Plan.of(mission.trip, mission.goals, record))


def named_future(mission: Mission) -> str:
    """The key of the Future that a mission's last goal names."""
    state, name = mission.start, mission.goals[-1].text.rstrip(".").partition(" ")[2]
    if any(goal.verb == "future" for goal in mission.goals[:-1]):
        raise InputError("a Future must be the last goal", mend="Plan the rest once it is earned.")
    _require_futures(state)
    held = futures_open_to(state, state.active)
    if not name and len(held) != 1:
        raise InputError('"future" needs a name', mend=_open(state))
    return read_future(name, state) if name else held[0].key


def _require_futures(state: State) -> None:
    if "futures" not in state.rules.modules:
        mend = 'Give a --game that has modules = [0, 1, 2, "futures"].'
        raise InputError("this needs a game with Futures", mend=mend)


def _open(state: State) -> str:
    names = dict.fromkeys(each.future.name for each in futures_open_to(state, state.active))
    if not names:
        return "Futures are on freighters, GW thrusters and colonists, and you hold none (1D)."
    return f"You hold {listed(names)}."


def _limits(trip: Trip, request: TripRequest, aqua: int | None) -> Limits:
    """Unless the turns are limited, a Future may take all that is left of the game."""
    limited = request.max_turns or request.arrive_by or trip.max_turns != DEFAULT_TURNS
    last_year = trip.year + trip.max_turns - 1 if limited else None
    return Limits(
        request.preference(), last_year, aqua, trip.max_hazards, trip.min_odds, trip.avoid
    )
