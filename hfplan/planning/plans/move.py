"""One move of a plan, which the movement rules have passed."""

from collections import Counter
from dataclasses import dataclass, replace

from hfplan.engine.move import Flight, Move
from hfplan.engine.movement import fly
from hfplan.planning.routes.risk import repaired
from hfplan.planning.routes.trip import Trip
from hfplan.ship.ship import Ship
from hfplan.ship.thrust import Activation


@dataclass(frozen=True, slots=True)
class PlannedMove:
    """One turn's move, and the fuel to jettison before it."""

    jettison: int
    flight: Flight

    @property
    def year(self) -> int:
        return self.flight.year

    @property
    def path(self) -> tuple[str, ...]:
        return self.flight.move.path

    @property
    def fuel_steps(self) -> int:
        """All that is gone in this turn: jettisoned, afterburnt and burnt."""
        return self.jettison + self.flight.fuel_steps

    @property
    def repeated_flybys(self) -> list[str]:
        """The flybys that pay more than once in this move, which some tables forbid."""
        paying = Counter(step.space for step in self.flight.steps if step.gained)
        return [space for space, times in paying.items() if times > 1]


def checked_move(
    trip: Trip,
    ship: Ship,
    year: int,
    path: tuple[str, ...],
    activation: Activation,
    jettison: int,
    isofuel: int = 0,
    free_burn: bool = False,
) -> PlannedMove:
    """A move that the search found, put through the engine's checker."""
    supports = tuple(card.id for card in activation.chain.cards[1:])
    move = Move(path, activation.thruster.id, supports, activation.afterburn, isofuel=isofuel)
    ship = repaired(ship, path[0], trip.situation).spend(jettison)
    flight = fly(trip.board, ship, move, year, trip.situation)
    if free_burn:  # the water is spent only if it saves fuel or a roll (H6c)
        lifted = fly(trip.board, ship, replace(move, liftoff="acetylene"), year, trip.situation)
        flight = flight if _is_as_cheap(flight, lifted) else lifted
    if not isinstance(flight, Flight):
        raise RuntimeError(f"the search found a move that the rules refuse: {move}: {flight[0]}")
    return PlannedMove(jettison, flight)


def _is_as_cheap(flight: object, other: object) -> bool:
    if not (isinstance(flight, Flight) and isinstance(other, Flight)):
        return False
    return flight.fuel_steps <= other.fuel_steps and len(flight.rolls) <= len(other.rolls)
