"""Cards as pieces of cardboard: two faces, one patent."""

from hfplan.ship.card import Card
from hfplan.ship.catalogue import Catalogue


def patent(card: Card) -> str:
    """What both faces of a card, and both ends of a radiator, have in common."""
    return min(card.id, card.other_side or card.id)


def face(catalogue: Catalogue, card: Card, side: str) -> Card | None:
    """The card's face of this colour, with the same end up."""
    if card.side == side:
        return card
    other = catalogue.flip(card) if card.other_side else None
    return other if other and other.side == side else None


def front(catalogue: Catalogue, card: Card) -> Card:
    """The card as it lies in a hand or a deck."""
    shown = face(catalogue, card, "white") or face(catalogue, card, "black") or card
    return catalogue[shown.id] if shown.orientation else shown


def card_words(card: Card) -> str:
    """What `find_card` reads back as this very card."""
    return f"{card.id} light" if card.orientation == "light" else card.id
