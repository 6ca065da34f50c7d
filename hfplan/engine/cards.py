"""Cards as pieces of cardboard: two faces, one patent."""

from collections.abc import Sequence
from dataclasses import replace

from hfplan.rulebook.editions import HF4, Edition
from hfplan.ship import operational
from hfplan.ship.card import Card
from hfplan.ship.catalogue import Catalogue


def patent(card: Card) -> str:
    """The id shared by both faces of a card, and by both ends of a radiator."""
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


def switched_off(card: Card) -> Card:
    """The card with a need that nothing meets, so that it is never operational (J3)."""
    return replace(card, needs=(frozenset(),), light=card.light and switched_off(card.light))


def is_switched_off(card: Card) -> bool:
    return frozenset() in card.needs


def why_not_operational(
    card: Card, stack: Sequence[Card], dark: bool = False, edition: Edition = HF4
) -> str | None:
    """Why a card is not operational, as words to follow its name; None if it is."""
    if is_switched_off(card):
        return "is switched off for this turn"
    return operational.why_not_operational(
        card, [other for other in stack if not is_switched_off(other)], dark, edition
    )


def card_words(card: Card) -> str:
    """The text that `find_card` reads back as this face and orientation."""
    return f"{card.id} light" if card.orientation == "light" else card.id
