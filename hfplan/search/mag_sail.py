"""A Mag Sail's search to some goals: bounded first, and then exact where that is affordable."""

from dataclasses import dataclass, replace

from hfplan.search import backend
from hfplan.search.problem import (
    MAG_SAIL_RIVALS,
    Arrival,
    Bound,
    FoundMove,
    Problem,
    SearchTooLarge,
    Solution,
)

WORK_LIMIT = 300_000_000  # about a second of the kernel's time: see Problem.max_work
_SECOND = 1 << 40  # added to the labels of the exact search


def solve(problem: Problem) -> Solution:
    """Solve any problem. The bounded search's routes rule out most of the exact one's work."""
    if not (problem.prunes_by_goals and any(drive.mag_sail for drive in problem.drives)):
        return backend.solve(problem)
    bounded = backend.solve(replace(problem, mag_sail_rivals=MAG_SAIL_RIVALS))
    must_be_exact = problem.mag_sail_rivals is None
    if bounded.complete or not (must_be_exact or backend.COMPILED):
        return bounded
    known = [
        Bound(each.turn, each.hazards, each.risk, each.fuel_steps)
        for goal in problem.goals
        for each in bounded.arrivals(goal)
        if each.strip_index >= problem.dry_indexes[each.variant] + problem.reserve
    ]
    work = None if must_be_exact else WORK_LIMIT
    try:
        better = backend.solve(replace(problem, bounds=known, mag_sail_rivals=None, max_work=work))
    except SearchTooLarge:
        if must_be_exact:
            raise
        return bounded
    return _Both(bounded, better)


@dataclass(frozen=True)
class _Both:
    """The arrivals of a bounded search, and those of an exact one that better them."""

    bounded: Solution
    better: Solution

    @property
    def complete(self) -> bool:
        return self.better.complete

    @property
    def settled(self) -> int:
        return self.bounded.settled + self.better.settled

    def arrivals(self, node: int) -> list[Arrival]:
        better = (each._replace(label=each.label + _SECOND) for each in self.better.arrivals(node))
        return [*self.bounded.arrivals(node), *better]

    def move_to(self, label: int) -> FoundMove | None:
        if label < _SECOND:
            return self.bounded.move_to(label)
        move = self.better.move_to(label - _SECOND)
        return move and move._replace(previous=move.previous + _SECOND)
