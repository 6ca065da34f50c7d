"""`hfplan route`."""

from typing import Annotated

import typer

from hfplan.api.routes import compare_years, find_routes
from hfplan.cli.options.common import Json, answer_no
from hfplan.cli.options.groups import grouped
from hfplan.cli.options.picture import PictureOptions
from hfplan.cli.options.save import SaveOptions
from hfplan.cli.options.ship import ShipOptions
from hfplan.cli.options.trip import Destination, Option, Origin, TripOptions, Verbose
from hfplan.files.errors import InputError
from hfplan.planning.plans.plan import Plan
from hfplan.planning.routes.front import Routes
from hfplan.report.console import show, show_json
from hfplan.report.plan_files import save_picture
from hfplan.report.routes import (
    headline,
    picture_remarks,
    routes_json,
    routes_lines,
    turn_lines,
    year_lines,
    years_json,
)
from hfplan.ship.loading import LoadedShip
from hfplan.ship.ship import Ship


@grouped
def command(
    origin: Origin,
    destination: Destination,
    ship: ShipOptions,
    limits: TripOptions,
    drawing: PictureOptions,
    saving: SaveOptions,
    back: Annotated[bool, typer.Option("--return", help="Stop there, and come back.")] = False,
    refuel: Annotated[
        bool, typer.Option("--refuel", help="Stop to refuel wherever this stack can.")
    ] = False,
    best_year: Annotated[
        bool, typer.Option("--best-year", help="Compare the twelve departure years.")
    ] = False,
    option: Option = None,
    verbose: Verbose = False,
    as_json: Json = False,
) -> Plan:
    """A route worth flying, move by move, beside the cheapest, the fastest and the safest.

    \b
    Example:
      hfplan route leo deimos --thruster 3x1 --dry 4 --tanks 4
    """
    loaded, request = ship.load(), limits.request()
    saving.checked_path()
    if refuel and loaded.ship.craft == "rocket":
        if best_year:
            raise InputError("--best-year cannot be used with --refuel", mend="Give a --year.")
        direct = find_routes(origin, destination, loaded, request, back=back)
        return _answer_with_stops(direct, ship, loaded, drawing, saving, option, verbose, as_json)
    years: list[Routes] = []
    if best_year:
        compared = compare_years(origin, destination, loaded, request, back=back, option=option)
        years, routes = compared.years, compared.best
    else:
        routes = find_routes(origin, destination, loaded, request, back=back, option=option)
    if best := routes.best():
        turns = turn_lines(best, verbose=verbose)
        remarks = picture_remarks(routes, best, verbose=verbose) if drawing.picture else []
        drawing.draw(lambda path: save_picture(path, best, headline(best), turns, remarks))
        saving.save(best, headline(best), loaded.map, loaded.card_files)
    if as_json:
        each_year = {"year": routes.trip.year, "years": years_json(years)} if years else {}
        show_json({**routes_json(routes), **each_year})
    else:
        compared_lines = year_lines(years, routes) if years else []
        show(*compared_lines, *routes_lines(routes, verbose=verbose))
    if not best:
        raise answer_no()
    return best


def _answer_with_stops(
    direct: Routes,
    ship: ShipOptions,
    loaded: LoadedShip[Ship],
    drawing: PictureOptions,
    saving: SaveOptions,
    option: int | None,
    verbose: bool,
    as_json: bool,
) -> Plan:
    from hfplan.api.missions import choose_stopovers, find_stopovers
    from hfplan.report.plan import year_blocks
    from hfplan.report.progress import ProgressBar
    from hfplan.report.stopovers import heading, stopover_remarks, stopovers_json, stopovers_lines

    view, progress = ship.view(), ProgressBar()
    try:
        routes = find_stopovers(direct, loaded.catalogue, view, progress)
    finally:
        progress.wipe()
    choice = choose_stopovers(routes, option)
    if best := choice.plan:
        years = year_blocks(best, goals=False, verbose=verbose)
        remarks = stopover_remarks(choice, verbose=verbose)
        drawing.draw(lambda path: save_picture(path, best, heading(best), years, remarks))
        saving.save(best, heading(best), loaded.map, loaded.card_files)
    if as_json:
        show_json(stopovers_json(choice))
    else:
        show(*stopovers_lines(choice, verbose=verbose))
    if not best:
        raise answer_no()
    return best
