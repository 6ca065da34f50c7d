"""Questions about routes. Places are named as on the command line.

Each function takes a `TripRequest`, or that type's fields as keywords, or both.
"""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from hfplan.api.request import NO_LIMITS, TripRequest, check_number
from hfplan.api.ships import with_ship
from hfplan.board.places import destination_ids
from hfplan.files.errors import InputError
from hfplan.planning.routes.front import Routes, best_departure, departure_years, there_and_back
from hfplan.planning.routes.loading import Load, Loading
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
    option: int | None = None,
    **limits: Any,
) -> Routes:
    """Every route that no other beats, by default with the fuel-optimal one first.

    `back` stops at the destination and comes home. `option` chooses a row of the trade-offs.
    """
    request = request.but(**limits)
    check_number("option", option, 1)
    trip, ends = trip_and_ends(origin, destination, ship, request, back)
    return Routes(trip, ends, request.preference("fuel"), ship.notes, option=option)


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
    option: int | None = None,
    **limits: Any,
) -> DepartureYears:
    """The same trip, begun in the first year and in each of the eleven after it.

    `option` chooses a row of the best year's trade-offs.
    """
    request = request.but(**limits)
    first = find_routes(origin, destination, ship, request, back=back, prefer=request.preference())
    years = departure_years(first, request.arrive_by)
    best = best_departure(years)
    return DepartureYears(years, best if option is None else replace(best, option=option))


def plan_fuel(
    origin: str,
    destination: str,
    ship: LoadedShip[Ship],
    request: TripRequest = NO_LIMITS,
    *,
    back: bool = False,
    option: int | None = None,
    **limits: Any,
) -> Loading:
    """The tanks to add for a trip, by default the fewest for a route that is safe enough."""
    request = request.but(**limits)
    check_number("option", option, 1)
    trip, ends = trip_and_ends(origin, destination, ship, request, back)
    return Loading(trip, ends, request.preference(), ship.notes, option)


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
    request = request.but(**limits)
    prefer = request.preference("fuel")
    return plan_fuel(origin, destination, ship, request, back=back, prefer=prefer).loads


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
