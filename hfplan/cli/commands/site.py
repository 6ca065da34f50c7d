"""`hfplan site`: what is printed on a site or any other space."""

from typing import Annotated

import typer

from hfplan.api.sites import look_up_site
from hfplan.cli.options.common import Json, Map
from hfplan.cli.options.completion import places
from hfplan.cli.options.game import GameOption
from hfplan.cli.options.ship import HouseRules, Rules
from hfplan.report.console import show, show_json
from hfplan.report.site import site_json, site_lines


def command(
    name: Annotated[
        list[str],
        typer.Argument(
            metavar="NAME", help="A site, a body or any other space.", autocompletion=places
        ),
    ],
    game: GameOption = None,
    map_: Map = None,
    rules: Rules = None,
    house: HouseRules = None,
    as_json: Json = False,
) -> None:
    """Show what is printed on a site, and what it takes to land there.

    Example: hfplan site mars north pole
    """
    state = game.game.state if game else None
    found = look_up_site(" ".join(name), state=state, rules=rules, house=house or (), map=map_)
    show_json(site_json(found)) if as_json else show(*site_lines(found))
