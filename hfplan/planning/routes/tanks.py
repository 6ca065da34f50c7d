"""The same trip with more fuel."""

from dataclasses import replace

from hfplan.planning.routes.trip import Trip
from hfplan.ship.craft import tracks_fuel
from hfplan.ship.strip import MAX_WET


def loaded(trip: Trip, tanks: int) -> Trip:
    """The trip with this many tanks added to the fuel aboard."""
    return replace(trip, ship=trip.ship.with_tanks(tanks))


def most_tanks(trip: Trip) -> int:
    """How many more tanks the fuel strip has room for."""
    if not tracks_fuel(trip.ship, trip.situation.edition):
        return 0
    return max((n for n in range(MAX_WET) if trip.ship.with_tanks(n).wet <= MAX_WET), default=0)
