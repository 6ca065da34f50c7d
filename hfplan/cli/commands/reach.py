"""`hfplan reach`: everywhere that a ship can get to."""

import json
from typing import Annotated

from hfplan.cli.groups import grouped
from hfplan.cli.options import answer_no
from hfplan.cli.ship_options import ShipOptions
from hfplan.cli.table_options import AllSpaces, FilterOptions, SheetOptions, option, ship_or_burns
from hfplan.cli.trip_options import Origin, TripOptions
from hfplan.files.text import write_text
from hfplan.planning.tables.entries import Departure, Target
from hfplan.report.console import show_json
from hfplan.report.tables.output import write_table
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
) -> None:
    """List every site in reach, the cheapest first.

    Example: hfplan reach leo --thruster 3x1 --dry 4 --tanks 4 --hydration 3+
    """
    format_, given = sheet.format, ship.load(optional=True)
    loaded = ship_or_burns(given, net_thrust, bounds)
    departure = Departure(bounds.trip(loaded, origin), loaded.ship.name or "", net_thrust)
    targets = [Target((space.id,)) for space in loaded.board if all_spaces or space.is_site]
    filters = only.filters([given.ship])
    question = sheet.question([departure], targets, filters, loaded.notes, in_reach_only=True)
    table, search = question.listing(), question.search(departure)
    entries = question.entries(search)
    reason = None if entries else question.why_nothing(search)
    if format_ == "json":
        data = reach_data(search, entries, question.notes, reason)
        write_text(sheet.output, json.dumps(data, indent=2) + "\n") if sheet.output else show_json(
            data
        )
    else:
        write_table(table, format_, sheet.output)
    if reason:
        raise answer_no()
