"""A route: moves that the engine has checked, one after another."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from hfplan.engine.move import Flight, Move
from hfplan.engine.movement import fly
from hfplan.planning.routes.risk import Risk, assess, repaired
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
        """Those that pay more than once in this move, which some tables forbid."""
        paying = Counter(step.space for step in self.flight.steps if step.gained)
        return [space for space, times in paying.items() if times > 1]


def replay(
    trip: Trip,
    ship: Ship,
    year: int,
    path: tuple[str, ...],
    activation: Activation,
    jettison: int,
    isofuel: int = 0,
) -> PlannedMove:
    """A move that the search found, put through the engine's checker."""
    supports = tuple(card.id for card in activation.chain.cards[1:])
    move = Move(path, activation.thruster.id, supports, activation.afterburn, isofuel=isofuel)
    ship = repaired(ship, path[0], trip.situation).spend(jettison)
    flight = fly(trip.board, ship, move, year, trip.situation)
    if not isinstance(flight, Flight):
        raise RuntimeError(f"the search found a move that the rules refuse: {move}: {flight[0]}")
    return PlannedMove(jettison, flight)


@dataclass(frozen=True)
class Route:
    trip: Trip
    moves: tuple[PlannedMove, ...]

    @property
    def end(self) -> str:
        return self.moves[-1].flight.end if self.moves else self.trip.origin

    @property
    def ship(self) -> Ship:
        """As it arrives."""
        return self.moves[-1].flight.after if self.moves else self.trip.ship

    @property
    def turns(self) -> int:
        """Game turns, waits included."""
        return self.moves[-1].flight.year - self.trip.year + 1 if self.moves else 0

    @property
    def arrival_year(self) -> int:
        return self.trip.year + max(self.turns - 1, 0)

    @property
    def fuel_steps(self) -> int:
        return sum(move.fuel_steps for move in self.moves)

    @property
    def paid_burns(self) -> int:
        return sum(move.flight.paid_burns for move in self.moves)

    @property
    def hazards(self) -> int:
        return len(self.risk.hazards)

    @property
    def worst_belt(self) -> int:
        """The highest result that a belt's die could give."""
        return max([0, *(6 + belt.roll.modifier for belt in self.risk.belts)])

    @property
    def odds(self) -> Fraction | None:
        """Of arriving with every card intact. None unless the stack's cards are known."""
        return self.risk.odds if self.trip.ship.has_real_cards else None

    @cached_property
    def risk(self) -> Risk:
        flights = [move.flight for move in self.moves]
        return assess(self.trip.played, flights, self.trip.situation, since=self.trip.year)

    @property
    def aerobrake_stops(self) -> list[PlannedMove]:
        """The moves that end inside an aerobrake path, short of the route's end."""
        return [m for m in self.moves[:-1] if self.trip.played.in_aerobrake_path(m.flight.end)]
