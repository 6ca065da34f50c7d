"""Questions that a table answers: many places, ships, loads of fuel or years at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from hfplan.api.request import TripRequest
from hfplan.api.ships import how_to_give_a_ship
from hfplan.board.model import Board, Space
from hfplan.board.places import destination_ids, find_destinations
from hfplan.files.errors import InputError
from hfplan.planning.tables import landings
from hfplan.planning.tables.burns import plain_notes, plain_ship
from hfplan.planning.tables.entries import Departure, Target
from hfplan.planning.tables.filters import Filters
from hfplan.planning.tables.model import Table
from hfplan.planning.tables.routes import RouteTable, check_size
from hfplan.ship.craft import tracks_fuel
from hfplan.ship.loading import LoadedShip
from hfplan.ship.ship import Ship

_ALL = "all"
_RAYGUN = (
    "A raygun can also prospect without landing, from the space beside a site."
    " `reach --all-spaces --can-prospect` lists such spaces."
)


class TableShip(NamedTuple):
    """A ship at one load of fuel, or plain burns at one net thrust."""

    loaded: LoadedShip[Ship]
    tanks: int | None = None  # if that is how its fuel was given
    net_thrust: int | None = None  # for plain burns


def table_ship(
    loaded: LoadedShip[Ship | None], tanks: int | None = None, net_thrust: int | None = None
) -> TableShip:
    """The ship that was given, or the one that stands for plain burns at `net_thrust`."""
    edition = loaded.situation.edition
    if loaded.ship and net_thrust is not None:
        mend = "Give the ship or --net-thrust, not both."
        raise InputError("--net-thrust is for plain burns, with no ship", mend=mend)
    ship = loaded.ship if net_thrust is None else plain_ship(net_thrust)
    if ship is None:
        mend = f"{how_to_give_a_ship(edition)}; or, for plain burns, --net-thrust N."
        raise InputError("no ship was given", mend=mend)
    notes = loaded.notes if net_thrust is None else plain_notes(edition)
    return TableShip(replace(loaded, ship=ship, notes=notes), tanks, net_thrust)  # type: ignore[arg-type]


@dataclass(frozen=True)
class Places:
    """Where a table's trips start and end. A body is each of its sites, or the best of them."""

    origins: Sequence[str] = ()  # LEO if none are given; "all" is every site
    destinations: Sequence[str] = ()  # every site if none are given
    all_spaces: bool = False  # as destinations, and not only the sites

    def starts(self, board: Board) -> list[Space]:
        found = (
            board.sites if _is_all(text) else find_destinations(board, text)
            for text in self.origins or ["leo"]
        )
        return list(dict.fromkeys(space for spaces in found for space in spaces))

    def targets(self, board: Board) -> list[Target]:
        texts = self.destinations or [_ALL]
        named = [destination_ids(board, text) for text in texts if not _is_all(text)]
        spaces = board if self.all_spaces else board.sites
        rest = [(s.id,) for s in spaces] if self.all_spaces or any(map(_is_all, texts)) else []
        return [Target(ids, ids in named) for ids in dict.fromkeys([*named, *rest])]

    def squared(self) -> "Places":
        """The places of a matrix, which runs between the same ones unless both sides are given."""
        either = self.origins or self.destinations or [_ALL]
        return replace(self, origins=either, destinations=self.destinations or either)


@dataclass(frozen=True)
class Layout:
    """Which rows and columns a table has, and their order."""

    filters: Filters
    columns: Sequence[str] = ()
    sort: Sequence[str] = ()
    whole_front: bool = False
    in_reach_only: bool = False


def reach_table(
    origin: str, ship: TableShip, request: TripRequest, layout: Layout, *, all_spaces: bool = False
) -> RouteTable:
    """Every site that one ship can get to, with the fuel that it has."""
    _check([ship], request, layout.filters)
    departure = Departure(request.trip(ship.loaded, origin), ship.net_thrust, ship.tanks)
    targets = Places(all_spaces=all_spaces or layout.filters.seeks_spaces).targets(
        ship.loaded.board
    )
    return _question([departure], targets, [ship], request, replace(layout, in_reach_only=True))


def route_table(
    places: Places,
    fleet: Sequence[TableShip],
    request: TripRequest,
    layout: Layout,
    years: Sequence[int] = (),
    *,
    matrix: bool = False,
) -> RouteTable:
    """Every ship, in every year, from every start. A rocket with no fuel given takes the least."""
    _check(fleet, request, layout.filters)
    places, board = places.squared() if matrix else places, fleet[0].loaded.board
    if layout.filters.seeks_spaces and not places.destinations:
        places = replace(places, all_spaces=True)
    starts, targets = places.starts(board), places.targets(board)
    if matrix and places.origins == places.destinations:
        starts = list(filter(layout.filters.admits, starts)) or starts
    requests = [request.but(year=year) for year in years] or [request]
    check_size(len(starts) * len(fleet) * len(requests), len(targets))
    alike = [
        Departure(
            each.trip(loaded, starts[0].id),
            net_thrust,
            tanks,
            least_fuel=net_thrust is None and _awaits_fuel(loaded),
        )
        for (loaded, tanks, net_thrust), each in product(fleet, requests)
    ]
    departures = [
        each._replace(trip=replace(each.trip, origin=start.id))
        for start, each in product(starts, alike)
    ]
    return _question(departures, targets, fleet, request, layout)


def landing_table(places: Places, ship: TableShip, layout: Layout, year: int | None) -> Table:
    """Where one ship can land, and lift off again."""
    _check([ship], TripRequest(year=year), layout.filters)
    board = ship.loaded.board
    sites = [board[site] for target in places.targets(board) for site in target.ids]
    shape = layout.columns, layout.sort, layout.in_reach_only
    return landings.landing_table(ship.loaded, sites, layout.filters, year, *shape)


def _check(fleet: Sequence[TableShip], request: TripRequest, filters: Filters) -> None:
    """Refuse what cannot apply to these ships, and ships that cannot share a table."""
    if any(each.net_thrust is not None for each in fleet):
        if request.reserve:
            raise InputError("plain burns use no fuel", place="--reserve", mend="Give a ship.")
        if filters.max_fuel is not None:
            raise InputError("plain burns use no fuel", place="--max-fuel", mend="Use --max-burns.")
    cards = (card for each in fleet for card in each.loaded.ship.cards)
    if filters.can_prospect and not any(card.isru is not None for card in cards):
        mend = "Add a robonaut or a crew with --card."
        raise InputError("no card aboard has an ISRU rating", place="--can-prospect", mend=mend)
    if len({each.loaded.situation.edition.name for each in fleet}) > 1:
        raise InputError("these ships fly under different rules", mend="Choose with --rules.")
    if len({each.loaded.situation.house for each in fleet}) > 1:
        mend = "Give each house rule with --house, so that it holds for all."
        raise InputError("these ships fly under different house rules", mend=mend)


def _question(
    departures: Sequence[Departure],
    targets: Sequence[Target],
    fleet: Sequence[TableShip],
    request: TripRequest,
    layout: Layout,
) -> RouteTable:
    notes = [note for each in fleet for note in each.loaded.notes]
    cards = (card for each in fleet for card in each.loaded.ship.cards)
    if layout.filters.can_prospect and any("raygun" in card.platforms for card in cards):
        notes.append(_RAYGUN)
    # With no ship there is little to weigh the burns against.
    plain_burns, prefer = fleet[0].net_thrust is not None, request.preference()
    return RouteTable(
        departures,
        targets,
        layout.filters,
        "fuel" if plain_burns and prefer == "balanced" else prefer,
        layout.columns,
        layout.sort,
        layout.whole_front,
        layout.in_reach_only,
        list(dict.fromkeys(notes)),
    )


def _awaits_fuel(loaded: LoadedShip[Ship]) -> bool:
    """Whether its fuel is left open. A rocket of Space Diamonds is dealt with fuel (iC1e)."""
    fuelled = loaded.fuel_given or loaded.ship.fuel_steps
    return tracks_fuel(loaded.ship, loaded.situation.edition) and not fuelled


def _is_all(text: str) -> bool:
    return text.strip().lower() == _ALL
