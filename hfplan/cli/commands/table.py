"""`hfplan table`: routes for many origins, destinations or ships, or a ship's landings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import PurePath
from typing import Annotated, NamedTuple

from hfplan.board.model import Board, Space
from hfplan.board.places import find_destinations
from hfplan.cli.groups import grouped
from hfplan.cli.options import answer_no
from hfplan.cli.ship_options import ShipOptions
from hfplan.cli.table_options import (
    AllSpaces,
    FilterOptions,
    SheetOptions,
    Texts,
    numbers,
    option,
    ship_or_burns,
    words,
)
from hfplan.cli.trip_options import LAST_YEAR, TripOptions
from hfplan.files.errors import InputError
from hfplan.planning.tables.entries import Departure, Target
from hfplan.planning.tables.landings import landing_table
from hfplan.planning.tables.model import Table
from hfplan.planning.tables.routes import check_size
from hfplan.report.tables.output import write_table
from hfplan.report.tables.progress import progress_bar
from hfplan.ship.bare import MAX_FIGURE
from hfplan.ship.loading import Loaded
from hfplan.ship.ship import Ship
from hfplan.ship.strip import MAX_WET

_ALL = "all"
_MOST_JOBS = 256


class _Flown(NamedTuple):
    """A ship at one load of fuel, or plain burns at one net thrust."""

    loaded: Loaded[Ship]
    name: str
    net_thrust: int | None


@dataclass(frozen=True)
class _Ships(ShipOptions):
    """As for one ship, but these repeat."""

    ship_file: Annotated[Texts, option("--ship", "FILE", "A ship file. Repeat to compare.")] = None  # type: ignore[assignment]
    wet: Annotated[Texts, option("--wet", "MASS", "Wet mass. Repeat to compare.")] = None  # type: ignore[assignment]
    tanks: Annotated[Texts, option("--tanks", "RANGE", "Tanks of fuel: 4, or 2-6 to compare.")] = (
        None  # type: ignore[assignment]
    )
    net_thrust: Annotated[
        Texts, option("--net-thrust", "RANGE", "With no ship: plain burns at 6, or at 3-8.")
    ] = None

    def each(self, bounds: TripOptions, *, finds_fuel: bool) -> Iterator[_Flown]:
        shared = {key: value for key, value in vars(self).items() if key != "net_thrust"}
        tanks = numbers(self.tanks, "--tanks", range(MAX_WET))
        thrusts = numbers(self.net_thrust, "--net-thrust", range(MAX_FIGURE + 1))
        names: dict[str, str | None] = {}
        for path, wet, load, thrust in product(
            *(
                dict.fromkeys(given or [None])
                for given in (self.ship_file, self.wet, tanks, thrusts)
            )
        ):
            one = ShipOptions(**{**shared, "ship_file": path, "wet": wet, "tanks": load})
            loaded = ship_or_burns(one.load(True, finds_fuel=finds_fuel), thrust, bounds)
            name = loaded.ship.name or PurePath(path or "").stem
            if names.setdefault(name, path) != path:
                name = f"{name} ({path})"
            if path:
                loaded = replace(loaded, ship=replace(loaded.ship, name=name))
            yield _Flown(loaded, name, thrust)


@dataclass(frozen=True)
class _Trips(TripOptions):
    year: Annotated[Texts, option("--year", "RANGE", "The first turn's year: 5, or 1-12.")] = None  # type: ignore[assignment]

    @property
    def years(self) -> list[int]:
        return numbers(self.year, "--year", range(1, LAST_YEAR + 1))

    def each(self) -> list[TripOptions]:
        return [TripOptions(**{**vars(self), "year": year}) for year in self.years or [1]]


@dataclass(frozen=True)
class _Places:
    origins: Annotated[
        Texts, option("--from", "PLACE", "LEO by default; all is every site. Repeatable.")
    ] = None
    destinations: Annotated[
        Texts, option("--to", "PLACE", "Every site by default. Repeatable.")
    ] = None
    all_spaces: AllSpaces = False

    def starts(self, board: Board) -> list[Space]:
        found = (
            board.sites if _is_all(text) else find_destinations(board, text)
            for text in self.origins or ["leo"]
        )
        return list(dict.fromkeys(space for spaces in found for space in spaces))

    def targets(self, board: Board) -> list[Target]:
        texts = self.destinations or [_ALL]
        named = [tuple(s.id for s in find_destinations(board, t)) for t in texts if not _is_all(t)]
        spaces = board if self.all_spaces else board.sites
        rest = [(s.id,) for s in spaces] if self.all_spaces or any(map(_is_all, texts)) else []
        return [Target(ids, ids in named) for ids in dict.fromkeys([*named, *rest])]

    def squared(self) -> "_Places":
        """A matrix runs between the same places, unless both sides are given."""
        either = self.origins or self.destinations or [_ALL]
        return replace(self, origins=either, destinations=self.destinations or either)


def _is_all(text: str) -> bool:
    return text.strip().lower() == _ALL


@grouped
def command(
    places: _Places,
    ships: _Ships,
    trips: _Trips,
    only: FilterOptions,
    sheet: SheetOptions,
    matrix: Annotated[
        bool, option("--matrix", None, "A grid: origins down, destinations across.")
    ] = False,
    landing: Annotated[
        bool, option("--landing", None, "Where the ship can land and lift off.")
    ] = False,
    in_reach: Annotated[
        bool, option("--in-reach", None, "Leave out the places that are out of reach.")
    ] = False,
    jobs: Annotated[
        int | None,
        option("--jobs", "N", "Searches at once; all cores by default.", min=1, max=_MOST_JOBS),
    ] = None,
) -> None:
    """Make a table of routes, to read or to export.

    \b
    Examples:
      hfplan table --from leo --net-thrust 6 --max-burns 4
      hfplan table --to deimos --thruster 3x1 --dry 4 --tanks 4 --year 1-12
      hfplan table --matrix --net-thrust 8 --output burns.xlsx
      hfplan table --landing --card nasa --tanks 6
    """
    format_, bounds = sheet.format, trips.each()
    fleet = list(ships.each(bounds[0], finds_fuel=not landing))
    filters = only.filters([None if f.net_thrust is not None else f.loaded.ship for f in fleet])
    board = fleet[0].loaded.board
    if matrix:
        _refuse(
            "--matrix",
            {
                "--landing": landing,
                "--front": sheet.front,
                "--sort": sheet.sort,
                "--in-reach": in_reach,
            },
        )
        places = places.squared()
    with progress_bar() as progress:
        table: Table
        if landing:
            _refuse(
                "--landing",
                {
                    "--net-thrust": ships.net_thrust,
                    "several ships, loads or years": len(fleet) * len(bounds) > 1,
                    "--from": places.origins,
                    "--front": sheet.front,
                    "limits on routes": replace(trips, year=None) != _Trips()
                    or (only.max_fuel, only.max_burns) != (None, None),
                },
            )
            sites = [board[i] for target in places.targets(board) for i in target.ids]
            year = next(iter(trips.years), None)
            columns, sort = words(sheet.columns), words(sheet.sort)
            table = landing_table(fleet[0].loaded, sites, filters, year, columns, sort, in_reach)
        else:
            starts, targets = places.starts(board), places.targets(board)
            if matrix and places.origins == places.destinations:
                starts = [space for space in starts if filters.admits(space)] or starts
            check_size(len(starts) * len(fleet) * len(bounds), len(targets))
            notes = (note for flown in fleet for note in flown.loaded.notes)
            departures = _departures(starts, fleet, bounds)
            question = sheet.question(departures, targets, filters, notes, in_reach_only=in_reach)
            table = (question.matrix if matrix else question.listing)(jobs, progress)
        write_table(table, format_, sheet.output)
    if not table.findings.in_reach:
        raise answer_no()


def _departures(
    starts: Sequence[Space], fleet: Sequence[_Flown], years: Sequence[TripOptions]
) -> list[Departure]:
    first = fleet[0].loaded
    if any(flown.loaded.situation.edition != first.situation.edition for flown in fleet):
        raise InputError("these ships fly under different rules", mend="Choose with --rules.")
    departures = []
    for (loaded, name, thrust), bounds in product(fleet, years):
        least_fuel = thrust is None and loaded.ship.craft == "rocket" and not loaded.fuel_given
        departures.append(Departure(bounds.trip(loaded, starts[0].id), name, thrust, least_fuel))
    return [
        each._replace(trip=replace(each.trip, origin=start.id))
        for start, each in product(starts, departures)
    ]


def _refuse(kind: str, others: dict[str, object]) -> None:
    for what, given in others.items():
        if given:
            raise InputError(f"{kind} does not go with {what}", mend="Leave one of them out.")
