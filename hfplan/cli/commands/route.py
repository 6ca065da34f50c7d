"""`hfplan route`."""

from typing import Annotated

import typer

from hfplan.board.places import destination_ids
from hfplan.cli.options.common import Json, answer_no
from hfplan.cli.options.groups import grouped
from hfplan.cli.options.picture import PictureOptions
from hfplan.cli.options.save import SaveOptions
from hfplan.cli.options.ship import ShipOptions
from hfplan.cli.options.trip import Destination, Origin, Prefer, TripOptions, parse_preference
from hfplan.files.errors import InputError
from hfplan.planning.routes.front import Routes, best_departure, departure_years, there_and_back
from hfplan.report.console import show, show_json
from hfplan.report.notes import note_lines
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
    loaded, preference = ship.load(), parse_preference(prefer)
    plan_file = saving.checked_path()
    trip = limits.trip(loaded, origin)
    ends = destination_ids(loaded.board, destination)
    if back:
        trip, ends = there_and_back(trip, ends)
    if refuel and loaded.ship.craft == "rocket":
        from hfplan.cli.stopovers import answer_with_stops

        if best_year:
            raise InputError("--best-year cannot be used with --refuel", mend="Give a --year.")
        answer_with_stops(ship, loaded, trip, ends, preference, drawing, plan_file, as_json)
        return
    years = departure_years(trip, ends, preference, limits.arrive_by) if best_year else []
    routes = best_departure(years) if years else Routes(trip, ends, preference)
    ship.offer(routes)
    if best := routes.best():
        drawing.draw(lambda path: save_picture(path, best, headline(best), turn_lines(best)))
        if plan_file:
            save_plan(
                plan_file, best, headline(best), loaded.map, loaded.card_files, force=saving.force
            )
    if as_json:
        compared = {"year": routes.trip.year, "years": years_json(years)} if years else {}
        show_json({**routes_json(routes), **compared, "notes": list(loaded.notes)})
    else:
        compared_lines = year_lines(years, routes) if years else []
        show(*compared_lines, *routes_lines(routes), *note_lines(loaded.notes, routes.complete))
    if not best:
        raise answer_no()
