"""How many tanks to load."""

from collections.abc import Collection
from dataclasses import dataclass

from hfplan.planning.plans.plan import Plan
from hfplan.planning.routes.diagnosis import Diagnosis
from hfplan.planning.routes.search_result import Cost, SearchResult
from hfplan.planning.routes.tanks import loaded, most_tanks
from hfplan.planning.routes.trip import Trip
from hfplan.rulebook.violation import Violation


@dataclass(frozen=True)
class Load:
    tanks: int
    route: Plan


@dataclass(frozen=True)
class Loading:
    trip: Trip  # before any tank is added
    destinations: tuple[str, ...]
    # The fewest tanks first, then the fewest for each shorter trip, each with its quickest route.
    loads: tuple[Load, ...]  # empty if even a full strip will not do
    complete: bool
    obstacles: tuple[Violation, ...] = ()  # why not, for the ship with a full strip
    notes: tuple[str, ...] = ()  # what was assumed about the ship


def plan_loading(trip: Trip, destinations: Collection[str]) -> Loading:
    """Where fuel can be jettisoned, more tanks never make a trip longer: each change is bisected.

    Elsewhere they may, so every load is tried.
    """
    surveys: dict[int, tuple[SearchResult, list[Cost]]] = {}

    def soonest(tanks: int) -> int | None:
        if tanks not in surveys:
            survey = SearchResult(loaded(trip, tanks), destinations)
            surveys[tanks] = survey, survey.ordered(survey.front(*destinations), "turns")
        front = surveys[tanks][1]
        return front[0].turns if front else None

    def gains(fewer: int, more: int) -> list[int]:
        """The loads above `fewer`, up to `more`, that arrive sooner than one tank less does."""
        if soonest(fewer) == soonest(more):
            return []
        if more == fewer + 1:
            return [more]
        middle = (fewer + more) // 2
        return gains(fewer, middle) + gains(middle, more)

    if trip.situation.edition.jettison:
        steps = [0] * (soonest(0) is not None) + gains(0, most_tanks(trip))
    else:
        steps, quickest = [], trip.max_turns + 1
        for tanks in range(most_tanks(trip) + 1):
            if (turns := soonest(tanks)) is not None and turns < quickest:
                steps, quickest = [*steps, tanks], turns
    loads = [Load(tanks, surveys[tanks][0].route(surveys[tanks][1][0])) for tanks in steps]
    complete = all(survey.complete for survey, _ in surveys.values())
    if loads:
        return Loading(trip, tuple(destinations), tuple(loads), complete)
    obstacles = Diagnosis(loaded(trip, most_tanks(trip)), destinations).why(*destinations)
    return Loading(trip, tuple(destinations), (), complete, tuple(obstacles))
