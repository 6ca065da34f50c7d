"""Routes that may stop to refuel: missions of one goal, judged as routes are."""

from dataclasses import dataclass, replace
from functools import cached_property

from hfplan.planning.missions.itinerary import Itinerary, replay
from hfplan.planning.missions.labels import Label
from hfplan.planning.missions.mission import Goal, Mission
from hfplan.planning.missions.optimiser import Optimiser, Progress
from hfplan.planning.obstacles import Obstacles
from hfplan.planning.survey import Preference
from hfplan.planning.trip import Trip
from hfplan.rulebook.violation import Violation
from hfplan.search.problem import RISK
from hfplan.ship.catalogue import Catalogue


@dataclass(frozen=True)
class Stopovers:
    """The front of fuel steps gone, turns, hazard rolls and risk."""

    trip: Trip
    destinations: tuple[str, ...]
    catalogue: Catalogue
    prefer: Preference = "fuel"
    progress: Progress | None = None

    @cached_property
    def _optimiser(self) -> Optimiser:
        goal = Goal("arrive", "reach", self.destinations)
        mission = Mission(self.trip, self.catalogue, (goal,))
        return Optimiser(replace(mission, refuels_anywhere=True, counts_steps=True), self.progress)

    @property
    def complete(self) -> bool:
        return self._optimiser.complete

    @cached_property
    def front(self) -> list[Label]:
        """The preferred first."""
        front: list[Label] = []
        for label in sorted(self._optimiser.finished, key=_costs):
            if not any(all(map(int.__le__, _costs(each), _costs(label))) for each in front):
                front.append(label)
        if least := self.trip.min_odds:
            front = [label for label in front if self.itinerary(label).odds >= least]
        return sorted(front, key=lambda label: self._merit(label, self.prefer))

    def best(self, prefer: Preference) -> Label | None:
        return min(self.front, key=lambda label: self._merit(label, prefer), default=None)

    def itinerary(self, label: Label) -> Itinerary:
        return replay(self._optimiser.world, label, aqua=0)

    @cached_property
    def obstacles(self) -> list[Violation]:
        """What stops the ship on the fuel that it has, if there is no route."""
        return [] if self.front else Obstacles(self.trip, self.destinations).why(*self.destinations)

    def _merit(self, label: Label, prefer: Preference) -> tuple[int, ...]:
        danger: tuple[int, ...] = (label.hazards, label.risk)
        if self._optimiser.world.odds_known:
            danger = (label.risk + label.hazards * RISK[5],)
        return (*{"fuel": (), "turns": (label.turns,), "safety": danger}[prefer], *_costs(label))


def _costs(label: Label) -> tuple[int, ...]:
    return label.cost, label.turns, label.hazards, label.risk
