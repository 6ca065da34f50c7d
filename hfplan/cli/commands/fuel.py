"""`hfplan fuel`."""

from typing import Annotated

import typer

from hfplan.board.places import destination_ids
from hfplan.cli.options.common import Json, answer_no
from hfplan.cli.options.groups import grouped
from hfplan.cli.options.ship import ShipOptions
from hfplan.cli.options.trip import Destination, Origin, TripOptions
from hfplan.planning.routes.front import there_and_back
from hfplan.planning.routes.loading import plan_loading
from hfplan.report.console import show, show_json
from hfplan.report.loading import loading_json, loading_lines
from hfplan.report.notes import note_lines
from hfplan.report.routes import no_route_lines, reasons_json, title


@grouped
def command(
    origin: Origin,
    destination: Destination,
    ship: ShipOptions,
    limits: TripOptions,
    back: Annotated[bool, typer.Option("--return", help="Include the way back.")] = False,
    as_json: Json = False,
) -> None:
    """The fewest tanks to load, and the tanks for each quicker trip.

    Any fuel given with --wet or --tanks counts as aboard already.

    \b
    Example:
      hfplan fuel leo deimos --card "hall effect" --card "cascade photovoltaic"
    """
    loaded = ship.load(finds_fuel=True)
    trip = limits.trip(loaded, origin)
    ends = destination_ids(loaded.board, destination)
    if back:
        trip, ends = there_and_back(trip, ends)
    loading = plan_loading(trip, ends)
    notes = note_lines(loaded.notes, loading.complete)
    if as_json:
        reasons = reasons_json(loading.obstacles)
        show_json({**loading_json(loading), "reasons": reasons, "notes": list(loaded.notes)})
    elif loading.loads:
        show(*loading_lines(loading, topping_up=trip.ship.fuel_steps > 0), *notes)
    else:
        heading = f"No load of fuel gets from {title(trip, ends)}."
        show(*no_route_lines(heading, loading.obstacles), *notes)
    if not loading.loads:
        raise answer_no()
