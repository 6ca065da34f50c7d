"""`hfplan card`: what is printed on a card."""

from typing import Annotated

import typer

from hfplan.api.ships import look_up_card
from hfplan.cli.options.common import Json
from hfplan.cli.options.completion import cards
from hfplan.cli.options.ship import CardFiles
from hfplan.report.card import cards_json, cards_lines
from hfplan.report.console import show, show_json


def command(
    name: Annotated[
        list[str] | None,
        typer.Argument(metavar="NAME", help="A card, or a deck to list.", autocompletion=cards),
    ] = None,
    as_list: Annotated[bool, typer.Option("--list", help="List a deck, or every card.")] = False,
    card_files: CardFiles = None,
    as_json: Json = False,
) -> None:
    """Show both faces of a card, or list a deck.

    Examples: hfplan card hall effect; hfplan card --list reactor
    """
    found = look_up_card(" ".join(name or ()), card_files=card_files or (), whole_deck=as_list)
    show_json(cards_json(found)) if as_json else show(*cards_lines(found))
