"""Whose a card is, and what becomes of it when it is lost (E)."""

from typing import TYPE_CHECKING

from hfplan.engine.draft import Draft
from hfplan.engine.state import Stack, State
from hfplan.ship.card import Card

if TYPE_CHECKING:
    pass


class CardRules:
    def owner(self, state: State, stack: Stack, card: Card) -> str:
        """The owner of a card in this stack. A passenger does not belong to its host."""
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
        """React to a card's decommission. The stack is given as it was before."""

    def murdered(self, draft: Draft, owner: str, card: Card) -> None:
        """React to a human's decommission by a felony, once it has been sent home."""
