"""A quicker survey, for when each place needs only its cheapest or its fastest route."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from hfplan.planning.survey import Cost, Preference, Survey
from hfplan.planning.trip import Trip
from hfplan.search import backend
from hfplan.search.problem import MAX_HAZARDS, Found, Problem

Timing = tuple[int, int]  # fuel steps and turns


class BestRoutes(Survey):
    """A front has no detour made for safety, and is sure to hold only a wanted space's best route.

    So neither the trip nor `prefer` may go by the odds.
    """

    _LARGE = 1000  # drives times variants times fuel steps: for fewer, one search is the quicker

    def __init__(self, trip: Trip, wanted: Collection[str], prefer: Preference) -> None:
        self._wanted, self._prefer = wanted, prefer
        super().__init__(trip)

    @property
    def complete(self) -> bool:
        return self._found.complete and self._outline.complete

    def fastest(self, *spaces: str) -> Timing:
        """One of them must be in reach."""
        timings = (*self._timings(self._found, spaces), *self._timings(self._outline, spaces))
        return min(timings, key=_turns_first)

    def _solve(self, problem: Problem) -> Found:
        """Fuel and turns are settled first. Danger is then weighed only within those limits."""
        problem = replace(problem, hazards_first=True)
        if self._is_worth_an_outline(problem):
            self._outline = backend.solve(replace(problem, fearless=True))
            order = _turns_first if self._prefer == "turns" else tuple
            timings = {space: self._timings(self._outline, [space]) for space in self._wanted}
            best = {space: min(each, key=order) for space, each in timings.items() if each}
            # Two bounded searches may miss different routes, so those limits are looser.
            for slack in (0,) if self._outline.complete else (2, 8):
                limits = _limits(best.values(), slack, len(problem.seasons))
                found = backend.solve(replace(problem, most_spent=limits))
                if all(self._timings(found, [space]) for space in best):
                    return found
        self._outline = backend.solve(problem)
        return self._outline

    def _is_worth_an_outline(self, problem: Problem) -> bool:
        """The reference would search in full twice, and an outline cannot limit hazards."""
        size = len(problem.drives) * len(problem.floors) * self.trip.ship.fuel_steps
        return size >= self._LARGE and backend.COMPILED and problem.max_hazards == MAX_HAZARDS

    def _timings(self, found: Found, spaces: Iterable[str]) -> list[Timing]:
        floors, reserve = self._posed.problem.floors, self.trip.reserve
        return [
            (end.ledger - end.rank, end.turn)
            for space in spaces
            for end in found.ends(self._posed.goal(space))
            if end.rank - floors[end.variant] >= reserve
        ]

    def _sifted(self, costs: list[Cost], spaces: Sequence[str]) -> list[Cost]:
        front = costs[:1]
        for cost in costs:
            if cost.turns < front[-1].turns:
                front.append(cost)
        return front


def _turns_first(timing: Timing) -> Timing:
    return timing[1], timing[0]


def _limits(best: Iterable[Timing], slack: int, most_turns: int) -> list[int]:
    """By turn, the most fuel that any of these routes which is still under way will take."""
    limits = [-1] * most_turns
    for fuel_steps, turns in set(best):
        for turn in range(min(turns + slack, most_turns)):
            limits[turn] = max(limits[turn], fuel_steps + slack)
    return limits
