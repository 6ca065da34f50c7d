"""A quicker survey, for when each place needs only its cheapest or its fastest route."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from hfplan.planning.routes.search_result import Cost, Preference, SearchResult
from hfplan.planning.routes.trip import Trip
from hfplan.search import backend
from hfplan.search.problem import MAX_HAZARDS, TOP_RANK, End, Found, Problem


class BestRoutes(SearchResult):
    """A front has no detour made for safety, and is sure to hold only a wanted space's best route.

    So neither the trip nor `prefer` may go by the odds.
    """

    _LARGE = 1000  # drives times variants times fuel steps: for fewer, one search is the quicker

    def __init__(self, trip: Trip, wanted: Collection[str], prefer: Preference) -> None:
        self._wanted, self._order = wanted, _turns_first if prefer == "turns" else _fuel_first
        super().__init__(trip)

    @property
    def complete(self) -> bool:
        return self._found.complete and self._outline.complete

    def fastest(self, *spaces: str) -> tuple[int, int]:
        """Its turns and fuel steps. One of the spaces must be in reach."""
        searches = {self._found, self._outline}
        ends = (end for each in searches for space in spaces for end in self._arrivals(each, space))
        return min(map(_turns_first, ends))

    def _solve(self, problem: Problem) -> Found:
        """Fuel and turns are settled first. Danger is then weighed only within those limits."""
        problem = replace(problem, hazards_first=True)
        if self._is_worth_an_outline(problem):
            self._outline = backend.solve(replace(problem, fearless=True))
            best = {space: self._best(space) for space in self._wanted}
            ends = [end for each in best.values() for end in each]
            # Two bounded searches may miss different routes, so those limits are looser.
            for slack in (0,) if self._outline.complete else (2, 8):
                found = backend.solve(replace(problem, most_spent=self._limits(ends, slack)))
                if all(any(self._arrivals(found, space)) for space in best if best[space]):
                    return found
        self._outline = backend.solve(problem)
        return self._outline

    def _is_worth_an_outline(self, problem: Problem) -> bool:
        """The reference would search in full twice, and an outline cannot limit hazards."""
        size = len(problem.drives) * len(problem.floors) * self.trip.ship.fuel_steps
        return size >= self._LARGE and backend.COMPILED and problem.max_hazards == MAX_HAZARDS

    def _arrivals(self, found: Found, space: str) -> Iterator[End]:
        floors, ends = self._posed.problem.floors, found.ends(self._posed.goal(space))
        return (end for end in ends if end.rank - floors[end.variant] >= self.trip.reserve)

    def _best(self, space: str) -> list[End]:
        """Several may tie, with different ledgers."""
        ends = list(self._arrivals(self._outline, space))
        least = min(map(self._order, ends), default=None)
        return [end for end in ends if self._order(end) == least]

    def _limits(self, ends: Sequence[End], slack: int) -> list[list[int]]:
        """By ledger. A ship that can get no lighter keeps its ledger, so it serves fewer ends."""
        turns, start = self.trip.max_turns, self._posed.problem.starts[0].ledger
        limits = [_most_spent(ends, slack, turns)] * (TOP_RANK + 1)
        if len({variant.dry for variant in self._posed.drives.variants}) == 2:
            for ledger in set(range(TOP_RANK + 1)) - {start}:
                limits[ledger] = _most_spent((e for e in ends if e.ledger == ledger), slack, turns)
        return limits

    def _sifted(self, costs: list[Cost], spaces: Sequence[str]) -> list[Cost]:
        front = costs[:1]
        for cost in costs:
            if cost.turns < front[-1].turns:
                front.append(cost)
        return front


def _fuel_first(end: End) -> tuple[int, int]:
    return end.ledger - end.rank, end.turn


def _turns_first(end: End) -> tuple[int, int]:
    return end.turn, end.ledger - end.rank


def _most_spent(ends: Iterable[End], slack: int, most_turns: int) -> list[int]:
    """By turn, the most fuel that is spent on any of these that is not yet reached."""
    limits = [-1] * most_turns
    for fuel_steps, turns in set(map(_fuel_first, ends)):
        for turn in range(min(turns + slack, most_turns)):
            limits[turn] = max(limits[turn], fuel_steps + slack)
    return limits
