"""Whose a card is, and what becomes of it when it is lost (E)."""

from typing import TYPE_CHECKING

from hfplan.engine.draft import Draft
from hfplan.engine.state import Stack, State
from hfplan.ship.card import Card

if TYPE_CHECKING:
    pass


class CardRules:
    def owner(self, state: State, stack: Stack, card: Card) -> str:
        """Whose a card in this stack is: a passenger is not its host's."""
        return stack.owner

    def is_human(self, state: State, card: Card) -> bool:
        return card.human

    def is_patent(self, state: State, card: Card) -> bool:
        """Whether it can be in a hand, and so be sold, traded or discarded."""
        return not self.is_human(state, card) and card.deck != "bare"

    def may_trade(self, state: State, card: Card) -> bool:
        """Whether a card in a stack can change owners (Nb)."""
        return card.side != "purple"

    def send_home(self, draft: Draft, owner: str, card: Card) -> None:
        """Put a decommissioned card where such a card goes."""

    def card_lost(self, draft: Draft, stack: Stack, card: Card, by_choice: bool) -> None:
        """A card has been decommissioned from this stack, which is given as it was before."""

    def murdered(self, draft: Draft, owner: str, card: Card) -> None:
        """A human has been decommissioned by a felony, and sent home."""
