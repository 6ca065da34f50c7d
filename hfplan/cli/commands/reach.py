"""`hfplan reach`: everywhere that a ship can get to."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from hfplan.api.tables import reach_table, table_ship
from hfplan.board.model import Space
from hfplan.cli.options.common import answer_no, option
from hfplan.cli.options.groups import grouped
from hfplan.cli.options.picture import PictureOptions
from hfplan.cli.options.ship import ShipOptions
from hfplan.cli.options.table import AllSpaces, FilterOptions, LayoutOptions
from hfplan.cli.options.trip import Origin, TripOptions
from hfplan.files.errors import InputError
from hfplan.planning.tables.entries import Target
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
    sheet: LayoutOptions,
    drawing: PictureOptions,
    net_thrust: Annotated[
        int | None,
        option("--net-thrust", "N", "With no ship: plain burns.", min=0, max=MAX_FIGURE),
    ] = None,
    all_spaces: AllSpaces = False,
) -> None:
    """List every site in reach, the cheapest first.

    Example: hfplan reach leo --thruster 3x1 --dry 4 --tanks 4 --hydration 3+
    """
    if drawing.picture and net_thrust is not None:
        raise InputError("a picture needs a ship", mend="Give one in place of --net-thrust.")
    ship = ship if net_thrust is None else ship.without_ship()
    format_, request = sheet.format, bounds.request()
    flown = table_ship(ship.setting(), ship.tanks, net_thrust)
    question = reach_table(origin, flown, request, sheet.layout(only), all_spaces=all_spaces)
    table = question.listing()
    if format_ == "json":
        question = replace(question, whole_front=True)
        data = reach_data(question)
        write_json(data, sheet.output)
        found = bool(data["places"])
    else:
        write_table(table, format_, sheet.output)
        found = bool(table.findings.in_reach)
    if not found:
        raise answer_no()
    drawing.draw(lambda path: _draw(question, table.about, path))


def _draw(question: RouteTable, about: Sequence[tuple[str, str]], path: str) -> None:
    from hfplan.report.pictures import save_reach_picture

    search = question.search(question.departures[0])
    costs = [entry.cost for entry in question.entries(search) if entry.cost]
    told = [f"{label}: {text}" for label, text in about if label in ("Ship", "Limits")]

    def why_not(site: Space) -> str:
        if not question.filters.admits(site):
            return "It is left out by a filter."
        return search.why(Target((site.id,))).sentence

    save_reach_picture(path, search.result, costs, question.prefer, told, why_not)
