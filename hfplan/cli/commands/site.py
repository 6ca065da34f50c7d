"""`hfplan site`: what is printed on a site or any other space."""

from typing import Annotated

import typer

from hfplan.board.maps import load_board
from hfplan.board.places import find_destinations
from hfplan.cli.options.common import Json, Map
from hfplan.cli.options.completion import places
from hfplan.cli.options.ship import HouseRules, Rules
from hfplan.report.console import show, show_json
from hfplan.report.site import body_lines, place_lines, places_data
from hfplan.rulebook.editions import HF4, find_edition, find_house_rule
from hfplan.ship.situation import Situation


def command(
    name: Annotated[
        list[str],
        typer.Argument(
            metavar="NAME", help="A site, a body or any other space.", autocompletion=places
        ),
    ],
    map_: Map = None,
    rules: Rules = None,
    house: HouseRules = None,
    as_json: Json = False,
) -> None:
    """Show what is printed on a site, and what it takes to land there.

    Example: hfplan site mars north pole
    """
    edition = find_edition(rules or HF4.name)
    table = Situation(edition=edition, house=frozenset(map(find_house_rule, house or ())))
    board = load_board(edition.board if map_ is None else map_)
    spaces = find_destinations(board, " ".join(name))
    if as_json:
        show_json(places_data(board, spaces, table))
    elif len(spaces) > 1:
        show(*body_lines(board, spaces, table))
    else:
        show(*place_lines(board, spaces[0], table))
