"""`hfplan table`: routes for many origins, destinations or ships, or a ship's landings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated

from hfplan.cli.options.common import answer_no, option
from hfplan.cli.options.groups import grouped
from hfplan.cli.options.sweep import FleetOptions, Flown, PlacesOptions, YearsOptions, departures
from hfplan.cli.options.table import FilterOptions, SheetOptions, words
from hfplan.files.errors import InputError
from hfplan.planning.tables.filters import Filters
from hfplan.planning.tables.landings import landing_table
from hfplan.planning.tables.model import Table
from hfplan.report.progress import ProgressBar
from hfplan.report.tables.output import write_table

_MOST_JOBS = 256


@grouped
def command(
    places: PlacesOptions,
    ships: FleetOptions,
    trips: YearsOptions,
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
    format_, years, progress = sheet.format, trips.each(), ProgressBar()
    ships = ships.grounded() if ships.net_thrust else ships
    if not (places.origins or matrix or landing) and (place := ships.place):
        places = replace(places, origins=[place])
    fleet = list(ships.each(years[0], finds_fuel=not landing))
    filters = only.filters([f.loaded.ship if f.net_thrust is None else None for f in fleet])
    board = fleet[0].loaded.board
    if matrix:
        others = {"--front": sheet.front, "--sort": sheet.sort, "--in-reach": in_reach}
        _refuse("--matrix", {"--landing": landing, **others})
        places = places.squared()
    if landing:
        table = _landings(places, fleet, trips, filters, sheet, in_reach)
    else:
        starts, targets = places.starts(board), places.targets(board)
        if matrix and places.origins == places.destinations:
            starts = list(filter(filters.admits, starts)) or starts
        searches = departures(starts, fleet, years, len(targets))
        notes = (note for flown in fleet for note in flown.loaded.notes)
        question = sheet.question(searches, targets, filters, notes, in_reach_only=in_reach)
        table = (question.matrix if matrix else question.listing)(jobs, progress)
    write_table(table, format_, sheet.output, progress)
    if not table.findings.in_reach:
        raise answer_no()


def _landings(
    places: PlacesOptions,
    fleet: Sequence[Flown],
    trips: YearsOptions,
    filters: Filters,
    sheet: SheetOptions,
    landings_only: bool,
) -> Table:
    limited = (filters.max_fuel, filters.max_burns) != (None, None)
    others = {
        "--net-thrust": fleet[0].net_thrust is not None,
        "several ships, loads or years": len(fleet) > 1 or len(trips.years) > 1,
        "--from": places.origins,
        "--front": sheet.front,
        "limits on routes": limited or replace(trips, year=None) != YearsOptions(),
    }
    _refuse("--landing", others)
    loaded, year = fleet[0].loaded, next(iter(trips.years), None)
    sites = [loaded.board[site] for target in places.targets(loaded.board) for site in target.ids]
    columns, sort = words(sheet.columns), words(sheet.sort)
    return landing_table(loaded, sites, filters, year, columns, sort, landings_only)


def _refuse(kind: str, others: Mapping[str, object]) -> None:
    for what, given in others.items():
        if given:
            raise InputError(f"{kind} does not go with {what}", mend="Leave one of them out.")
