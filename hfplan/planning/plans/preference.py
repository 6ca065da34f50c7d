"""Which plans are worth showing, and in what order."""

from collections.abc import Callable, Iterable, Sequence
from operator import le
from typing import Literal, NamedTuple, TypeVar

Preference = Literal["balanced", "fuel", "turns", "safety"]

# A balanced plan has this share of the best odds, and takes at most so many turns longer than
# the quickest plan that has.
SAFE_ENOUGH = 4 / 5
SPARE_TURNS = 2
_ROUNDING = 1e-5  # the search's odds are within this share of the exact ones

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


SortKey = Callable[[Figures], tuple[float, ...]]

# These also order plans for different trips, where "balanced" has no front to judge by.
SORT_KEYS: dict[Preference, SortKey] = {
    "balanced": lambda f: (f.fuel, -f.odds, f.turns, f.worst_belt),
    "fuel": lambda f: f.costs,
    "turns": lambda f: (f.turns, *f.costs),
    "safety": lambda f: (-f.odds, f.worst_belt, *f.costs),
}


def ordered(plans: Iterable[P], prefer: Preference, figures: Callable[[P], Figures]) -> list[P]:
    """The plans with the preferred one first. Those that tie keep their order."""
    rated = [(figures(plan), plan) for plan in plans]
    key = _balance([each for each, _ in rated]) if prefer == "balanced" else SORT_KEYS[prefer]
    return [plan for _, plan in sorted(rated, key=lambda pair: key(pair[0]))]


def least_odds(best: float, prefer: Preference) -> float:
    """The lowest odds that a preference will take, where `best` can be had."""
    share = {"balanced": SAFE_ENOUGH, "safety": 1}.get(prefer, 0)
    return best * share * (1 - _ROUNDING)


def _balance(front: Sequence[Figures]) -> SortKey:
    """The least fuel, among the plans that are safe enough and not much slower than need be."""
    least = least_odds(max((each.odds for each in front), default=0), "balanced")
    most_turns = min((each.turns for each in front if each.odds >= least), default=0) + SPARE_TURNS
    return lambda f: (f.odds < least, f.turns > most_turns, *SORT_KEYS["balanced"](f))


def unbeaten(plans: Iterable[P], costs: Callable[[P], tuple[float, ...]]) -> list[P]:
    """The Pareto front, sorted by its costs. Of plans that tie, the first is kept."""
    front: list[tuple[tuple[float, ...], P]] = []
    for own, plan in sorted(((costs(plan), plan) for plan in plans), key=lambda pair: pair[0]):
        if not any(all(map(le, other, own)) for other, _ in reversed(front)):
            front.append((own, plan))
    return [plan for _, plan in front]
