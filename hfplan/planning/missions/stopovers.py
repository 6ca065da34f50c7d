"""Routes that may stop to refuel."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import le
from typing import TYPE_CHECKING

from hfplan.planning.missions.itinerary import Itinerary
from hfplan.planning.missions.mission import Goal, Mission
from hfplan.planning.missions.optimiser import Optimiser, Progress, optimise
from hfplan.planning.missions.replay import replay, replay_route
from hfplan.planning.plans.plan import Plan
from hfplan.planning.routes.front import Routes
from hfplan.planning.routes.search_result import Preference
from hfplan.planning.routes.trip import Trip
from hfplan.rulebook.violation import Violation
from hfplan.ship.catalogue import Catalogue

if TYPE_CHECKING:
    from hfplan.planning.stack_view import StackView


@dataclass(frozen=True)
class Stopovers:
    """The routes with no stop, and those that stops make faster, safer or possible at all.

    Fuel that is found costs nothing but time, so a route with stops is not made frugal.
    """

    trip: Trip
    destinations: tuple[str, ...]
    catalogue: Catalogue
    prefer: Preference = "fuel"
    progress: Progress | None = None
    view: "StackView | None" = None

    @cached_property
    def _direct(self) -> Routes:
        return Routes(self.trip, self.destinations, self.prefer)

    @cached_property
    def _optimiser(self) -> Optimiser:
        goals = (Goal("arrive", "reach", self.destinations),)
        mission = Mission(self.trip, self.catalogue, goals, refuels_anywhere=True, buys=False)
        if self.view:
            from hfplan.planning.missions.from_game import in_game

            mission = in_game(mission, self.view)
        return optimise(mission, self.progress)

    @property
    def complete(self) -> bool:
        return self._direct.complete and self._optimiser.complete

    @cached_property
    def _replayed(self) -> list[Itinerary | None]:
        return list(map(self._replay, self._direct.front))

    def _replay(self, route: Plan) -> Itinerary | None:
        return replay_route(self._optimiser.world, route)

    def _stopping(self) -> Iterator[Itinerary]:
        world = self._optimiser.world
        return (replay(world, label, aqua=0) for label in self._optimiser.finished)

    @cached_property
    def front(self) -> list[Itinerary]:
        """The preferred first."""
        found = [*filter(None, self._replayed), *self._stopping()]
        front: list[Itinerary] = []
        for each in sorted(found, key=_costs):
            beaten = any(all(map(le, _costs(other), _costs(each))) for other in front)
            if not beaten and each.odds >= self.trip.min_odds:
                front.append(each)
        return sorted(front, key=lambda each: _merit(each, self.prefer))

    def best(self, prefer: Preference) -> Itinerary | None:
        return min(self.front, key=lambda each: _merit(each, prefer), default=None)

    @property
    def plain(self) -> Routes | None:
        """The routes with no stop, if the preferred route is the best of them."""
        best = self._direct.best()
        same = (
            best and self.front and self.front[0] is self._replayed[self._direct.front.index(best)]
        )
        return self._direct if same else None

    @property
    def obstacles(self) -> list[Violation]:
        """What stops the ship on the fuel that it has, if there is no route."""
        return [] if self.front else self._direct.obstacles


def _costs(itinerary: Itinerary) -> tuple[float, ...]:
    known = itinerary.mission.trip.ship.has_real_cards
    belts = -float(itinerary.risk.odds_with_finao or 0) if known else itinerary.route.worst_belt
    return itinerary.fuel_steps, itinerary.turns, itinerary.hazards, belts


def _merit(itinerary: Itinerary, prefer: Preference) -> tuple[float, ...]:
    costs, known = _costs(itinerary), itinerary.mission.trip.ship.has_real_cards
    danger = (-float(itinerary.odds),) if known else costs[2:]
    return (*{"fuel": (), "turns": (itinerary.turns,), "safety": danger}[prefer], *costs)
