"""`hfplan fuel`."""

from typing import Annotated

import typer

from hfplan.api.routes import plan_fuel
from hfplan.cli.options.common import Json, answer_no
from hfplan.cli.options.groups import grouped
from hfplan.cli.options.ship import ShipOptions
from hfplan.cli.options.trip import Destination, Option, Origin, TripOptions, Verbose
from hfplan.report.console import show, show_json
from hfplan.report.loading import loading_json, loading_lines


@grouped
def command(
    origin: Origin,
    destination: Destination,
    ship: ShipOptions,
    limits: TripOptions,
    back: Annotated[bool, typer.Option("--return", help="Include the way back.")] = False,
    option: Option = None,
    verbose: Verbose = False,
    as_json: Json = False,
) -> None:
    """The fewest tanks for a route that is safe enough, with other loads beside it.

    Any fuel given with --wet or --tanks counts as aboard already.

    \b
    Example:
      hfplan fuel leo deimos --card "hall effect" --card "cascade photovoltaic"
    """
    loading = plan_fuel(
        origin, destination, ship.load(finds_fuel=True), limits.request(), back=back, option=option
    )
    show_json(loading_json(loading)) if as_json else show(*loading_lines(loading, verbose=verbose))
    if not loading.loads:
        raise answer_no()
