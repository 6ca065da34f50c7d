"""Questions about a ship or a card: what it is made of, and what it adds up to."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, cast

from hfplan.api.request import check_number, several
from hfplan.board.places import find_place
from hfplan.files.errors import InputError
from hfplan.rulebook.editions import Edition
from hfplan.ship import loading
from hfplan.ship.card import DECKS, Card, card_id
from hfplan.ship.catalogue import deck_named, load_catalogue
from hfplan.ship.loading import LoadedShip, ShipSpec
from hfplan.ship.ship import Ship
from hfplan.ship.summary import Summary, summarize

if TYPE_CHECKING:
    from hfplan.planning.stack_view import StackView

Path = str | os.PathLike[str]


def load_ship(
    file: Path | None = None,
    *,
    cards: Sequence[str] = (),
    thrusters: Sequence[str] = (),
    dry: int | None = None,
    wet: int | str | Fraction | None = None,
    tanks: int | None = None,
    powersat: bool = False,
    factories: Sequence[str] = (),
    rules: str | None = None,
    house: Sequence[str] = (),
    box: Path | None = None,
    map: Path | None = None,
) -> LoadedShip[Ship]:
    """A ship, with its board and situation. The arguments override the ship file, if any."""
    check_number("dry", dry, 0)
    check_number("tanks", tanks, 0)
    spec = ShipSpec(
        cards=several("cards", cards),
        thrusters=several("thrusters", thrusters),
        dry=dry,
        wet=None if wet is None else str(wet),
        tanks=tanks,
        powersat=powersat,
        factories=several("factories", factories),
        rules=rules,
        house=several("house", house),
        box=None if box is None else os.fspath(box),
    )
    loaded = load_setting(spec, file, map)
    if loaded.ship is None:
        raise InputError("no ship was given", mend="Give cards, thrusters or a ship file.")
    return cast(LoadedShip[Ship], loaded)


def load_setting(
    spec: ShipSpec,
    file: Path | None = None,
    map_: Path | None = None,
    view: "StackView | None" = None,
    *,
    finds_fuel: bool = False,
) -> LoadedShip[Ship | None]:
    """The board, the situation and any ship: `spec` over the ship file, over the game's stack.

    `finds_fuel` drops the note that no fuel was given.
    """
    load = view.load if view else loading.load_ship
    return load(spec, file, map_, finds_fuel=finds_fuel)


def with_ship(loaded: LoadedShip[Ship | None], *, in_game: bool = False) -> LoadedShip[Ship]:
    """The same, for a question that cannot do without a ship."""
    if loaded.ship:
        return cast(LoadedShip[Ship], loaded)
    if in_game:
        mend = 'At the prompt, type "set rocket 3x1; dry 4; wet 8", or name cards there.'
        raise InputError("this game has no ship yet", mend=mend)
    raise InputError("no ship was given", mend=f"{how_to_give_a_ship(loaded.situation.edition)}.")


def how_to_give_a_ship(edition: Edition) -> str:
    if edition.chit_race:
        return "Give the sail (--card sail), a rocket (--card 3x1) or --ship"
    return 'Give its cards (--card "hall effect"), figures (--thruster 3x1 --dry 4) or --ship'


def add_up_ship(ship: LoadedShip[Ship], at: str = "leo") -> Summary:
    """A stack's mass, fuel and thrust for a move from this place, and what any card lacks."""
    return summarize(ship.ship, ship.situation, find_place(ship.board, at))


@dataclass(frozen=True)
class CardAnswer:
    """Both faces of one card, or the faces of whole decks."""

    faces: tuple[Card, ...]
    decks: dict[str, Sequence[Card]] | None = None  # by name, if decks were asked for


def look_up_card(
    name: str = "", *, card_files: Sequence[str] = (), whole_deck: bool = False
) -> CardAnswer:
    """The card or the deck so named. `whole_deck` with no name gives every deck."""
    catalogue = load_catalogue(several("card_files", card_files))
    if whole_deck or card_id(name).replace("ies", "y").removesuffix("s") in DECKS:
        chosen = [deck_named(name)] if name else DECKS
        decks: dict[str, Sequence[Card]] = {deck: catalogue.faces(deck) for deck in chosen}
        return CardAnswer(tuple(card for deck in decks.values() for card in deck), decks)
    if not name:
        raise InputError("no card was named", mend="Give a name, or --list to see them all.")
    card = catalogue[catalogue.find_either_face(name).id]
    return CardAnswer((card, catalogue.flip(card)) if card.other_side else (card,))
