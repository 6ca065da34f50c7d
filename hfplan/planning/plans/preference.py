"""Which plans are worth showing, and in what order."""

from collections.abc import Callable, Iterable
from operator import le
from typing import Literal, NamedTuple, TypeVar

Preference = Literal["fuel", "turns", "safety"]

P = TypeVar("P")


class Figures(NamedTuple):
    """What plans are compared by."""

    fuel: int  # steps; for a mission, Aqua; in Space Diamonds, chits
    turns: int
    odds: float
    worst_belt: int = 0  # only for a bare thruster, whose odds leave the belts out

    @property
    def costs(self) -> tuple[float, ...]:
        """The figures with less being better in each."""
        return self.fuel, self.turns, -self.odds, self.worst_belt


def ordered(plans: Iterable[P], prefer: Preference, figures: Callable[[P], Figures]) -> list[P]:
    """The plans with the preferred one first. Those that tie keep their order."""

    def key(plan: P) -> tuple[float, ...]:
        costs = figures(plan).costs
        return (*{"fuel": (), "turns": costs[1:2], "safety": costs[2:]}[prefer], *costs)

    return sorted(plans, key=key)


def unbeaten(plans: Iterable[P], costs: Callable[[P], tuple[float, ...]]) -> list[P]:
    """The Pareto front, sorted by its costs. Of plans that tie, the first is kept."""
    front: list[tuple[tuple[float, ...], P]] = []
    for own, plan in sorted(((costs(plan), plan) for plan in plans), key=lambda pair: pair[0]):
        if not any(all(map(le, other, own)) for other, _ in reversed(front)):
            front.append((own, plan))
    return [plan for _, plan in front]
