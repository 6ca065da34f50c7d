"""`hfplan table`: routes for many origins, destinations or ships, or a ship's landings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from hfplan.api.tables import landing_table, route_table
from hfplan.cli.options.common import answer_no, option
from hfplan.cli.options.groups import grouped
from hfplan.cli.options.sweep import FleetOptions, PlacesOptions, YearsOptions
from hfplan.cli.options.table import FilterOptions, LayoutOptions
from hfplan.files.errors import InputError
from hfplan.report.progress import ProgressBar
from hfplan.report.tables.output import write_table

_MOST_JOBS = 256


@grouped
def command(
    places: PlacesOptions,
    ships: FleetOptions,
    trips: YearsOptions,
    only: FilterOptions,
    sheet: LayoutOptions,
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
    format_, request, progress = sheet.format, trips.request(), ProgressBar()
    ships = ships.without_ship() if ships.net_thrust else ships
    fleet = list(ships.each(finds_fuel=not landing))
    layout = sheet.layout(only, in_reach_only=in_reach)
    chosen = places.chosen(None if matrix or landing else ships.place)
    if matrix:
        others = {"--front": sheet.front, "--sort": sheet.sort, "--in-reach": in_reach}
        _refuse("--matrix", {"--landing": landing, **others})
    if landing:
        limited = (only.max_fuel, only.max_burns) != (None, None)
        of_routes = {
            "--net-thrust": ships.net_thrust,
            "several ships, loads or years": len(fleet) > 1 or len(trips.years) > 1,
            "--from": places.origins,
            "--front": sheet.front,
            "limits on routes": limited
            or replace(trips, year=None, prefer=YearsOptions.prefer) != YearsOptions(),
        }
        _refuse("--landing", of_routes)
        table = landing_table(chosen, fleet[0], layout, next(iter(trips.years), None))
    else:
        question = route_table(chosen, fleet, request, layout, trips.years, matrix=matrix)
        table = (question.matrix if matrix else question.listing)(jobs, progress)
    write_table(table, format_, sheet.output, progress)
    if not table.findings.in_reach:
        raise answer_no()


def _refuse(kind: str, others: Mapping[str, object]) -> None:
    for what, given in others.items():
        if given:
            raise InputError(f"{kind} does not go with {what}", mend="Leave one of them out.")
