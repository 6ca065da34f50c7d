"""The plans that no other beats on Aqua, years and odds."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hfplan.planning.missions.itinerary import Itinerary
from hfplan.planning.missions.labels import Label
from hfplan.planning.missions.mission import Mission
from hfplan.planning.missions.optimiser import Optimiser, Progress, optimise
from hfplan.planning.missions.replay import replay
from hfplan.planning.routes.search_result import Preference
from hfplan.search.problem import HALVING, RISK

_ROUNDING = 1e-5  # odds worked out from a risk are within this share of the exact ones


class Choice(NamedTuple):
    """One point of the front. Choices sort with the cheapest first."""

    aqua: int
    turns: int
    danger: int  # a logarithm of the odds
    worst_belt: int  # where the cards are unknown, so that belts are not in the odds; otherwise 0
    bought: int  # hazard rolls
    label: Label

    @property
    def odds(self) -> float:
        return float(0.5 ** (self.danger / HALVING))

    @property
    def hazards(self) -> int:
        """Those that are left to the dice."""
        return self.label.hazards - self.bought


@dataclass(frozen=True)
class Planned:
    """A mission's front. Each plan is replayed through the engine when it is asked for."""

    optimiser: Optimiser

    @property
    def mission(self) -> Mission:
        return self.optimiser.world.mission

    @property
    def complete(self) -> bool:
        """False if better plans may exist."""
        return self.optimiser.complete and len(self._prices) == 1

    @cached_property
    def front(self) -> list[Choice]:
        front: list[Choice] = []
        for choice in sorted(self._choices(), key=lambda each: each[:5]):
            if not any(beats(other, choice) for other in reversed(front)):
                front.append(choice)
        return list(filter(self._safe_enough, front))

    def best(self, prefer: Preference) -> Choice | None:
        return min(self.front, key=lambda choice: merit(choice, prefer), default=None)

    def itinerary(self, choice: Choice) -> Itinerary:
        return replay(self.optimiser.world, choice.label, choice.aqua, choice.bought)

    @cached_property
    def _prices(self) -> set[int]:
        """Of FINAO, which a colonist halves only while it is aboard."""
        return self.optimiser.world.scenes.finao_prices()

    def _choices(self) -> Iterator[Choice]:
        world = self.optimiser.world
        for label in self.optimiser.finished:
            risk, belt = (label.risk, 0) if world.odds_known else (0, label.risk)
            for bought in range(label.hazards + 1):
                if world.affords(aqua := label.cost + bought * max(self._prices)):
                    danger = risk + (label.hazards - bought) * RISK[5]
                    yield Choice(aqua, label.turns, danger, belt, bought, label)

    def _safe_enough(self, choice: Choice) -> bool:
        least = self.mission.trip.min_odds
        if abs(choice.odds - least) > least * _ROUNDING:
            return choice.odds > least
        return self.itinerary(choice).odds >= least


def plan_mission(mission: Mission, progress: Progress | None = None) -> Planned:
    return Planned(optimise(mission, progress))


def beats(one: Choice, other: Choice) -> bool:
    """Whether it is no worse on any count."""
    return (
        one.danger <= other.danger
        and one.turns <= other.turns
        and one.aqua <= other.aqua
        and one.worst_belt <= other.worst_belt
    )


def merit(choice: Choice, prefer: Preference) -> tuple[int, ...]:
    """A sort key. What costs fuel costs Aqua, so `fuel` prefers the least of that."""
    first = {"fuel": (), "turns": (choice.turns,), "safety": choice[2:4]}[prefer]
    return (*first, *choice[:4])
