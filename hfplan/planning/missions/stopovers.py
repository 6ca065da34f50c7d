"""Routes that may stop to refuel."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from hfplan.engine.state import LEO
from hfplan.planning.missions.mission import Mission
from hfplan.planning.missions.solver.history import plan_of
from hfplan.planning.missions.solver.optimiser import Progress, optimise
from hfplan.planning.missions.start import new_mission
from hfplan.planning.plans.goal import reach
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.preference import Preference, ordered, unbeaten
from hfplan.planning.plans.start import with_chits
from hfplan.planning.plans.trade_offs import figures_of
from hfplan.planning.routes.front import Routes
from hfplan.planning.routes.trip import Trip
from hfplan.planning.stack_view import StackView
from hfplan.rulebook.violation import Violation
from hfplan.search.problem import Bound
from hfplan.ship.catalogue import Catalogue


@dataclass(frozen=True)
class Stopovers:
    """The routes with no stop, and those that stops make faster, safer or possible at all.

    Fuel that is found costs nothing but time, so a route with stops is not made frugal.
    """

    direct: Routes
    mission: Mission  # of getting there, as `refuelling_mission` sets it
    stopping: list[Plan]  # that mission's plans
    exact: bool = True  # False if the search for them met a bound

    @property
    def complete(self) -> bool:
        return self.direct.complete and self.exact

    @cached_property
    def front(self) -> list[Plan]:
        """The preferred route first."""
        trip, mission = self.direct.trip, self.mission
        direct = (route.flown_by(mission.start, mission.craft) for route in self._direct_routes())
        plans = [*direct, *(replace(plan, trip=trip) for plan in self.stopping)]
        front = [plan for plan in unbeaten(plans, _costs) if plan.known_odds >= trip.min_odds]
        return ordered(front, self.direct.prefer, figures_of)

    def best(self, prefer: Preference) -> Plan | None:
        return next(iter(ordered(self.front, prefer, figures_of)), None)

    @property
    def plain(self) -> Routes | None:
        """The routes with no stop, if the preferred route is the best of them."""
        best = self.direct.best()
        return self.direct if best and self.front and self.front[0].moves is best.moves else None

    @property
    def obstacles(self) -> list[Violation]:
        """What stops the ship on the fuel that it has, if there is no route."""
        if self.front or self.direct.obstacles or not self.mission.counts_chits:
            return [] if self.front else self.direct.obstacles
        return [Violation("iH1a", "Reaching LEO ends a player's game", "End the route there.")]

    def _direct_routes(self) -> Iterable[Plan]:
        """In Space Diamonds, nobody flies on from LEO (iH1a)."""
        for route in self.direct.front:
            entered = [space for move in route.moves for space in move.path[1:]]
            if not (self.mission.counts_chits and LEO in entered[:-1]):
                yield route


def refuelling_mission(
    trip: Trip, destinations: tuple[str, ...], catalogue: Catalogue, view: StackView | None
) -> Mission:
    """The mission of reaching a destination for no Aqua, refuelling wherever the ship can."""
    goals, isofuel = [reach(destinations)], trip.ship.isofuel
    mission = new_mission(trip, catalogue, goals, view=view)
    if mission.counts_chits:  # like a plain route, it supposes chits enough to enter LEO with
        while trip.via and trip.via[-1].stop:  # a goal is quicker to search for than a visit
            goals.insert(0, reach(trip.via[-1].places))
            trip = replace(trip, via=trip.via[:-1])
        start = with_chits(mission.start, isofuel, LEO in destinations)
        trip = replace(trip, ship=replace(trip.ship, isofuel=0))
        mission = Mission(start, mission.craft, tuple(goals), trip)
    return replace(mission, refuels_anywhere=True, buys=False)


def find_stopovers(direct: Routes, mission: Mission, progress: Progress | None) -> Stopovers:
    """Solve a refuelling mission under any rules but those of Space Diamonds."""
    # A stop is worth making only if it betters the routes that make none.
    alike = direct.costs if direct.trip.year == mission.trip.year else ()
    optimiser = optimise(mission, progress, [Bound(c.turns, c.hazards, c.risk) for c in alike])
    plans = [plan_of(optimiser.compiled, label, 0, 0) for label in optimiser.finished]
    return Stopovers(direct, mission, plans, optimiser.complete)


def _costs(plan: Plan) -> tuple[float, ...]:
    known = plan.trip.ship.has_real_cards
    belts = -float(plan.risk.odds_with_finao or 0) if known else plan.worst_belt
    return plan.fuel_steps, plan.turns, plan.hazards, belts
