"""`hfplan card`: what is printed on a card."""

from collections.abc import Sequence
from typing import Annotated

import typer

from hfplan.cli.options.common import Json
from hfplan.cli.options.completion import cards
from hfplan.cli.options.ship import CardFiles
from hfplan.files.errors import InputError
from hfplan.report.card import card_data, card_lines, list_lines
from hfplan.report.console import show, show_json
from hfplan.ship.card import DECKS, Card, card_id
from hfplan.ship.catalogue import deck_named, load_catalogue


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
    catalogue, text = load_catalogue(card_files or ()), " ".join(name or ())
    if as_list or _is_deck(text):
        chosen = [deck_named(text)] if text else DECKS
        decks: dict[str, Sequence[Card]] = {deck: catalogue.faces(deck) for deck in chosen}
        faces, lines = [card for deck in decks.values() for card in deck], list_lines(decks)
    elif text:
        card = catalogue[catalogue.find(text).id]
        faces = [card, catalogue.flip(card)] if card.other_side else [card]
        lines = card_lines(faces)
    else:
        raise InputError("no card was named", mend="Give a name, or --list to see them all.")
    if as_json:
        show_json({"cards": list(map(card_data, faces))})
    else:
        show(*lines)


def _is_deck(text: str) -> bool:
    return card_id(text).replace("ies", "y").removesuffix("s") in DECKS
