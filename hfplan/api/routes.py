"""The library's questions about routes. Ships and places are named as on the command line."""

import os
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, TypedDict, Unpack, cast

from hfplan.board.places import destination_ids, find_place
from hfplan.files.errors import InputError
from hfplan.planning.routes.front import Routes, there_and_back
from hfplan.planning.routes.loading import Load, plan_loading
from hfplan.planning.routes.search_result import Cost, Preference, SearchResult
from hfplan.planning.routes.trip import Trip, Visit
from hfplan.ship import loading
from hfplan.ship.loading import LoadedShip, ShipSpec
from hfplan.ship.ship import Ship


def load_ship(
    file: str | os.PathLike[str] | None = None,
    *,
    cards: Sequence[str] = (),
    thrusters: Sequence[str] = (),
    dry: int | None = None,
    wet: int | str | Fraction | None = None,
    tanks: int | None = None,
    powersat: bool = False,
    factories: Sequence[str] = (),
    rules: str | None = None,
    house: Sequence[str] = (),
    box: str | os.PathLike[str] | None = None,
    map: str | os.PathLike[str] | None = None,
) -> LoadedShip[Ship]:
    """A ship, with its board and situation. The arguments override the ship file, if any."""
    spec = ShipSpec(
        cards=_several(cards),
        thrusters=_several(thrusters),
        dry=dry,
        wet=None if wet is None else str(wet),
        tanks=tanks,
        powersat=powersat,
        factories=_several(factories),
        rules=rules,
        house=_several(house),
        box=None if box is None else os.fspath(box),
    )
    loaded = loading.load_ship(spec, file, map)
    if loaded.ship is None:
        raise InputError("no ship was given", mend="Give cards, thrusters or a ship file.")
    return cast(LoadedShip[Ship], loaded)


class Limits(TypedDict, total=False):
    """The keyword arguments that every question takes."""

    year: int
    max_turns: int
    max_hazards: int
    min_odds: Fraction
    via: Iterable[str]
    avoid: Iterable[str]
    reserve: int
    exact: bool


def find_routes(
    origin: str,
    destination: str,
    ship: LoadedShip[Ship],
    *,
    prefer: Preference = "fuel",
    back: bool = False,
    **limits: Unpack[Limits],
) -> Routes:
    """Every route that no other beats. `back` stops at the destination and comes home."""
    return Routes(*_journey(origin, destination, ship, back, limits), prefer)


def fewest_tanks(
    origin: str,
    destination: str,
    ship: LoadedShip[Ship],
    *,
    back: bool = False,
    **limits: Unpack[Limits],
) -> tuple[Load, ...]:
    """The fewest tanks to add, then the fewest for each quicker trip. Empty if none will do."""
    return plan_loading(*_journey(origin, destination, ship, back, limits)).loads


def reach(origin: str, ship: LoadedShip[Ship], **limits: Unpack[Limits]) -> dict[str, list[Cost]]:
    """The front of each space in reach, by id, the fuel-optimal cost first."""
    survey = SearchResult(_trip(origin, ship, limits))
    return {space: front for space in survey.trip.board.spaces if (front := survey.front(space))}


def _journey(
    origin: str, destination: str, ship: LoadedShip[Ship], back: bool, limits: Limits
) -> tuple[Trip, tuple[str, ...]]:
    trip = _trip(origin, ship, limits)
    ends = destination_ids(trip.board, destination)
    return there_and_back(trip, ends) if back else (trip, ends)


def _several(names: Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _trip(origin: str, loaded: LoadedShip[Ship], limits: Limits) -> Trip:
    board = loaded.board
    given: dict[str, Any] = {
        **limits,
        "via": tuple(
            Visit(destination_ids(board, place)) for place in _several(limits.get("via", ()))
        ),
        "avoid": frozenset(destination_ids(board, *_several(limits.get("avoid", ())))),
    }
    return Trip(board, loaded.ship, find_place(board, origin).id, loaded.situation, **given)
