"""`hfplan reach`: everywhere that a ship can get to."""

from typing import Annotated

from hfplan.cli.groups import grouped
from hfplan.cli.options import answer_no
from hfplan.cli.ship_options import ShipOptions
from hfplan.cli.table_options import AllSpaces, FilterOptions, SheetOptions, option, ship_or_burns
from hfplan.cli.trip_options import Origin, TripOptions
from hfplan.files.errors import InputError
from hfplan.planning.tables.entries import Departure, Target
from hfplan.planning.tables.routes import RouteTable
from hfplan.report.tables.output import write_json, write_table
from hfplan.report.tables.reach import reach_data
from hfplan.ship.bare import MAX_FIGURE


@grouped
def command(
    origin: Origin,
    ship: ShipOptions,
    bounds: TripOptions,
    only: FilterOptions,
    sheet: SheetOptions,
    net_thrust: Annotated[
        int | None,
        option("--net-thrust", "N", "With no ship: plain burns.", min=0, max=MAX_FIGURE),
    ] = None,
    all_spaces: AllSpaces = False,
    picture: Annotated[
        str | None, option("--picture", "FILE", "Draw it too, as .svg or .html.")
    ] = None,
    open_: Annotated[bool, option("--open", None, "Show the picture in a browser.")] = False,
) -> None:
    """List every site in reach, the cheapest first.

    Example: hfplan reach leo --thruster 3x1 --dry 4 --tanks 4 --hydration 3+
    """
    _check_picture(picture, open_, net_thrust)
    format_, given = sheet.format, ship.load(optional=True)
    loaded = ship_or_burns(given, net_thrust, bounds)
    departure = Departure(bounds.trip(loaded, origin), net_thrust, ship.tanks)
    targets = [Target((space.id,)) for space in loaded.board if all_spaces or space.is_site]
    filters = only.filters([given.ship])
    question = sheet.question([departure], targets, filters, loaded.notes, in_reach_only=True)
    table = question.listing()
    if format_ == "json":
        data = reach_data(question)
        write_json(data, sheet.output)
        found = bool(data["places"])
    else:
        write_table(table, format_, sheet.output)
        found = bool(table.findings.in_reach)
    if not found:
        raise answer_no()
    if picture is not None:
        _draw(question, picture, open_)


def _check_picture(path: str | None, open_: bool, net_thrust: int | None) -> None:
    if path is None:
        if open_:
            raise InputError("there is no picture to open", mend="Add --picture reach.html.")
        return
    if net_thrust is not None:
        raise InputError("a picture needs a ship", mend="Give one in place of --net-thrust.")
    from hfplan.report import pictures

    pictures.check_picture_path(path)


def _draw(question: RouteTable, path: str, open_: bool) -> None:
    from hfplan.report import pictures

    search = question.search(question.departures[0])
    places = [entry.cost.space for entry in question.entries(search) if entry.cost]
    pictures.save_reach_picture(path, search.survey, places, question.prefer)
    if open_:
        pictures.open_picture(path)
