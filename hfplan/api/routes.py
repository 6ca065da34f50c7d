"""Questions about routes. Places are named as on the command line.

Each function takes a `TripRequest`, or that type's fields as keywords, or both.
"""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from hfplan.api.request import NO_LIMITS, TripRequest
from hfplan.api.ships import with_ship
from hfplan.board.places import destination_ids
from hfplan.files.errors import InputError
from hfplan.planning.routes.front import Routes, best_departure, departure_years, there_and_back
from hfplan.planning.routes.loading import Load, Loading, plan_loading
from hfplan.planning.routes.search_result import Cost, SearchResult
from hfplan.planning.routes.trip import Trip
from hfplan.ship.loading import LoadedShip, ShipSpec
from hfplan.ship.ship import Ship

if TYPE_CHECKING:
    from hfplan.engine.state import State


def find_routes(
    origin: str,
    destination: str,
    ship: LoadedShip[Ship],
    request: TripRequest = NO_LIMITS,
    *,
    back: bool = False,
    **limits: Any,
) -> Routes:
    """Every route that no other beats. `back` stops at the destination and comes home."""
    request = request.but(**limits)
    trip, ends = trip_and_ends(origin, destination, ship, request, back)
    return Routes(trip, ends, request.preference("fuel"), ship.notes)


def route_from(
    state: "State",
    destination: str,
    request: TripRequest = NO_LIMITS,
    *,
    stack: str | None = None,
    back: bool = False,
    **limits: Any,
) -> Routes:
    """The routes of the active player's rocket, or other `stack`, from where it is in a game.

    The `actions` of each can be played on that state.
    """
    from hfplan.planning.stack_view import Position, find_view  # the engine is slow to import

    view = find_view(Position(state), stack)
    if (view.stack.owner, view.stack.name) not in state.stacks:
        raise InputError("this game has no rocket yet", mend="Boost its cards and fuel it first.")
    request = request.but(**limits)
    request = request.but(year=request.year or view.year, prefer=request.preference())
    routes = find_routes(
        view.place, destination, with_ship(view.load(ShipSpec())), request, back=back
    )
    return replace(routes, flown_by=(state, view.stack.name))


@dataclass(frozen=True)
class DepartureYears:
    """The routes for each year of one sunspot cycle."""

    years: list[Routes]
    best: Routes  # the earliest of the best


def compare_years(
    origin: str,
    destination: str,
    ship: LoadedShip[Ship],
    request: TripRequest = NO_LIMITS,
    *,
    back: bool = False,
    **limits: Any,
) -> DepartureYears:
    """The same trip, begun in the first year and in each of the eleven after it."""
    request = request.but(**limits)
    first = find_routes(origin, destination, ship, request, back=back, prefer=request.preference())
    years = departure_years(first, request.arrive_by)
    return DepartureYears(years, best_departure(years))


def plan_fuel(
    origin: str,
    destination: str,
    ship: LoadedShip[Ship],
    request: TripRequest = NO_LIMITS,
    *,
    back: bool = False,
    **limits: Any,
) -> Loading:
    """The tanks to add for a trip, or why no load will do."""
    trip, ends = trip_and_ends(origin, destination, ship, request.but(**limits), back)
    return replace(plan_loading(trip, ends), notes=ship.notes)


def fewest_tanks(
    origin: str,
    destination: str,
    ship: LoadedShip[Ship],
    request: TripRequest = NO_LIMITS,
    *,
    back: bool = False,
    **limits: Any,
) -> tuple[Load, ...]:
    """The fewest tanks to add, then the fewest for each quicker trip. Empty if none will do."""
    return plan_fuel(origin, destination, ship, request, back=back, **limits).loads


def reach(
    origin: str, ship: LoadedShip[Ship], request: TripRequest = NO_LIMITS, **limits: Any
) -> dict[str, list[Cost]]:
    """The front of each space in reach, by id, with the preferred cost first."""
    request = request.but(**limits)
    found = SearchResult(request.trip(ship, origin))
    fronts = ((space, found.front(space)) for space in ship.board.spaces)
    return {
        space: found.ordered(front, request.preference("fuel")) for space, front in fronts if front
    }


def trip_and_ends(
    origin: str, destination: str, ship: LoadedShip[Ship], request: TripRequest, back: bool = False
) -> tuple[Trip, tuple[str, ...]]:
    """The trip that is asked for, and the spaces at which it may end."""
    trip = request.trip(ship, origin)
    ends = destination_ids(trip.board, destination)
    return there_and_back(trip, ends) if back else (trip, ends)
