"""`hfplan land`: whether a ship can land on a site and lift off again."""

from typing import Annotated

import typer

from hfplan.api.sites import landing
from hfplan.cli.options.common import Json, answer_no
from hfplan.cli.options.completion import places
from hfplan.cli.options.groups import grouped
from hfplan.cli.options.ship import ShipOptions
from hfplan.report.console import show, show_json
from hfplan.report.landing import landing_json, landing_lines


@grouped
def command(
    site: Annotated[
        list[str],
        typer.Argument(
            metavar="SITE", help="A site, or a body for its best site.", autocompletion=places
        ),
    ],
    options: ShipOptions,
    year: Annotated[
        int | None,
        typer.Option(
            "--year",
            metavar="N",
            min=1,
            help="The game year. Without it, a synodic site is judged in its own season.",
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Say if a ship can land and lift off, by which method, and if not the smallest fix.

    Example: hfplan land ceres --thruster 7x2,afterburn=1 --dry 6 --tanks 4
    """
    answer = landing(" ".join(site), options.load(), year=year)
    show_json(landing_json(answer)) if as_json else show(*landing_lines(answer))
    if not answer.can_land:
        raise answer_no()
