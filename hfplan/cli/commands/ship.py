"""`hfplan ship`: what a stack adds up to."""

from typing import Annotated

import typer

from hfplan.api.ships import add_up_ship
from hfplan.cli.options.best import BestOptions
from hfplan.cli.options.common import Json
from hfplan.cli.options.completion import places
from hfplan.cli.options.groups import grouped
from hfplan.cli.options.ship import ShipOptions
from hfplan.report.console import show, show_json
from hfplan.report.ship import ship_data, ship_lines


@grouped
def command(
    options: ShipOptions,
    ranking: BestOptions,
    at: Annotated[
        str,
        typer.Option("--at", metavar="PLACE", help="Where a move starts.", autocompletion=places),
    ] = "leo",
    as_json: Json = False,
) -> None:
    """Add up a stack: its mass, fuel and thrust, and what any card lacks.

    \b
    Examples:
      hfplan ship --card "hall effect" --card "cascade photovoltaic" --tanks 3
      hfplan ship --best leo deimos --card dumbo --card nerva --card "solar moth"
    """
    if ranking.best:
        ranking.answer(options, as_json)
        return
    ranking.refuse_unused(options)
    loaded = options.load()
    summary = add_up_ship(loaded, at)
    if as_json:
        show_json(ship_data(summary, loaded.notes))
    else:
        show(*ship_lines(summary, loaded.notes))
