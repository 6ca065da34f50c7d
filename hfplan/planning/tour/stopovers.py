"""Routes that may stop to refuel, in Space Diamonds."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from hfplan.engine.modules.chits.pieces import CHITS_TO_RETURN, ISOFUEL, Chit, Hunt
from hfplan.engine.state import LEO, Turn
from hfplan.planning.missions.itinerary import Itinerary
from hfplan.planning.missions.mission import Goal, Mission
from hfplan.planning.missions.opening import ME
from hfplan.planning.missions.stopovers import Stopovers
from hfplan.planning.plans.plan import Plan
from hfplan.planning.tour.mission import Planning
from hfplan.planning.tour.play import Deed
from hfplan.rulebook.violation import Violation


class Waterings(Stopovers):
    """Like a plain route, it supposes chits enough to enter LEO with."""

    @cached_property
    def _planning(self) -> Planning:
        trip, goals = self.trip, [Goal("arrive", "reach", self.destinations)]
        while trip.via and trip.via[-1].stop:  # a goal is quicker to search for than a visit
            goals.insert(0, Goal("stop", "reach", trip.via[-1].places))
            trip = replace(trip, via=trip.via[:-1])
        chits = (Chit(ISOFUEL),) * trip.ship.isofuel
        chits += (Chit(),) * CHITS_TO_RETURN * (LEO in self.destinations)
        game = self.view.game.state if self.view else None
        under_way = (
            self.view and game and (game.year, game.active) == (trip.year, self.view.stack.owner)
        )
        mission = Mission(
            replace(trip, ship=replace(trip.ship, isofuel=0)),
            self.catalogue,
            tuple(goals),
            refuels_anywhere=True,
            buys=False,
            hunt=Hunt(chits={ME: chits} if chits else {}),
            turn=Turn(game.turn.operations) if game and under_way else Turn(),
        )
        return Planning(mission)

    @property
    def complete(self) -> bool:
        return self._direct.complete

    def _replay(self, route: Plan) -> Itinerary | None:
        entered = [space for move in route.moves for space in move.path[1:]]
        if LEO in entered[:-1]:  # iH1a
            return None
        return self._titled(self._planning.written(self._flown(route), route.turns))

    def _flown(self, route: Plan) -> Iterator[Deed | int]:
        table = self._planning.table()
        for move in route.moves:
            table.go_to(move.year)
            yield from table.fly(move.path, move.flight.move.isofuel)
        yield 0

    def _stopping(self) -> Iterator[Itinerary]:
        journeys = map(self._planning.journey, self._planning.planner.front())
        return map(self._titled, journeys)

    def _titled(self, itinerary: Itinerary) -> Itinerary:
        """With the trip as it was asked for."""
        return replace(itinerary, mission=replace(itinerary.mission, trip=self.trip))

    @property
    def obstacles(self) -> list[Violation]:
        through_leo = Violation("iH1a", "Reaching LEO ends a player's game", "End the route there.")
        return [] if self.front else super().obstacles or [through_leo]
