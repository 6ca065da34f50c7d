"""`hfplan route`."""

from typing import Annotated

import typer

from hfplan.api.routes import compare_years, find_routes, trip_and_ends
from hfplan.cli.options.common import Json, answer_no
from hfplan.cli.options.groups import grouped
from hfplan.cli.options.picture import PictureOptions
from hfplan.cli.options.save import SaveOptions
from hfplan.cli.options.ship import ShipOptions
from hfplan.cli.options.trip import Destination, Origin, Prefer, TripOptions
from hfplan.files.errors import InputError
from hfplan.report.console import show, show_json
from hfplan.report.plan_files import save_picture, save_plan
from hfplan.report.routes import (
    headline,
    routes_json,
    routes_lines,
    turn_lines,
    year_lines,
    years_json,
)


@grouped
def command(
    origin: Origin,
    destination: Destination,
    ship: ShipOptions,
    limits: TripOptions,
    drawing: PictureOptions,
    saving: SaveOptions,
    prefer: Prefer = "fuel",
    back: Annotated[bool, typer.Option("--return", help="Stop there, and come back.")] = False,
    refuel: Annotated[
        bool, typer.Option("--refuel", help="Stop to refuel wherever this stack can.")
    ] = False,
    best_year: Annotated[
        bool, typer.Option("--best-year", help="Compare the twelve departure years.")
    ] = False,
    as_json: Json = False,
) -> None:
    """The cheapest route, move by move, with the fastest and the safest beside it.

    \b
    Example:
      hfplan route leo deimos --thruster 3x1 --dry 4 --tanks 4
    """
    loaded, request = ship.load(), limits.request(prefer)
    plan_file = saving.checked_path()
    if refuel and loaded.ship.craft == "rocket":
        from hfplan.cli.stopovers import answer_with_stops

        if best_year:
            raise InputError("--best-year cannot be used with --refuel", mend="Give a --year.")
        trip, ends = trip_and_ends(origin, destination, loaded, request, back)
        preference = request.preference()
        answer_with_stops(ship, loaded, trip, ends, preference, drawing, plan_file, as_json)
        return
    compared = compare_years(origin, destination, loaded, request, back=back) if best_year else None
    years = compared.years if compared else []
    routes = (
        compared.best if compared else find_routes(origin, destination, loaded, request, back=back)
    )
    ship.offer(routes)
    if best := routes.best():
        drawing.draw(lambda path: save_picture(path, best, headline(best), turn_lines(best)))
        if plan_file:
            save_plan(
                plan_file, best, headline(best), loaded.map, loaded.card_files, force=saving.force
            )
    if as_json:
        each_year = {"year": routes.trip.year, "years": years_json(years)} if years else {}
        show_json({**routes_json(routes), **each_year})
    else:
        compared_lines = year_lines(years, routes) if years else []
        show(*compared_lines, *routes_lines(routes))
    if not best:
        raise answer_no()
