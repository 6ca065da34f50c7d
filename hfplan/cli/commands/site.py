"""`hfplan site`: what is printed on a site or any other space."""

from typing import Annotated

import typer

from hfplan.board.maps import load_board
from hfplan.board.places import find_destinations
from hfplan.cli.options.common import Json, Map
from hfplan.cli.options.completion import places
from hfplan.cli.options.game import GameOption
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
    edition = find_edition(rules) if rules else state.rules.edition if state else HF4
    house_rules = frozenset(map(find_house_rule, house or ()))
    table = Situation(edition=edition, house=house_rules.union(state.rules.house if state else ()))
    map_ = map_ or (game.game.map if game else None)
    board = load_board(edition.board if map_ is None else map_)
    pieces = state.sites if state else None
    spaces = find_destinations(board, " ".join(name))
    if as_json:
        show_json(places_data(board, spaces, table, pieces))
    elif len(spaces) > 1:
        show(*body_lines(board, spaces, table, pieces))
    else:
        show(*place_lines(board, spaces[0], table, pieces))
